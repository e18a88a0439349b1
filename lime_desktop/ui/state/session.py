"""What the pages share: the running Lime, the current space, and news of what changed."""

import gc
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal, SignalInstance

from lime_desktop.app.drafts import preparation
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault.preferences import Preferences
from lime_desktop.core.errors import LimeError
from lime_desktop.core.money import Currency
from lime_desktop.memory.store.spaces import Space
from lime_desktop.ui.state.background_tasks import (
    BackgroundReader,
    BackgroundTask,
    BackupScheduler,
    Consolidator,
    Importer,
    Indexer,
    Installer,
)
from lime_desktop.ui.state.companion_presence import Presence
from lime_desktop.ui.state.inbox_state import InboxState
from lime_desktop.ui.state.operations import Failed, Operations, Runner


class Session(QObject):
    space_changed = Signal()
    """The current space is another, or its name or settings changed."""
    space_left = Signal()
    """The current space is another, so what was said or could be undone in the last one goes."""
    library_changed = Signal()
    """An item, a rule or a switch changed."""
    drafts_changed = Signal()
    cloud_changed = Signal()
    """A provider, a grant or a cap changed, or something was sent."""
    wants_page = Signal(str)
    wants_item = Signal(object)
    wants_draft = Signal(str)
    wants_save = Signal()
    """The open draft's save is queued at once, so work that is queued next sees its text."""
    wants_notice = Signal(str, object)
    """Carries words and remedies for whichever page is showing."""
    wants_to_write = Signal(list, str)
    """A new draft, from these items, with this request typed in."""
    wants_to_attach = Signal(object)
    wants_guide_read = Signal(object)
    """Carries a Library item that is a style guide."""
    wants_lock = Signal()
    wants_restore = Signal()
    wants_repair = Signal()
    came_to_front = Signal()
    preferences_changed = Signal()
    trouble = Signal(LimeError)
    """A failure that belongs to no page."""

    def __init__(self, lime: Lime, operations: Operations, spaces: list[Space]) -> None:
        super().__init__(operations)
        self.lime, self.operations, self.spaces = lime, operations, spaces
        self._revision = -1
        self.unsent: dict[str, str] = {}
        """The request being typed in each space, and in each private draft."""
        self.describing: set[str] = set()
        """The ids of the images that a model is looking at."""
        self.run = self.runner(self, self.trouble.emit)
        self.installer = Installer(lime, self.run, self)
        self.importer = Importer(lime, self.run, self)
        self.indexer = Indexer(lime, self.run, self)
        self.consolidator = Consolidator(lime, self.run, self)
        self.reader = BackgroundReader(lime, self.run, lambda: self.space.id, self)
        self.backup_scheduler = BackupScheduler(lime, self.run, self)
        self.backup_scheduler.trouble.connect(self.trouble)
        self.inbox_state = InboxState(lime, self.run, lambda: self.space.id, self)
        self.presence = Presence(lime, self.run, lambda: self.space.id, self)
        self.library_changed.connect(self.inbox_state.refresh_soon)
        self._space_id = self.space.id
        self.space_changed.connect(self._note_space)
        self.space_changed.connect(self.inbox_state.reload)
        self.importer.finished.connect(self.library_changed)
        self.importer.finished.connect(self.presence.reload)  # An export may hold a companion.
        self.library_changed.connect(self.indexer.wake)
        self.installer.finished.connect(self.indexer.wake)
        for activity in (self.drafts_changed, self.indexer.changed):
            activity.connect(self.consolidator.postpone)
        self.consolidator.finished.connect(self.inbox_state.reload)
        self.inbox_state.learned.connect(self.reader.soon)
        self.reader.finished.connect(self._note_reading)

    @property
    def preferences(self) -> Preferences:
        return self.lime.preferences.current

    @property
    def currency(self) -> Currency:
        return self.lime.currency

    @property
    def space(self) -> Space:
        return next((s for s in self.spaces if s.id == self.preferences.space_id), self.spaces[0])

    def runner(self, owner: QObject, failed: Failed) -> Runner:
        return Runner(self.operations, owner, failed)

    def change(
        self, runner: Runner, work: Callable[[], object], news: SignalInstance | None = None
    ) -> None:
        """Make a change, by default to the Library, and tell every page, whatever came of it."""
        runner.quick(work)
        self.announce(news)

    def announce(self, news: SignalInstance | None = None) -> None:
        """Tell every page, once the work that is already queued has ended."""
        self.run.quick(lambda: None, lambda _: (news or self.library_changed).emit())

    def prefer(self, **values: Any) -> None:
        self.lime.preferences.hold(**values)
        self.run.quick(lambda: self.lime.preferences.store(**values))
        self.preferences_changed.emit()

    def use_currency(self, currency: Currency) -> None:
        self.prefer(currency_code=currency.code, currency_rate=currency.rate)
        self.cloud_changed.emit()

    def enter(self, space: Space) -> None:
        """Make the space current, with its latest name and settings."""
        self.spaces = list(({s.id: s for s in self.spaces} | {space.id: space}).values())
        self.prefer(space_id=space.id)
        self.space_changed.emit()

    def _note_reading(self) -> None:
        if self.reader.result:
            self.cloud_changed.emit()
            self.library_changed.emit()

    def start_background_work(self) -> None:
        """Background work that can wait until the window is ready for typing."""
        lime, space_id = self.lime, self.space.id
        self.indexer.wake()
        self.inbox_state.reload()
        # Whatever fails here fails again, and is shown, when the writer asks for a draft.
        # What it loads stays until the vault is locked. Walking that would pause the window.
        self.run.long(
            lambda: preparation.warm_up(lime, space_id), lambda _: gc.freeze(), lambda _: None
        )

    def catch_up(self) -> None:
        """Show what the command line changed while the window was in the background."""

        def compare(revision: int) -> None:
            if revision != self._revision:
                self._revision = revision
                self.library_changed.emit()

        def follow(stored: Preferences) -> None:
            if was_offline == self.preferences.offline != stored.offline:
                self.prefer(offline=stored.offline)
            if was_currency == self.currency != stored.currency:
                self.use_currency(stored.currency)

        was_offline, was_currency = self.preferences.offline, self.currency
        self.run.quick(lambda: library.revision(self.lime), compare)
        self.run.quick(self.lime.preferences.stored, follow)
        self.cloud_changed.emit()
        self.inbox_state.reload()
        self.presence.reload()
        self.drafts_changed.emit()
        self.came_to_front.emit()

    def _note_space(self) -> None:
        if self._space_id != self.space.id:
            self._space_id = self.space.id
            self.space_left.emit()

    def stop_background_tasks(self) -> None:
        gc.unfreeze()
        for task in self.findChildren(BackgroundTask):
            task.stop()
