"""One card for all that waits from a style guide."""

from PySide6.QtCore import Qt

from lime_desktop.app.inbox.style_guide_cards import StyleGuideCard
from lime_desktop.ui.dialogs.style_guide import review
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.card import CardWidget
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, label


class StyleGuideCardWidget(CardWidget):
    def __init__(self, card: StyleGuideCard, answers: Answers) -> None:
        def open_review() -> None:
            review(self, answers.session, card.group)

        title = tr("A style guide has proposals for you")
        super().__init__(card, answers, title)
        self.keys[Qt.Key.Key_Y] = self.keys[Qt.Key.Key_N] = open_review
        self.key_hints = {Qt.Key.Key_Y: tr("Y go through them")}
        self.lay_out(
            label(title, "title"),
            label(card.proposal.text, "small"),
            buttons=[Button(tr("Go through them"), open_review, "primary")],
        )
