"""Statements as the vault holds them, and whether each still stands.

Nothing is marked as retired. It follows from the links whenever it is asked, so forgetting a
change, or switching it off, brings back what it had replaced.
"""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.statements import Edge, Relation, Statement, sentence_hash
from lime_desktop.vault.database import Db, Row, marks
from lime_desktop.vault.records import columns_of, record_of

_FACTS = (
    "SELECT t.*, s.number AS source_number, s.added_at AS learned, s.* FROM statements t "
    "JOIN cells c ON c.number = t.cell JOIN sources s ON s.number = c.source"
)
_LONGEST_HISTORY = _MOST_RESTATEMENTS = 200
# So that comparing costs the same in any vault, a statement meets only the newest that share a key.
_MET_BY_KEY = 12
_SHORT_VALUE = 3
_ANY_NUMBER = 2**63 - 1


@dataclass(frozen=True)
class Fact:
    number: int
    cell: int
    source: Source
    source_number: int
    statement: Statement
    mark: bytes
    """With the source, it names the sentence across rebuilds."""
    learned: datetime

    @property
    def order(self) -> tuple[datetime, datetime, int, int]:
        return self.statement.since, self.source.at, self.source_number, self.statement.span[0]


@dataclass(frozen=True)
class FactVersion:
    """A fact on both timelines: when it was so, and when Lime learned of each end."""

    fact: Fact
    quotation: str
    successor: Fact | None

    @property
    def ended(self) -> datetime | None:
        since = self.fact.statement.since
        return max(self.successor.statement.since, since) if self.successor else None


def add(db: Db, space_id: str, cell: int, said: Statement, text: str) -> int:
    """Stores a statement of the source's `text`, and compares it with nothing."""
    start, stop = said.span
    place = {"cell": cell, "start": start, "stop": stop, "mark": sentence_hash(text[start:stop])}
    number = db.insert("statements", **place, **columns_of(said, "span"))
    keys = _keys(space_id, said) if said.is_sure else ()
    db.run_many("INSERT INTO statement_keys VALUES (?, ?)", ((key, number) for key in keys))
    return number


def by_number(db: Db, numbers: Collection[int]) -> list[Fact]:
    return _facts(db, f"{_FACTS} WHERE t.number IN ({marks(numbers)})", *numbers)


def in_cells(db: Db, cells: Collection[int]) -> list[Fact]:
    return _facts(db, f"{_FACTS} WHERE t.cell IN ({marks(cells)})", *cells)


def in_sentence(db: Db, fact: Fact) -> list[Fact]:
    return [other for other in in_cells(db, [fact.cell]) if other.mark == fact.mark]


def in_source(db: Db, source_id: str) -> list[Fact]:
    return _facts(db, f"{_FACTS} WHERE s.id = ?", source_id)


def marked(db: Db, source_id: str, mark: bytes) -> list[Fact]:
    return _facts(db, f"{_FACTS} WHERE s.id = ? AND t.mark = ?", source_id, mark)


def next_after(db: Db, cell: int, limit: int) -> list[Fact]:
    """The facts of the next `limit` cells that have any, in the order in which they were stored."""
    sql = "SELECT DISTINCT cell FROM statements WHERE cell > ? ORDER BY cell LIMIT ?"
    return sorted(in_cells(db, db.column(sql, cell, limit)), key=lambda fact: fact.number)


def sharing_a_key(db: Db, space_id: str, said: Statement, before: int = _ANY_NUMBER) -> list[Fact]:
    """The plain statements that may bear on this one, newest first."""
    numbers = {n for key in _keys(space_id, said) for n in _keyed(db, key, _MET_BY_KEY, before)}
    return sorted(by_number(db, numbers), key=lambda fact: -fact.number)


def newest_statements(db: Db, space_id: str, subject: str, relation: Relation) -> list[Fact]:
    """The newest statements of a subject's home, employer or job."""
    return by_number(db, _keyed(db, _key(space_id, subject, f"={relation}"), _MET_BY_KEY))


def restating(db: Db, fact: Fact, limit: int = _MOST_RESTATEMENTS) -> list[Fact]:
    """The other plain statements of the very same thing."""
    key = _key(fact.source.space_id, fact.statement.subject, _identity(fact.statement))
    return by_number(db, set(_keyed(db, key, limit)) - {fact.number})


def likings(db: Db, space_id: str, limit: int) -> list[Fact]:
    """The newest likings in the writer's notes that still hold."""
    found = _facts(
        db,
        f"{_FACTS.replace('JOIN', 'CROSS JOIN')} WHERE relation IN (?, ?) AND subject = '' "
        "AND s.space_id = ? AND authorship = 'note' ORDER BY t.number DESC LIMIT ?",
        *(Relation.LIKES, Relation.PREFERS, space_id, limit),
    )
    after = successors(db, found)
    return [fact for fact in found if fact.number not in after and fact.statement.is_sure]


def quotation(db: Db, fact: Fact) -> str:
    start, stop = fact.statement.span
    return sources.text_of(db, fact.source.id)[start:stop]


