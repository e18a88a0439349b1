"""Cards for what a style guide lays down. The window shows those of one guide together."""

from dataclasses import dataclass, replace
from typing import Self

from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.inbox.rule_cards import RuleCard
from lime_desktop.app.lime import Lime
from lime_desktop.drafts import proposal_store
from lime_desktop.drafts.proposal_store import ProposalState
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import saving, sources, spaces
from lime_desktop.memory.store.sources import Form
from lime_desktop.taste.proposed_rules import FROM_A_GUIDE, ProposalKind
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class StyleGuideCard(RuleCard):
    @classmethod
    def waiting(cls, db: Db, space_id: str) -> tuple[list[Self], int]:
        found = (one for one in proposal_store.waiting(db, space_id) if one.sort in FROM_A_GUIDE)
        ordered = sorted(found, key=lambda one: FROM_A_GUIDE.index(one.sort))
        return [cls(one.id, space_id, one) for one in ordered], len(ordered)

    @classmethod
    def find(cls, db: Db, card_id: str) -> Self | None:
        card = super().find(db, card_id)
        return card if card and card.proposal.sort in FROM_A_GUIDE else None

    @property
    def group(self) -> str:
        return str(self.proposal.evidence[0].source_id)

    @property
    def _form(self) -> Form:
        forms = {ProposalKind.GUIDE_FACT: Form.PIECE, ProposalKind.GUIDE_VOICE: Form.VOICE}
        return forms.get(self.proposal.sort, Form.RULE)

    def accept(self, lime: Lime, db: Db, acceptance: Acceptance) -> str:
        """An audience or a voice takes the place of the space's own, which undo brings back."""
        text = self.proposal.text if acceptance.text is None else acceptance.text
        if self._form is not Form.RULE:
            acceptance = replace(acceptance, everywhere=True)
        if (was := self._restate(lime, db, normalise(Item(text)).text)) is None:
            return super().accept(lime, db, acceptance)
        proposal_store.decide(db, self.id, ProposalState.ACCEPTED, None, f"={was}")
        return self.space_id

    def undo(self, lime: Lime, db: Db) -> None:
        if (self.proposal.was or "").startswith("="):
            self._restate(lime, db, str(self.proposal.was)[1:])
        super().undo(lime, db)

    def as_json(self) -> dict[str, object]:
        sort = self.proposal.sort.removeprefix("guide_")
        return super().as_json() | {"kind": "rule" if sort == "term" else sort}

    def _restate(self, lime: Lime, db: Db, text: str) -> str | None:
        """Returns what it replaced, or None if there is nothing of the sort to replace."""
        if self.proposal.sort is ProposalKind.GUIDE_AUDIENCE:
            space = spaces.get(db, self.space_id)
            spaces.put(db, replace(space, audience=text))
            return space.audience
        if self._form is not Form.VOICE or not (
            stated := sources.select(db, self.space_id, Form.VOICE)
        ):
            return None
        was, retitled = (
            sources.text_of(db, stated[0].id),
            replace(stated[0], title=normalise(Item(text)).title),
        )
        saving.rewrite(db, saving.pack(retitled, text), "edited", lime.clock())
        return was
