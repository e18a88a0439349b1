"""Cards that propose a rule, or propose to widen or retire one."""

from dataclasses import asdict, dataclass, replace
from typing import Self

from lime_desktop.app.inbox.card import Acceptance, Card
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import voice
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.drafts import proposal_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.proposal_store import Proposal, ProposalState
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import saving, sources
from lime_desktop.memory.store.sources import Form
from lime_desktop.taste.proposed_rules import FROM_A_GUIDE, ProposalKind
from lime_desktop.vault.database import Db

_MOST_LISTED = 5
_ONE_AT_A_TIME = (ProposalKind.SHAPE, ProposalKind.REFERENCES)
_CREATED, _EXISTED = "new", "there"


@dataclass(frozen=True)
class RuleCard(Card):
    proposal: Proposal

    @classmethod
    def waiting(cls, db: Db, space_id: str) -> tuple[list[Self], int]:
        """Lists the few with the most evidence."""
        found = [p for p in proposal_store.waiting(db, space_id) if p.sort not in FROM_A_GUIDE]
        listed: list[Proposal] = []
        for one in sorted(found, key=lambda p: (list(ProposalKind).index(p.sort), -p.support)):
            if not (one.sort in _ONE_AT_A_TIME and any(p.sort is one.sort for p in listed)):
                listed.append(one)
        return [cls(one.id, space_id, one) for one in listed[:_MOST_LISTED]], len(found)

    @classmethod
    def find(cls, db: Db, card_id: str) -> Self | None:
        proposal = proposal_store.find(db, card_id)
        return cls(card_id, proposal.space_id, proposal) if proposal else None

    @property
    def can_be_answered(self) -> bool:
        return self.proposal.state is ProposalState.WAITING and bool(self.proposal.evidence)

    @property
    def _form(self) -> Form:
        return Form.RULE

    def accept(self, lime: Lime, db: Db, acceptance: Acceptance) -> str:
        proposal = self.proposal
        kind = None if acceptance.everywhere else acceptance.kind or proposal.kind
        if proposal.rule_id is None:
            text = proposal.text if acceptance.text is None else acceptance.text
            rule_id, was = _save_rule(lime, db, replace(proposal, text=text, kind=kind), self._form)
        elif proposal.sort is ProposalKind.RETIRE:
            rule_id, was = proposal.rule_id, _EXISTED
            voice.switch_in(lime, db, self.space_id, rule_id, on=False)
        else:
            rule_id, was = proposal.rule_id, str(sources.get(db, proposal.rule_id).kind or "")
            _rescope(lime, db, rule_id, kind)
        proposal_store.decide(db, self.id, ProposalState.ACCEPTED, rule_id, was)
        return rule_id

    def decline(self, lime: Lime, db: Db) -> None:
        proposal_store.decide(db, self.id, ProposalState.DECLINED, self.proposal.rule_id)

    def undo(self, lime: Lime, db: Db) -> None:
        proposal, rule_id = self.proposal, self.proposal.rule_id
        if not (proposal.text and proposal.evidence):
            raise LimeError("no_such_proposal", id=self.id)
        changes_rule = proposal.sort in (ProposalKind.RETIRE, ProposalKind.WIDEN)
        proposal_store.decide(db, self.id, ProposalState.WAITING, rule_id if changes_rule else None)
        if proposal.state is not ProposalState.ACCEPTED or rule_id is None:
            return
        if proposal.sort is ProposalKind.RETIRE:
            voice.switch_in(lime, db, self.space_id, rule_id, on=True)
        elif proposal.sort is ProposalKind.WIDEN:
            _rescope(lime, db, rule_id, Kind(proposal.was) if proposal.was else None)
        elif proposal.was == _CREATED:
            if any(done == "edited" for _, done in sources.decisions(db, rule_id)):
                raise LimeError("rule_reworded")
            saving.erase(db, rule_id)

    def as_line(self) -> str:
        return f"{self.proposal.sort}  {self.proposal.kind or 'everywhere'}  {self.proposal.text}"

    def as_json(self) -> dict[str, object]:
        proposal = self.proposal
        return {
            "id": self.id,
            "kind": "retire" if proposal.sort is ProposalKind.RETIRE else "rule",
            "text": proposal.text,
            "scope": proposal.kind,
            "from": proposal.sort,
            "support": proposal.support,
            "evidence": [asdict(evidence) for evidence in proposal.evidence],
        }


def _save_rule(lime: Lime, db: Db, proposal: Proposal, form: Form) -> tuple[str, str]:
    filing = library.Filing(
        proposal.space_id, Authorship.NOTE, proposal.kind, form, _is_private(db, proposal)
    )
    packed = library.pack(normalise(Item(proposal.text)), filing, lime.clock())
    if twin := saving.find_duplicate(db, packed):
        sources.flag(db, twin.id, "disabled", False, lime.clock())
        return twin.id, _EXISTED
    saving.add(db, packed, lime.clock())
    return packed.source.id, _CREATED


def _is_private(db: Db, proposal: Proposal) -> bool:
    behind = (
        draft_store.get(db, draft_id)
        for draft_id in proposal_store.quoted_draft_ids(db, proposal.id)
    )
    items = (sources.find(db, evidence.source_id or "") for evidence in proposal.evidence)
    return proposal.holds_words and any(one.private for one in (*behind, *items) if one)


def _rescope(lime: Lime, db: Db, rule_id: str, kind: Kind | None) -> None:
    rule = replace(sources.get(db, rule_id), kind=kind)
    saving.rewrite(db, saving.pack(rule, sources.text_of(db, rule_id)), "rescoped", lime.clock())
