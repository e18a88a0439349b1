"""Cards about two things that the writer said: a change, a clash, or one thing said twice."""

from dataclasses import dataclass
from typing import Self

from lime_desktop.app.inbox.card import Acceptance, Card
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import insights
from lime_desktop.claims import pairs, tensions
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.pairs import Pair
from lime_desktop.claims.rulings import PairKind, Ruling, Sentence
from lime_desktop.claims.values import Quotation
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import facts
from lime_desktop.memory.store.statements import Edge
from lime_desktop.text.passages import one_line
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class ContradictionCard(Card):
    """Accepting it keeps one side, and declining it keeps both. Nothing is erased."""

    later: Quotation
    earlier: Quotation
    kind: PairKind
    summary: str
    """A model's words for what seems to have changed, if a model found it."""

    @classmethod
    def waiting(cls, db: Db, space_id: str) -> tuple[list[Self], int]:
        """A sentence is on one card at a time, since the answer may settle its others."""
        cards, asked = list[Self](), set[Sentence]()
        for edge in (Edge.CONTRADICTS, Edge.MAY_REPEAT):
            for pair in pairs.waiting(db, space_id, edge):
                if asked.isdisjoint(pair.sentences):
                    cards.append(cls._of(db, pair))
                    asked.update(*(one.sentences for one in pairs.covered_by(db, pair)))
        return cards, len(cards)

    @classmethod
    def find(cls, db: Db, card_id: str) -> Self | None:
        pair = pairs.find(db, card_id) or tensions.find(db, card_id)
        return cls._of(db, pair) if pair else None

    @classmethod
    def _of(cls, db: Db, pair: Pair) -> Self:
        later, earlier = (
            Quotation(fact.source, facts.quotation(db, fact)) for fact in (pair.later, pair.earlier)
        )
        found = pairs.finding_on(db, pair)
        return cls(pair.id, later.source.space_id, later, earlier, found.kind, found.summary)

    @property
    def can_be_answered(self) -> bool:
        return True  # A new ruling replaces the last.

    def accept(self, lime: Lime, db: Db, acceptance: Acceptance) -> None:
        self._rule(lime, db, Ruling.SAME if self.kind is PairKind.REPEAT else acceptance.keep)

    def decline(self, lime: Lime, db: Db) -> None:
        self._rule(lime, db, Ruling.BOTH)

    def undo(self, lime: Lime, db: Db) -> None:
        self._rule(lime, db, None)

    def as_line(self) -> str:
        return f"{self._sort}  {one_line(self._question())}"

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "kind": self._sort,
            "text": self._question(),
            "summary": self.summary,
            "scope": None,
            "from": self._sort,
            "rift": self.kind,
            "support": 2,
            "evidence": [self.earlier.as_json(), self.later.as_json()],
        }

    def receipt(self) -> dict[str, object]:
        return {"id": self.id, "rule_id": None}

    @property
    def _sort(self) -> str:
        return "repeat" if self.kind is PairKind.REPEAT else "conflict"

    def _question(self) -> str:
        earlier, later = (f"“{q.words}” ({q.source.at.date()})" for q in (self.earlier, self.later))
        question = {
            PairKind.CHANGE: f"Has this changed over time? {earlier}, and then {later}",
            PairKind.CLASH: f"Which is so? {earlier}, or {later}",
            PairKind.REPEAT: f"Do these say the same? {earlier}, and {later}",
        }[self.kind]
        return f"{self.summary} {question}".lstrip()

    def _rule(self, lime: Lime, db: Db, ruling: Ruling | None) -> None:
        """A winning sentence that is also an insight is confirmed, to spare a second question."""
        if (pair := pairs.find(db, self.id)) is None:
            raise LimeError("no_such_proposal", id=self.id)
        for each in pairs.covered_by(db, pair):
            for insight in insight_store.confirmed_by(db, each.id):
                insights.undo_in(db, insight)
        pairs.rule(db, pair, ruling, lime.clock())
        is_a_choice = ruling not in (None, Ruling.SAME) and self.kind is not PairKind.REPEAT
        for fact in (pair.later, pair.earlier) if is_a_choice else ():
            for insight in insight_store.saying(db, fact):
                if insight.is_waiting:  # The loser's is demoted by now.
                    insights.confirm_in(lime, db, insight)
                    insight_store.set_ruling(db, insight.id, pair.id)


def restore(lime: Lime, insight_id: str) -> None:
    """Makes a demoted insight hold again, beside whatever replaced it."""
    with lime.vault.write() as db:
        for pair in pairs.replacing(db, insight_store.get(db, insight_id)):
            pairs.rule(db, pair, Ruling.BOTH, lime.clock())
        if (insight := insight_store.get(db, insight_id)).is_waiting:
            insights.confirm_in(lime, db, insight)
