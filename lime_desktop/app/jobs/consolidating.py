"""Upkeep for idle time: proposing insights, and linking distant notes."""

from datetime import date
from functools import cache, lru_cache, partial
from random import Random
from threading import Event

from lime_desktop.app.jobs import comparing, distilling
from lime_desktop.app.jobs.runner import CellJob, JobRunner, JobStep, OnProgress
from lime_desktop.app.lime import Lime
from lime_desktop.memory.search import graph
from lime_desktop.memory.search.queries import EVERYTHING, Hit
from lime_desktop.memory.store import cells, sources
from lime_desktop.memory.upkeep import associations, embedding_queue, recurring_topics, upkeep_logs
from lime_desktop.memory.upkeep.recurring_topics import Pattern
from lime_desktop.memory.upkeep.upkeep_logs import Consolidation
from lime_desktop.text.prose import prose_in_place
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

_BATCH_CELLS = 16
_RELATED = 0.62
_DISTANT_DAYS = 30
_ASSOCIATES = 2
_LOOKED_AT, _COMPARED = 12, 200

_Cell = tuple[int, str]
"""A cell's number and its space's id."""
_Found = tuple[Hit, list[tuple[Hit, float]], Pattern | None]
"""A cell, the cells like it, and the topic that recurs in them."""


def consolidate(
    lime: Lime,
    progress: OnProgress | None = None,
    cancel: Event | None = None,
    background: bool = False,
) -> Consolidation:
    from lime_desktop.app.jobs import small_task_check  # pydantic is slow to import.

    runner, now = JobRunner(lime, cancel, background), lime.clock()
    comparing.catch_up(lime.vault)
    distilled = distilling.Distilling(lime)
    runner.run(distilled)
    distilling.score_surprises(lime)
    linked = Linking(lime, now.date())
    cells_done = runner.run(linked, progress)
    if not runner.cancel.is_set():
        distilling.score_surprises(lime)
    if background:  # The self-check can take minutes, so only idle time pays for it.
        small_task_check.take_when_idle(lime, runner.cancel)
    done = Consolidation(now, cells_done, 0, linked.associated, distilled.added + linked.proposed)
    with lime.vault.write() as db:
        associations.drop_faded(db, now.date())
        upkeep_logs.note_consolidation(db, done)
    return done


class Linking(CellJob[_Cell, _Found | None]):
    """Associates each cell with distant ones like it, and proposes the topics that recur."""

    cursor = meta.CONSOLIDATED
    rest_seconds = 0.03

    def __init__(self, lime: Lime, today: date) -> None:
        self._lime, self._today = lime, today
        self._prose = lru_cache(maxsize=_BATCH_CELLS)(prose_in_place)
        self._has_revisited = False
        self._full: set[str] = set()
        self.associated = self.proposed = 0

    def next_batch(self, db: Db, after: int) -> list[JobStep[_Cell]]:
        batch = self._to_revisit(db, after) or self._new_cells(db, after)
        spaces = {space_id for _, space_id in batch}
        self._full = {one for one in spaces if not distilling.has_room_for_a_pattern(db, one)}
        return [JobStep((cell, space_id), cell) for cell, space_id in batch]

    def count_left(self, db: Db, after: int) -> int:
        return len(self._to_revisit(db, after)) + super().count_left(db, after)

    def work(self, step: _Cell) -> _Found | None:
        (cell, space_id), lattice = step, self._lime.lattice
        with self._lime.vault.read() as db:
            for hit in lattice.fetch(db, space_id, [cell], EVERYTHING):
                if hit.nature in EVERYTHING.natures:
                    alike = self._alike(db, hit)
                    if space_id in self._full:
                        return hit, alike, None
                    prose_of = cache(partial(self._prose_of, db))
                    return hit, alike, recurring_topics.pattern_in(hit, alike, prose_of)
        return None

    def save(self, db: Db, found: _Found | None) -> None:
        self._has_revisited = True
        if found:
            hit, alike, pattern = found
            self.associated += _associate(db, hit, alike, self._today)
            self.proposed += _propose(db, pattern)

    def _alike(self, db: Db, hit: Hit) -> list[tuple[Hit, float]]:
        """Most alike first. With a vector, no whole search is needed."""
        lattice, space_id = self._lime.lattice, hit.source.space_id
        if (vector := embedding_queue.vector_of(db, hit.cell)) is None:
            return graph.similar_cells(db, lattice, hit, self._today)
        with lattice.scan(db) as scan:
            among = scan.in_space(space_id) & scan.of_natures(EVERYTHING.natures)
            rows = scan.nearest(among, vector, _LOOKED_AT, max(_COMPARED, scan.size // _COMPARED))
            found = zip(
                scan["cell"][rows].tolist(), scan.cosines(rows, vector).tolist(), strict=True
            )
        near = {cell: cosine for cell, cosine in found if cosine >= recurring_topics.ALIKE}
        hits = lattice.fetch(db, space_id, sorted(near, key=lambda cell: -near[cell]), EVERYTHING)
        others = (one for one in hits if one.source.id != hit.source.id and not one.source.disabled)
        return [(other, near[other.cell]) for other in others]

    def _to_revisit(self, db: Db, after: int) -> list[_Cell]:
        """A run begins with a few finished cells, since newer cells may be like them."""
        if self._has_revisited:
            return []
        start = Random(self._today.toordinal()).randrange(max(after, 1))
        return [one for one in cells.after(db, start, _BATCH_CELLS) if one[0] <= after]

    def _new_cells(self, db: Db, after: int) -> list[_Cell]:
        """Where there is an embedder, a cell waits for its vector."""
        unembedded = (
            embedding_queue.first_waiting(db) if self._lime.models.embedder_name() else None
        )
        batch = cells.after(db, after, _BATCH_CELLS)
        return [one for one in batch if unembedded is None or one[0] < unembedded]

    def _prose_of(self, db: Db, hit: Hit) -> str:
        """A passage may begin inside code or a quotation, which only its whole text shows."""
        if not sources.all_enabled(db, {hit.source.id}):
            return ""
        whole = self._prose(sources.text_of(db, hit.source.id))
        return whole[hit.start : hit.start + len(hit.passage)]


def _associate(db: Db, hit: Hit, others: list[tuple[Hit, float]], today: date) -> int:
    """Links only cells far apart in time: those of one day or thread are neighbours already."""
    distant = [
        (other, likeness)
        for other, likeness in others
        if likeness >= _RELATED and abs((other.source.at - hit.source.at).days) > _DISTANT_DAYS
    ]
    known = associations.of(db, [hit.cell], today).get(hit.cell, {})
    return sum(
        associations.strengthen(db, hit.cell, other.cell, likeness, today)
        for other, likeness in distant[:_ASSOCIATES]
        if other.cell not in known
    )


def _propose(db: Db, pattern: Pattern | None) -> bool:
    """Skips a pattern if one of its notes was edited or forgotten meanwhile."""
    hits = [hit for hit, _ in pattern.quotations] if pattern else []
    is_intact = all(hit.cell in cells.of_source(db, hit.source.id) for hit in hits)
    if not (pattern and is_intact and sources.all_enabled(db, {hit.source.id for hit in hits})):
        return False
    return distilling.propose_pattern(db, pattern)
