"""The vault's cells as columns in memory, kept in step with it. Nothing here goes to disk."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lime_desktop.core.vocabulary import Nature
from lime_desktop.memory.store import vectors
from lime_desktop.memory.store.cell_traits import LAYOUT, NATURES, tag
from lime_desktop.memory.store.vectors import Floats, Nibbles, Signs
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

NONE = -1
"""In a column of rows: there is no such row."""

_TRAITS = np.dtype([(name, f"<{code}") for name, code in LAYOUT.items()])
_COLUMNS: dict[str, Any] = LAYOUT | {
    "cell": np.int64,
    "source": np.int32,
    "alive": np.bool_,
    "embedded": np.bool_,
    # Rows: the one before and the one after in its thread, and the thread's first.
    "before": np.int32,
    "after": np.int32,
    "head": np.int32,
}
_READ_AT_ONCE = 20_000
_SAMPLED_ONE_IN = 16


class Scan:
    """A row for each cell, in the order of their numbers. Not for two threads at once."""

    size: int
    _last_vector: int
    _last_erasure: int

    def __init__(self) -> None:
        self._epoch = -1
        self._clear()

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._columns[column][: self.size]

    def catch_up(self, db: Db) -> None:
        epoch = meta.get(db, meta.LATTICE_EPOCH)
        erasures = db.rows("SELECT * FROM erased WHERE number > ?", self._last_erasure)
        has_missed_some = bool(erasures) and erasures[0]["number"] > self._last_erasure + 1
        if epoch > self._epoch or has_missed_some:
            self._clear()
            self._epoch = epoch
            self._last_erasure = db.value("SELECT coalesce(max(number), 0) FROM erased")
            erasures = []
        if epoch < self._epoch:
            return  # The caller's snapshot is older than the scan, and has nothing to add.
        for number, source, last_cell in erasures:
            self._erase(source, last_cell)
            self._last_erasure = number
        self._read_cells(db)
        self._read_vectors(db)

    def rows_of(self, cells: NDArray[np.int64]) -> Rows:
        """Skips the cells that the scan does not hold."""
        places = cells - self._first_cell
        rows: NDArray[np.int32] = self._row_of[places[(places >= 0) & (places < len(self._row_of))]]
        held: Rows = rows[rows != NONE].astype(np.intp)
        return held

    def steps_from(self, cells: Sequence[int]) -> list[tuple[int, int, bool]]:
        """Each pair of neighbours that one of them is in, and whether they share a source."""
        rows = self.rows_of(np.array(cells, np.int64))
        firsts = np.unique(np.r_[rows, self["before"][rows]])
        firsts = firsts[(firsts != NONE) & (self["after"][firsts] != NONE)]
        seconds = self["after"][firsts]
        same = self["source"][firsts] == self["source"][seconds]
        columns = (self["cell"][firsts].tolist(), self["cell"][seconds].tolist(), same.tolist())
        return list(zip(*columns, strict=True))

    def in_space(self, space_id: str) -> Mask:
        mask: Mask = self["alive"] & (self["space"] == tag(space_id))
        return mask

    def of_natures(self, natures: frozenset[Nature]) -> Mask:
        wanted = sum(1 << NATURES.index(nature) for nature in natures)
        mask: Mask = (np.uint8(wanted) >> self["nature"] & 1).view(np.bool_)
        return mask

    def cosines(self, rows: Rows, vector: bytes) -> Floats:
        """NaN for a row that has no vector yet."""
        if not self._fits(vector):
            return np.full(len(rows), np.nan, np.float32)
        found = vectors.quantised_cosines(self._nibbles, rows, vector)
        found[~self["embedded"][rows]] = np.nan
        return found

    def nearest(self, among: Mask, vector: bytes, limit: int, compared: int) -> Rows:
        """Of more than `compared` rows, only about that many are compared in full.

        They are the ones whose signs are most like the query's.
        """
        among = among & self["embedded"]
        if not self._fits(vector):
            return np.empty(0, np.intp)
        if np.count_nonzero(among) > compared:
            apart = vectors.distances(self._signs[:, : self.size], vector)
            sample = np.bincount(apart[::_SAMPLED_ONE_IN][among[::_SAMPLED_ONE_IN]])
            among &= apart <= np.searchsorted(sample.cumsum(), compared / _SAMPLED_ONE_IN)
        rows = np.flatnonzero(among)
        return rows[best(self.cosines(rows, vector), limit)]

    def nearest_of(self, rows: Rows, vector: bytes, limit: int, compared: int) -> Rows:
        """The same for a small part of the scan, with no pass over the rest."""
        if not self._fits(vector):
            return np.empty(0, np.intp)
        rows = rows[self["embedded"][rows]]
        if len(rows) > compared:
            apart = vectors.distances(self._signs.take(rows, axis=1), vector)
            rows = rows[best(-apart.astype(np.int32), compared)]
        nearest: Rows = rows[best(self.cosines(rows, vector), limit)]
        return nearest

    def _fits(self, vector: bytes) -> bool:
        return bool(vectors.width_of(vector) == self._nibbles.shape[1])

    def _clear(self) -> None:
        self.size = self._last_vector = self._last_erasure = 0
        self.speakers: set[tuple[int, int]] = set()
        """The tags of each space and of a speaker in it."""
        self.postings: dict[tuple[str, str], tuple[NDArray[np.int32], int]] = {}
        """By space and common term: its rows, up to which cell. The last used comes last."""
        self._first_cell, self._row_of = 0, np.empty(0, np.int32)
        self._columns = {name: np.zeros(0, sort) for name, sort in _COLUMNS.items()}
        self._nibbles: Nibbles = np.zeros((0, 0), np.uint8)
        self._signs: Signs = np.zeros((0, 0), np.uint64)

    def _erase(self, source: int, last_cell: int) -> None:
        rows = np.flatnonzero((self["source"] == source) & (self["cell"] <= last_cell))
        self["alive"][rows] = self["embedded"][rows] = False
        if self._nibbles.size:
            self._nibbles[rows], self._signs[:, rows] = 0, 0
        self._thread(rows)

    def _read_cells(self, db: Db) -> None:
        first, last = self.size, int(self["cell"][-1]) if self.size else 0
        newest = db.value("SELECT max(number) FROM cells") or 0
        if newest <= last:
            return
        self._reserve(first + db.value("SELECT count(*) FROM cells WHERE number > ?", last))
        for cells, sources, packed in _in_bulk(db, "cells", "number, source, traits", last, newest):
            new = slice(self.size, self.size + len(cells))
            self.size = new.stop
            traits = np.frombuffer(packed, _TRAITS)
            for name in LAYOUT:
                self[name][new] = traits[name]
            self["cell"][new], self["source"][new], self["alive"][new] = cells, sources, True
            spoken = traits[traits["speaker"] > 0]
            pairs = np.unique(spoken["space"].astype(np.uint64) << 32 | spoken["speaker"])
            self.speakers.update(divmod(pair, 1 << 32) for pair in pairs.tolist())
        self._number(first)
        self._thread(np.arange(first, self.size))

    def _number(self, first: int) -> None:
        """Extend the table from cells to rows. Searching for a term's cells would be far slower."""
        self._first_cell = int(self["cell"][0])
        more = np.full(self["cell"][-1] + 1 - self._first_cell - len(self._row_of), NONE, np.int32)
        self._row_of = np.concatenate([self._row_of, more])
        self._row_of[self["cell"][first:] - self._first_cell] = np.arange(first, self.size)

    def _read_vectors(self, db: Db) -> None:
        newest = db.value("SELECT max(number) FROM vectors") or 0
        for cells, packed in _in_bulk(db, "vectors", "cell, vector", self._last_vector, newest):
            nibbles = np.frombuffer(packed, np.uint8).reshape(len(cells), -1)
            if not self._nibbles.size:
                self._make_room_for_vectors(nibbles.shape[1])
            rows = self.rows_of(cells)
            self._nibbles[rows], self._signs[:, rows] = nibbles, vectors.signs_of(nibbles)
            self["embedded"][rows] = True
        self._last_vector = max(newest, self._last_vector)

    def _reserve(self, size: int) -> None:
        """Room that is never written to takes no memory."""
        if size > len(self._columns["cell"]):
            for name, sort in _COLUMNS.items():
                grown = np.zeros(size + size // 2 + 1024, sort)
                grown[: self.size] = self[name]
                self._columns[name] = grown
            if self._nibbles.size:
                self._make_room_for_vectors(self._nibbles.shape[1])

    def _make_room_for_vectors(self, width: int) -> None:
        room, nibbles, signs = len(self._columns["cell"]), self._nibbles, self._signs
        self._nibbles = np.zeros((room, width), np.uint8)
        self._signs = np.zeros((width // 32, room), np.uint64)
        if nibbles.size:
            self._nibbles[: self.size] = nibbles[: self.size]
            self._signs[:, : self.size] = signs[:, : self.size]

    def _thread(self, changed: Rows) -> None:
        """Line up again each thread that these rows are in."""
        threads = np.unique(self["thread"][changed])
        is_touched = np.isin(self["thread"], threads[threads > 0])
        is_touched[changed] = True
        rows = np.flatnonzero(is_touched & self["alive"])
        if not len(rows):
            return
        sources, threads = self["source"][rows].astype(np.int64), self["thread"][rows]
        keys = np.where(threads > 0, threads, -sources)
        # By source, not by cell: an edited line keeps its place in its thread.
        order = np.lexsort((sources, keys))
        rows, keys = rows[order], keys[order]
        starts = np.r_[True, keys[1:] != keys[:-1]]
        self["before"][rows] = np.where(starts, NONE, np.roll(rows, 1))
        self["after"][rows] = np.where(np.roll(starts, -1), NONE, np.roll(rows, -1))
        self["head"][rows] = rows[starts][starts.cumsum() - 1]


def best(scores: NDArray[Any], limit: int) -> Rows:
    """The indexes of the highest scores, in no order. The later one wins a tie."""
    if len(scores) <= limit:
        return np.arange(len(scores))
    least = np.partition(scores, -limit)[-limit]
    above, equal = np.flatnonzero(scores > least), np.flatnonzero(scores == least)
    return np.concatenate([above, equal[len(equal) - (limit - len(above)) :]])


def numbers_in(text: str) -> NDArray[np.int64]:
    return np.fromstring(text, np.int64, sep=",") if text else np.empty(0, np.int64)


def _in_bulk(db: Db, table: str, columns: str, after: int, last: int) -> Iterator[tuple[Any, ...]]:
    """Columns of numbers, then one of blobs. SQLite joins them far faster than it yields rows."""
    *numeric, blob = columns.split(", ")
    joined = [*(f"group_concat({c})" for c in numeric), f"CAST(group_concat({blob}, '') AS BLOB)"]
    sql = f"SELECT {', '.join(joined)} FROM {table} WHERE number > ? AND number <= ?"
    while after < last:
        after = db.value(f"SELECT min(number) - 1 FROM {table} WHERE number > ?", after)
        *numbers, packed = db.rows(sql, after, after + _READ_AT_ONCE)[0]
        yield *map(numbers_in, numbers), packed
        after += _READ_AT_ONCE
