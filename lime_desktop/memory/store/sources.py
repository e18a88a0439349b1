"""Sources: everything the writer saved or stated, verbatim, with the decisions made about it."""

import json
from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.memory.store import compression
from lime_desktop.text.measure import Language
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db, Row, marks
from lime_desktop.vault.records import record_of

FRAGMENT = "story"
"""The origin of a piece that was jotted for a story."""

Flag = Literal["disabled", "pinned", "archived", "private", "shares_details"]

_DERIVED = ("number", "source", "at_seconds", "fingerprint", "brotli")


class Form(StrEnum):
    PIECE = "piece"
    RULE = "rule"
    VOICE = "voice"
    """The writer's own description of how a space should sound."""
    INSIGHT = "insight"
    IDENTITY = "identity"


@dataclass(frozen=True)
class Source:
    id: str
    space_id: str
    form: Form
    authorship: Authorship
    title: str
    language: Language
    at: datetime
    dated: bool = False
    """Whether `at` was stated; otherwise it is when the source was saved."""
    kind: Kind | None = None
    """What a piece is, or the only kind of writing that a rule applies to."""
    disabled: bool = False
    pinned: bool = False
    archived: bool = False
    origin: str | None = None
    origin_id: str | None = None
    speaker: str | None = None
    thread: str | None = None
    private: bool = False
    shares_details: bool = False
    """Whether the keys, numbers and addresses in it may go to a cloud model."""
    is_image: bool = False
    """Then its text is the writer's note on the image."""


def flag(db: Db, source_id: str, name: Flag, on: bool, now: datetime) -> None:
    number = number_of(db, source_id)
    if db.run(f"UPDATE sources SET {name} = ?1 WHERE number = ?2 AND {name} != ?1", on, number):
        decision = name if on else f"not {name}"
        db.insert("decisions", source=number, at=now.isoformat(), decision=decision)
        if on and name in ("disabled", "private"):
            meta.raise_by_one(db, meta.WITHDRAWALS)


def number_of(db: Db, source_id: str) -> int:
    return int(_row(db, source_id)["number"])


def get(db: Db, source_id: str) -> Source:
    return from_row(_row(db, source_id))


def by_number(db: Db, number: int) -> Source:
    return record_of(Source, db.row("SELECT * FROM sources WHERE number = ?", number))


def find_all(db: Db, source_ids: Collection[str]) -> dict[str, tuple[Source, str]]:
    """Each with its text."""
    rows = db.rows(
        "SELECT * FROM sources JOIN bodies ON source = number "
        "WHERE id IN (SELECT value FROM json_each(?))",
        json.dumps(list(source_ids)),
    )
    return {row["id"]: (from_row(row), compression.text_in(row["brotli"])) for row in rows}


def find(db: Db, source_id: str) -> Source | None:
    return db.record(Source, "SELECT * FROM sources WHERE id = ?", source_id)


def text_of(db: Db, source_id: str) -> str:
    body = db.value("SELECT brotli FROM bodies WHERE source = ?", number_of(db, source_id))
    return compression.text_in(body)


def decisions(db: Db, source_id: str) -> list[tuple[datetime, str]]:
    sql = "SELECT at, decision FROM decisions WHERE source = ? ORDER BY rowid"
    rows = db.rows(sql, number_of(db, source_id))
    return [(datetime.fromisoformat(at), decision) for at, decision in rows]


def edited(db: Db) -> frozenset[str]:
    """The ids of the sources whose text has changed since they were saved."""
    sql = "SELECT id FROM decisions JOIN sources ON number = source WHERE decision IN (?, ?)"
    return frozenset(db.column(sql, "edited", "kept again"))


def select(
    db: Db, space_id: str, form: Form, limit: int = -1, offset: int = 0, **equal: str | bool | None
) -> list[Source]:
    """Pinned first, then newest.

    A condition whose value is None is not applied, and one that begins `not_` is reversed.
    """
    where, values = _conditions(space_id, form, equal)
    order = "ORDER BY pinned DESC, at_seconds DESC, number DESC LIMIT ? OFFSET ?"
    sql = f"SELECT * FROM sources WHERE {where} {order}"
    return db.records(Source, sql, *values, limit, offset)


def dated_before(db: Db, space_id: str, moment: datetime, limit: int) -> list[Source]:
    """Pieces, newest first."""
    sql = "SELECT * FROM sources WHERE space_id = ? AND form = ? AND at_seconds < ?"
    values = (space_id, Form.PIECE, moment.timestamp(), limit)
    return db.records(Source, f"{sql} ORDER BY at_seconds DESC LIMIT ?", *values)


def count(db: Db, space_id: str, form: Form, **equal: str | bool | None) -> int:
    where, values = _conditions(space_id, form, equal)
    return int(db.value(f"SELECT count(*) FROM sources WHERE {where}", *values))


def count_all(db: Db) -> int:
    return int(db.value("SELECT count(*) FROM sources"))


def confined(db: Db, source_ids: Collection[str]) -> list[Source]:
    """Those of them that are private, or in a space that is for this computer only."""
    return db.records(
        Source,
        "SELECT s.* FROM sources s JOIN spaces p ON p.id = s.space_id "
        f"WHERE s.id IN ({marks(source_ids)}) AND (s.private OR p.local_only)",
        *source_ids,
    )


def all_enabled(db: Db, source_ids: Set[str]) -> bool:
    """Whether every one of them is still there and switched on."""
    sql = f"SELECT count(*) FROM sources WHERE id IN ({marks(source_ids)}) AND NOT disabled"
    return bool(db.value(sql, *source_ids) == len(source_ids))


def as_records(db: Db, space_id: str) -> Iterator[dict[str, object]]:
    """Every source of a space with its text, in the order of saving, less what is derived."""
    sql = "SELECT * FROM sources JOIN bodies ON source = number WHERE space_id = ? ORDER BY number"
    for row in db.stream(sql, space_id):
        stored = {name: value for name, value in dict(row).items() if name not in _DERIVED}
        yield stored | {"text": compression.text_in(row["brotli"])}


def from_row(row: Row) -> Source:
    return record_of(Source, row)


def _conditions(
    space_id: str, form: Form, equal: dict[str, str | bool | None]
) -> tuple[str, list[str | bool]]:
    wanted = {"space_id": space_id, "form": form} | equal
    given = {column: value for column, value in wanted.items() if value is not None}
    tests = (
        f"{c.removeprefix('not_')} IS NOT ?" if c.startswith("not_") else f"{c} = ?" for c in given
    )
    return " AND ".join(tests), list(given.values())


def _row(db: Db, source_id: str) -> Row:
    row = db.row("SELECT * FROM sources WHERE id = ?", source_id)
    if row is None:
        raise LimeError("no_such_item", id=source_id)
    return row
