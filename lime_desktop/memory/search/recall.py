"""Recall: from a question to passages, best first, as they stand at the time that is asked of."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

from lime_desktop.memory.search import sparse_codes, tuning
from lime_desktop.memory.search.hits import HitLoader
from lime_desktop.memory.search.queries import UNSCORED, Filter, Hit, Query
from lime_desktop.memory.search.sparse_codes import CodePart
from lime_desktop.memory.store import facts, word_index
from lime_desktop.memory.store.cell_traits import tag
from lime_desktop.memory.upkeep.fact_patterns import (
    looks_back,
    names_in,
    relations_asked,
    subject_of,
)
from lime_desktop.text.dates import periods, without_dates
from lime_desktop.text.measure import WORD, estimate_tokens
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.memory.search.scan import Scan

_MOST_TERMS = 256
# In anything longer a date is said in passing, and cutting it out only breaks the sentence.
_QUESTION_TOKENS = 40
_PAGE = 12


class Lattice:
    def __init__(self) -> None:
        self._scan: Scan | None = None
        self._lock = threading.Lock()

    @contextmanager
    def scan(self, db: Db) -> "Iterator[Scan]":
        from lime_desktop.memory.search.scan import Scan  # numpy is slow to import.

        with self._lock:
            # One that fails half way through catching up is not kept.
            scan, self._scan = self._scan or Scan(), None
            scan.catch_up(db)
            self._scan = scan
            yield scan

    def read(self, db: Db, space_id: str, text: str, today: date, among: Filter) -> Query:
        """The query still lacks its vector, which is of its gist."""
        today = among.as_of.date() if among.as_of else today
        terms = word_index.search_terms(text)[:_MOST_TERMS]
        every = dict.fromkeys(word_index.terms_of(text))
        with self.scan(db) as scan:
            speakers = tuple(name for name in every if (tag(space_id), tag(name)) in scan.speakers)
        gist = without_dates(text) if estimate_tokens(text) <= _QUESTION_TOKENS else text
        if speakers:
            gist = re.sub(WORD, lambda word: word[0] * (subject_of(word[0]) not in speakers), gist)
        gist = " ".join(gist.split()) if gist != text else text
        named = tuple(periods(text, today))
        gist = gist if word_index.search_terms(gist) else ""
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
        from lime_desktop.memory.search import scoring

        coded, weights = _by_code(db, query), tuning.current(db)
        with self.scan(db) as scan:
            ranking = scoring.rank(db, scan, query, weights, coded)
        reader, seen = HitLoader(db, query.space_id, query.among, query), set[int]()
        while page := list(islice(ranking, _PAGE)):
            hits = reader.hits(one for one in page if one[0] not in seen)
            hits = reader.demote_outdated(hits, query)
            for hit in sorted(hits, key=lambda hit: -round(hit.score, 5)):
                if hit.cell not in seen:
                    seen.add(hit.cell)
                    yield hit

    def fetch(self, db: Db, space_id: str, cells: Iterable[int], among: Filter) -> list[Hit]:
        """Cells by number, with no score."""
        return HitLoader(db, space_id, among).hits((cell, UNSCORED) for cell in cells)


def _by_code(db: Db, query: Query) -> dict[int, float]:
    """A question is coded as a statement is, so "Where do I live?" meets "I moved to York"."""
    found: dict[int, float] = {}
    for relation in relations_asked(query.text):
        for subject in query.speakers or [""]:
            asked = {
                CodePart.WHO: [subject],
                CodePart.WHAT: [str(relation)],
                CodePart.POLARITY: [str(True)],
            }
            for fact in facts.newest_statements(db, query.space_id, subject, relation):
                alike = sparse_codes.likeness(sparse_codes.encode(asked), fact.statement.code)
                if fact.statement.is_sure and alike >= sparse_codes.RELATED:
                    # The relation is but one of the question's terms.
                    found[fact.cell] = alike * min(2 / len(query.terms), 1)
    return found
