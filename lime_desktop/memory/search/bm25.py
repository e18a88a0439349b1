"""The word channel: BM25 over the scan. A passage is short, so a term counts once."""

import math

import numpy as np
from numpy.typing import NDArray

from lime_desktop.memory.search.queries import Query
from lime_desktop.memory.search.scan import Mask, Rows, Scan, best, numbers_in
from lime_desktop.memory.search.subject_match import keyness
from lime_desktop.memory.store import word_index
from lime_desktop.memory.store.vectors import Floats
from lime_desktop.text.measure import count_han
from lime_desktop.vault.database import Db

# In a very large vault: the most postings that one search reads from it, and of one term.
_POSTINGS, _COMMON = 100_000, 80_000
# The rows of a term with this many are kept in memory, up to so many in all.
_WORTH_KEEPING, _KEPT = 2000, 4_000_000
# Two notes that both hold a word do not make it common.
_FEW_CELLS = 150
# A term that no cell holds is as often about the form ("a friendly poem") as about the subject.
_UNKNOWN = 0.5
# Less still in a request about the writer that has only its words to find their notes by.
_UNKNOWN_IN_PERSONAL = 0.15
# What holding a name from the query adds to a cell's coverage, if few cells do.
_A_NAME, _A_RARE_NAME = 0.4, 12
_LENGTH_PENALTY = 0.4
# A name counts for this many key words. Keyness is scaled to stand in for coverage.
_A_KEY_NAME, _KEYNESS_AS_COVERAGE = 1.5, 1.9


class Matches:
    def __init__(self, db: Db, scan: Scan, query: Query, allowed: Mask) -> None:
        self._scan, self._weights = scan, np.zeros(scan.size, np.float32)
        self._found: list[tuple[float, Rows]] = []
        self._key_terms: list[tuple[float, Rows]] = []
        self._named = np.empty(0, np.intp)
        self.is_only_a_date = not query.gist
        total, left = max(int(np.count_nonzero(allowed)), _FEW_CELLS), _POSTINGS
        rarities = []
        unknown = _UNKNOWN_IN_PERSONAL if query.is_personal and not query.vector else _UNKNOWN
        # Longer terms are rarer, and so are read while the allowance lasts.
        for term in sorted(query.terms, key=len, reverse=True):
            limit = -1 if query.exact else min(max(left, _WORTH_KEEPING), _COMMON)
            rows, read, is_whole = _rows_with_term(db, scan, (query.space_id, term), limit)
            left -= read
            # Part of a term would favour its first cells, so it counts only when it stands alone.
            if not is_whole and len(query.terms) > 1:
                continue
            rows = rows[allowed[rows]]
            rarity = math.log(1 + (total - len(rows) + 0.5) / (len(rows) + 0.5))
            rarity *= query.weights.get(term, 1)
            self._weights[rows] += rarity
            self._found.append((rarity, rows))
            self._key_terms.append((_A_KEY_NAME if term in query.names else 1, rows))
            rarities.append(rarity if len(rows) else unknown * rarity)
            if term in query.names and len(rows) <= _A_RARE_NAME:
                self._named = np.r_[self._named, rows]
        # Holding this many terms is as good as all. Half of Chinese pairs straddle two words.
        enough = 7 if count_han(query.text) > 1 else 4
        self._wanted = sum(rarities) * min(enough / max(len(rarities), 1), 1)
        self._all_wanted, self._cells = sum(rarities), total
        self.is_long = len(query.terms) > 2 * enough
        sample = scan["length"][:: 1 + scan.size // 4096][allowed[:: 1 + scan.size // 4096]]
        self._usual_length = float(sample.mean()) if len(sample) else 1.0

    def best(self, limit: int) -> Rows:
        rows = np.flatnonzero(self._weights > 0)
        return rows[best(self.scores(rows), limit)]

    def scores(self, rows: Rows) -> Floats:
        length = self._scan["length"][rows] / np.float32(max(self._usual_length, 1))
        scores: Floats = self._weights[rows] / (2.2 + 1.2 * _LENGTH_PENALTY * (length - 1))
        return scores

    def coverage(self, rows: Rows) -> Floats:
        shares: Floats = self._weights[rows] / max(self._wanted, 1e-9)
        shares[np.isin(rows, self._named)] += _A_NAME
        return shares.clip(max=1)

    def most_covered(self, rows: Rows) -> float:
        """How much the words have to say: the most of the query that any of these holds."""
        return float(self.coverage(rows).max(initial=0))

    def subject_coverage(self, rows: Rows) -> Floats:
        """For a long query: the share of all its terms, or else how key to the piece they are."""
        of_all = self._weights[rows] / max(self._all_wanted, 1e-9)
        key = _KEYNESS_AS_COVERAGE * keyness(self._scan, rows, self._key_terms, self._cells)
        shares: Floats = np.maximum(of_all, key).clip(max=1)
        return shares

    def in_threads(self, heads: NDArray[np.int32]) -> Floats:
        """For each of these threads, the terms that any of its cells holds."""
        scores = np.zeros(len(heads), np.float32)
        for rarity, rows in self._found:
            holds = np.zeros(self._scan.size, np.bool_)
            holds[self._scan["head"][rows]] = True
            scores += rarity * holds[heads]
        return scores


def _rows_with_term(
    db: Db, scan: Scan, term: tuple[str, str], limit: int
) -> tuple[Rows, int, bool]:
    """The rows of a space's term, how many had to be read, and whether that is all of them.

    A term that was cut short is read on from there by the next search for it.
    """
    rows, last = scan.postings.pop(term, (np.empty(0, np.int32), 0))
    newest, cells = int(scan["cell"][-1]) if scan.size else 0, np.empty(0, np.int64)
    if last < newest:
        cells = numbers_in(word_index.cells_with_term(db, *term, last, limit))
        rows = np.concatenate([rows, scan.rows_of(cells)], dtype=np.int32)
        # The caller's snapshot may be older than the scan.
        seen = min(newest, db.value("SELECT max(number) FROM cells") or 0)
        last = max(last, min(int(cells[-1]), seen) if len(cells) == limit else seen)
    if len(rows) >= _WORTH_KEEPING:
        scan.postings[term] = rows, last
        while sum(len(kept) for kept, _ in scan.postings.values()) > _KEPT:
            del scan.postings[next(iter(scan.postings))]
    return rows.astype(np.intp), len(cells), len(cells) != limit
