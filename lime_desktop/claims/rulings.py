"""What has been said of a pair of sentences: the writer's ruling, and a model's finding.

A sentence is named by its source and a hash of its words, so both outlast a rebuild.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from lime_desktop.memory.store.facts import Fact
from lime_desktop.vault.database import Db

_ENDS = "later_source, later_mark, earlier_source, earlier_mark"
_EITHER_WAY = f"({_ENDS}) = (?1, ?2, ?3, ?4) OR ({_ENDS}) = (?3, ?4, ?1, ?2)"


class Ruling(StrEnum):
    """Which of two sentences the writer says is so."""

    LATER = "later"
    EARLIER = "earlier"
    BOTH = "both"
    SAME = "same"
    """They say one thing."""


class PairKind(StrEnum):
    CHANGE = "change"
    """Each was so in its time."""
    CLASH = "clash"
    REPEAT = "repeat"


class Sentence(NamedTuple):
    source: int
    mark: bytes

    @classmethod
    def of(cls, fact: Fact) -> "Sentence":
        return cls(fact.source_number, fact.mark)


@dataclass(frozen=True)
class Finding:
    kind: PairKind
    summary: str
    """What seems to have changed, in plain words."""


def ruling_on(db: Db, later: Sentence, earlier: Sentence) -> Ruling | None:
    """A new date on an item may have turned the pair round since."""
    row = db.row(f"SELECT later_source, ruling FROM rulings WHERE {_EITHER_WAY}", *later, *earlier)
    if row is None:
        return None
    turned = {Ruling.LATER: Ruling.EARLIER, Ruling.EARLIER: Ruling.LATER}
    ruling = Ruling(row["ruling"])
    return ruling if row["later_source"] == later.source else turned.get(ruling, ruling)


def put_ruling(
    db: Db, later: Sentence, earlier: Sentence, ruling: Ruling | None, now: datetime
) -> None:
    db.run(f"DELETE FROM rulings WHERE {_EITHER_WAY}", *later, *earlier)
    if ruling:
        sql = "INSERT INTO rulings VALUES (?, ?, ?, ?, ?, ?)"
        db.run(sql, *later, *earlier, ruling, now.isoformat())


def finding_on(db: Db, one: Sentence, other: Sentence) -> Finding | None:
    return db.record(Finding, f"SELECT * FROM findings WHERE {_EITHER_WAY}", *one, *other)


def put_finding(db: Db, later: Sentence, earlier: Sentence, finding: Finding | None) -> None:
    db.run(f"DELETE FROM findings WHERE {_EITHER_WAY}", *later, *earlier)
    if finding:
        sql = "INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?)"
        db.run(sql, *later, *earlier, finding.kind, finding.summary)


def pairs_touching(db: Db, after_cell: int) -> list[tuple[Sentence, Sentence]]:
    """The pairs with a ruling or a finding, of which an item has a cell after this one."""
    rows = db.rows(
        f"SELECT * FROM (SELECT {_ENDS} FROM rulings UNION SELECT {_ENDS} FROM findings) "
        "WHERE EXISTS (SELECT 1 FROM cells INDEXED BY cells_by_source "
        "WHERE source IN (later_source, earlier_source) AND number > ?)",
        after_cell,
    )
    return [(Sentence(*row[:2]), Sentence(*row[2:])) for row in rows]
