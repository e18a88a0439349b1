"""A contradiction as a card: both quotations, and the question of which is so."""

from functools import partial

from PySide6.QtCore import Qt

from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.inbox.contradiction_cards import ContradictionCard
from lime_desktop.claims.tensions import TensionKind
from lime_desktop.memory.upkeep.fact_linking import Ruling
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.card import CardWidget
from lime_desktop.ui.text.translation import dotted, full_day, tr
from lime_desktop.ui.widgets.basics import Button, label
from lime_desktop.ui.widgets.quotations import QuotationView


class ContradictionCardWidget(CardWidget):
    def __init__(self, card: ContradictionCard, answers: Answers) -> None:
        is_change = card.kind is TensionKind.CHANGE
        title = tr("Has this changed over time?") if is_change else tr("These clash. Which is so?")
        super().__init__(card, answers, title)
        later, earlier, both = (partial(self._keep, ruling) for ruling in Ruling)
        self.keys |= {Qt.Key.Key_Y: later, Qt.Key.Key_O: earlier, Qt.Key.Key_N: both}
        quotations = (
            QuotationView(
                said.words,
                dotted(which, full_day(said.source.at), said.source.speaker),
                partial(answers.session.wants_item.emit, said.source),
            )
            for which, said in ((tr("Older"), card.earlier), (tr("Newer"), card.later))
        )
        buttons = [
            Button(tr("Yes, it changed"), later, "primary")
            if is_change
            else Button(tr("The newer"), later),
            Button(tr("No, the older still holds") if is_change else tr("The older"), earlier),
            Button(tr("Both are true"), both, "ghost"),
        ]
        hint = tr("Nothing is deleted. Drafts stop using the one that no longer holds.")
        self.lay_out(label(title, "title"), label(hint, "small"), 2, *quotations, buttons=buttons)

    def _keep(self, ruling: Ruling) -> None:
        message = {
            Ruling.LATER: tr("Drafts will use the newer. The older stays in its history."),
            Ruling.EARLIER: tr("Drafts will use the older. The newer stays in its history."),
            Ruling.BOTH: tr("Lime will treat both as true."),
        }[ruling]
        self.answers.accept(self.card, Acceptance(keep=ruling), message)
