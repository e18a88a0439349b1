"""The Checks tab: how close the draft is to the writer's voice, and what is marked in it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from lime_desktop.app.drafts.draft_check import Review
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import column, label
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.sheets import described, scrolling
from lime_desktop.ui.write.voice_card import VerdictCard, grouped_marks


class ChecksTab(QFrame):
    counted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.verdict = VerdictCard()
        self._hint = label(
            tr(
                "What a model writes is held to your voice and your rules here. "
                "For a second opinion, choose Read it as an editor."
            ),
            "quiet",
        )
        name = tr("Hold my own words to my rules too")
        toggle = Toggle(
            name,
            session.preferences.checks_own_words,
            lambda on: session.prefer(checks_own_words=on),
        )
        self.verdict.wants_own_words.connect(toggle.click)
        own = described(name, "", toggle)
        self.setLayout(
            column(
                scrolling(column(self._hint, self.verdict, 4, own, None, margins=(16, 16, 6, 4)))
            )
        )

    def show_review(self, review: Review | None) -> None:
        self._hint.setVisible(review is None)
        self.verdict.show_review(review)
        self.counted.emit(len(grouped_marks(review)) if review else 0)
