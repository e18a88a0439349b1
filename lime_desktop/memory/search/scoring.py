"""Scoring cells by meaning, identity, graph and time. They add up, so that agreement counts."""

import math
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lime_desktop.memory.search.bm25 import Matches
from lime_desktop.memory.search.queries import Breakdown, Filter, Query
from lime_desktop.memory.search.scan import NONE, Mask, Rows, Scan, best, numbers_in
from lime_desktop.memory.search.tuning import Tuning
from lime_desktop.memory.store.cell_traits import LENSES, Sign, tag
from lime_desktop.memory.store.vectors import Floats
from lime_desktop.memory.upkeep import associations
from lime_desktop.text.dates import Period
from lime_desktop.vault.database import Db

EXACT_UP_TO = 20_000

_LEAST_COSINE = 0.3
_FLOOR_RANK = 50
_WORDS_SAY_ENOUGH = 0.6
_OF_THE_BEST = 0.4
_WITH_MEANING, _MEANING_ALONE, _WORDS_ALONE = 0.6, 1.4, 1.4
# What a cell gets of the score of the one before it, and more if that one asks a question.
_FROM_BEFORE, _FROM_QUESTION, _FROM_NEARBY, _FROM_THREAD = 0.3, 0.3, 0.25, 0.2
_NAMED_SPEAKER, _PERSONAL, _DATED, _PRIMED = 1.7, 1.2, 1.2, 1.15
_WALKED_FROM, _FROM_ASSOCIATION = 8, 0.15
_HALF_LIFE_DAYS = 7
_LONG_PERIOD_DAYS, _LONG_PERIOD = 40, 0.4
Ranking = Iterator[tuple[int, Breakdown]]
"""Cells, best first."""


def rank(db: Db, scan: Scan, query: Query, tuning: Tuning, coded: Mapping[int, float]) -> Ranking:
    """`coded` has, by cell, how like the query's sparse code its statements are."""
    allowed = eligible(db, scan, query.space_id, query.among)
    with ThreadPoolExecutor(1) as beside:  # Both spend their time outside the interpreter.
        by_meaning = beside.submit(_nearest, scan, query, allowed, tuning)
        matches = Matches(db, scan, query, allowed)
        by_words, (near, floor) = matches.best(query.depth), by_meaning.result()
    known = scan.rows_of(np.array([*coded, *query.primed], np.int64))
    seeds = [by_words, near, known, _in_period(scan, query, allowed)]
    pool = _Pool(scan, np.concatenate(seeds), allowed)
    pool = pool.with_neighbours()
    walked = _walk(db, scan, query, pool, matches, floor)
    pool = _Pool(scan, np.r_[pool.rows, scan.rows_of(np.array([*walked], np.int64))], allowed)

    cosine = scan.cosines(pool.rows, query.vector) if query.vector else pool.filled(np.nan)
    meaning = tuning.meaning * _share(np.nan_to_num(cosine - floor), least_best=0.15)
    code = pool.by_cell(coded)
    # The best match of one stray word is no match, so meaning leads when the words say little.
    said = min(matches.most_covered(pool.rows) / _WORDS_SAY_ENOUGH, 1) if meaning.any() else 1
    identity = np.where(np.isnan(cosine), 1, said) * _share(matches.scores(pool.rows)) + code
    scale = max((meaning + identity).max(initial=0), 1e-9)
    meaning, identity = meaning / scale, identity / scale
    direct = meaning + identity
    graph = pool.from_neighbours(direct) + _FROM_THREAD * pool.best_in_thread(direct)
    graph += _FROM_THREAD * said * _share(matches.in_threads(pool["head"]))
    graph += _FROM_ASSOCIATION * pool.by_cell(walked)
    time = _closeness(scan, pool.rows, query.periods)

    coverage = matches.coverage(pool.rows)
    strength = _strength(cosine, np.maximum(coverage, code), time * matches.is_only_a_date)
    # An answer is as much to the point as its question.
    strength = np.maximum(strength, 0.9 * pool.of(strength * pool.has(Sign.ASKS), "before"))
    columns = {
        "meaning": meaning,
        "identity": identity,
        "graph": tuning.graph * graph,
        "time": tuning.time * time,
    }
    cells, factor = pool["cell"], _factor(pool, query)
    # The newer comes first among equals: age decides nothing else.
    order = np.lexsort((-cells, -pool["day"], -(sum(columns.values()) * factor).round(5)))
    columns |= {"factor": factor, "cosine": cosine, "coverage": coverage, "strength": strength}
    columns["subject"] = _subject(pool, matches, cosine)
    return ((int(cells[place]), _breakdown(columns, place)) for place in order)


