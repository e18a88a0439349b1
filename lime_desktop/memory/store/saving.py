"""Saving, rewriting and erasing a source, together with what the lattice derives from it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from lime_desktop.memory.store import cells, compression, facts, images, sources, word_index
from lime_desktop.memory.store.cells import Cell
from lime_desktop.memory.store.images import Image
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import columns_of


@dataclass(frozen=True)
class Packed:
    """A source with the slow work of saving it done, so that its transaction is short."""

    source: Source
    text: str
    body: bytes
    fingerprint: bytes
    cells: tuple[Cell, ...]
    image: Image | None


def pack(source: Source, text: str, image: Image | None = None) -> Packed:
    # The same words are a different item only under another id, speaker, stated date or scope.
    scope = source.kind if source.form is Form.RULE else None
    date = source.at.timestamp() if source.dated else None
    place = [source.origin_id, source.speaker, source.thread]
    identity = [source.form, scope, date, *place, source.id if source.is_image else text.strip()]
    return Packed(
        source,
        text,
        compression.compressed(text),
        hashlib.sha256(json.dumps(identity).encode()).digest()[:16],
        tuple(cells.derive(source, text)),
        image,
    )


def find_duplicate(db: Db, packed: Packed) -> Source | None:
    """The source in the same space that already holds this."""
    sql = "SELECT * FROM sources WHERE space_id = ? AND fingerprint = ?"
    if packed.image:
        sql = "SELECT s.* FROM images JOIN sources s ON id = source_id "
        sql += "WHERE space_id = ? AND digest = ?"
    mark = packed.image.digest if packed.image else packed.fingerprint
    return db.record(Source, sql, packed.source.space_id, mark)


def add(db: Db, packed: Packed, now: datetime, batch: str | None = None) -> None:
    source = packed.source
    columns = columns_of(source) | _editable(packed)
    number = db.insert("sources", **columns, added_at=now.isoformat(), batch=batch)
    db.insert("bodies", source=number, brotli=packed.body)
    _add_cells(db, number, packed)
    if packed.image:
        images.add(db, source.id, packed.image)
    if source.private:  # What repeats it may no longer leave.
        meta.raise_by_one(db, meta.WITHDRAWALS)


def rewrite(db: Db, packed: Packed, decision: str, now: datetime) -> None:
    number, columns = sources.number_of(db, packed.source.id), _editable(packed)
    _remove_cells(db, packed.source.id)
    db.update("sources", {"number": number}, **columns)
    db.run("UPDATE bodies SET brotli = ? WHERE source = ?", packed.body, number)
    _add_cells(db, number, packed)
    db.insert("decisions", source=number, at=now.isoformat(), decision=decision)
    meta.raise_by_one(db, meta.WITHDRAWALS)


def erase(db: Db, source_id: str) -> int:
    """Returns how many cells went. The schema's cascades and triggers take the rest."""
    removed = _remove_cells(db, source_id)
    db.run("DELETE FROM sources WHERE id = ?", source_id)
    meta.raise_by_one(db, meta.WITHDRAWALS)
    return removed


def index_cells(
    db: Db, source: Source, text: str, numbers: Sequence[int], made: Sequence[Cell]
) -> None:
    """Enter stored cells in the word index, and store their statements."""
    for number, cell in zip(numbers, made, strict=True):
        word_index.add(db, number, source.space_id, cell.terms)
        for said in cell.statements:
            facts.add(db, source.space_id, number, said, text)


def _add_cells(db: Db, number: int, packed: Packed) -> None:
    numbers = [cells.add(db, number, cell) for cell in packed.cells]
    index_cells(db, packed.source, packed.text, numbers, packed.cells)


def _remove_cells(db: Db, source_id: str) -> int:
    stored, text = sources.get(db, source_id), sources.text_of(db, source_id)
    return cells.remove(db, sources.number_of(db, source_id), stored, text)


def _editable(packed: Packed) -> dict[str, object]:
    columns = columns_of(packed.source)
    stated = ("authorship", "kind", "language", "title", "origin", "speaker", "at", "dated")
    derived = {"at_seconds": packed.source.at.timestamp(), "fingerprint": packed.fingerprint}
    return {name: columns[name] for name in stated} | derived
