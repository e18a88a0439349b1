"""An exact scan of one space's vectors, held in memory and kept in step with the vault."""

import threading
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lime_desktop.vault import meta
from lime_desktop.vault.database import Db


def unit_rows(vectors: Sequence[bytes]) -> NDArray[np.float32]:
    rows = np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1).astype(np.float32)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None].clip(1e-9)
    return rows


def cosines(rows: NDArray[np.float32], vector: bytes) -> NDArray[np.float32]:
    # Not `@`: BLAS would leave threads spinning on the cores that the models need.
    scores: NDArray[np.float32] = np.einsum("ij,j->i", rows, unit_rows([vector])[0])
    return scores


class VectorScan:
    def __init__(self, space_id: str) -> None:
        self._space_id = space_id
        self._lock = threading.Lock()
        self._erased = -1
        self._last = 0
        self._cells: NDArray[np.int64] = np.empty(0, np.int64)
        self._blocks: list[NDArray[np.float32]] = []

    def nearest(self, db: Db, query: bytes, limit: int, also: Iterable[int]) -> dict[int, float]:
        """Cosines by cell, for the `limit` nearest cells and for those in `also`."""
        with self._lock:
            self._catch_up(db)
            if not self._blocks:
                return {}
            scores = np.concatenate([cosines(block, query) for block in self._blocks])
            best = np.argpartition(-scores, min(limit, len(scores)) - 1)[:limit]
            wanted = np.union1d(best, np.flatnonzero(np.isin(self._cells, list(also))))
            return dict(zip(self._cells[wanted].tolist(), scores[wanted].tolist(), strict=True))

    def _catch_up(self, db: Db) -> None:
        erased = meta.get(db, meta.ERASED_VECTORS)
        if erased != self._erased:
            self._erased, self._last, self._cells, self._blocks = erased, 0, self._cells[:0], []
        sql = (
            "SELECT number, cell, vector FROM vectors WHERE number > ? AND space_id = ? LIMIT 2048"
        )
        while rows := db.rows(sql, self._last, self._space_id):
            numbers, cells, vectors = zip(*rows, strict=True)
            self._last = numbers[-1]
            self._cells = np.concatenate([self._cells, cells])
            self._blocks.append(unit_rows(vectors))
