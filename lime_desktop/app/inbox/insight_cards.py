"""Cards that ask whether a view read in the writer's words is really theirs."""

from dataclasses import dataclass
from typing import Self

from lime_desktop.app.inbox.card import Acceptance, Card
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import identity, insights
from lime_desktop.claims import pairs
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.comparison import first_opposed
from lime_desktop.claims.values import Insight, Label
from lime_desktop.memory.store.statements import Edge, sentence_hash
from lime_desktop.text.passages import one_line
from lime_desktop.vault.database import Db

_MOST_LISTED = 20


@dataclass(frozen=True)
class InsightCard(Card):
    insight: Insight
    against: str | None
    """The statement of identity that it goes against."""

    @classmethod
    def waiting(cls, db: Db, space_id: str) -> tuple[list[Self], int]:
        """Leaves out both sides of a contradiction, which has a card of its own."""
        contested = {
            (fact.source.id, fact.mark)
            for pair in pairs.waiting(db, space_id, Edge.CONTRADICTS)
            for fact in (pair.later, pair.earlier)
        }
        found = [
            insight
            for insight in insight_store.waiting(db, space_id)
            if contested.isdisjoint((q.source.id, sentence_hash(q.words)) for q in insight.wordings)
        ]
        return [cls._of(db, insight) for insight in found[:_MOST_LISTED]], len(found)

    @classmethod
    def find(cls, db: Db, card_id: str) -> Self | None:
        insight = insight_store.find(db, card_id)
        return cls._of(db, insight) if insight else None

    @classmethod
    def _of(cls, db: Db, insight: Insight) -> Self:
        statements = [stated.text for stated in identity.in_force(db, insight.space_id)]
        return cls(insight.id, insight.space_id, insight, first_opposed(insight.text, statements))

    @property
    def can_be_answered(self) -> bool:
        return self.insight.is_waiting

    def accept(self, lime: Lime, db: Db, acceptance: Acceptance) -> str:
        insights.confirm_in(lime, db, self.insight, acceptance.text)
        return self.id

    def decline(self, lime: Lime, db: Db) -> None:
        insight_store.set_declined(db, self.id, True)

    def undo(self, lime: Lime, db: Db) -> None:
        insights.undo_in(db, self.insight)

    def as_line(self) -> str:
        return f"insight  {self.insight.label}  {one_line(self.insight.text)}"

    def as_json(self) -> dict[str, object]:
        kind = "pattern" if self.insight.label is Label.INFERRED else "insight"
        fields = {"kind": kind, "scope": None, "from": kind, "against": self.against}
        return self.insight.as_json() | fields
