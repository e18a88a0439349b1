""" "Not like me": asking what was wrong with a draft, since each answer has its own remedy."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.drafts import not_like_me
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.drafts.outcomes import Complaint
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, label, row, wide_row
from lime_desktop.ui.widgets.choosers import Choice, Segments
from lime_desktop.ui.widgets.fields import RequestField

_LONGEST_PHRASE = 40


class ComplaintSheet(SessionSheet):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        draft: OpenDraft,
        selected: str,
        redo: Callable[[Ask], object],
    ) -> None:
        super().__init__(parent, session, tr("What is not like you?"), 620)
        self._draft, self._redo = draft, redo
        phrase = selected.strip() if len(selected) <= _LONGEST_PHRASE else ""
        self._typed = {
            Complaint.TASTE: tr("Don’t say “{phrase}”.", phrase=phrase) if phrase else "",
            Complaint.TASK: draft.draft.goal,
        }
        options = {
            Complaint.TASTE: tr("Not my taste"),
            Complaint.VOICE: tr("Not my voice"),
            Complaint.FACT: tr("A wrong fact"),
            Complaint.TASK: tr("Not what I asked"),
        }
        self._current = Complaint.TASTE
        self._about, self._effect = label(), label(look="small")
        self._words = RequestField(tr("Your words"), lines=(3, 6))
        self._words.setPlainText(self._typed[Complaint.TASTE])
        self._words.submitted.connect(self._submit)
        self._kind = Choice(
            tr("Where it applies"), names.kinds_or(tr("Every kind of writing")), draft.draft.kind
        )
        effect = wide_row(self._effect, self._kind)
        body = column(
            row(Segments(options, self._current, self._switch), None),
            4,
            self._about,
            self._words,
            effect,
            self.notice,
        )
        self.present(body, Button(tr("Put it right"), self._submit, "primary"))
        self._switch(self._current)

    def _switch(self, complaint: Complaint) -> None:
        self._typed[self._current], self._current = self._words.text, complaint
        about, effect = {
            Complaint.TASTE: (
                tr("What should Lime do, or never do?"),
                tr("It becomes a rule, and this draft is changed to keep it."),
            ),
            Complaint.VOICE: (
                tr("If you like, write a few lines of it your way."),
                tr(
                    "They are saved as your writing, and the draft is brought closer to your voice."
                ),
            ),
            Complaint.FACT: (
                tr("What is true?"),
                tr("It is saved as a note, and the draft is corrected. Your style is left alone."),
            ),
            Complaint.TASK: (
                tr("Say again what you want."),
                tr("Lime starts afresh, and learns nothing from this attempt."),
            ),
        }[complaint]
        self._about.setText(about)
        self._effect.setText(effect)
        self._kind.setVisible(complaint is Complaint.TASTE)
        self._words.setPlainText(self._typed.get(complaint, ""))
        self._words.setFocus()

    def _submit(self) -> None:
        def recorded(ask: Ask) -> None:
            self.session.library_changed.emit()
            self.accept()
            self._redo(ask)

        said = (self._current, self._words.text, self._kind.value)
        self.run.quick(partial(not_like_me.complain, self.lime, self._draft, *said), recorded)
