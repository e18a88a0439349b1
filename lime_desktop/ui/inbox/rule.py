"""A proposed rule as a card: the rule, the edits behind it, and the answers."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.inbox.rule_cards import RuleCard
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts.proposal_store import Proposal
from lime_desktop.taste.proposed_rules import ProposalKind
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.card import CardWidget, RewordingField
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, tr
from lime_desktop.ui.widgets.basics import Button, label
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.difference import Difference


class RuleCardWidget(CardWidget):
    def __init__(self, card: RuleCard, answers: Answers, examples: int = 3) -> None:
        proposal = card.proposal
        self._retires = proposal.sort is ProposalKind.RETIRE
        title = (
            tr("Retire this rule? {rule}", rule=proposal.text) if self._retires else proposal.text
        )
        super().__init__(card, answers, title)
        heading = label(title, "title")
        self._wording = RewordingField(tr("Rule"), proposal.text, heading)
        yes = self.keys[Qt.Key.Key_Y] = partial(self._accept, proposal.kind)
        self._wording.submitted.connect(yes)
        scope = (
            tr("Yes, for {kind}", kind=names.kinds_in_general()[proposal.kind])
            if proposal.kind
            else tr("Yes, make it a rule")
        )
        self.lay_out(
            heading,
            self._wording,
            label(_grounds(proposal), "small"),
            2,
            *(Difference(e.before, e.after, tr("Evidence")) for e in proposal.evidence[:examples]),
            buttons=[
                Button(tr("Retire it") if self._retires else scope, yes, "primary"),
                *(self._new_rule_controls(proposal.kind) if proposal.rule_id is None else ()),
                Button(tr("Keep it") if self._retires else tr("No"), self.decline, "ghost"),
            ],
        )

    def _new_rule_controls(self, kind: Kind | None) -> list[Button]:
        widen, narrow = partial(self._accept, None), MenuButton(tr("Only for"), self._fill_kinds)
        self.keys[Qt.Key.Key_R] = self._wording.open
        self.keys[Qt.Key.Key_E] = widen
        self.keys[Qt.Key.Key_O] = narrow.click
        if kind:  # The menu has no button then, but its key still opens it.
            narrow.setParent(self)
            narrow.hide()
        rescope = Button(tr("For every kind"), widen) if kind else narrow
        return [rescope, Button(tr("Reword"), self._wording.open, "ghost")]

    def _fill_kinds(self, menu: QMenu) -> None:
        for kind, name in names.kinds().items():
            add_item(menu, name, partial(self._accept, kind))

    def _accept(self, kind: Kind | None) -> None:
        message = tr("The rule is switched off.") if self._retires else tr("It is now a rule.")
        acceptance = Acceptance(self._wording.text, kind, everywhere=kind is None)
        self.answers.accept(self.card, acceptance, message)


def _grounds(proposal: Proposal) -> str:
    count = proposal.support
    return {
        ProposalKind.EDITS: counted(
            "You did this in 1 draft.", "You did this in {count} drafts.", count
        ),
        ProposalKind.WIDEN: tr(
            "You have this rule for one kind of writing, and make the same change in others."
        ),
        ProposalKind.RETIRE: counted(
            "You undid it in 1 draft.", "You undid it in {count} drafts.", count
        ),
        ProposalKind.TRACKED: counted(
            "A tracked change did this in 1 paragraph.",
            "Tracked changes did this in {count} paragraphs.",
            count,
        ),
        ProposalKind.WORDED: counted(
            "A model saw this in 1 draft.",
            "A model saw this in your edits to {count} drafts.",
            count,
        ),
        ProposalKind.WORKS: tr("A model saw this in {count} drafts that you kept.", count=count),
        ProposalKind.DEVICES: tr(
            "A model saw this in {count} pieces that you saved by others.", count=count
        ),
        ProposalKind.SHAPE: counted(
            "1 draft has this shape.", "{count} drafts that you kept have this shape.", count
        ),
        ProposalKind.REFERENCES: counted(
            "1 piece does this.", "{count} pieces that you saved by others do this.", count
        ),
        ProposalKind.NOTED: tr("You said this in a note. Should it be a rule for drafts?"),
    }[proposal.sort]
