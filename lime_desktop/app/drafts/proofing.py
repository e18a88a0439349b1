"""Proofing as the writer types, less their own words and what they have chosen to leave alone."""

import json
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import lru_cache, partial

from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import own_words
from lime_desktop.text.proofing import SPELLING, Slip, slips_in
from lime_desktop.text.spelling import load_suggestions, plain
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

_LINES_KEPT = 500
_MOST_FAILURES = 3


@dataclass(frozen=True)
class Proofed:
    slips: list[list[Slip]]
    """For each line that was asked about."""
    left_alone: frozenset[str]
    """Kinds of slip, and points as `point_of` names them."""


class Proofreader:
    """It keeps what it has found, so it serves one thread at a time."""

    def __init__(self, lime: Lime) -> None:
        self._lime = lime
        self._slips_in = lru_cache(_LINES_KEPT)(partial(slips_in, grammar=self._grammar))
        self._failures = 0
        self._written: dict[str, bool] = {}
        self._written_in: object = None

    def read(self, space_id: str, lines: Iterable[str]) -> Proofed:
        found = [self._slips_in(line) for line in lines]
        if any(found):
            load_suggestions()
        with self._lime.vault.read() as db:
            added, left_alone = _added_words(db), _left_alone(db)
            if (library := (space_id, meta.get(db, meta.REVISION))) != self._written_in:
                self._written, self._written_in = {}, library

            def passes(slip: Slip) -> bool:
                if slip.kind != SPELLING:
                    return slip.kind in left_alone or point_of(slip) in left_alone
                word = plain(slip.words)
                return word in added or self._has_written(db, space_id, word)

            return Proofed([[s for s in line if not passes(s)] for line in found], left_alone)

    def _grammar(self, line: str) -> list[Slip]:
        """Spelling goes on without a worker that keeps failing."""
        if self._failures >= _MOST_FAILURES:
            return []
        try:
            lints = self._lime.grammar.ask({"job": "proof", "line": line})["lints"]
        except LimeError:
            self._failures += 1
            return []
        self._failures = 0
        return [
            Slip(
                span, line[slice(*span)], lint["rule"], tuple(lint["corrections"]), lint["message"]
            )
            for lint in lints
            if (span := tuple(lint["span"]))
        ]

    def _has_written(self, db: Db, space_id: str, word: str) -> bool:
        if word not in self._written:
            self._written[word] = own_words.has_written(db, space_id, word)
        return self._written[word]


def allow(lime: Lime, word: str, is_allowed: bool = True) -> None:
    """Add a word to the dictionary, or take it out."""
    with lime.vault.write() as db:
        own, added = _added_words(db), {plain(word)}
        meta.put(db, meta.OWN_WORDS, " ".join(sorted(own | added if is_allowed else own - added)))


def point_of(slip: Slip) -> str:
    return f"{slip.kind} {' '.join(slip.words.lower().split())}"


def leave_alone(lime: Lime, points: Set[str], is_left: bool = True) -> None:
    """Stop underlining these points or kinds, or start again."""
    with lime.vault.write() as db:
        left = _left_alone(db)
        meta.put(
            db, meta.LEFT_ALONE, json.dumps(sorted(left | points if is_left else left - points))
        )


def _added_words(db: Db) -> set[str]:
    return set(str(meta.get(db, meta.OWN_WORDS) or "").split())


def _left_alone(db: Db) -> frozenset[str]:
    return frozenset(json.loads(meta.get(db, meta.LEFT_ALONE) or "[]"))
