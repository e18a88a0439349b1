"""Offering the views that new writing plainly states. It only proposes, and spares identity."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf

from lime_desktop.app.jobs import comparing
from lime_desktop.app.jobs.runner import CellJob, JobRunner, JobStep
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import identity, insights
from lime_desktop.brief.task import wording
from lime_desktop.claims import linking, passing_state_store, vectors
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.comparison import edges_between
from lime_desktop.claims.insight_index import InsightIndex
from lime_desktop.claims.remarks import OpenQuestion, PassingState, remarks_in
from lime_desktop.claims.values import LONGEST, Label
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.store import cells, spaces
from lime_desktop.memory.store.sources import FRAGMENT, Form, Source
from lime_desktop.memory.store.statements import Edge, Relation, Statement
from lime_desktop.memory.upkeep.fact_patterns import Narrator, statements_in
from lime_desktop.memory.upkeep.recurring_topics import Pattern
from lime_desktop.taste import rules_from_notes
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import whole_sentences
from lime_desktop.text.prose import prose_in_place, without_markup
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

IN_PASSING = 2000
"""How many cells to read when the writer is waiting for the Inbox. Upkeep reads the rest."""

_BATCH_CELLS = 50
_PATTERNS_WAITING = 3
_AVOWED = (Relation.HOLDS, Relation.PREFERS)


@dataclass(frozen=True)
class _Passage:
    cell: int
    source: Source
    text: str
    """The source's whole text."""
    views: tuple[Statement, ...] = ()
    remarks: tuple[PassingState | OpenQuestion, ...] = ()

    def words(self, view: Statement) -> str:
        return self.text[slice(*view.span)]


_Embedded = tuple[list[_Passage], dict[str, bytes]]
"""Passages, and the vector of each new view in them."""


class Distilling(CellJob[list[_Passage], _Embedded]):
    cursor = meta.DISTILLED

    def __init__(self, lime: Lime, most: float = inf) -> None:
        """The run ends once it has read `most` of the writer's own cells."""
        self._lime, self._cells_allowed = lime, most
        self._prose = lru_cache(maxsize=1)(prose_in_place)  # An item's cells come together.
        self._indexes: dict[str, InsightIndex] = {}
        self._read_up_to = self._saved_up_to = 0
        self.added = 0

    def next_batch(self, db: Db, after: int) -> list[JobStep[list[_Passage]]]:
        if after != self._saved_up_to:  # Another process may have added views.
            self._indexes.clear()
        numbers = cells.in_own_words(db, after, _BATCH_CELLS)
        end = numbers[-1] if len(numbers) == _BATCH_CELLS else cells.last(db)
        if end <= after or self._cells_allowed <= 0:
            return []
        self._read_up_to = end
        passages = [_read(db, cell, self._prose) for cell in numbers]
        return [JobStep(passages, end, cells.count_between(db, after, end))]

    def work(self, passages: list[_Passage]) -> _Embedded:
        views = [(p.source, p.words(view)) for p in passages for view in p.views]
        with self._lime.vault.read() as db:
            texts = list(dict.fromkeys(words for one, words in views if is_new(db, one, words)))
        embedded = dict(zip(texts, insights.embed(self._lime, texts), strict=False))
        for space_id in {source.space_id for source, _ in views} - self._indexes.keys():
            self._indexes[space_id] = _insight_index(self._lime, space_id)
        return passages, embedded

    def save(self, db: Db, result: _Embedded) -> None:
        passages, embedded = result
        for passage in (p for p in passages if cells.locate(db, p.cell)):
            for remark in passage.remarks:
                passing_state_store.add(db, passage.source.id, remark)
            for view in passage.views:
                linking.add_unless_stored(db, passage.source, passage.cell, view, passage.text)
                if is_new(db, passage.source, words := passage.words(view)):
                    label = Label.EXTRACTED if view.is_sure else Label.AMBIGUOUS
                    self._offer(db, passage.source, words, label, embedded.get(words))
        self._cells_allowed -= len(passages)
        self._saved_up_to = self._read_up_to

    def _offer(
        self, db: Db, source: Source, words: str, label: Label, vector: bytes | None
    ) -> None:
        """A view that is said again adds a quotation, and no card."""
        index = self._indexes[source.space_id]
        known = map(partial(insight_store.stands, db), index.restating(words, vector))
        if same_id := next(filter(None, known), None):
            insight_store.note_repeat(db, same_id, source.id, words)
            return
        insight_id = insight_store.add(db, source.space_id, words, label)
        insight_store.quote(db, insight_id, source.id, words)
        index.add(insight_id, words, vector)
        self.added += 1
        if vector and (embedder := self._lime.models.embedder_name()):
            vectors.put(db, embedder, insight_id, words, vector)


