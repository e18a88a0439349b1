"""Cells: the searchable passages of a source, and the queue of those without a vector."""

from collections.abc import Sequence
from dataclasses import dataclass

from lime_desktop.text.passages import passage_spans
from lime_desktop.text.terms import index_terms
from lime_desktop.vault.database import Db

# The embedder was trained on passages up to about this long, and two fit economy's memories.
_TOKENS = 100


@dataclass(frozen=True)
class Cell:
    start: int
    stop: int
    terms: str


@dataclass(frozen=True)
class Waiting:
    number: int
    source_id: str
    start: int
    stop: int


def derive(text: str, title: str, speaker: str | None) -> tuple[Cell, ...]:
    """Cover the whole text. Every cell answers to the speaker, and the first to the title."""
    heading = "" if title.rstrip("…") in text[:400] else title
    found = []
    for start, stop in passage_spans(text, _TOKENS):
        terms = index_terms(f"{heading} {speaker or ''} {text[start:stop]}")
        found.append(Cell(start, stop, " ".join(terms)))
        heading = ""
    return tuple(found)


def add(db: Db, source: int, space_id: str, cells: Sequence[Cell]) -> None:
    for cell in cells:
        number = db.insert("cells", source=source, start=cell.start, stop=cell.stop)
        db.insert("cell_words", rowid=number, terms=cell.terms, space=space_id)


def count(db: Db) -> int:
    return int(db.value("SELECT count(*) FROM cells"))


def count_waiting(db: Db) -> int:
    return int(db.value("SELECT count(*) FROM cells WHERE embedder IS NULL"))


def any_has_vector(db: Db) -> bool:
    return db.row("SELECT 1 FROM vectors LIMIT 1") is not None


def waiting(db: Db, limit: int) -> list[Waiting]:
    """Newest first: what was just saved is what the writer is about to use."""
    rows = db.rows(
        "SELECT c.number, s.id, c.start, c.stop FROM cells c JOIN sources s ON s.number = c.source "
        "WHERE c.embedder IS NULL ORDER BY c.number DESC LIMIT ?",
        limit,
    )
    return [Waiting(*row) for row in rows]


def give_vector(db: Db, cell: int, embedder: str, vector: bytes) -> None:
    """Does nothing if the cell was forgotten meanwhile, or another process got there first."""
    if db.run(
        "UPDATE cells SET embedder = ? WHERE number = ? AND embedder IS NULL", embedder, cell
    ):
        db.run(
            "INSERT INTO vectors (cell, space_id, vector) SELECT c.number, s.space_id, ? "
            "FROM cells c JOIN sources s ON s.number = c.source WHERE c.number = ?",
            vector,
            cell,
        )
