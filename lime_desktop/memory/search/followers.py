"""The writer's later notes that are nearest to a passage. Any of them may have changed it."""

import math
from dataclasses import dataclass

import numpy as np

from lime_desktop import bundled
from lime_desktop.memory.search.queries import Hit, Query
from lime_desktop.memory.search.scan import Rows, Scan, best, numbers_in
from lime_desktop.memory.search.scoring import EXACT_UP_TO, eligible
from lime_desktop.memory.store import word_index
from lime_desktop.memory.store.vectors import Floats
from lime_desktop.memory.upkeep import embedding_queue
from lime_desktop.text.terms import content_characters
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

_MOST_TERMS = 32
# A term in this many cells does not say which of them is near, and is slow to read.
_COMMON = 1000
_FEW_CELLS = 150
_COMPARED, _BY_MEANING = 1000, 60
_FROM_REQUEST, _FROM_CHANGE = 0.5, 0.7
# Where there is no vector, the words stand in for the meaning.
_WORDS_ALONE = 3.5


@dataclass(frozen=True)
class Near:
    cell: int
    nearness: float
    """The cosine, plus the share of the passage's terms that it holds."""
    rank: float
    """Higher is likelier. Of two that are as near, the one that bears on the request leads."""
    cosine: float | None


def notes_in(db: Db, scan: Scan, query: Query) -> Rows:
    """The rows of the writer's own notes that the query may find."""
    sql = "SELECT group_concat(number) FROM sources WHERE space_id = ? AND form = 'piece' "
    notes = numbers_in(db.value(sql + "AND authorship = 'note'", query.space_id) or "")
    is_own = np.isin(scan["source"], notes, kind="table") & (scan["speaker"] == 0)
    return np.flatnonzero(is_own & eligible(db, scan, query.space_id, query.among))


def nearest_later(
    db: Db, scan: Scan, notes: Rows, hit: Hit, words: str, query: Query, limit: int
) -> list[Near]:
    """Best first. `words` are the part of the hit's passage that matters."""
    own = scan.rows_of(np.array([hit.cell]))
    if not len(own):
        return []
    day, source = scan["day"][notes], scan["source"][notes]
    own_day, own_source = scan["day"][own[0]], scan["source"][own[0]]
    # Within a day only the items know the hour, so the caller looks again.
    later = notes[(day >= own_day) & (source != own_source)]
    if not len(later):
        return []
    shares, vector = _shared(db, scan, later, hit, words), embedding_queue.vector_of(db, hit.cell)
    rows = later[shares > 0]
    if vector:
        rows = np.union1d(rows, scan.nearest_of(later, vector, _BY_MEANING, _COMPARED))
    shares = shares[np.searchsorted(later, rows)]
    cosines = scan.cosines(rows, vector) if vector else np.full(len(rows), np.nan)
    nearness = np.where(np.isnan(cosines), _WORDS_ALONE * shares, cosines + shares)
    asked = np.nan_to_num(scan.cosines(rows, query.vector)) if query.vector else 0
    change = _change_direction(meta.get(db, meta.EMBEDDER)) if vector else None
    is_news = np.nan_to_num(scan.cosines(rows, change)) if change else 0
    ranks = nearness + _FROM_REQUEST * asked + _FROM_CHANGE * is_news
    found = (
        Near(
            int(scan["cell"][rows[n]]),
            float(nearness[n]),
            float(ranks[n]),
            None if math.isnan(cosines[n]) else float(cosines[n]),
        )
        for n in best(ranks, limit)
    )
    return sorted(found, key=lambda near: (-round(near.rank, 5), -near.cell))


def _change_direction(embedder: str | None) -> bytes | None:
    """Where notes that report a change lie. It holds only for the embedder it was fitted to."""
    fitted = bundled.table("change_direction")
    is_its_own = (embedder or "").startswith(fitted["embedder"])
    return bytes.fromhex(fitted["direction"]) if is_its_own else None


def _shared(db: Db, scan: Scan, rows: Rows, hit: Hit, words: str) -> Floats:
    """For each of these sorted rows, the share of the terms that it holds, each by its rarity."""
    terms = word_index.search_terms(words)
    if scan.size <= EXACT_UP_TO:  # A lone character is looked up as the start of every pair.
        terms = list(dict.fromkeys(terms + content_characters(words)))
    cells, held, whole = max(scan.size, _FEW_CELLS), np.zeros(len(rows), np.float32), 0.0
    for term in terms[:_MOST_TERMS]:
        found = numbers_in(word_index.cells_with_term(db, hit.source.space_id, term, 0, _COMMON))
        if len(found) < _COMMON:
            rarity = math.log(1 + (cells - len(found) + 0.5) / (len(found) + 0.5))
            holders = scan.rows_of(found)
            places = np.searchsorted(rows, holders).clip(max=len(rows) - 1)
            held[places[rows[places] == holders]] += rarity
            whole += rarity
    return held / np.float32(max(whole, 1e-9))
