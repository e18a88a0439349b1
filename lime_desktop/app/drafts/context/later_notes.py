"""Finds the notes that go with a recalled passage, so that an old value does not go alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from lime_desktop.app.lime import Lime
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.search.queries import EVERYTHING, Hit, Query
from lime_desktop.memory.search.rivals import Rival, Standing, rivals_of
from lime_desktop.memory.store import cells
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import sentence_spans
from lime_desktop.text.terms import content_terms, focus_of, overlap
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.memory.search.followers import Near
    from lime_desktop.memory.search.scan import Rows

_SHORT_NOTE_TOKENS = 60
_LOOKED_AT = 24
# A long passage is somewhat near to many notes, and seldom has one value that they could change.
_NEAR_A_NOTE, _NEAR_A_PASSAGE = 0.15, 0.7
# A draft that is given a private note becomes private too.
_NEAR_IF_PRIVATE = 0.5
_SAME_MEANING, _SAME_TERMS = 0.88, 0.8
_LONGEST_CHAIN = 40
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True)
class Later:
    hit: Hit
    near: "Near"
    restates: bool


class LaterNotes:
    """For one query. It lasts as long as its transaction."""

    def __init__(self, lime: Lime, db: Db, query: Query) -> None:
        self._lattice, self._db, self._query = lime.lattice, db, query
        self._rivals = cache(partial(rivals_of, db))

    def prevailing(self, hit: Hit) -> list[tuple[Rival, Hit]]:
        """What is known to hold over the passage: of a chain of changes, only the last."""
        waiting, seen, ends = self._over(hit.cell), {hit.cell}, []
        while waiting and len(seen) < _LONGEST_CHAIN:
            rival = waiting.pop(0)
            seen.add(rival.cell)
            further = [one for one in self._over(rival.cell) if one.against == rival.words]
            onward = (replace(rival, cell=one.cell, words=one.words) for one in further)
            waiting += [one for one in onward if one.cell not in seen and one not in waiting]
            if not further and rival not in ends:
                ends.append(rival)
        # Rulings can go round in a circle, which has no last.
        ends = ends or self._over(hit.cell)
        return [(rival, found) for rival in ends for found in self._fetch(rival.cell)]

    def nearest(self, hit: Hit) -> Iterator[Later]:
        """The notes that may have changed it, though nobody has noticed. The likeliest first."""
        from lime_desktop.memory.search import followers  # numpy is slow to import.

        source = hit.source
        if source.speaker or source.authorship not in (Authorship.MINE, Authorship.NOTE):
            return
        is_short, notes = self.is_short_note(hit), self._notes
        words = hit.passage if is_short else _in_focus(hit.passage, self._query)
        with self._lattice.scan(self._db) as scan:
            found = followers.nearest_later(
                self._db, scan, notes, hit, words, self._query, _LOOKED_AT
            )
        least = _NEAR_A_NOTE if is_short else _NEAR_A_PASSAGE
        known = {rival.cell for rival in self._rivals(hit.cell)}
        near = {one.cell: one for one in found if one.nearness >= least and one.cell not in known}
        for other in self._fetch(*near):
            is_worth_it = not other.source.private or near[other.cell].nearness >= _NEAR_IF_PRIVATE
            if is_worth_it and (other.source.at, other.cell) > (source.at, hit.cell):
                is_same = is_short and _says_the_same(hit, other, near[other.cell].cosine)
                yield Later(other, near[other.cell], is_same and self.is_short_note(other))

    def is_short_note(self, hit: Hit) -> bool:
        """A line or two that the writer saved to have it brought up."""
        source = hit.source
        return (
            source.authorship is Authorship.NOTE
            and not source.speaker
            and estimate_tokens(hit.passage) <= _SHORT_NOTE_TOKENS
            and len(cells.of_source(self._db, source.id)) == 1
        )

    def _over(self, cell: int) -> list[Rival]:
        return [rival for rival in self._rivals(cell) if rival.standing is not Standing.COEXISTS]

    def _fetch(self, *numbers: int) -> list[Hit]:
        return self._lattice.fetch(self._db, self._query.space_id, numbers, EVERYTHING)

    @cached_property
    def _notes(self) -> "Rows":
        from lime_desktop.memory.search import followers

        with self._lattice.scan(self._db) as scan:
            return followers.notes_in(self._db, scan, self._query)


def _in_focus(passage: str, query: Query) -> str:
    """The sentence that the query is about, or else all of them."""
    if (start := focus_of(passage, query.terms)) is None:
        return passage
    return passage[start : start + next(sentence_spans(passage[start:]))[1]]


def _says_the_same(one: Hit, other: Hit, cosine: float | None) -> bool:
    """The later wording is the one kept, so a change that is taken for a repeat is not lost."""
    terms = (frozenset(content_terms(hit.passage)) for hit in (one, other))
    is_alike = (cosine or 0) >= _SAME_MEANING or overlap(*terms) >= _SAME_TERMS
    return is_alike and set(_NUMBER.findall(one.passage)) == set(_NUMBER.findall(other.passage))
