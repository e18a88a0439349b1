"""The companion's state in the window: the events that it gets, and what it says."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from lime_desktop.app.companion import hatching, reactions, speaking_first
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.companion.events import Occasion
from lime_desktop.companion.lines import SpokenLine
from lime_desktop.companion.store import Companion
from lime_desktop.drafts.store import Draft
from lime_desktop.ui.state.operations import Failed, Runner
from lime_desktop.ui.text.translation import language

_CONSIDERS_EVERY_MS = 5 * 60 * 1000
_AT_WORK_SECONDS = 10 * 60


class Presence(QObject):
    changed = Signal()
    waited = Signal()
    """A wait is over, and so is anything that was said about it."""
    said = Signal(object, object)
    """Carries the Line, and the Occasion if there was one."""

    def __init__(
        self, lime: Lime, runner: Runner, space_id: Callable[[], str], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._lime, self._run, self._space_id = lime, runner, space_id
        self.companion: Companion | None = None
        self._worked_at = time.monotonic()
        self._considering = QTimer(self, interval=_CONSIDERS_EVERY_MS)
        self._considering.timeout.connect(self.consider)
        self._considering.start()

    def reload(self) -> None:
        def hold(companion: Companion) -> None:
            self.companion = companion
            self.changed.emit()

        self._run.quick(partial(hatching.companion, self._lime), hold, _ignore)

    def change(self, work: Callable[[Lime], object], failed: Failed | None = None) -> None:
        self._run.quick(partial(work, self._lime), failed=failed)
        self.reload()

    def switch(self, **switches: Any) -> None:
        self.change(partial(hatching.switch, **switches))

    def note_work(self) -> None:
        self._worked_at = time.monotonic()

    def tell(
        self,
        occasion: Occasion,
        draft: OpenDraft,
        request: str = "",
        facts: Mapping[str, int] | None = None,
    ) -> None:
        work = partial(reactions.tell, self._lime, occasion, draft, language(), request, facts)
        self._run.quick(work, partial(self._say, occasion), _ignore)

    def is_addressed(self, request: str) -> bool:
        companion = self.companion
        return companion is not None and reactions.is_addressed(companion, self._mention(request))

    def address(self, request: str = "", beside: Draft | None = None) -> None:
        work = partial(reactions.answer, self._lime, self._mention(request), language(), beside)
        self._run.long(work, partial(self._say, Occasion.ADDRESSED))

    def consider(self) -> None:
        def say(line: SpokenLine | None) -> None:
            self._say(None, line if space_id == self._space_id() else None)

        space_id = self._space_id()
        is_at_work = time.monotonic() - self._worked_at < _AT_WORK_SECONDS
        is_watched = QGuiApplication.applicationState() == Qt.ApplicationState.ApplicationActive
        if is_watched and self.companion and self.companion.switches.speaks_first:
            work = partial(speaking_first.consider, self._lime, space_id, is_at_work, language())
            self._run.long(work, say, _ignore)

    def _mention(self, request: str) -> str:
        soul = self.companion and self.companion.soul
        return soul.as_mention(request) if soul else request

    def _say(self, occasion: Occasion | None, line: SpokenLine | None) -> None:
        if line:
            self.said.emit(line, occasion)
        self.reload()


def _ignore(_: object) -> None:
    """Errors in the companion are not shown, so that they never interrupt writing."""