def linked(db: Db, fact: Fact, edges: Collection[Edge]) -> list[tuple[Fact, Edge]]:
    """In either direction."""
    among = f"edge IN ({marks(edges)})"
    rows = db.rows(
        f"SELECT earlier, edge FROM links WHERE later = ? AND +{among} UNION "
        f"SELECT later, edge FROM links WHERE earlier = ? AND {among} LIMIT {_LONGEST_HISTORY}",
        *(fact.number, *edges, fact.number, *edges),
    )
    edge_to = {number: Edge(edge) for number, edge in rows}
    return [(other, edge_to[other.number]) for other in by_number(db, edge_to)]


def successors(db: Db, facts: Iterable[Fact], as_of: datetime | None = None) -> dict[int, Fact]:
    """Maps each fact's number to the first enabled fact that had replaced it by `as_of`."""
    numbers = [fact.number for fact in facts]
    sql = f"SELECT earlier, later FROM links WHERE earlier IN ({marks(numbers)}) AND +edge = ?"
    pairs = db.rows(sql, *numbers, Edge.SUPERSEDES)
    later = {
        fact.number: fact
        for fact in by_number(db, {number for _, number in pairs})
        if not fact.source.disabled and (as_of is None or fact.statement.since <= as_of)
    }
    found = [(earlier, later[number]) for earlier, number in pairs if number in later]
    return dict(sorted(found, key=lambda pair: _precedence(pair[1]), reverse=True))


def history(db: Db, source_id: str) -> list[FactVersion]:
    """What the source states, with every earlier and later version of it, oldest first."""
    own = in_source(db, source_id)
    found, waiting = {fact.number: fact for fact in own}, list(own)
    while waiting and len(found) < _LONGEST_HISTORY:
        for other, _ in linked(db, waiting.pop(), (Edge.SUPERSEDES, Edge.SAME_AS)):
            if other.number not in found:
                found[other.number] = other
                waiting.append(other)
    after = successors(db, found.values())
    shown = (f for f in found.values() if f.statement.is_sure or len(found) > len(own))
    # A sentence is one version, however many statements it makes.
    sentences = {
        (fact.source.id, fact.statement.span): fact
        for fact in sorted(shown, key=lambda fact: fact.number in after)
    }
    ordered = sorted(sentences.values(), key=lambda fact: fact.order)
    return [FactVersion(fact, quotation(db, fact), after.get(fact.number)) for fact in ordered]


def support(db: Db, fact: Fact) -> int:
    """How many items say it. It is counted apart from the confidence, which it never raises."""
    again = (other.source for other, _ in linked(db, fact, [Edge.SAME_AS]))
    return len({fact.source.id, *(source.id for source in again if not source.disabled)})


def superseded(db: Db, space_id: str, limit: int) -> list[FactVersion]:
    """The facts that were replaced most recently."""
    found = [earlier for _, earlier in pairs(db, space_id, Edge.SUPERSEDES, limit)]
    after = successors(db, found)
    return [
        FactVersion(fact, quotation(db, fact), after[fact.number])
        for fact in dict.fromkeys(found)
        if fact.number in after
    ]


def pairs(
    db: Db, space_id: str, edge: Edge, limit: int, offset: int = 0
) -> list[tuple[Fact, Fact]]:
    """The later and the earlier end of links, newest first."""
    rows = db.rows(
        "SELECT later, earlier FROM links CROSS JOIN statements t ON t.number = later "
        "CROSS JOIN cells c ON c.number = t.cell CROSS JOIN sources s ON s.number = c.source "
        "WHERE edge = ? AND s.space_id = ? ORDER BY later DESC, earlier DESC LIMIT ? OFFSET ?",
        *(edge, space_id, limit, offset),
    )
    ends = {fact.number: fact for fact in by_number(db, {end for row in rows for end in row})}
    return [(ends[later], ends[earlier]) for later, earlier in rows]


def _keys(space_id: str, said: Statement) -> set[int]:
    """Two statements can clash or repeat each other only if they have one in common."""
    value = said.value
    names = [_identity(said), f"{sorted(said.topic)} {sorted(value)}"]
    if said.relation.has_one_value:
        names.append(f"={said.relation}" + "".join(f" {term}" for term in sorted(said.topic)))
    elif 1 < len(value) <= _SHORT_VALUE:  # "I gave up coffee" meets "I drink coffee".
        names += [f"[] {sorted(value - {term})}" for term in value]
    return {_key(space_id, said.subject, name) for name in names}


def _identity(said: Statement) -> str:
    return f"{said.relation} {said.positive} {sorted(said.topic)} {sorted(said.value)}"


def _key(space_id: str, subject: str, name: str) -> int:
    digest = hashlib.blake2s(f"{space_id}\n{subject}\n{name}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _keyed(db: Db, key: int, limit: int, before: int = _ANY_NUMBER) -> list[int]:
    sql = "SELECT statement FROM statement_keys WHERE key = ? AND statement < ?"
    return db.column(f"{sql} ORDER BY statement DESC LIMIT ?", key, before, limit)


def _precedence(fact: Fact) -> tuple[object, ...]:
    """Of "I left Acme and joined Globex", the part that gives the new value leads on."""
    return *fact.order, not fact.statement.positive


def _facts(db: Db, sql: str, *values: object) -> list[Fact]:
    return [_fact(row) for row in db.rows(sql, *values)]


def _fact(row: Row) -> Fact:
    statement = record_of(Statement, row, span=(row["start"], row["stop"]))
    return record_of(Fact, row, source=sources.from_row(row), statement=statement)
