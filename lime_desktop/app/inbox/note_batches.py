"""What a model reads at once: the oldest new notes, and the earlier ones nearest to them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain, islice, zip_longest

import numpy as np

from lime_desktop.app.jobs import indexing
from lime_desktop.app.lime import Lime
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.claims import reading_log
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import cells, facts, word_index
from lime_desktop.memory.upkeep import embedding_queue
from lime_desktop.promptlets.model_steps.claim_reading import Batch, Passage
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.prose import prose_in_place
from lime_desktop.vault.database import Db

MOST_NEW = 36

_NEW_TOKENS, _EARLIER_TOKENS = 4000, 11_000
_FRAME_TOKENS = 10
_NEIGHBOURS, _HINTS = 40, 4
_COMPARED = 2000
_RARE = 12
_MOST_TERMS = 24


def next_batch(lime: Lime, space_id: str, leaves: bool, context: int) -> Batch | None:
    """An outdated note is seldom among the very nearest, so the new ones share a large pool."""
    share = min(context / (2 * (_NEW_TOKENS + _EARLIER_TOKENS)), 1)
    with lime.vault.read() as db:
        unread = reading_log.unread(db, space_id, leaves)
        cleared = filter(None, map(_Passages(lime, db, space_id, leaves).cleared, unread))
        new = _as_many_as_fit(islice(cleared, MOST_NEW), share * _NEW_TOKENS)
    if not new:
        return None
    with suppress(LimeError):  # Without the embedder, words choose alone.
        indexing.vectors_now(lime, list(dict.fromkeys(passage.source.id for passage in new)))
    with lime.vault.read() as db:
        in_batch = {passage.cell for passage in new}
        among = {*reading_log.earlier(db, space_id, leaves), *in_batch}
        nearest = dict(_nearest(lime, db, new, among))
        # The new notes take turns, and the latest notes fill any room that is left.
        turns = chain(
            *zip_longest(*nearest.values()), sorted(among)[: -_NEIGHBOURS - len(new) : -1]
        )
        wanted = (cell for cell in dict.fromkeys(turns) if cell and cell not in in_batch)
        cleared = filter(None, map(_Passages(lime, db, space_id, leaves).cleared, wanted))
        earlier = _as_many_as_fit(cleared, share * _EARLIER_TOKENS)
    shown = in_batch.union(passage.cell for passage in earlier)
    return Batch(
        tuple(sorted(earlier, key=lambda passage: (passage.source.at, passage.cell))),
        tuple(new),
        {cell: tuple(n for n in near[:_HINTS] if n in shown) for cell, near in nearest.items()},
        len(unread) - unread.index(new[-1].cell) - 1,
    )


class _Passages:
    def __init__(self, lime: Lime, db: Db, space_id: str, leaves: bool) -> None:
        self._db, self._clearance = db, Clearance(lime, db, space_id, leaves)
        self._prose = cache(prose_in_place)

    def cleared(self, cell: int) -> Passage | None:
        """None if it, or another statement of its facts, may not be given."""
        db, found = self._db, cells.locate(self._db, cell)
        assert found
        source, span, text = found
        again = (
            other.source for f in facts.in_cells(db, [cell]) for other in facts.restating(db, f)
        )
        if self._clearance.text_bar(text[slice(*span)], (source, *again)):
            return None
        return Passage(cell, source, text[slice(*span)], self._prose(text)[slice(*span)])


def _as_many_as_fit(passages: Iterator[Passage], tokens: float) -> list[Passage]:
    found = []
    for passage in passages:
        found.append(passage)
        if (tokens := tokens - estimate_tokens(passage.text) - _FRAME_TOKENS) <= 0:
            break
    return found


def _nearest(
    lime: Lime, db: Db, new: Sequence[Passage], among: set[int]
) -> Iterator[tuple[int, list[int]]]:
    """For each new cell, the nearest by meaning and the nearest by rare words, in turn."""
    holding = cache(partial(_holding, db, new[0].source.space_id))
    with lime.lattice.scan(db) as scan:
        allowed, by_meaning = np.isin(scan["cell"], list(among)), {}
        for passage in new:
            if vector := embedding_queue.vector_of(db, passage.cell):
                rows = scan.nearest(allowed, vector, _NEIGHBOURS, _COMPARED)
                rows = rows[np.argsort(-scan.cosines(rows, vector), kind="stable")]
                by_meaning[passage.cell] = scan["cell"][rows].tolist()
    for passage in new:
        shared = Counter[int]()
        for holders in map(holding, word_index.search_terms(passage.text)[:_MOST_TERMS]):
            shared.update({cell: _RARE // len(holders) for cell in holders if cell in among})
        by_words = [cell for cell, _ in shared.most_common(_NEIGHBOURS)]
        both = chain(*zip_longest(by_meaning.get(passage.cell, ()), by_words))
        yield passage.cell, [c for c in dict.fromkeys(both) if c and c != passage.cell]


def _holding(db: Db, space_id: str, term: str) -> list[int]:
    """None for a term that is too common to point at any."""
    found = word_index.cells_with_all_terms(db, space_id, [term], _RARE + 1)
    return found if len(found) <= _RARE else []
