"""A space's rows, table by table: reading them out, putting them into another vault, erasing them.

Sources are not among them, since saving one derives the lattice. A row names a source by its id.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lime_desktop.core.errors import LimeError
from lime_desktop.vault.database import Db, marks

Record = dict[str, Any]

# Each table that is a space's, with the column that leads to the space. Parents come first.
SPACE_TABLES = {
    "muted": "space_id",
    "corrections": "space_id",
    "trials": "space_id",
    "offers": "space_id",
    "sample_choices": "space_id",
    "rule_readings": "source_id",
    "studies": "space_id",
    "traits": "space_id",
    "trait_quotations": "trait_id",
    "decisions": "source",
    "images": "source_id",
    "image_features": "source_id",
    "redlines": "source_id",
    "first_fingerprints": "source_id",
    "rulings": "later_source",
    "findings": "later_source",
    "notes_read": "source",
    "uses": "source",
    "drafts": "space_id",
    "briefs": "draft_id",
    "brief_lines": "brief_id",
    "line_sources": "line",
    "candidates": "brief_id",
    "versions": "draft_id",
    "version_chunks": "draft_id",
    "pictures": "draft_id",
    "attachments": "draft_id",
    "turns": "draft_id",
    "suggestions": "draft_id",
    "rejected_changes": "draft_id",
    "proposals": "space_id",
    "evidence": "proposal_id",
    "insights": "space_id",
    "quotations": "insight_id",
    "refusals": "source",
    "remarks": "source",
    "stories": "space_id",
    "wordings": "source_id",
    "fragments": "source_id",
    "repeats": "source_id",
    "story_versions": "story_id",
    "chapters": "space_id",
    "story_chapters": "story_id",
    "books": "space_id",
    "questions": "space_id",
    "question_sources": "question_id",
    "chapter_drafts": "draft_id",
    "chapter_paragraphs": "draft_id",
}
COMPANION_TABLES = ("companion", "personas", "moments", "moods")

_RENUMBERED = ("brief_lines", "wordings")
_UNKEYED = "trials"


@dataclass(frozen=True)
class _Parent:
    table: str
    key: str

    @property
    def is_a_source_by_number(self) -> bool:
        return (self.table, self.key) == ("sources", "number")


def read(db: Db, table: str, space_id: str, among: Collection[str]) -> Iterator[Record]:
    """Skips any row that quotes a space which is not `among` those being read."""
    parents = _parents(db, table)
    for row in db.stream(_selection(db, table), *((space_id,) if table in SPACE_TABLES else ())):
        record = dict(row)
        for column, parent in parents.items():
            if parent.is_a_source_by_number:
                record[column] = db.value("SELECT id FROM sources WHERE number = ?", row[column])
        if table == "brief_lines" and row["grounds"]:  # A cell's number holds in one vault only.
            record["grounds"] = json.dumps(json.loads(row["grounds"]) | {"cell": 0})
        if _spaces_quoted(db, table, record, parents) <= set(among):
            yield record


class SpaceLoader:
    """Puts rows into a space. Whatever already has rows of its own in a table keeps them."""

    def __init__(self, db: Db, space_id: str, duplicates: Mapping[str, str]) -> None:
        """`duplicates` has, for an item that the space holds under another id, that id."""
        self._db, self._space_id, self._duplicates = db, space_id, duplicates
        self._numbers: dict[str, dict[int, int]] = {table: {} for table in _RENUMBERED}

    def load(self, table: str, records: Iterable[Record]) -> None:
        db, owner = self._db, SPACE_TABLES.get(table)
        parents, known = _parents(db, table), _columns(db, table)
        is_merged = owner in ("space_id", None) and table != _UNKEYED
        filled = set() if is_merged else set(db.column(f"SELECT {owner} FROM {table}"))
        for record in records:
            if not record.keys() <= known:
                raise LimeError("export_too_new")
            row = self._placed(table, record, parents)
            if row is not None and row.get(owner or "") not in filled:
                self._insert(table, row)

    def finish(self) -> None:
        """A story whose fragments have since moved to others does not come back empty."""
        self._db.run("DELETE FROM stories WHERE id NOT IN (SELECT story_id FROM fragments)")

    def _placed(self, table: str, record: Record, parents: Mapping[str, _Parent]) -> Record | None:
        """Maps a row's references to this vault. None if it refers to something missing."""
        row = record | ({"space_id": self._space_id} if "space_id" in record else {})
        if table == "story_versions":
            wordings, parts = self._numbers["wordings"], json.loads(row["parts"])
            row["parts"] = json.dumps(
                [[self._duplicates.get(s, s), wordings.get(w)] for s, w in parts]
            )
        for column, parent in parents.items():
            if row.get(column) is None:
                continue
            row[column] = self._key_of(parent, row[column])
            if row[column] is None and parent.table != "wordings" and column != "original_id":
                if table == "line_sources":  # Nothing could take the item's words out later.
                    line = self._numbers["brief_lines"].get(record["line"])
                    self._db.run("DELETE FROM brief_lines WHERE number = ?", line)
                return None
        return row

    def _key_of(self, parent: _Parent, name: Any) -> object:
        if parent.table in self._numbers:
            name = self._numbers[parent.table].get(name)
        elif parent.table == "sources":
            name = self._duplicates.get(name, name)
        by = "id" if parent.is_a_source_by_number else parent.key
        return self._db.value(f"SELECT {parent.key} FROM {parent.table} WHERE {by} = ?", name)

    def _insert(self, table: str, row: Record) -> None:
        if table in self._numbers:
            was = row.pop("number")
            self._numbers[table][was] = self._db.insert(table, **row)
        else:
            sql = f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({marks(row)})"
            self._db.run(sql, *row.values())


