"""Whether a piece is about what a long request is about, judged by the piece's key words.

A request with notes shares a few rare words with some passage of any archive, by chance. A word
says what a piece is about only if the piece uses it more than the rest of the Library does.
"""

import math
from collections.abc import Sequence

import numpy as np

from lime_desktop.memory.search.scan import Rows, Scan
from lime_desktop.memory.store.vectors import Floats

# Cells added to each piece's length, so that one use in a short piece proves little.
_SMOOTHING = 4
# The share of cells that any word is assumed to be in, however seldom the Library has it.
_LEAST_RATE = 1 / 400
# Added to the Library's size, because a small one knows less about which words are common.
_SMALL_LIBRARY = 300


def keyness(scan: Scan, rows: Rows, terms: Sequence[tuple[float, Rows]], cells: int) -> Floats:
    """For each row, how strongly the terms that it holds mark its piece out among `cells` cells.

    Each term comes as its weight and the rows that hold it. A term adds the log of how many times
    more often the piece has it than the other pieces. The best chance match grows with the square
    root of the request's length and the log of the Library's size, so both are divided out.
    """
    heads, piece_of = np.unique(scan["head"][rows], return_inverse=True)
    is_scored = np.zeros(scan.size, np.bool_)
    is_scored[heads] = True

    def in_each_piece(some: Rows) -> tuple[Rows, Rows]:
        """Those of some rows that are in the scored pieces, and for each of `rows` how many."""
        kept = some[is_scored[scan["head"][some]] & scan["alive"][some]]
        pieces = np.searchsorted(heads, scan["head"][kept])
        return kept, np.bincount(pieces, minlength=len(heads))[piece_of]

    _, lengths = in_each_piece(np.flatnonzero(is_scored.take(scan["head"])))
    others = np.maximum(cells - lengths, 0) + 1
    sums = np.zeros(len(rows), np.float32)
    for weight, holders in terms:
        held, uses = in_each_piece(holders)
        elsewhere = (len(holders) - uses + 0.5 + _LEAST_RATE * cells) / others
        ratios = uses / (lengths + _SMOOTHING) / elsewhere
        sums += weight * np.log(ratios.clip(1)) * np.isin(rows, held)
    return sums / math.sqrt(max(len(terms), 1)) / math.log(cells + _SMALL_LIBRARY)
