"""Pairs of sentences that the writer is asked about, and the one way of ruling on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, product

from lime_desktop.claims import linking, rulings
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.comparison import AGAINST
from lime_desktop.claims.rulings import Finding, PairKind, Ruling, Sentence
from lime_desktop.claims.values import Insight, Quotation
from lime_desktop.memory.store import facts, sources
from lime_desktop.memory.store.facts import Fact
from lime_desktop.memory.store.statements import Edge, sentence_hash
from lime_desktop.vault.database import Db

_PREFIX = "c-"
_PAGE = 200
_MOST_WORDINGS = 12
_TIME_TO_CHANGE = timedelta(30)


@dataclass(frozen=True)
class Pair:
    later: Fact
    earlier: Fact

    @classmethod
    def between(cls, one: Fact, other: Fact) -> "Pair":
        return cls(*linking.in_order(one, other))

    @property
    def id(self) -> str:
        """It names both sentences, so it holds across a rebuild, and after the ruling."""
        return f"{_PREFIX}{_name(self.later)}-{_name(self.earlier)}"

    @property
    def sentences(self) -> tuple[Sentence, Sentence]:
        return Sentence.of(self.later), Sentence.of(self.earlier)


def waiting(db: Db, space_id: str, edge: Edge) -> Iterator[Pair]:
    """Newest first. One is left out while either side is put away, or no longer holds."""
    for offset in count(0, _PAGE):
        if not (page := facts.pairs(db, space_id, edge, _PAGE, offset)):
            return
        after = facts.successors(db, facts.in_cells(db, {f.cell for ends in page for f in ends}))
        for later, earlier in page:
            is_away = any(f.source.disabled or f.source.archived for f in (later, earlier))
            # A change that was itself replaced later still replaced what went before it.
            is_denied = later.number in after and after[later.number].order < later.order
            if not (is_away or is_denied or earlier.number in after):
                yield Pair(later, earlier)


def find(db: Db, pair_id: str) -> Pair | None:
    ends = [
        next((fact for fact in facts.in_source(db, name[:-4]) if _name(fact) == name), None)
        for name in pair_id.split("-")[1:]
        if pair_id.startswith(_PREFIX)
    ]
    match ends:
        case [Fact() as later, Fact() as earlier] if later.source.id != earlier.source.id:
            return (
                Pair(later, earlier) if later.source.space_id == earlier.source.space_id else None
            )
    return None


def finding_on(db: Db, pair: Pair) -> Finding:
    """A model's, or else what the dates suggest."""
    is_apart = pair.later.source.at - pair.earlier.source.at > _TIME_TO_CHANGE
    kind = PairKind.CHANGE if is_apart or pair.later.statement.changed else PairKind.CLASH
    return rulings.finding_on(db, *pair.sentences) or Finding(kind, "")


def propose(db: Db, one: Quotation, other: Quotation, finding: Finding) -> bool:
    """Records a model's finding, unless the pair is known. Returns whether it now waits."""
    ends = [linking.statements_of(db, sentence_of(db, said)) for said in (one, other)]
    if not all(ends):
        return False
    pair = Pair.between(ends[0][0], ends[1][0])
    if rulings.ruling_on(db, *pair.sentences) or rulings.finding_on(db, *pair.sentences):
        return False
    if finding.kind is PairKind.REPEAT and _is_linked(db, pair, AGAINST):
        return False
    rulings.put_finding(db, *pair.sentences, finding)
    linking.relink(db, *pair.sentences)
    return _is_linked(db, pair, (Edge.CONTRADICTS, Edge.MAY_REPEAT))


def rule(db: Db, pair: Pair, ruling: Ruling | None, now: datetime) -> None:
    """Settles a pair, in each of the wordings of its two sides. None takes the ruling back."""
    for insight in (*insight_store.saying(db, pair.later), *insight_store.saying(db, pair.earlier)):
        for said in insight.wordings[-_MOST_WORDINGS:]:
            linking.statements_of(db, sentence_of(db, said))
    for each in covered_by(db, pair):
        rulings.put_ruling(db, *each.sentences, ruling, now)
        linking.relink(db, *each.sentences)
    edges = (*AGAINST, Edge.SAME_AS, Edge.MAY_REPEAT)
    if ruling is None and not _is_linked(db, pair, edges):  # Nothing else would ask again.
        rulings.put_finding(db, *pair.sentences, finding_on(db, pair))
        linking.relink(db, *pair.sentences)


def covered_by(db: Db, pair: Pair) -> list[Pair]:
    """The pairs that ask the same question. After a move back, the first stay is not among them."""
    if finding_on(db, pair).kind is PairKind.REPEAT:
        return _chain_of_repeats(db, pair)
    both = product(wordings_of(db, pair.later), wordings_of(db, pair.earlier))
    same = (Pair(a, b) for a, b in both if a.order > b.order and a.source.id != b.source.id)
    return list(dict.fromkeys((pair, *same)))


def wordings_of(db: Db, fact: Fact) -> list[Fact]:
    """The fact, and the other sentences that are known to say it."""
    found = [fact, *facts.restating(db, fact, _MOST_WORDINGS)]
    found += [other for other, _ in facts.linked(db, fact, [Edge.SAME_AS])]
    for insight in insight_store.saying(db, fact):
        for said in insight.wordings[-_MOST_WORDINGS:]:
            found += _stored(db, said)
    return list({Sentence.of(one): one for one in reversed(found)}.values())[::-1][:_MOST_WORDINGS]


def replacing(db: Db, insight: Insight) -> list[Pair]:
    """The changes that demoted an insight."""
    own = {f for said in (*insight.quotations, *insight.wordings) for f in _stored(db, said)}
    after = facts.successors(db, own)
    return [Pair.between(fact, after[fact.number]) for fact in own if fact.number in after]


def sentence_of(db: Db, said: Quotation) -> Sentence:
    return Sentence(sources.number_of(db, said.source.id), sentence_hash(said.words))


def _stored(db: Db, said: Quotation) -> list[Fact]:
    return facts.marked(db, said.source.id, sentence_hash(said.words))


def _chain_of_repeats(db: Db, pair: Pair) -> list[Pair]:
    """A thing said four times is one question, however a model paired the sentences."""
    found = [pair]
    for known in found:
        for fact in (known.later, known.earlier) if len(found) < _MOST_WORDINGS else ():
            for other, _ in facts.linked(db, fact, (Edge.MAY_REPEAT, Edge.SAME_AS, Edge.ABOUT)):
                near = Pair.between(fact, other)
                if near not in found and finding_on(db, near).kind is PairKind.REPEAT:
                    found.append(near)
    same = rulings.ruling_on(db, *pair.sentences)
    return [one for one in found if rulings.ruling_on(db, *one.sentences) is same]


def _is_linked(db: Db, pair: Pair, edges: Sequence[Edge]) -> bool:
    others = (
        o for own in facts.in_sentence(db, pair.later) for o, _ in facts.linked(db, own, edges)
    )
    return Sentence.of(pair.earlier) in map(Sentence.of, others)


def _name(fact: Fact) -> str:
    return fact.source.id + fact.mark.hex()[:4]
