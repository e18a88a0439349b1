"""The bar above the page: the draft's title and state, and what can be done with its text."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.companion.events import Occasion
from lime_desktop.core.vocabulary import Action, Authorship
from lime_desktop.drafts.authorship import Author
from lime_desktop.drafts.version_store import Version
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, Elided, column, label
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.fields import TextField
from lime_desktop.ui.widgets.pickers import pick_target
from lime_desktop.ui.widgets.sheets import Sheet, confirm, top_bar
from lime_desktop.ui.write.copy_button import CopyButton
from lime_desktop.ui.write.draft_session import DraftSession
from lime_desktop.ui.write.draft_status import DraftStatus
from lime_desktop.ui.write.versions import VersionsSheet

_ROOM_FOR_ALL = 640


class DraftBar(Section):
    wants_again = Signal()
    complains = Signal()
    deleting = Signal()

    def __init__(self, host: SessionView, draft_session: DraftSession, last: QWidget) -> None:
        super().__init__(host)
        self._draft_session = draft_session
        self._title, self.status = Elided(look="title"), DraftStatus(draft_session)
        self._version = Button("", self.show_versions, "tiny")
        self._version.setProperty("drops", True)
        self._not_me = Button(tr("Not like me"), self.complains.emit, "ghost")
        self.copy_button = CopyButton(self, draft_session)
        self.copy_button.taken.connect(self._note_taken)
        self._tools = (
            self._not_me,
            Button(tr("Keep"), self._keep),
            self.copy_button,
            MenuButton(tr("More"), self._fill_menu, "icon", "more"),
        )
        bar = top_bar(self._title, self._version, self.status, None, *self._tools, last)
        self.setLayout(column(bar))
        draft_session.changed.connect(self._refresh)
        self._refresh()

    def save_copy(self) -> None:
        text = self._draft_session.editor.text
        if path := pick_target(self, tr("Save a copy…"), "draft.md"):
            done = tr("Saved a copy, unencrypted, as {path}.", path=path)
            self.run.quick(lambda: drafts.write_copy(text, path), lambda _: self.notice.tell(done))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A long title must not crowd out whether the draft is saved."""
        self._title.setMaximumWidth(self.width() // 5)
        self._refresh()
        super().resizeEvent(event)

    @property
    def _is_by_a_model(self) -> bool:
        return self._draft_session.draft.content.words_by(Author.MODEL)

    def _refresh(self) -> None:
        draft_session = self._draft_session
        head = draft_session.draft.head
        self._title.setText(draft_session.draft.draft.title or tr("New draft"))
        self._version.rename(tr("Version {number}", number=head.number if head else 0))
        self._version.setVisible(bool(head and head.number))
        for button in (self._version, *self._tools):
            button.setEnabled(head is not None and not draft_session.is_writing)
        self._tools[-1].setEnabled(draft_session.draft.is_stored and not draft_session.is_busy)
        self._not_me.setVisible(self._is_by_a_model and self.width() >= _ROOM_FOR_ALL)

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Versions"), self.show_versions)
        if self._is_by_a_model:
            add_item(menu, tr("Not like me"), self.complains.emit)
        add_item(menu, tr("Write it again"), self.wants_again.emit)
        add_item(menu, tr("Paste the published version…"), self._ask_for_published)
        add_item(menu, tr("Save a copy…"), self.save_copy)
        menu.addSeparator()
        add_item(menu, tr("Delete this draft…"), self._offer_to_delete)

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
            self.status.setText(how)
        self.session.inbox_state.learn(draft, kept=True)
        self.session.presence.tell(Occasion.KEPT, draft)

    def _offer_to_delete(self) -> None:
        session, draft_id = self.session, self._draft_session.draft.draft.id

        def delete() -> None:
            self.deleting.emit()
            self.run.quick(
                lambda: drafts.delete(session.lime, draft_id),
                lambda _: session.drafts_changed.emit(),
            )

        detail = tr(
            "It will be erased, with its versions, notes and conversation. This cannot be undone."
        )
        confirm(self, tr("Delete this draft?"), detail, tr("Delete"), delete)
