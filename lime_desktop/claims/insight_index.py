"""An in-memory index of a space's insights, to find the one that a new view says again."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lime_desktop.claims.comparison import AGAINST, LEAST_COSINE, edges_between, stated_in
from lime_desktop.memory.store.statements import Edge

if TYPE_CHECKING:
    from lime_desktop.memory.store.vectors import Floats

_NEAREST = 10


class InsightIndex:
    def __init__(self) -> None:
        self._by_code: dict[tuple[int, ...], str] = {}
        self._embedded: list[tuple[str, str]] = []
        self._rows: Floats | None = None

    def add(self, insight_id: str, text: str, vector: bytes | None) -> None:
        self._by_code[_codes(text)] = insight_id
        if vector:
            self._add_vector(vector)
            self._embedded.append((insight_id, text))

    def restating(self, text: str, vector: bytes | None) -> Iterator[str]:
        """The id of one in the same words, and then of those nearest in meaning."""
        if (codes := _codes(text)) and codes in self._by_code:
            yield self._by_code[codes]
        if not vector or self._rows is None:
            return
        from lime_desktop.memory.store.vectors import cosines

        found = cosines(self._rows[: len(self._embedded)], vector)
        for place in (-found).argsort()[:_NEAREST]:
            insight_id, known = self._embedded[place]
            edges = edges_between(text, known, found[place]) if found[place] >= LEAST_COSINE else ()
            if Edge.SAME_AS in edges and not any(edge in edges for edge in AGAINST):
                yield insight_id

    def _add_vector(self, vector: bytes) -> None:
        import numpy as np  # It is slow to import.

        from lime_desktop.memory.store.vectors import unit_rows

        count, row = len(self._embedded), unit_rows([vector])
        if self._rows is None or count == len(self._rows):
            self._rows = row if self._rows is None else np.concatenate([self._rows, self._rows])
        self._rows[count] = row[0]


def _codes(text: str) -> tuple[int, ...]:
    return tuple(said.code ^ said.is_sure for said in stated_in(text))
