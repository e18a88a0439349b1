"""The features by which a fragment is sorted: its people, places, times, values and category."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, partial

from lime_desktop import bundled
from lime_desktop.text.cues import word_pattern
from lime_desktop.text.measure import Language, count_han, estimate_tokens, han_in, language_of
from lime_desktop.text.passages import sentences
from lime_desktop.text.prose import without_markup
from lime_desktop.text.terms import base_form, content_terms, words_with
from lime_desktop.text.years import ages_in, years_in

_SURE_CUE_WEIGHT = 3
_TENSE_WEIGHT = 1.1
"""A belief is told in the present, and an event in the past."""
_SHORT, _LONG = 140, 260
"""In tokens. Between them, a fragment is judged partly as a jotting and partly as a passage."""
_LATEST_YEAR = 2035
"""It settles the century of 七五年, which matters little for telling two years apart."""
_CAPITALISED = re.compile(r"(?<![A-Za-z'’])(?!(?:Mr|Mrs|Ms|Miss|Dr|Mum|Mom|Dad)\b)[A-Z][a-z]+")
_NAME_TAGS = ("nr", "nrt", "ns", "nt", "nz")
_cue = partial(word_pattern, "words/stories")


class Category(StrEnum):
    """In the order of a book's chapters."""

    CHILDHOOD = "childhood"
    EDUCATION = "education"
    CAREER = "career"
    FAMILY = "family"
    BELIEFS = "beliefs"
    SUMMARY = "summary"

    @property
    def is_reflective(self) -> bool:
        return self in (Category.BELIEFS, Category.SUMMARY)


@dataclass(frozen=True)
class FragmentFeatures:
    terms: frozenset[str]
    names: frozenset[str]
    """Names of people and places."""
    capitalised: frozenset[str]
    """All capitalised words, including those that begin sentences."""
    relatives: frozenset[str]
    times: frozenset[int]
    """Years and ages."""
    values: frozenset[str]
    cues: Mapping[Category, float]
    opens: bool
    turns: bool
    follows: bool
    refers: bool
    """Its first sentence has a pronoun for somebody whom it has not introduced."""
    language: Language
    brevity: float
    """1 for a short fragment, falling with length: long text has cues for everything."""


@lru_cache(maxsize=5000)
def features_of(text: str) -> FragmentFeatures:
    plain = without_markup(text).replace("’", "'")
    times = frozenset((*years_in(plain, _LATEST_YEAR), *ages_in(plain)))
    relatives, turns = _matching("relatives", plain), bool(_cue("turns").search(plain))
    cues = {category: _cue_score(category, plain) for category in Category}
    cues[Category.FAMILY] += math.log1p(_SURE_CUE_WEIGHT * len(relatives))
    cues[Category.BELIEFS] += _TENSE_WEIGHT * (-1 if _cue("past").search(plain) else 1)
    first = next(iter(sentences(plain)), "")
    return FragmentFeatures(
        terms=frozenset([*map(base_form, content_terms(plain)), *han_in(plain)]),
        names=frozenset(names_in(plain)),
        capitalised=frozenset(_CAPITALISED.findall(plain)),
        relatives=relatives,
        times=times,
        values=_matching("values", plain),
        cues=cues,
        opens=bool(_cue("opens").search(plain)),
        turns=turns,
        follows=bool(_cue("follows").search(first)) and not (times or turns),
        refers=_refers(first) and not times,
        language=language_of(plain),
        brevity=min(max((_LONG - estimate_tokens(plain)) / (_LONG - _SHORT), 0), 1),
    )


def names_in(text: str) -> Iterator[str]:
    for sentence in sentences(text):
        yield from (name[0] for name in _CAPITALISED.finditer(sentence) if name.start() > 1)
    if count_han(text):
        import rjieba  # Its dictionary takes 33 MB, which English never needs.

        yield from (word for word, tag in rjieba.tag(text) if tag in _NAME_TAGS and len(word) > 1)


def words_giving(text: str, terms: frozenset[str]) -> list[str]:
    """The text's words that have these terms, longest first. In Chinese, only nouns."""
    text = without_markup(text)
    words = [word for word in words_with(text, terms) if not count_han(word) and len(word) > 1]
    if count_han(text):
        import rjieba

        nouns = (word for word, tag in rjieba.tag(text) if tag[0] == "n" and count_han(word) > 1)
        words += [noun for noun in dict.fromkeys(nouns) if terms.issuperset(content_terms(noun))]
    return sorted(words, key=len, reverse=True)


def _refers(sentence: str) -> bool:
    if (pronoun := _cue("pronoun").search(sentence)) is None:
        return False
    before = sentence[: pronoun.start()]
    return not (_matching("relatives", before) or _cue("introduces").search(before))


def _cue_score(category: Category, text: str) -> float:
    found = {
        level: Counter(cue.lower() for cue in _cue("categories", category, level).findall(text))
        for level in ("sure", "likely")
    }
    return math.log1p(_SURE_CUE_WEIGHT * len(found["sure"]) + len(found["likely"]))


def _matching(group: str, text: str) -> frozenset[str]:
    names = bundled.table("words/stories")[group]
    return frozenset(name for name in names if _cue(group, name).search(text))
