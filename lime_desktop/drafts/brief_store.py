"""The exact brief behind each generated version, kept with the ids of its sources."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import NamedTuple

from lime_desktop.brief.values import Brief, Influence, Line, RecallScores, Role
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Why
from lime_desktop.text.sensitive_details import Detail
from lime_desktop.vault.database import Db, Row, marks
from lime_desktop.vault.records import columns_of, record_of

_WORKING_SET = 16


@dataclass(frozen=True)
class Routed:
    """Which model a brief was for, and why."""

    provider: str
    model: str
    why: Why


@dataclass(frozen=True)
class Record:
    """The stored brief and route of one generation."""

    id: str
    at: datetime
    routed: Routed
    brief: Brief
    broken: int | None


def add(db: Db, draft_id: str, brief: Brief, routed: Routed, plain: bool, now: datetime) -> str:
    brief_id = new_id()
    columns = columns_of(brief, "lines") | columns_of(routed) | {"trace": json.dumps(brief.trace)}
    db.insert("briefs", id=brief_id, draft_id=draft_id, at=now.isoformat(), plain=plain, **columns)
    for line in brief.lines:
        _add_line(db, brief_id, line)
    return brief_id


def _add_line(db: Db, brief_id: str, line: Line) -> None:
    influence, scores = line.influence, line.influence.grounds
    columns = columns_of(influence, "sources", "caption") | {
        "held_back": " ".join(influence.held_back),
        "grounds": scores and json.dumps(asdict(scores), ensure_ascii=False),
    }
    number = db.insert("brief_lines", brief_id=brief_id, **columns_of(line, "influence"), **columns)
    db.run_many("INSERT INTO line_sources VALUES (?, ?)", ((number, s) for s in influence.sources))


class Candidate(NamedTuple):
    text: str
    complete: bool


def note_result(db: Db, brief_id: str, broken: int | None, candidates: Sequence[Candidate]) -> None:
    """`broken` is None when no rule could be checked. `candidates` come best first."""
    db.run("UPDATE briefs SET broken = ? WHERE id = ?", broken, brief_id)
    rows = ((brief_id, place, *candidate) for place, candidate in enumerate(candidates))
    db.run_many("INSERT INTO candidates VALUES (?, ?, ?, ?)", rows if len(candidates) > 1 else ())


def add_to_trace(db: Db, brief_id: str, found: Mapping[str, int | str]) -> None:
    sql = "UPDATE briefs SET trace = json_patch(trace, ?) WHERE id = ?"
    db.run(sql, json.dumps(found), brief_id)


def add_to_latest_trace(db: Db, draft_id: str, found: Mapping[str, int | str]) -> None:
    if brief_row := _latest(db, draft_id):
        add_to_trace(db, brief_row["id"], found)


def working_set(db: Db, draft_id: str) -> frozenset[int]:
    """The cells that the draft's briefs quoted most recently."""
    rows = db.rows(
        "SELECT l.grounds ->> 'cell' FROM briefs b JOIN brief_lines l ON l.brief_id = b.id "
        "WHERE b.draft_id = ? AND l.grounds NOT NULL AND l.sent != '' "
        f"GROUP BY 1 ORDER BY max(l.number) DESC LIMIT {_WORKING_SET}",
        draft_id,
    )
    return frozenset(row[0] for row in rows)


def recalled_from(db: Db, source_id: str) -> list[tuple[str, str, RecallScores]]:
    """For each draft that a source was recalled into: its id, the quotation, and why."""
    rows = db.rows(
        "SELECT b.draft_id, l.text, l.grounds, max(l.number) FROM line_sources s "
        "JOIN brief_lines l ON l.number = s.line JOIN briefs b ON b.id = l.brief_id "
        "WHERE s.source_id = ? AND l.grounds NOT NULL AND l.sent != '' GROUP BY 1 ORDER BY 4 DESC",
        source_id,
    )
    return [(row["draft_id"], row["text"], _grounds(row["grounds"])) for row in rows]


