"""Two sentences as a card: both quotations, and whether it changed, clashes or is a repeat."""

from functools import partial

from PySide6.QtCore import Qt

from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.inbox.contradiction_cards import ContradictionCard
from lime_desktop.claims.rulings import PairKind, Ruling
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.card import CardWidget
from lime_desktop.ui.text.translation import dotted, full_day, tr
from lime_desktop.ui.widgets.basics import Button, label
from lime_desktop.ui.widgets.quotations import QuotationView


class ContradictionCardWidget(CardWidget):
    def __init__(self, card: ContradictionCard, answers: Answers) -> None:
        title = {
            PairKind.CHANGE: tr("Has this changed over time?"),
            PairKind.CLASH: tr("These clash. Which is so?"),
            PairKind.REPEAT: tr("Do these say the same thing?"),
        }[card.kind]
        super().__init__(card, answers, f"{title} {card.summary}".strip())
        quotations = (
            QuotationView(
                said.words,
                dotted(which, full_day(said.source.at), said.source.speaker),
                partial(answers.session.wants_item.emit, said.source),
            )
            for which, said in ((tr("Older"), card.earlier), (tr("Newer"), card.later))
        )
        is_a_repeat = card.kind is PairKind.REPEAT
        hint = (
            tr("Nothing is deleted. Lime would count them as one thing, said again.")
            if is_a_repeat
            else tr("Nothing is deleted. Drafts stop using the one that no longer holds.")
        )
        heading = [label(title, "section"), label(card.summary, "lead")]
        self.lay_out(
            *(heading if card.summary else [label(title, "title")]),
            label(hint, "small"),
            2,
            *quotations,
            buttons=self._repeat_buttons() if is_a_repeat else self._choice_buttons(card.kind),
        )

    def _choice_buttons(self, kind: PairKind) -> list[Button]:
        rulings = (Ruling.LATER, Ruling.EARLIER, Ruling.BOTH)
        later, earlier, both = (partial(self._keep, ruling) for ruling in rulings)
        self.keys |= {Qt.Key.Key_Y: later, Qt.Key.Key_O: earlier, Qt.Key.Key_N: both}
        self.key_hints = {
            Qt.Key.Key_Y: tr("Y the newer"),
            Qt.Key.Key_O: tr("O the older"),
            Qt.Key.Key_N: tr("N both"),
        }
        if kind is PairKind.CHANGE:
            sides = [
                Button(tr("Yes, it changed"), later, "primary"),
                Button(tr("No, the older still holds"), earlier),
            ]
        else:
            sides = [Button(tr("The newer"), later), Button(tr("The older"), earlier)]
        return [*sides, Button(tr("Both are true"), both, "ghost")]

    def _repeat_buttons(self) -> list[Button]:
        self.keys[Qt.Key.Key_Y] = same = partial(self._keep, Ruling.SAME)
        return [
            Button(tr("Yes, the same"), same, "primary"),
            Button(tr("No, they differ"), self.decline, "ghost"),
        ]

    def _keep(self, ruling: Ruling) -> None:
        message = {
            Ruling.LATER: tr("Drafts will use the newer. The older stays in its history."),
            Ruling.EARLIER: tr("Drafts will use the older. The newer stays in its history."),
            Ruling.BOTH: tr("Lime will treat both as true."),
            Ruling.SAME: tr("Lime will count them as one."),
        }[ruling]
        self.answers.accept(self.card, Acceptance(keep=ruling), message)
