"""Insights in the vault.

Whether one is demoted is never stored. It follows from the lattice's links, so
forgetting the winner, or switching it off, brings the loser back.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from lime_desktop.claims.values import Insight, Label, Quotation, Surprise
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.facts import Fact
from lime_desktop.memory.store.statements import Edge, sentence_hash
from lime_desktop.vault.database import Db, Row
from lime_desktop.vault.records import record_of

_AMONG = "IN (SELECT value FROM json_each(?1))"
_REPEAT_GAIN = 0.3
"""Saying it again removes this share of the doubt."""
_AGAINST_IDENTITY = 0.6
_CONFIRMED = "EXISTS (SELECT 1 FROM sources WHERE id = insights.id)"
_CONFIDENCE = {Label.EXTRACTED: 0.9, Label.INFERRED: 0.5, Label.AMBIGUOUS: 0.4}
# The statements in each insight's quotations and own record, and the far end of their links.
_LINKED = f"""
WITH said AS (
    SELECT insight_id, q.source, t.number, t.mark FROM quotations q
    CROSS JOIN cells c ON c.source = q.source
    CROSS JOIN statements t ON t.cell = c.number AND t.mark = q.mark WHERE insight_id {_AMONG}
    UNION ALL
    SELECT s.id, s.number, t.number, t.mark FROM sources s
    CROSS JOIN cells c ON c.source = s.number
    CROSS JOIN statements t ON t.cell = c.number WHERE s.id {_AMONG}
)
SELECT insight_id, far.at, EXISTS (
    SELECT 1 FROM rulings WHERE later_source IN (said.source, far.number)
    AND later_mark IN (said.mark, far_t.mark) AND earlier_source IN (said.source, far.number)
) AS is_ruled FROM said
CROSS JOIN links ON links.{{near}} = said.number AND +edge = ?2
CROSS JOIN statements far_t ON far_t.number = links.{{far}}
CROSS JOIN cells far_c ON far_c.number = far_t.cell
CROSS JOIN sources far ON far.number = far_c.source
WHERE NOT (far.disabled OR far.archived)"""


class _Status(NamedTuple):
    demoted: dict[str, datetime]
    losers: set[str]


def add(db: Db, space_id: str, text: str, label: Label) -> str:
    insight_id = new_id()
    columns = {"label": label, "confidence": _CONFIDENCE[label], "proposed": text}
    db.insert("insights", id=insight_id, space_id=space_id, **columns)
    return insight_id


def quote(db: Db, insight_id: str, source_id: str, words: str) -> None:
    values = (insight_id, sources.number_of(db, source_id), sentence_hash(words), words)
    db.run("INSERT OR IGNORE INTO quotations VALUES (?, ?, ?, ?)", *values)


def note_repeat(db: Db, insight_id: str, source_id: str, words: str) -> None:
    quote(db, insight_id, source_id, words)
    sql = "UPDATE insights SET confidence = confidence + ? * (1 - confidence) WHERE id = ?"
    db.run(sql, _REPEAT_GAIN, insight_id)


def stands(db: Db, insight_id: str) -> str | None:
    """Its id, unless it has gone or been demoted. This is quicker than loading its quotations."""
    is_there = db.row("SELECT 1 FROM insights WHERE id = ?", insight_id)
    return insight_id if is_there and not _status(db, json.dumps([insight_id])).demoted else None


def has_seen(db: Db, source_id: str, words: str) -> bool:
    sql = "SELECT 1 FROM {} WHERE source = (SELECT number FROM sources WHERE id = ?) AND mark = ?"
    tables = ("quotations", "refusals")
    return any(db.row(sql.format(table), source_id, sentence_hash(words)) for table in tables)


def count_waiting(db: Db, space_id: str, label: Label) -> int:
    where = f"space_id = ? AND label = ? AND NOT declined AND NOT {_CONFIRMED}"
    return sum(one.is_waiting for one in get_many(db, _ids(db, where, space_id, label)))


def get(db: Db, insight_id: str) -> Insight:
    if insight := find(db, insight_id):
        return insight
    raise LimeError("no_such_proposal", id=insight_id)


def find(db: Db, insight_id: str) -> Insight | None:
    return next(iter(get_many(db, [insight_id])), None)


def get_many(db: Db, ids: Collection[str]) -> list[Insight]:
    """Loads insights in the order of `ids`, skipping any that are gone."""
    if not ids:
        return []
    among = json.dumps(list(ids))
    rows = {row["id"]: row for row in db.rows(f"SELECT * FROM insights WHERE id {_AMONG}", among)}
    records, quotations = sources.find_all(db, ids), _quotations(db, among)
    standing = _status(db, among)
    return [
        _insight(rows[i], records.get(i), quotations[i], standing)
        for i in ids
        if i in rows and (i in records or quotations[i])
    ]


def every(db: Db, space_id: str) -> list[Insight]:
    """Oldest first."""
    return get_many(db, _ids(db, "space_id = ? ORDER BY rowid", space_id))


def active(db: Db, space_id: str) -> list[Insight]:
    ids = _ids(db, f"space_id = ? AND {_CONFIRMED} ORDER BY rowid", space_id)
    return [insight for insight in get_many(db, ids) if insight.holds]


def most_important(db: Db, space_id: str, limit: int) -> list[Insight]:
    """Ranks confirmed insights: the pinned, then those said most often, then the newest."""
    rows = db.rows(
        "SELECT id FROM sources s WHERE space_id = ? AND form = 'insight' AND NOT disabled "
        "ORDER BY pinned DESC, (SELECT count(*) FROM quotations WHERE insight_id = s.id) DESC, "
        "at_seconds DESC, number DESC LIMIT ?",
        *(space_id, limit),
    )
    return get_many(db, [row["id"] for row in rows])


def waiting(db: Db, space_id: str) -> list[Insight]:
    """The ambiguous first, and then by surprise."""
    where = (
        f"space_id = ? AND NOT declined AND NOT {_CONFIRMED} "
        "ORDER BY label = 'ambiguous' OR identity > 0 DESC, "
        "themes + time + identity + rarity - confidence DESC, rowid DESC"
    )
    return [one for one in get_many(db, _ids(db, where, space_id)) if one.is_waiting]


def quoting(db: Db, source_id: str) -> list[Insight]:
    sql = "SELECT DISTINCT insight_id FROM quotations WHERE source = ?"
    return get_many(db, db.column(sql, sources.number_of(db, source_id)))


def saying(db: Db, fact: Fact) -> list[Insight]:
    """Those that are this sentence. An inferred one that quotes it is not."""
    sql = "SELECT insight_id FROM quotations WHERE source = ? AND mark = ?"
    found = get_many(db, [*db.column(sql, fact.source_number, fact.mark), fact.source.id])
    return [one for one in found if one.is_verbatim or one.id == fact.source.id]


def name_theme(db: Db, space_id: str, insight_ids: Collection[str], name: str) -> None:
    """Their old names go wholly, since a name is kept only with all that it was drawn from."""
    among = json.dumps(list(insight_ids))
    old = f"theme IN (SELECT theme FROM insights WHERE id {_AMONG})"
    db.run(f"UPDATE insights SET theme = NULL WHERE space_id = ?2 AND {old}", among, space_id)
    db.run(f"UPDATE insights SET theme = ?2 WHERE id {_AMONG}", among, name)


def drop_theme_name(db: Db, insight_id: str) -> None:
    """The name may hold words that the insight no longer has."""
    own = "SELECT space_id, theme FROM insights WHERE id = ?"
    db.run(f"UPDATE insights SET theme = NULL WHERE (space_id, theme) = ({own})", insight_id)


def set_declined(db: Db, insight_id: str, declined: bool) -> None:
    db.run("UPDATE insights SET declined = ? WHERE id = ?", declined, insight_id)


def set_ruling(db: Db, insight_id: str, conflict_id: str | None) -> None:
    db.run("UPDATE insights SET ruling = ? WHERE id = ?", conflict_id, insight_id)


def confirmed_by(db: Db, conflict_id: str) -> list[Insight]:
    return get_many(db, _ids(db, "ruling = ?", conflict_id))


def set_surprises(db: Db, surprises: Mapping[str, Surprise]) -> None:
    db.run_many(
        "UPDATE insights SET themes = ?, time = ?, identity = ?, rarity = ? WHERE id = ?",
        ((s.themes, s.time, s.identity, s.rarity, i) for i, s in surprises.items()),
    )


def unquote(db: Db, insight_id: str, gone: Quotation, proposed: str) -> None:
    """Removes a quotation. `proposed` is a new wording that does not draw on it."""
    number = sources.number_of(db, gone.source.id)
    sql = "DELETE FROM quotations WHERE (insight_id, source, words) = (?, ?, ?)"
    db.run(sql, insight_id, number, gone.words)
    db.run("UPDATE insights SET proposed = ? WHERE id = ?", proposed, insight_id)
    db.run("DELETE FROM insight_vectors WHERE insight_id = ?", insight_id)
    drop_theme_name(db, insight_id)


def remove(db: Db, insight_id: str, for_good: bool) -> None:
    """`for_good` keeps its sentences from being brought up again."""
    if for_good:
        sql = "SELECT source, mark FROM quotations WHERE insight_id = ?"
        db.run(f"INSERT OR IGNORE INTO refusals {sql}", insight_id)
    db.run("DELETE FROM insights WHERE id = ?", insight_id)


def _ids(db: Db, where: str, *values: object) -> list[str]:
    return db.column(f"SELECT id FROM insights WHERE {where}", *values)


def _quotations(db: Db, among: str) -> defaultdict[str, list[Quotation]]:
    found = defaultdict[str, list[Quotation]](list)
    for row in db.rows(
        "SELECT insight_id, words, s.* FROM quotations JOIN sources s ON s.number = source "
        f"WHERE insight_id {_AMONG} ORDER BY at_seconds, number",
        among,
    ):
        found[row["insight_id"]].append(Quotation(sources.from_row(row), row["words"]))
    return found


def _status(db: Db, among: str) -> _Status:
    def linked(near: str, far: str, edge: Edge) -> list[Row]:
        return db.rows(_LINKED.format(near=near, far=far), among, edge)

    replaced = linked("earlier", "later", Edge.SUPERSEDES)
    demoted = {row[0]: datetime.fromisoformat(row["at"]) for row in replaced}
    return _Status(demoted, {row[0] for row in replaced if row["is_ruled"]})


def _insight(
    row: Row,
    record: tuple[sources.Source, str] | None,
    quotations: list[Quotation],
    standing: _Status,
) -> Insight:
    is_unsettling = row["identity"] > 0 and record is None
    confidence = round(row["confidence"] * (_AGAINST_IDENTITY if is_unsettling else 1), 2)
    return record_of(
        Insight,
        row,
        text=record[1] if record else row["proposed"],
        label=Label.AMBIGUOUS if is_unsettling else Label(row["label"]),
        confidence=confidence,
        surprise=record_of(Surprise, row, doubt=round(1 - confidence, 2)),
        quotations=tuple(quotations),
        record=record[0] if record else None,
        demoted=standing.demoted.get(row["id"]),
        lost_a_ruling=row["id"] in standing.losers and row["label"] != Label.INFERRED,
        is_verbatim=row["label"] != Label.INFERRED,
    )