def distil(lime: Lime, most: float = inf) -> int:
    """Reads what is new now, for a writer who is waiting. Returns how many insights are new."""
    comparing.catch_up(lime.vault)
    job = Distilling(lime, most)
    JobRunner(lime).run(job)
    score_surprises(lime)
    return job.added


def is_new(db: Db, source: Source, words: str) -> bool:
    """Whether a view is for the Inbox. One about how to write is offered as a rule instead."""
    if source.form is Form.INSIGHT or estimate_tokens(without_markup(words)) > LONGEST:
        return False
    if insight_store.has_seen(db, source.id, words) or rules_from_notes.suggestion(
        words, source.id
    ):
        return False
    locked = identity.in_force(db, source.space_id)
    return not any(Edge.SAME_AS in edges_between(words, stated.text) for stated in locked)


def has_room_for_a_pattern(db: Db, space_id: str) -> bool:
    return insight_store.count_waiting(db, space_id, Label.INFERRED) < _PATTERNS_WAITING


def propose_pattern(db: Db, pattern: Pattern) -> bool:
    """Offers the pattern as an insight, unless one of its sentences has been offered before."""
    first = pattern.quotations[0][0].source
    if any(insight_store.has_seen(db, hit.source.id, said) for hit, said in pattern.quotations):
        return False
    if not has_room_for_a_pattern(db, first.space_id):
        return False
    words = wording(first.language)
    text = words["pattern"].format(text=words["and"].join(pattern.words))
    insight_id = insight_store.add(db, first.space_id, text, Label.INFERRED)
    for hit, said in pattern.quotations:
        insight_store.quote(db, insight_id, hit.source.id, said)
    return True


def score_surprises(lime: Lime) -> None:
    """Scores the surprise of the waiting insights, in each space where it may have changed."""
    with lime.vault.read() as db:
        space_ids = [space.id for space in spaces.every(db)]
    for space_id in space_ids:
        with lime.vault.read() as db:
            every, last = insight_store.every(db, space_id), meta.get(db, meta.weighed(space_id))
            locked = [stated.text for stated in identity.in_force(db, space_id)]
        waiting, held = [i for i in every if i.is_waiting], [i for i in every if i.holds]
        quoted = [(i.id, i.text, len(i.quotations), i.holds) for i in (*held, *waiting)]
        grounds = (lime.models.embedder_name(), locked, quoted)
        digest = hashlib.blake2s(repr(grounds).encode(), digest_size=8).digest()
        if waiting and digest != last:
            from lime_desktop.claims.surprise import surprises  # numpy is slow to import.

            found = surprises(waiting, held, locked, insights.vectors_of(lime, held + waiting))
            with lime.vault.write() as db:
                insight_store.set_surprises(db, found)
                meta.put(db, meta.weighed(space_id), digest)


def _insight_index(lime: Lime, space_id: str) -> InsightIndex:
    with lime.vault.read() as db:
        known = [one for one in insight_store.every(db, space_id) if not one.demoted]
    made, index = insights.vectors_of(lime, known), InsightIndex()
    for insight in known:
        index.add(insight.id, insight.text, made.get(insight.id))
    return index


def _read(db: Db, cell: int, prose_of: Callable[[str], str]) -> _Passage:
    found = cells.locate(db, cell)
    assert found
    source, span, text = found
    is_fragment, prose = source.origin == FRAGMENT and not source.speaker, prose_of(text)
    if source.form is Form.INSIGHT:  # Only in the writer's own wording does it say anything new.
        insight = insight_store.find(db, source.id)
        if not insight or text in (said.words for said in insight.quotations):
            return _Passage(cell, source, text)
    elif not (is_fragment or cells.narrator_of(source)):
        return _Passage(cell, source, text)
    is_note = source.authorship is Authorship.NOTE and not is_fragment
    span = whole_sentences(prose, span)  # A cell can end where a line was wrapped.
    # A piece is full of likings that are only its subject, so less counts there.
    relations = (*_AVOWED, Relation.LIKES) if is_note else _AVOWED
    said = statements_in(prose, span, Narrator("", source.at, is_note))
    views = tuple(one for one in said if one.relation in relations)
    # An import with no date of its own could be about any week.
    is_timely = is_note and source.form is Form.PIECE and (source.dated or not source.origin)
    part = slice(*span)
    remarks = remarks_in(text[part], prose[part], source.at.date()) if is_timely else ()
    return _Passage(cell, source, text, views, tuple(remarks))
