"""Recall: from a question to passages, best first, as they stand at the time that is asked of."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from functools import cache, partial
from itertools import islice
from typing import TYPE_CHECKING

from lime_desktop.memory import codes, facts, linking, sources, tuning, words
from lime_desktop.memory.codes import Part
from lime_desktop.memory.extraction import core, looks_back, names_in, relations_asked, subject_of
from lime_desktop.memory.facts import Fact
from lime_desktop.memory.queries import UNSCORED, Breakdown, Filter, Hit, Query
from lime_desktop.memory.statements import Edge
from lime_desktop.memory.traits import Traits, tag
from lime_desktop.text.dates import periods, without_dates
from lime_desktop.text.measure import WORD, estimate_tokens
from lime_desktop.text.terms import focus_of
from lime_desktop.vault.database import Db, marks

if TYPE_CHECKING:
    from lime_desktop.memory.scan import Scan

_MOST_TERMS = 256
# In anything longer a date is said in passing, and cutting it out only breaks the sentence.
_A_QUESTION = 40
_PAGE = 12
_OUTDATED = 0.5
_LONGEST_CHAIN = 20


class Lattice:
    def __init__(self) -> None:
        self._scan: Scan | None = None
        self._lock = threading.Lock()

    @contextmanager
    def scan(self, db: Db) -> "Iterator[Scan]":
        from lime_desktop.memory.scan import Scan  # numpy is slow to import.

        with self._lock:
            # One that fails half way through catching up is not kept.
            scan, self._scan = self._scan or Scan(), None
            scan.catch_up(db)
            self._scan = scan
            yield scan

    def read(self, db: Db, space_id: str, text: str, today: date, among: Filter) -> Query:
        """The query still lacks its vector, which is of its gist."""
        today = among.as_of.date() if among.as_of else today
        terms = words.terms_wanted(text)[:_MOST_TERMS]
        every = dict.fromkeys(words.terms_of(text))
        with self.scan(db) as scan:
            speakers = tuple(name for name in every if (tag(space_id), tag(name)) in scan.speakers)
        gist = without_dates(text) if estimate_tokens(text) <= _A_QUESTION else text
        if speakers:
            gist = re.sub(WORD, lambda word: word[0] * (subject_of(word[0]) not in speakers), gist)
        gist = " ".join(gist.split()) if gist != text else text
        named = tuple(periods(text, today))
        gist = gist if words.terms_wanted(gist) else ""
        return Query(
            space_id,
            text,
            today,
            tuple(terms),
            speakers,
            named,
            gist,
            among=among,
            names=names_in(text) - set(speakers),
            looks_back=looks_back(text),
        )

    def recall(self, db: Db, query: Query) -> Iterator[Hit]:
        """Read them before the transaction ends."""
        from lime_desktop.memory import channels

        coded, weights = _by_code(db, query), tuning.current(db)
        with self.scan(db) as scan:
            ranking = iter(channels.rank(db, scan, query, weights, coded))
        reader, seen = _Reader(db, query.space_id, query.among, query), set[int]()
        while page := list(islice(ranking, _PAGE)):
            hits = reader.hits(one for one in page if one[0] not in seen)
            hits = reader.in_their_time(hits, query)
            for hit in sorted(hits, key=lambda hit: -round(hit.score, 5)):
                if hit.cell not in seen:
                    seen.add(hit.cell)
                    yield hit

    def fetch(self, db: Db, space_id: str, cells: Iterable[int], among: Filter) -> list[Hit]:
        """Cells by number, with no score."""
        return _Reader(db, space_id, among).hits((cell, UNSCORED) for cell in cells)


def _by_code(db: Db, query: Query) -> dict[int, float]:
    """A question is coded as a statement is, so "Where do I live?" meets "I moved to York"."""
    found: dict[int, float] = {}
    for relation in relations_asked(query.text):
        for subject in query.speakers or [""]:
            asked = {Part.WHO: [subject], Part.WHAT: [str(relation)], Part.POLARITY: [str(True)]}
            for fact in linking.stating(db, query.space_id, subject, relation):
                alike = codes.likeness(codes.encode(asked), fact.statement.code)
                if fact.statement.is_sure and alike >= codes.RELATED:
                    # The relation is but one of the question's terms.
                    found[fact.cell] = alike * min(2 / len(query.terms), 1)
    return found


class _Reader:
    def __init__(self, db: Db, space_id: str, among: Filter, query: Query | None = None) -> None:
        self._db, self._space_id, self._among = db, space_id, among
        self._terms, self._then = (query.terms, query.then) if query else ((), among.as_of)
        self._text_of = cache(partial(sources.text_of, db))

    def hits(self, scored: Iterable[tuple[int, Breakdown]]) -> list[Hit]:
        """In the same order, less any that the caller's snapshot or "as of" does not hold."""
        db, as_of = self._db, self._among.as_of
        wanted = dict(scored)
        sql = "SELECT c.number AS cell, * FROM cells c CROSS JOIN sources s ON s.number = c.source"
        found = db.rows(
            f"{sql} WHERE c.number IN ({marks(wanted)}) AND s.space_id = ?",
            *(*wanted, self._space_id),
        )
        rows, stated = {row["cell"]: row for row in found}, facts.in_cells(db, wanted)
        after, hits = facts.successors(db, stated, self._then), []
        for cell, why in wanted.items():
            if (row := rows.get(cell)) is None:
                continue
            source, own = sources.from_row(row), tuple(f for f in stated if f.cell == cell)
            passage = self._text_of(source.id)[row["start"] : row["stop"]]
            if (
                as_of
                and source.at > as_of
                and not self._tells_of(own, passage, row["start"], as_of)
            ):
                continue
            outdated = tuple((fact, after[fact.number]) for fact in own if fact.number in after)
            traits = Traits.unpacked(row["traits"])
            hits.append(Hit(cell, source, row["start"], passage, traits, why, own, outdated))
        return hits

    def in_their_time(self, hits: list[Hit], query: Query) -> list[Hit]:
        """What no longer holds steps back, and hands its score to what holds now."""
        placed = {hit.cell: hit for hit in hits}
        for hit in hits:
            asked_of = _asked_of(hit, query)
            replaced = [after for fact, after in hit.outdated if fact in asked_of]
            if (replaced or self._is_yet_to_be(asked_of)) and not query.looks_back:
                why = placed[hit.cell].why
                why = replace(why, factor=why.factor * _OUTDATED)
                placed[hit.cell] = replace(hit, why=why, is_stale=bool(replaced))
            for heir in replaced or self._rivals(asked_of):
                self._hand_on(hit, self._latest(heir), placed)
        return list(placed.values())

    def _tells_of(self, own: Iterable[Fact], passage: str, start: int, as_of: datetime) -> bool:
        """Whether a later passage is being asked for what it says was already so."""
        earlier = {fact.statement.span[0] - start for fact in own if fact.statement.since <= as_of}
        return bool(earlier) and focus_of(passage, self._terms) in {None, *earlier}

    def _is_yet_to_be(self, stated: list[Fact]) -> bool:
        """A move in 2022 does not answer where someone lived in 2021."""
        said = (fact.statement for fact in stated if fact.statement.relation.has_one_value)
        return any(self._then and one.is_sure and one.since > self._then for one in said)

    def _rivals(self, stated: list[Fact]) -> list[Fact]:
        """Until the writer rules on two values, the later one goes first."""
        return [
            rival
            for fact in stated
            if fact.statement.relation.has_one_value and fact.statement.is_sure
            for rival, _ in facts.linked(self._db, fact, [Edge.CONTRADICTS])
            if rival.order > fact.order and rival.statement.is_sure and _holds_by(rival, self._then)
        ][-1:]

    def _latest(self, fact: Fact) -> Fact:
        for _ in range(_LONGEST_CHAIN):
            sentence = [f for f in facts.in_cells(self._db, [fact.cell]) if f.mark == fact.mark]
            after = facts.successors(self._db, sentence, self._then)
            if not after:
                break
            fact = after.get(fact.number) or next(iter(after.values()))
        return fact

    def _hand_on(self, old: Hit, heir: Fact, placed: dict[int, Hit]) -> None:
        found = placed.get(heir.cell) or next(iter(self.hits([(heir.cell, UNSCORED)])), None)
        if found and _passes(found, self._among):
            owed = max(1.01 * old.score - found.score, 0) / found.why.factor
            strength = max(found.why.strength, old.why.strength)
            why = replace(found.why, graph=found.why.graph + owed, strength=strength)
            placed[heir.cell] = replace(found, why=why)


def _asked_of(hit: Hit, query: Query) -> list[Fact]:
    """Its facts that the query is about. One that asks about the bees is not about the address."""
    if not hit.facts or (focus := focus_of(hit.passage, query.terms)) is None:
        return list(hit.facts)
    asked, relations = core(query.text), relations_asked(query.text)
    in_focus = [fact for fact in hit.facts if fact.statement.span[0] == hit.start + focus]
    named = [
        fact
        for fact in in_focus
        if asked & (fact.statement.value | fact.statement.topic)
        or fact.statement.relation in relations
    ]
    return named if named or asked & core(hit.passage[focus:]) else in_focus


def _holds_by(fact: Fact, as_of: datetime | None) -> bool:
    return not fact.source.disabled and (as_of is None or fact.statement.since <= as_of)


def _passes(hit: Hit, among: Filter) -> bool:
    """An heir comes by a link, and so has not been through the filter."""
    day = hit.source.at.date()
    is_in_time = (among.since or day) <= day <= (among.until or day)
    return is_in_time and hit.nature in among.natures and among.lens in (None, hit.lens)
