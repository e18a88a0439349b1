"""Deriving the lattice afresh from the sources. Its statements are compared afterwards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lime_desktop.memory.store import cells, saving, sources, word_index
from lime_desktop.memory.store.sources import Source
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

_PAGE = 200
_DISCARDED = {
    "word_index": "cells",
    "statements": "statements",
    "links": "links",
}
_COSTLY = {
    "vectors": "vectors",
    "associations": "associations",
    "readings": "findings",
}
_KEPT = {"sources": "sources", "decisions": "decisions", "rulings": "rulings"}


@dataclass(frozen=True)
class RebuildPlan:
    """How many records of each sort."""

    discards: dict[str, int]
    keeps: dict[str, int]


def plan(db: Db, everything: bool = False) -> RebuildPlan:
    discards, costly, keeps = (
        {name: db.value(f"SELECT count(*) FROM {table}") for name, table in group.items()}
        for group in (_DISCARDED, _COSTLY, _KEPT)
    )
    if everything:
        return RebuildPlan(discards | costly, keeps)
    return RebuildPlan(discards, keeps | costly)


def is_due(db: Db) -> bool:
    return bool(meta.get(db, meta.LATTICE_RECIPE) != word_index.RECIPE)


def rebuild(db: Db, everything: bool, progress: Callable[[int], None] = lambda _: None) -> None:
    """A cell that comes out the same keeps its vector, its associations and a model's readings.

    With `everything` those go too. `progress` gets the number of sources done.
    """
    word_index.clear(db)
    db.run("DELETE FROM statements")
    if everything:
        for table in ("cells", "findings", "notes_read"):
            db.run(f"DELETE FROM {table}")
    for done, (number, source) in enumerate(_every_source(db)):
        progress(done)
        _derive_again(db, number, source, sources.text_of(db, source.id))
    for cursor in (meta.COMPARED, meta.DISTILLED):
        meta.put(db, cursor, None)
    meta.put(db, meta.LATTICE_RECIPE, word_index.RECIPE)
    meta.raise_by_one(db, meta.LATTICE_EPOCH)


def _derive_again(db: Db, number: int, source: Source, text: str) -> None:
    rows = db.rows("SELECT start, stop, number FROM cells WHERE source = ? ORDER BY number", number)
    made = list(cells.derive(source, text))
    if [cell.span for cell in made] == [(start, stop) for start, stop, _ in rows]:
        numbers = [row["number"] for row in rows]
        traits = zip((cell.traits.packed() for cell in made), numbers, strict=True)
        db.run_many("UPDATE cells SET traits = ? WHERE number = ?", traits)
    else:
        db.run("DELETE FROM cells WHERE source = ?", number)
        numbers = [cells.add(db, number, cell) for cell in made]
    saving.index_cells(db, source, text, numbers, made)


def _every_source(db: Db) -> Iterator[tuple[int, Source]]:
    sql, last = f"SELECT * FROM sources WHERE number > ? ORDER BY number LIMIT {_PAGE}", 0
    while rows := db.rows(sql, last):
        yield from ((row["number"], sources.from_row(row)) for row in rows)
        last = rows[-1]["number"]