def candidates(db: Db, draft_id: str) -> tuple[str | None, list[Candidate]]:
    """The latest brief's id, and its candidates if there was more than one."""
    brief_id = brief_row["id"] if (brief_row := _latest(db, draft_id)) else None
    sql = "SELECT * FROM candidates WHERE brief_id = ? ORDER BY place"
    return brief_id, db.records(Candidate, sql, brief_id)


def grounds(db: Db, draft_id: str, roles: Sequence[Role]) -> list[str]:
    """Every request for the draft, and what its briefs sent in these roles."""
    return db.column(
        "SELECT request FROM versions WHERE draft_id = ? UNION "
        "SELECT request FROM turns WHERE draft_id = ? UNION "
        "SELECT l.text FROM briefs b JOIN brief_lines l ON l.brief_id = b.id "
        f"WHERE b.draft_id = ? AND l.sent != '' AND l.role IN ({marks(roles)})",
        *(draft_id, draft_id, draft_id, *roles),
    )


def was_plain(db: Db, draft_id: str) -> bool:
    return bool((brief_row := _latest(db, draft_id)) and brief_row["plain"])


def latest_route(db: Db, draft_id: str) -> Routed | None:
    sql = "SELECT * FROM briefs WHERE draft_id = ? ORDER BY is_aside, rowid DESC LIMIT 1"
    brief_row = db.row(sql, draft_id)
    return record_of(Routed, brief_row) if brief_row else None


def latest(db: Db, draft_id: str) -> Brief | None:
    """The brief of the draft's last generation, less whatever has been forgotten since."""
    brief_row = _latest(db, draft_id)
    return _brief(db, brief_row) if brief_row else None


def records(db: Db, draft_id: str) -> list[Record]:
    return [
        record_of(Record, row, routed=record_of(Routed, row), brief=_brief(db, row))
        for row in db.rows("SELECT * FROM briefs WHERE draft_id = ? ORDER BY rowid", draft_id)
    ]


def discard(db: Db, brief_id: str) -> None:
    db.run("DELETE FROM briefs WHERE id = ?", brief_id)


def find(db: Db, brief_id: str | None) -> Brief | None:
    brief_row = db.row("SELECT * FROM briefs WHERE id = ?", brief_id)
    return _brief(db, brief_row) if brief_row else None


def sources_sent(db: Db, brief_id: str | None) -> tuple[str, ...]:
    """The ids of the items and rules that a brief quoted, or whose quotation it passed on."""
    sql = (
        "SELECT DISTINCT source_id FROM brief_lines JOIN line_sources ON line = number "
        "WHERE brief_id = ? AND sent != '' AND role != ? ORDER BY 1"
    )
    return tuple(db.column(sql, brief_id, Role.HABITS))


def _grounds(stored: str) -> RecallScores:
    fields = json.loads(stored)
    return RecallScores(**fields | {"words": tuple(fields["words"])})


def _brief(db: Db, brief_row: Row) -> Brief:
    rows = db.rows(
        "SELECT *, (SELECT group_concat(source_id, ' ') FROM line_sources WHERE line = number) "
        "AS sources FROM brief_lines WHERE brief_id = ? ORDER BY number",
        brief_row["id"],
    )
    lines = tuple(record_of(Line, row, influence=_influence(row)) for row in rows)
    return record_of(Brief, brief_row, lines=lines, trace=json.loads(brief_row["trace"]))


def _influence(row: Row) -> Influence:
    return record_of(
        Influence,
        row,
        sources=tuple((row["sources"] or "").split()),
        caption="",
        held_back=tuple(map(Detail, row["held_back"].split())),
        grounds=_grounds(row["grounds"]) if row["grounds"] else None,
    )


def _latest(db: Db, draft_id: str) -> Row | None:
    sql = "SELECT * FROM briefs WHERE draft_id = ? AND NOT is_aside ORDER BY rowid DESC LIMIT 1"
    return db.row(sql, draft_id)
