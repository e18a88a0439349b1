"""Which texts are near which, by meaning and by rare words, and the communities that they form."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import graspologic_native
import numpy as np
from numpy.typing import NDArray

from lime_desktop.memory.store.vectors import Floats, unit_rows
from lime_desktop.memory.upkeep.fact_patterns import topic_terms
from lime_desktop.text.prose import without_markup

Indices = NDArray[np.intp]

_BY_MEANING = 0.6
_NEIGHBOURS_A_ROOT = 2
_MOST_NEIGHBOURS = 30
_UNRELATED = 0.12
_ROWS_AT_ONCE = 500
_FEW = 1000
_TRIALS = 10
# A handful of texts have no common ground to speak of, so their mean is taken off by degrees.
_HALF_CENTRED_AT = 20


@dataclass(frozen=True)
class Graph:
    """A row for each text: the places of its nearest others, and how near each is, or 0."""

    nearest: Indices
    weights: Floats


class Similarity:
    """Compares texts by rare words and, if every text has a vector, by meaning too."""

    def __init__(self, texts: Sequence[str], vectors: Sequence[bytes | None]) -> None:
        self.size = len(texts)
        self.terms = [topic_terms(without_markup(text)) for text in texts]
        holders = defaultdict[str, list[int]](list)
        for place, terms in enumerate(self.terms):
            for term in terms:
                holders[term].append(place)
        self.holders = {term: np.array(places) for term, places in holders.items()}
        self._weights = {t: math.log(1 + self.size / len(held)) ** 2 for t, held in holders.items()}
        sums = [sum(self._weights[term] for term in terms) or 1 for terms in self.terms]
        self._lengths = np.sqrt(np.array(sums, np.float32))
        present = [vector for vector in vectors if vector]
        self._meanings = _centred(present) if present and len(present) == self.size else None

    def between(self, rows: range, columns: range) -> Floats:
        alike = np.zeros((len(rows), self.size), np.float32)
        for row, place in zip(alike, rows, strict=True):
            for term in self.terms[place]:
                row[self.holders[term]] += self._weights[term]
        alike /= self._lengths[rows, None] * self._lengths
        if (meanings := self._meanings) is None:
            np.sqrt(alike, out=alike)  # One word in common is then as near as two texts often get.
        else:
            alike *= 1 - _BY_MEANING
            alike += _BY_MEANING * meanings[rows] @ meanings.T
        alike[range(len(rows)), rows] = 0
        return alike[:, columns.start : columns.stop]

    def graph(self, rows: range, columns: range) -> Graph:
        """`columns` must begin at 0."""
        count = min(round(_NEIGHBOURS_A_ROOT * len(columns) ** 0.5), _MOST_NEIGHBOURS, len(columns))
        nearest, weights = np.zeros((len(rows), count), np.intp), np.zeros((len(rows), count), "f4")
        for first in range(0, len(rows) if count else 0, _ROWS_AT_ONCE):
            some = slice(first, first + _ROWS_AT_ONCE)
            alike = self.between(rows[some], columns)
            nearest[some] = np.argpartition(alike, -count, axis=1)[:, -count:]
            weights[some] = np.take_along_axis(alike, nearest[some], axis=1)
        weights[weights < _UNRELATED] = 0
        return Graph(nearest, weights)


def communities(graph: Graph) -> list[int]:
    """A number for each text, by the Leiden method. One with no neighbour is alone in its own."""
    size = len(graph.nearest)
    starts, places = np.nonzero(graph.weights)
    if not len(starts):
        return list(range(size))
    ends, weights = graph.nearest[starts, places], graph.weights[starts, places]
    both_ways = np.concatenate([starts * size + ends, ends * size + starts])
    edges, edge_of = np.unique(both_ways, return_inverse=True)
    _, found = graspologic_native.leiden_csr(
        np.searchsorted(edges // size, np.arange(size + 1)).astype(np.int64),
        (edges % size).astype(np.int32),
        np.bincount(edge_of, np.tile(weights, 2)),
        size,
        iterations=2,
        trials=_TRIALS if size <= _FEW else 1,
        seed=1,
    )
    return [found.get(place, size + place) for place in range(size)]


def _centred(vectors: Sequence[bytes]) -> Floats:
    """Subtracts the mean vector, since what all the texts share says nothing of their themes."""
    rows = unit_rows(vectors)
    rows -= rows.mean(0) * len(rows) / (len(rows) + _HALF_CENTRED_AT)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    return rows
