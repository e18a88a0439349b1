"""Finding passages by their words and their meaning. The two add up, so agreement counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from lime_desktop.memory import sources
from lime_desktop.memory.sources import Source
from lime_desktop.text.measure import count_han
from lime_desktop.text.terms import query_terms
from lime_desktop.vault.database import Db, marks

if TYPE_CHECKING:
    from lime_desktop.memory.vectors import VectorScan

_WORDS_WEIGHT = 0.6
_LEAST_MEANING = 0.3
_MOST_TERMS = 64


@dataclass(frozen=True)
class Query:
    space_id: str
    text: str
    vector: bytes | None = None
    depth: int = 100
    """How many cells each channel puts forward."""


@dataclass(frozen=True)
class Hit:
    source: Source
    passage: str
    score: float
    meaning: float | None
    """The cosine to the query; None until both have a vector."""


class Lattice:
    def __init__(self) -> None:
        self._scans: dict[str, VectorScan] = {}

    def recall(self, db: Db, query: Query) -> Iterator[Hit]:
        """Passages of the query's space, best first. Read them before the transaction ends."""
        words = _by_words(db, query)
        meanings = self._by_meaning(db, query, words)
        near = {cell for cell, cosine in meanings.items() if cosine >= _LEAST_MEANING}
        scores = {
            cell: _WORDS_WEIGHT * words.get(cell, 0) + max(meanings.get(cell, 0), 0)
            for cell in words.keys() | near
        }
        ranked = sorted(scores, key=lambda cell: (-scores[cell], cell))
        text_of = cache(partial(sources.text_of, db))
        for first in range(0, len(ranked), 25):
            page = ranked[first : first + 25]
            rows = db.rows(
                "SELECT c.number AS cell, c.start, c.stop, s.* FROM cells c "
                f"JOIN sources s ON s.number = c.source WHERE c.number IN ({marks(page)})",
                *page,
            )
            for row in sorted(rows, key=lambda row: page.index(row["cell"])):
                source, cell = sources.from_row(row), row["cell"]
                passage = text_of(source.id)[row["start"] : row["stop"]]
                yield Hit(source, passage, scores[cell], meanings.get(cell))

    def _by_meaning(self, db: Db, query: Query, words: dict[int, float]) -> dict[int, float]:
        if query.vector is None:
            return {}
        from lime_desktop.memory.vectors import VectorScan  # numpy is slow to import.

        scan = self._scans.setdefault(query.space_id, VectorScan(query.space_id))
        return scan.nearest(db, query.vector, query.depth, words)


def _by_words(db: Db, query: Query) -> dict[int, float]:
    """BM25 by cell, as a share of the best."""
    terms = query_terms(query.text)[:_MOST_TERMS]
    if not terms:
        return {}
    # Terms hold only letters and digits. A lone Chinese character is the start of a pair.
    wanted = " OR ".join(f'"{t}"' + ("*" if len(t) == 1 and count_han(t) else "") for t in terms)
    rows = db.rows(
        "SELECT rowid, -bm25(cell_words, 1, 0) AS score FROM cell_words "
        "WHERE cell_words MATCH ? ORDER BY score DESC LIMIT ?",
        f'space:"{query.space_id}" AND terms:({wanted})',
        query.depth,
    )
    return {cell: score / rows[0]["score"] for cell, score in rows}
