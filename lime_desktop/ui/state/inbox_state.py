"""Holds the Inbox's queue for every page, and learns from drafts in the background."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning, queue
from lime_desktop.app.inbox.queue import CardQueue
from lime_desktop.app.lime import Lime
from lime_desktop.ui.state.operations import Runner
from lime_desktop.ui.widgets.basics import one_shot_timer


class InboxState(QObject):
    changed = Signal()
    learned = Signal()
    """There may be new edits, rules or items to read."""

    def __init__(
        self, lime: Lime, runner: Runner, space_id: Callable[[], str], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._lime, self._run, self._space_id = lime, runner, space_id
        self._learned: object = None
        self.queue = CardQueue()
        self._pause = one_shot_timer(self, 1500, self.refresh)

    def learn(self, draft: OpenDraft, kept: bool = False, pasted: bool = False) -> None:
        if kept or (draft.head, draft.waiting) != self._learned:
            self._learned = draft.head, draft.waiting
            self._work(partial(learning.learn, self._lime, draft, kept, pasted))

    def refresh_soon(self) -> None:
        self.reload()
        self._pause.start()

    def refresh(self) -> None:
        self._pause.stop()
        self._work(partial(learning.refresh, self._lime, self._space_id()))

    def reload(self) -> None:
        def show(found: CardQueue) -> None:
            if space_id == self._space_id():
                self.queue = found
                self.changed.emit()

        lime, space_id = self._lime, self._space_id()
        self._run.quick(partial(queue.waiting, lime, space_id), show)

    def _work(self, work: Callable[[], None]) -> None:
        self.learned.emit()
        # A vault that cannot be written says so when the draft is saved, which matters more.
        self._run.long(work, lambda _: self.reload(), lambda _: None)
