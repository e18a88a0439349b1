"""The Notes tab: a draft's notes, its standing instructions, and the request that began it."""

from collections.abc import Callable

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame

from lime_desktop.app.drafts import conversation, drafts
from lime_desktop.importers.intake import storable
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, row, wide_row
from lime_desktop.ui.widgets.fields import TextField
from lime_desktop.ui.write.draft_session import DraftSession


class NotesTab(QFrame):
    def __init__(self, draft_session: DraftSession, interview: Callable[[], object]) -> None:
        super().__init__()
        self._draft_session = draft_session
        self.notes = TextField(
            tr("Notes for this draft"),
            tr("Facts, scraps and phrases, in any order. Lime writes from them."),
        )
        self.instructions = TextField(
            tr("Standing instructions"),
            tr("One to a line, such as: The reader is a manager."),
            lines=(2, 6),
        )
        self._goal = label(look="small")
        drop = Button(tr("Stop sending it"), self._drop_goal, "tiny_link")
        self._first = frame(
            column(wide_row(label(tr("The first request"), "section"), drop), self._goal, gap=2)
        )
        ask = Button(tr("Interview me"), interview, "tiny_link")
        self.setLayout(
            column(
                row(label(tr("Notes for this draft"), "section", wrap=False), None, ask),
                self.notes,
                6,
                label(tr("Standing instructions"), "section"),
                self.instructions,
                self._first,
                gap=6,
                margins=(16, 12, 16, 4),
            )
        )
        self._is_loading = False
        self.notes.textChanged.connect(self._note_edit)
        self.instructions.textChanged.connect(self._note_edit)
        draft_session.opened.connect(self._load)
        draft_session.changed.connect(self._show_goal)
        self._load()

    def add_note(self, text: str, question: str = "") -> None:
        entry = conversation.as_note(text, question)
        if entry not in self.notes.text:
            _append(self.notes, entry, "\n\n")

    def add_instruction(self, text: str) -> None:
        if (line := " ".join(text.split())) not in self.instructions.text.splitlines():
            _append(self.instructions, line, "\n")

    def _load(self) -> None:
        draft, self._is_loading = self._draft_session.draft.draft, True
        self.notes.setPlainText(draft.notes)
        self.instructions.setPlainText(draft.instructions)
        self._is_loading = False
        self._show_goal()

    def _note_edit(self) -> None:
        if not self._is_loading:
            self._draft_session.amend(
                notes=storable(self.notes.text),
                instructions=drafts.as_instructions(self.instructions.text),
            )

    def _show_goal(self) -> None:
        goal = self._draft_session.draft.goal
        self._goal.setText(truncated(one_line(goal), 50))
        self._first.setVisible(bool(goal))

    def _drop_goal(self) -> None:
        self._draft_session.amend(goal="")


def _append(field: TextField, text: str, gap: str) -> None:
    cursor = QTextCursor(field.document())
    cursor.movePosition(QTextCursor.MoveOperation.End)
    cursor.insertText((gap if field.text.strip() else "") + text)
