"""What the buttons in the conversation do: use a choice, act on a note, open what is behind it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from lime_desktop.app.drafts import channel_versions, conversation, drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.drafts.choice_placing import placed
from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.drafts.tagged_replies import ChoiceKind, EditorNote, OfferedChoice
from lime_desktop.drafts.turn_store import Turn
from lime_desktop.text import quoted_words
from lime_desktop.text.replacements import narrowed
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.sheets import Sheet
from lime_desktop.ui.write.draft_session import DraftSession
from lime_desktop.ui.write.notes_tab import NotesTab
from lime_desktop.ui.write.turn_view import TurnActions


class TalkActions(QObject):
    wants_change = Signal(str)
    wants_brief = Signal(object)
    noted = Signal()
    """Something was added to the Notes tab."""

    def __init__(self, page: Page, draft_session: DraftSession, notes: NotesTab) -> None:
        super().__init__(page)
        self._page, self._draft_session, self._notes = page, draft_session, notes
        self._editor = draft_session.editor
        self.actions = TurnActions(
            self._use,
            self._show_words,
            self._act_on,
            self._dismiss,
            page.session.wants_item.emit,
            self._add_note,
            self._add_instruction,
            self._show_brief,
            self._show_reply,
        )

    def _use(self, choice: OfferedChoice) -> None:
        """On an empty page it is written. Anywhere else it is a suggestion."""
        page, draft = self._editor.text, self._draft_session.draft
        if choice.kind is ChoiceKind.VERSION and page.strip():
            self._draft_session.save(partial(self._open_version, draft, choice))
        elif choice.kind is ChoiceKind.INSTRUCTION:
            self._add_instruction(choice.text)
        elif choice.kind is ChoiceKind.ANGLE:
            self._add_instruction(tr("The angle: {angle}", angle=choice.text))
        elif not self._draft_session.is_writing:
            change = placed(choice, page, self._editor.selection)
            if not page.strip():
                write = partial(drafts.write_chosen, self._page.lime, draft, change.after)
                self._draft_session.put(change.after, write)
            elif least := narrowed(change) if change.before else change:
                one = Suggestion(least.start, least.before, least.after, tr("You chose it"))
                self._draft_session.suggest([one])
            else:
                self._page.notice.tell(tr("The page has these words already."))

    def _open_version(self, draft: OpenDraft, choice: OfferedChoice) -> None:
        page = self._page
        page.run.quick(
            partial(channel_versions.start_with, page.lime, draft, choice.channel, choice.text),
            lambda version: page.session.wants_draft.emit(version.draft.id),
        )

    def _show_words(self, quote: str) -> None:
        if span := quoted_words.find(quote, self._editor.text):
            self._editor.select(span)

    def _dismiss(self, quote: str) -> None:
        if span := quoted_words.find(quote, self._editor.text):
            self._draft_session.dismiss(span)

    def _act_on(self, notes: Sequence[EditorNote]) -> None:
        self.wants_change.emit(conversation.request_to_act_on(notes))

    def _add_note(self, text: str) -> None:
        self._notes.add_note(text)
        self.noted.emit()

    def _add_instruction(self, text: str) -> None:
        self._notes.add_instruction(text)
        self.noted.emit()

    def _show_brief(self, turn: Turn) -> None:
        read = partial(conversation.brief_of, self._page.lime, turn.brief_id)
        self._page.run.quick(read, self.wants_brief.emit)

    def _show_reply(self, turn: Turn) -> None:
        page = self._page
        page.run.quick(
            partial(conversation.as_it_came, page.lime, self._draft_session.draft.draft.id, turn),
            lambda reply: Sheet(page, tr("As the model answered"), 680).present_text(reply),
        )
