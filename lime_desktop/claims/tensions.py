"""Brings in the rulings that vault format 9 and its exports kept apart, between two insights."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import product
from typing import Any

from lime_desktop.claims import linking, pairs, rulings
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.pairs import Pair
from lime_desktop.claims.rulings import Ruling
from lime_desktop.claims.values import Insight
from lime_desktop.memory.store.facts import Fact
from lime_desktop.vault.database import Db

_PREFIX = "t-"


def adopt(db: Db, records: Iterable[Mapping[str, Any]]) -> None:
    """Each becomes a ruling on every pair of their sentences, unless that pair has one."""
    for record in (record for record in records if record["ruled"]):
        ends = insight_store.get_many(db, [record["one"], record["other"]])
        between = _between(db, ends)
        lost = [fact for end in ends if end.id == record["loser"] for fact in _said(db, end)]
        for pair in between:
            if not rulings.ruling_on(db, *pair.sentences):
                _rule(db, pair, lost, pair.later.learned)
        for insight_id in record["confirmed"].split() if between else ():
            insight_store.set_ruling(db, insight_id, between[-1].id)


def find(db: Db, card_id: str) -> Pair | None:
    """The pair that a card of theirs, whose id names two insights, has become."""
    ids = card_id.split("-")[1:] if card_id.startswith(_PREFIX) else []
    between = _between(db, insight_store.get_many(db, ids))
    return between[-1] if between else None


def _rule(db: Db, pair: Pair, lost: list[Fact], at: datetime) -> None:
    ruling = Ruling.LATER if pair.earlier in lost else Ruling.EARLIER if lost else Ruling.BOTH
    rulings.put_ruling(db, *pair.sentences, ruling, at)
    linking.relink(db, *pair.sentences)


def _between(db: Db, ends: list[Insight]) -> list[Pair]:
    both = product(*(_said(db, end) for end in ends)) if len(ends) == 2 else ()
    return [Pair.between(one, other) for one, other in both if one.source.id != other.source.id]


def _said(db: Db, insight: Insight) -> list[Fact]:
    sentences = (pairs.sentence_of(db, said) for said in insight.wordings)
    return [fact for one in sentences for fact in linking.statements_of(db, one)[:1]]
