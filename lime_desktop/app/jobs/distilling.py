"""Reading new writing for what the writer thinks. It only proposes, and never touches identity."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf

from lime_desktop.app.jobs.runner import CellJob, JobRunner, JobStep
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import identity, insights
from lime_desktop.brief.task import wording
from lime_desktop.claims import passing_state_store, tensions, vectors
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.view_comparison import restates, stance_of
from lime_desktop.claims.view_index import ViewIndex
from lime_desktop.claims.view_reader import Label, Remark, View, remarks_in
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.store import cells, spaces
from lime_desktop.memory.store.sources import FRAGMENT, Form, Source
from lime_desktop.memory.upkeep.recurring_topics import Pattern
from lime_desktop.taste import rules_from_notes
from lime_desktop.text.passages import whole_sentences
from lime_desktop.text.prose import prose_in_place
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

IN_PASSING = 2000
"""How many cells to read when the writer is waiting for the Inbox. Upkeep reads the rest."""

_BATCH_CELLS = 50
_PATTERNS_WAITING = 3
_PATTERN_CONFIDENCE = 0.5


@dataclass(frozen=True)
class _Passage:
    cell: int
    source: Source
    text: str
    """The source's whole text."""
    remarks: tuple[Remark, ...]


_Embedded = tuple[list[_Passage], dict[str, bytes]]
"""Passages, and the vector of each view in them."""


class Distilling(CellJob[list[_Passage], _Embedded]):
    cursor = meta.DISTILLED

    def __init__(self, lime: Lime, most: float = inf) -> None:
        """The run ends once it has read `most` of the writer's own cells."""
        self._lime, self._cells_allowed = lime, most
        self._prose = lru_cache(maxsize=1)(prose_in_place)  # An item's cells come together.
        self._indexes: dict[str, ViewIndex] = {}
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
        passages = list(_read(db, numbers, self._prose))
        return [JobStep(passages, end, cells.count_between(db, after, end))]

    def work(self, passages: list[_Passage]) -> _Embedded:
        views = [(p, r.words) for p in passages for r in p.remarks if isinstance(r, View)]
        texts = list(dict.fromkeys(words for _, words in views))
        embedded = dict(zip(texts, insights.embed(self._lime, texts), strict=False))
        for space_id in {passage.source.space_id for passage, _ in views} - self._indexes.keys():
            self._indexes[space_id] = _view_index(self._lime, space_id)
        return passages, embedded

    def save(self, db: Db, result: _Embedded) -> None:
        passages, embedded = result
        for passage in (p for p in passages if cells.locate(db, p.cell)):
            view_index = self._indexes.get(passage.source.space_id)
            self.added += _save_remarks(self._lime, db, passage, view_index, embedded)
        self._cells_allowed -= len(passages)
        self._saved_up_to = self._read_up_to


def distil(lime: Lime, most: float = inf) -> int:
    """Reads what is new now, for a writer who is waiting. Returns how many insights are new."""
    job = Distilling(lime, most)
    JobRunner(lime).run(job)
    score_surprises(lime)
    return job.added


def propose_pattern(db: Db, pattern: Pattern) -> bool:
    """Offers the pattern as an insight, unless its notes have been offered together before."""
    first, items = pattern.quotations[0][0].source, [hit.source.id for hit, _ in pattern.quotations]
    quoting = [insight.id for item in items for insight in insight_store.quoting(db, item)]
    is_refused = any(
        insight_store.is_refused(db, h.source.id, said) for h, said in pattern.quotations
    )
    if is_refused or len(set(quoting)) < len(quoting):
        return False
    if insight_store.count_waiting(db, first.space_id, Label.INFERRED) >= _PATTERNS_WAITING:
        return False
    words = wording(first.language)
    text = words["pattern"].format(text=words["and"].join(pattern.words))
    insight_id = insight_store.add(db, first.space_id, text, Label.INFERRED, _PATTERN_CONFIDENCE)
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


def _view_index(lime: Lime, space_id: str) -> ViewIndex:
    with lime.vault.read() as db:
        known = [one for one in insight_store.every(db, space_id) if not one.demoted]
    made, view_index = insights.vectors_of(lime, known), ViewIndex()
    for insight in known:
        view_index.add(insight.id, insight.text, made.get(insight.id))
    return view_index


def _read(db: Db, numbers: Sequence[int], prose_of: Callable[[str], str]) -> Iterator[_Passage]:
    for cell in numbers:
        found = cells.locate(db, cell)
        assert found
        source, span, text = found
        is_fragment = source.origin == FRAGMENT and not source.speaker
        remarks: tuple[Remark, ...] = ()
        if source.form is Form.INSIGHT:
            remarks = (View(text, Label.EXTRACTED, 1),)
        elif is_fragment or cells.narrator_of(source):
            is_note = source.authorship is Authorship.NOTE and not is_fragment
            # An import with no date of its own could be about any week.
            is_timely = source.dated or not source.origin
            prose = prose_of(text)
            part = slice(*whole_sentences(prose, span))  # A cell can end where a line was wrapped.
            said = remarks_in(text[part], source.at.date(), is_note, prose[part])
            remarks = tuple(one for one in said if is_timely or isinstance(one, View))
        yield _Passage(cell, source, text, remarks)


def _save_remarks(
    lime: Lime, db: Db, passage: _Passage, view_index: ViewIndex | None, embedded: dict[str, bytes]
) -> int:
    source, added = passage.source, 0
    for remark in passage.remarks:
        if not isinstance(remark, View):
            passing_state_store.add(db, source.id, remark)
            continue
        assert view_index is not None
        vector, insight_id = embedded.get(remark.words), source.id
        if source.form is Form.INSIGHT:  # It may have been corrected.
            tensions.drop_unruled(db, source.id)
        elif new_id := _add_insight(db, source, remark, view_index, vector):
            insight_id, added = new_id, added + 1
        else:
            continue
        for rival in view_index.opposing(remark.words, vector):
            if rival != insight_id and not _is_only_from(db, rival, source):
                tensions.add(db, insight_id, rival)
        view_index.add(insight_id, remark.words, vector)
        if vector and (embedder := lime.models.embedder_name()):
            vectors.put(db, embedder, insight_id, remark.words, vector)
    return added


def _add_insight(
    db: Db, source: Source, view: View, view_index: ViewIndex, vector: bytes | None
) -> str | None:
    """The id of a new insight; None if the view joined an old one, or is not for the Inbox."""
    # A liking about writing is offered as a rule.
    if insight_store.has_seen(db, source.id, view.words) or rules_from_notes.suggestion(
        view.words, source.id
    ):
        return None
    stance, locked = stance_of(view.words), identity.in_force(db, source.space_id)
    if any(restates(stance, stance_of(stated.text)) for stated in locked):
        return None
    for same in filter(
        None, map(partial(insight_store.find, db), view_index.restating(view.words, vector))
    ):
        is_as_firm = (same.label is Label.AMBIGUOUS) == (view.label is Label.AMBIGUOUS)
        if not same.demoted and (is_as_firm or same.surprise.identity):
            insight_store.quote(db, same.id, source.id, view.words)
            insight_store.note_repeat(db, same.id)
            return None
    insight_id = insight_store.add(db, source.space_id, view.words, view.label, view.confidence)
    insight_store.quote(db, insight_id, source.id, view.words)
    return insight_id


def _is_only_from(db: Db, insight_id: str, source: Source) -> bool:
    """Opposite views in one piece ("I loved it. I hate it now.") are a story, not a tension."""
    quoted = insight_store.find(db, insight_id)
    return quoted is None or [q.source.id for q in quoted.quotations] == [source.id]
