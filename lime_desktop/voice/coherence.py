"""Whether a text's words are in a language's order, and its sentences keep to a subject.

The voice score counts short grams, which survive when a text's words or sentences are shuffled.
"""

import math
from collections import Counter
from collections.abc import Sequence, Set
from functools import cache
from statistics import fmean, median

import numpy as np

from lime_desktop.text.measure import Language, han_in
from lime_desktop.text.passages import sentences
from lime_desktop.text.terms import content_terms
from lime_desktop.voice import other_writers
from lime_desktop.voice.ngrams import GramKind, Keys, Values, Vector, keys_of, tally, tokens_of

# Words this far apart have no grammar between them, so they show what a shuffle would look like.
_FAR = range(3, 7)
_SMOOTHING = 0.5
# In terms. A term that comes back after this many others counts for about a third.
_MEMORY = {"en": 40, "zh": 160}
_UNSEEN = 0.005


class WordOrder:
    def __init__(self, own: Sequence[str], language: Language) -> None:
        self._counts = (_shipped_counts(language), _counts(own))
        self._total = sum(float(counts.values.sum()) for counts in self._counts) / 2

    def disorder(self, text: str) -> float:
        """How unlikely its neighbouring words are. Its distant words would give 1."""
        tokens = tokens_of(text)
        far = fmean(self._surprise(tokens, step) for step in _FAR)
        return self._surprise(tokens, 1) / far if far else 0.0

    def _surprise(self, tokens: Sequence[str], step: int) -> float:
        """Counts only the pairs that are rarer than chance, such as "the of"."""
        if len(tokens) <= step:
            return 0.0
        alone = self._seen(keys_of(GramKind.TOKENS, tokens))
        expected = alone[:-step] * alone[step:] / self._total
        seen = self._seen(keys_of(GramKind.PAIRS, tokens, step))
        return float(np.log((expected + _SMOOTHING) / (seen + _SMOOTHING)).clip(0).mean())

    def _seen(self, keys: Keys) -> Values:
        shipped, own = self._counts
        return shipped.at(keys) + own.at(keys)


class Cohesion:
    def __init__(self, pieces: Sequence[str], language: Language) -> None:
        self._language = language
        split = [_terms(piece) for piece in pieces]
        self._holders = Counter(term for piece in split for term in set().union(*piece))
        self._pieces = len(pieces)
        self._usual = median([self._recurrence(piece, own=1) for piece in split] or [0])

    def of(self, text: str) -> float:
        """Measures how far sentences reuse each other's terms. The writer's usual piece gives 1."""
        return self._recurrence(_terms(text), own=0) / self._usual if self._usual else 1.0

    def _recurrence(self, split: Sequence[Set[str]], own: int) -> float:
        """The share of terms that a recent sentence also had. Rare terms count for more.

        `own` is 1 for one of the writer's pieces, which must not make its own terms look common.
        """
        general, memory = _shipped_shares(self._language), _MEMORY[self._language]
        last: dict[str, int] = {}
        place, recurring, total = 0, 0.0, 0.0
        for terms in split:
            # Early terms have less to take up, which must not count against a short text.
            chance = 1 - math.exp(-place / memory)
            for term in sorted(terms):
                personal = (self._holders[term] - own) / max(self._pieces - own, 1)
                rarity = -math.log(min((general.get(term, 0) + personal) / 2 + _UNSEEN, 1))
                total += rarity * chance
                if term in last:
                    recurring += rarity * math.exp((last[term] - place) / memory)
            place += len(terms)
            last.update(dict.fromkeys(terms, place))
        return recurring / total if total else 0.0


def _counts(texts: Sequence[str]) -> Vector:
    views = (GramKind.TOKENS, GramKind.PAIRS)
    return tally(keys_of(view, tokens) for tokens in map(tokens_of, texts) for view in views)


def _terms(text: str) -> list[set[str]]:
    return [{*content_terms(one), *han_in(one)} for one in sentences(text)]


@cache
def _shipped_counts(language: Language) -> Vector:
    return _counts(other_writers.shipped(language).passages)


@cache
def _shipped_shares(language: Language) -> dict[str, float]:
    passages = other_writers.shipped(language).passages
    holders = Counter(term for text in passages for term in set().union(*_terms(text)))
    return {term: count / len(passages) for term, count in holders.items()}
