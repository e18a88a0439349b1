"""The bar above the page: the draft's title and state, and what can be done with its text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from lime_desktop.app.drafts import drafts, organising
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.companion.events import Occasion
from lime_desktop.core.vocabulary import Action, Authorship
from lime_desktop.drafts.authorship import Author
from lime_desktop.drafts.store import Draft
from lime_desktop.drafts.version_store import Version
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.drafts.actions import DraftActions
from lime_desktop.ui.drafts.title_field import EditableTitle
from lime_desktop.ui.preview.button import PreviewButton
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.fields import TextField
from lime_desktop.ui.widgets.pickers import pick_target
from lime_desktop.ui.widgets.sheets import Sheet
from lime_desktop.ui.write.copy_button import CopyButton
from lime_desktop.ui.write.draft_session import DraftSession
from lime_desktop.ui.write.draft_status import DraftStatus
from lime_desktop.ui.write.versions import VersionsSheet

_ROOM_FOR_ONE_ROW = 700


class DraftBar(Section):
    wants_again = Signal()
    complains = Signal()
    deleting = Signal()
    """The open draft is saved and in the bin, so the page must let it go."""

    def __init__(self, host: SessionView, draft_session: DraftSession, last: QWidget) -> None:
        super().__init__(host, "bar")
        self._draft_session, self._actions = draft_session, DraftActions(self, host.session)
        self.title, self.status = EditableTitle(), DraftStatus(draft_session)
        # Where room is short, the title gives way to whether the draft is saved.
        self.status.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title.renamed.connect(self._rename)
        self.copy_button = CopyButton(self, draft_session)
        self.copy_button.taken.connect(self._note_taken)
        self._more = MenuButton(tr("More"), self._fill_menu, "icon", "more")
        self._heading = frame(row(self.title, gap=0))
        self._outputs = frame(row(PreviewButton(self, draft_session), self.copy_button))
        self._corner = frame(row(self._more, last, gap=4))
        self._rows = row(gap=8), row(gap=8, margins=(7, 0, 0, 0))
        self.setLayout(column(*self._rows, gap=0, margins=(17, 4, 16, 4)))
        self._is_narrow: bool | None = None
        self._arrange(False)
        draft_session.changed.connect(self._refresh)
        draft_session.opened.connect(self.title.cancel)
        self.session.drafts_changed.connect(self._catch_up)
        self.session.wants_save.connect(draft_session.save)
        self._refresh()

    def act_on_current(self, act: Callable[[DraftActions, Draft], object]) -> None:
        def go() -> None:
            if draft.is_stored:
                act(self._actions, draft.draft)

        draft = self._draft_session.draft
        self._draft_session.save(go)

    def save_copy(self) -> None:
        text = self._draft_session.editor.text
        if path := pick_target(self, tr("Save a copy…"), "draft.md"):
            done = tr("Saved a copy, unencrypted, as {path}.", path=path)
            self.run.quick(lambda: drafts.write_copy(text, path), lambda _: self.notice.tell(done))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.width() < _ROOM_FOR_ONE_ROW)
        super().resizeEvent(event)

    def _arrange(self, is_narrow: bool) -> None:
        """A narrow bar gives the title a row of its own, so that nothing is cut."""
        if is_narrow == self._is_narrow:
            return
        self._is_narrow, (upper, lower) = is_narrow, self._rows
        for box in self._rows:
            while box.takeAt(0):
                pass
        upper.addWidget(self._heading)
        states = lower if is_narrow else upper
        states.addWidget(self.status)
        states.addStretch(1)
        states.addWidget(self._outputs)
        upper.addStretch(int(is_narrow))
        upper.addWidget(self._corner)
        self.setFixedHeight(76 if is_narrow else 52)

    def _refresh(self) -> None:
        draft_session = self._draft_session
        draft, head = draft_session.draft.draft, draft_session.draft.head
        self.title.show_title(
            draft.title, draft.title or (tr("Untitled") if head else tr("New draft"))
        )
        self._outputs.setEnabled(head is not None and not draft_session.is_writing)
        self._more.setEnabled(draft_session.draft.is_stored and not draft_session.is_writing)

    def _rename(self, title: str) -> None:
        work = partial(organising.rename_open, self.lime, self._draft_session.draft, title)
        self.change(work, self.session.drafts_changed)

    def _catch_up(self) -> None:
        def follow(_: None) -> None:
            self._refresh()
            if draft is self._draft_session.draft and draft.draft.binned_at:
                self._draft_session.leave(partial(self._let_go, draft))

        draft = self._draft_session.draft
        self.run.quick(partial(organising.catch_up, self.lime, draft), follow)

    def _let_go(self, draft: OpenDraft) -> None:
        if draft is self._draft_session.draft and draft.draft.binned_at:
            self.deleting.emit()
            if self._draft_session.editor.isVisible():
                reopen = partial(self.session.wants_draft.emit, draft.draft.id)
                self._actions.tell_binned(draft.draft, reopen)

    def _fill_menu(self, menu: QMenu) -> None:
        draft = self._draft_session.draft
        if draft.head:
            add_item(menu, tr("Add it to the Library"), self._keep)
            add_item(menu, tr("Versions"), self.show_versions)
        if draft.head and not self._draft_session.is_busy:
            if draft.content.words_by(Author.MODEL):
                add_item(menu, tr("Tell Lime what it got wrong…"), self.complains.emit)
            add_item(menu, tr("Write it again"), self.wants_again.emit)
            add_item(menu, tr("Paste the published version…"), self._ask_for_published)
            add_item(menu, tr("Save a copy…"), self.save_copy)
        menu.addSeparator()
        self._actions.fill(menu, draft.draft, self.title.edit)

    def show_reply(self) -> None:
        self.show_versions(Action.ANSWER)

    def show_versions(self, first: Action | None = None) -> None:
        def show(versions: list[Version]) -> None:
            if versions:
                VersionsSheet(self, versions, self._draft_session.restore, first)

        lime, draft_id = self.lime, self._draft_session.draft.draft.id
        self._draft_session.save()
        self.run.quick(lambda: drafts.versions(lime, draft_id), show)

    def _ask_for_published(self) -> None:
        def take() -> None:
            draft, text = self._draft_session.draft, field.text.strip()
            if text:
                learn = partial(self.session.inbox_state.learn, draft, kept=True, pasted=True)
                self._draft_session.put(text, partial(draft.save, text), learn)

        about = tr(
            "If you changed it elsewhere, paste the final text. Lime learns from the difference."
        )
        field = TextField(tr("The published version"), lines=(12, 12))
        sheet = Sheet(self, tr("The published version"), 640)
        sheet.accepted.connect(take)
        sheet.present(
            column(label(about, "quiet"), field), Button(tr("Save"), sheet.accept, "primary")
        )
        field.setFocus()

    def _keep(self) -> None:
        def kept(source: Source) -> None:
            self._note_taken(draft)
            self.session.library_changed.emit()
            own = tr("Kept in the Library as your own writing.")
            mixed = tr("Kept in the Library. Only the sentences that you wrote shape your voice.")
            self.notice.tell(own if source.authorship is Authorship.MINE else mixed)

        lime, draft = self.lime, self._draft_session.draft
        self._draft_session.save(lambda: self.run.quick(lambda: drafts.keep(lime, draft), kept))

    def _note_taken(self, draft: OpenDraft, how: str = "") -> None:
        if how:
            self.status.tell(how)
        self.session.inbox_state.learn(draft, kept=True)
        self.session.presence.tell(Occasion.KEPT, draft)