def _breakdown(columns: Mapping[str, Floats], place: int) -> Breakdown:
    parts = {name: float(column[place]) for name, column in columns.items()}
    known: dict[str, Any] = {n: None if math.isnan(v) else v for n, v in parts.items()}
    return Breakdown(**known)


def eligible(db: Db, scan: Scan, space_id: str, among: Filter) -> Mask:
    mask = scan.in_space(space_id) & scan.of_natures(among.natures)
    if not among.switched_off:
        sql = "SELECT group_concat(number) FROM sources INDEXED BY sources_disabled "
        off = numbers_in(db.value(sql + "WHERE space_id = ? AND disabled = 1", space_id) or "")
        if len(off):
            mask &= ~np.isin(scan["source"], off)
    if among.lens:
        mask &= scan["lens"] == LENSES.index(among.lens)
    if among.since or among.until:
        first = among.since.toordinal() if among.since else 0
        last = among.until.toordinal() if among.until else np.iinfo(np.int32).max
        is_about = (scan["about"] <= last) & (scan["about"] + scan["about_days"] > first)
        mask &= is_about | ((scan["day"] >= first) & (scan["day"] <= last))
    if among.as_of:  # A day's slack for time zones. Recall looks at the hour.
        mask &= np.minimum(scan["day"], scan["about"]) <= among.as_of.toordinal() + 1
    return mask


class _Pool:
    """The rows that are scored. Any other counts as having no score."""

    def __init__(self, scan: Scan, rows: Rows, allowed: Mask) -> None:
        self._scan, self._allowed = scan, allowed
        self.rows = np.unique(rows[allowed[rows]])

    def __getitem__(self, column: str) -> NDArray[Any]:
        found: NDArray[Any] = self._scan[column][self.rows]
        return found

    def filled(self, value: float) -> Floats:
        return np.full(len(self.rows), value, np.float32)

    def has(self, sign: Sign) -> Mask:
        mask: Mask = (self["signs"] & sign) > 0
        return mask

    def by_cell(self, scores: Mapping[int, float]) -> Floats:
        found = [scores.get(cell, 0) for cell in self["cell"].tolist()] if scores else 0
        return self.filled(0) + np.array(found, np.float32)

    def with_neighbours(self) -> "_Pool":
        steps = (self._step(way, count) for way in ("before", "after") for count in (1, 2))
        rows = np.concatenate([self.rows, *steps])
        return _Pool(self._scan, rows[rows != NONE], self._allowed)

    def of(self, scores: Floats, way: str, count: int = 1) -> Floats:
        """For each row, the score of the row so many steps before or after it."""
        others = self._step(way, count)
        places = np.searchsorted(self.rows, others).clip(max=len(self.rows) - 1)
        return np.where(self.rows[places] == others, scores[places], 0)

    def from_neighbours(self, scores: Floats) -> Floats:
        before = self.of(scores * (_FROM_BEFORE + _FROM_QUESTION * self.has(Sign.ASKS)), "before")
        nearby = (
            self.of(scores, "after") + self.of(scores, "after", 2) + self.of(scores, "before", 2)
        )
        # A note on its own is its own context, or any long piece on its subject would outrank it.
        is_alone = (self["before"] == NONE) & (self["after"] == NONE)
        lent: Floats = np.where(is_alone, 2 * _FROM_NEARBY * scores, before + _FROM_NEARBY * nearby)
        return lent

    def best_in_thread(self, scores: Floats) -> Floats:
        threads, thread_of = np.unique(self["head"], return_inverse=True)
        highest = np.zeros(len(threads), np.float32)
        np.maximum.at(highest, thread_of, scores)
        return highest[thread_of]

    def _step(self, way: str, count: int) -> Rows:
        rows = self.rows
        for _ in range(count):
            rows = np.where(rows == NONE, NONE, self._scan[way][rows])
        return rows


