"""Stores passing states and open questions, which are remarks that are not insights."""

from dataclasses import dataclass
from datetime import date, datetime

from lime_desktop.claims.remarks import OpenQuestion, PassingState, named_end
from lime_desktop.claims.values import Quotation
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.statements import sentence_hash
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import record_of

_IN_USE = (
    "SELECT words, until, s.* FROM remarks r CROSS JOIN sources s ON s.number = source "
    "WHERE space_id = ? AND NOT (disabled OR archived) "
    "AND NOT EXISTS (SELECT 1 FROM refusals WHERE source = r.source AND mark = r.mark)"
)
_NEWEST = "ORDER BY at_seconds DESC, number DESC LIMIT ?"


@dataclass(frozen=True)
class CurrentState(Quotation):
    until: date


def add(db: Db, source_id: str, remark: PassingState | OpenQuestion) -> None:
    until = remark.until.isoformat() if isinstance(remark, PassingState) else None
    values = (sources.number_of(db, source_id), sentence_hash(remark.words), remark.words, until)
    db.run("INSERT OR REPLACE INTO remarks VALUES (?, ?, ?, ?)", *values)


def current(db: Db, space_id: str, today: date, limit: int) -> list[CurrentState]:
    """Newest first."""
    rows = db.rows(f"{_IN_USE} AND until >= ? {_NEWEST}", space_id, today.isoformat(), limit)
    found = (record_of(CurrentState, row, source=sources.from_row(row)) for row in rows)
    return [state for state in found if state.source.at.date() <= today]


def expired(db: Db, source_id: str, today: date) -> dict[str, date]:
    """The item's states that named an end and are over, each with the last day that it named."""
    sql = "SELECT words, at FROM remarks JOIN sources ON number = source WHERE id = ? AND until < ?"
    rows = db.rows(sql, source_id, today.isoformat())
    ends = {words: named_end(words, datetime.fromisoformat(at).date()) for words, at in rows}
    return {words: end for words, end in ends.items() if end}


def questions(db: Db, space_id: str, limit: int) -> list[Quotation]:
    rows = db.rows(f"{_IN_USE} AND until IS NULL {_NEWEST}", space_id, limit)
    return [Quotation(sources.from_row(row), row["words"]) for row in rows]


def dismiss(db: Db, remark: Quotation) -> None:
    values = (sources.number_of(db, remark.source.id), sentence_hash(remark.words))
    db.run("INSERT OR IGNORE INTO refusals VALUES (?, ?)", *values)


def keep_only(db: Db, source_id: str, text: str) -> None:
    """Deletes the remarks that the item's new text no longer has."""
    sql = "DELETE FROM remarks WHERE source = ? AND NOT instr(?, words)"
    db.run(sql, sources.number_of(db, source_id), text)
