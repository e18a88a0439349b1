"""The ledger: what went where, and what it cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from lime_desktop.core.vocabulary import DataKind, Why
from lime_desktop.inference.request import Usage
from lime_desktop.vault.database import Db, Row
from lime_desktop.vault.records import columns_of, record_of

UNSETTLED = "unsettled"
"""The outcome of an attempt that is in progress, or during which Lime exited."""

_SELECT = "SELECT *, (SELECT title FROM drafts WHERE id = draft_id) AS draft_title FROM sent"


class Purpose(StrEnum):
    DRAFT = "draft"
    IMAGE = "image"
    EDITS = "edits"
    STUDY = "study"
    RULES = "rules"
    SOUL = "soul"
    COMPANION = "companion"
    STORIES = "stories"
    HELPER = "helper"
    """A model step that has no name of its own on the Sent page."""
    TEST = "test"
    MODELS = "models"
    LINK = "link"
    MCP = "mcp"
    """An answer to a client of `lime mcp`."""
    OUTSIDE = "outside"
    """A question to the outside memory source."""


@dataclass(frozen=True)
class SentText:
    """A stretch of a message, with the sources that it came from."""

    speaker: str
    text: str | None
    """None once its source is forgotten or its draft is deleted."""
    sources: tuple[str, ...] = ()
    draft_id: str | None = None
    """The draft that the text quotes."""


@dataclass(frozen=True)
class LedgerEntry:
    id: str
    at: datetime
    purpose: Purpose
    provider: str
    address: str
    model: str = ""
    why: Why | None = None
    kinds: frozenset[DataKind] = frozenset()
    space_id: str | None = None
    draft_id: str | None = None
    outcome: str = UNSETTLED
    """An Ending, or an error's code."""
    usage: Usage = Usage()  # noqa: RUF009  (frozen)
    cost: float | None = 0
    """None where the price is unknown."""
    draft_title: str | None = None
    """The draft's current title, if it still exists."""


@dataclass(frozen=True)
class Spent:
    month: str
    space_id: str | None
    requests: int
    input_tokens: int
    output_tokens: int
    cost: float
    unpriced: int
    """Requests whose price is unknown, and so is not in `cost`."""


def month_of(moment: datetime) -> str:
    return f"{moment:%Y-%m}"


def add(db: Db, entry: LedgerEntry, sent_texts: Sequence[SentText]) -> None:
    columns = columns_of(entry, "usage", "draft_title") | columns_of(entry.usage)
    number = db.insert("sent", month=month_of(entry.at), **columns)
    for sent_text in sent_texts:
        place = db.insert("sent_pieces", sent=number, **columns_of(sent_text, "sources"))
        rows = ((place, source) for source in sent_text.sources)
        db.run_many("INSERT INTO piece_sources VALUES (?, ?)", rows)


def settle(db: Db, entry_id: str, outcome: str, usage: Usage, cost: float | None) -> None:
    db.update("sent", {"id": entry_id}, outcome=outcome, cost=cost, **columns_of(usage))


def withdraw(db: Db, entry_id: str) -> None:
    db.run("DELETE FROM sent WHERE id = ?", entry_id)


def erase_draft(db: Db, draft_id: str) -> None:
    """Erase the text that was sent for a draft or quoted from it. The costs are kept."""
    entries = "SELECT number FROM sent WHERE draft_id = ?"
    db.run(f"UPDATE sent_pieces SET text = NULL WHERE sent IN ({entries})", draft_id)
    erase_quotations(db, draft_id)


def erase_quotations(db: Db, draft_id: str) -> None:
    db.run("UPDATE sent_pieces SET text = NULL WHERE draft_id = ?", draft_id)


def entries(db: Db, space_id: str | None, limit: int) -> list[LedgerEntry]:
    """Newest first; of every space when none is given."""
    sql = f"{_SELECT} WHERE ?1 IS NULL OR space_id = ?1 ORDER BY number DESC LIMIT ?2"
    return [_entry(row) for row in db.rows(sql, space_id, limit)]


def unpriced(db: Db, address: str, model: str) -> list[LedgerEntry]:
    sql = f"{_SELECT} WHERE cost IS NULL AND address = ? AND model = ?"
    return [_entry(row) for row in db.rows(sql, address, model)]


def sent_texts(db: Db, entry_id: str) -> list[SentText]:
    rows = db.rows(
        "SELECT speaker, text FROM sent_pieces p JOIN sent s ON s.number = p.sent "
        "WHERE s.id = ? ORDER BY p.number",
        entry_id,
    )
    return [SentText(*row) for row in rows]


def spent_in(db: Db, month: str) -> float:
    return float(db.value("SELECT total(cost) FROM sent WHERE month = ?", month))


def spent_on(db: Db, draft_id: str | None) -> float:
    return float(db.value("SELECT total(cost) FROM sent WHERE draft_id = ?", draft_id))


def unpriced_on(db: Db, draft_id: str) -> int:
    return int(db.value("SELECT count(*) - count(cost) FROM sent WHERE draft_id = ?", draft_id))


def spending(db: Db) -> list[Spent]:
    """By month, oldest first, and by space."""
    rows = db.rows(
        "SELECT month, space_id, count(*), sum(input_tokens), sum(output_tokens), total(cost), "
        "count(*) - count(cost) FROM sent WHERE model != '' "
        "GROUP BY month, space_id ORDER BY month, total(cost) DESC"
    )
    return [Spent(*row) for row in rows]


def _entry(row: Row) -> LedgerEntry:
    return record_of(LedgerEntry, row, usage=record_of(Usage, row))