def _nearest(scan: Scan, query: Query, allowed: Mask, tuning: Tuning) -> tuple[Rows, float]:
    """The rows nearest in meaning, and the cosine at which meaning begins to count."""
    if query.vector is None:
        return np.empty(0, np.intp), 0
    is_exact = query.exact or np.count_nonzero(allowed) <= EXACT_UP_TO
    compared = scan.size if is_exact else max(int(tuning.compared), 4 * query.depth)
    rows = scan.nearest(allowed, query.vector, query.depth, compared)
    cosines = scan.cosines(rows, query.vector)
    floor = float(np.sort(cosines)[-_FLOOR_RANK]) if len(rows) > _FLOOR_RANK else 0
    # Once anything is near, what bears on the query only loosely may follow it.
    nearest = float(cosines.max(initial=0))
    least = min(_LEAST_COSINE, _OF_THE_BEST * nearest) if nearest >= _LEAST_COSINE else 1
    return rows[cosines >= least], max(floor, _LEAST_COSINE / 2)


def _walk(
    db: Db, scan: Scan, query: Query, pool: _Pool, matches: Matches, floor: float
) -> dict[int, float]:
    """Along associations, from the best few of the pool."""
    scores = _share(matches.scores(pool.rows))
    if query.vector:
        scores += _share(np.nan_to_num(scan.cosines(pool.rows, query.vector) - floor), 0.15)
    starts = best(scores := _share(scores), _WALKED_FROM)
    seeds = dict(zip(pool["cell"][starts].tolist(), scores[starts].tolist(), strict=True))
    return associations.walk(db, seeds, query.today)


def _in_period(scan: Scan, query: Query, allowed: Mask) -> Rows:
    if not query.periods:
        return np.empty(0, np.intp)
    is_in = np.zeros(scan.size, np.bool_)
    for period in query.periods:
        first, last = period.first.toordinal(), period.last.toordinal()
        for days in (scan["day"], scan["about"]):
            is_in |= (days >= first) & (days <= last)
    return np.flatnonzero(is_in & allowed)[-query.depth :]


def _closeness(scan: Scan, rows: Rows, periods: tuple[Period, ...]) -> Floats:
    """1 in the period that the query names, and half that for each week outside it."""
    day, about, days = (scan[name][rows].astype(int) for name in ("day", "about", "about_days"))
    closeness = np.zeros(len(rows), np.float32)
    for period in periods:
        length = (period.last - period.first).days
        first = np.full(len(rows), period.first.toordinal())
        if not period.has_year:
            first += (np.round((day - first) / 365.25) * 365.25).astype(int)
        written = np.maximum(first - day, day - first - length)
        spoken_of = np.maximum(first - (about + days - 1), about - first - length)
        # "Last year" says little about a day, but does answer a question about that year.
        is_vaguer = days > max(_LONG_PERIOD_DAYS, length + 1)
        gap = np.where(is_vaguer, written, np.minimum(written, spoken_of)).clip(0)
        weight = _LONG_PERIOD if length > _LONG_PERIOD_DAYS else 1
        closeness = np.maximum(closeness, np.float32(weight * 0.5 ** (gap / _HALF_LIFE_DAYS)))
    return closeness


def _factor(pool: _Pool, query: Query) -> Floats:
    factor = pool.filled(1)
    for applies, times in (
        (np.isin(pool["speaker"], [tag(name) for name in query.speakers]), _NAMED_SPEAKER),
        (pool.has(Sign.PERSONAL), _PERSONAL),
        (pool.has(Sign.DATED), _DATED),
        (np.isin(pool["cell"], list(query.primed)), _PRIMED),
    ):
        factor[applies] *= times
    return factor


def _strength(cosine: Floats, coverage: Floats, time: Floats) -> Floats:
    """Where there is no vector, the words have to stand in for the meaning."""
    together = np.maximum(cosine.clip(0) + _WITH_MEANING * coverage, _MEANING_ALONE * cosine)
    return np.maximum(np.where(np.isnan(cosine), _WORDS_ALONE * coverage, together), time)


def _subject(pool: _Pool, matches: Matches, cosine: Floats) -> Floats:
    """Meaning needs the words' support: a long text is near to whatever is in the same tone."""
    if not matches.is_long:
        return pool.filled(np.nan)
    coverage = matches.subject_coverage(pool.rows)
    strength: Floats = np.fmax(cosine + _WITH_MEANING * coverage, _WORDS_ALONE * coverage)
    return strength


def _share(scores: Floats, least_best: float = 1e-9) -> Floats:
    """Each as a share of the best."""
    shares: Floats = scores.clip(0) / max(scores.max(initial=0), least_best)
    return shares