def erase(db: Db, space_id: str) -> None:
    """Erases a space's other rows, once its sources have gone. Its costs stay in Sent."""
    for table in ("forgettings", *(name for name, by in SPACE_TABLES.items() if by == "space_id")):
        db.run(f"DELETE FROM {table} WHERE space_id = ?", space_id)
    entries = "SELECT number FROM sent WHERE space_id = ?"
    db.run(f"UPDATE sent_pieces SET text = NULL WHERE sent IN ({entries})", space_id)


def _selection(db: Db, table: str) -> str:
    if table not in SPACE_TABLES:
        return f"SELECT * FROM {table}"
    has_rowid = not db.value("SELECT wr FROM pragma_table_list(?)", table)
    return f"SELECT * FROM {table} WHERE {_in_space(db, table)}" + " ORDER BY rowid" * has_rowid


def _in_space(db: Db, table: str) -> str:
    owner = SPACE_TABLES.get(table, "space_id")
    if owner == "space_id":
        return "space_id = ?"
    parent = _parents(db, table)[owner]
    return (
        f"{owner} IN (SELECT {parent.key} FROM {parent.table} WHERE {_in_space(db, parent.table)})"
    )


def _spaces_quoted(db: Db, table: str, record: Record, parents: Mapping[str, _Parent]) -> set[str]:
    ids = [record[column] for column, parent in parents.items() if parent.table == "sources"]
    if table == "brief_lines":
        sql = "SELECT source_id FROM line_sources WHERE line = ?"
        ids = db.column(sql, record["number"])
    return set(db.column(f"SELECT space_id FROM sources WHERE id IN ({marks(ids)})", *ids))


def _parents(db: Db, table: str) -> dict[str, _Parent]:
    def primary_key(name: str) -> str:
        return str(db.value("SELECT name FROM pragma_table_info(?) WHERE pk", name))

    keys = db.rows('SELECT "from", "table", "to" FROM pragma_foreign_key_list(?)', table)
    return {column: _Parent(name, key or primary_key(name)) for column, name, key in keys}


def _columns(db: Db, table: str) -> set[str]:
    return set(db.column("SELECT name FROM pragma_table_info(?)", table))
