"""The terms by which text is indexed and compared: English stems and Chinese character pairs."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

from lime_desktop import bundled
from lime_desktop.text.measure import HAN, WORD

_RUN = re.compile(rf"([{HAN}]+)|({WORD})")


def index_terms(text: str) -> list[str]:
    """Every term. A run of Chinese also gives its last character, so each one starts a term."""
    terms: list[str] = []
    for han, word in _RUN.findall(_fold(text)):
        terms += [han[i : i + 2] for i in range(len(han))] if han else [_stem(word)]
    return terms


def query_terms(text: str) -> list[str]:
    """The distinct terms that say what a text is about; its small words if it has no others."""
    terms: list[str] = []
    for han, word in _RUN.findall(_fold(text)):
        terms += [han[i : i + 2] for i in range(len(han) - 1 or 1)] if han else [_stem(word)]
    distinct = list(dict.fromkeys(terms))
    return [term for term in distinct if not _is_small(term)] or distinct


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """The Jaccard similarity of two sets of terms."""
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    if not word.isascii():
        letters = unicodedata.normalize("NFD", word)
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    # A stemmer must not be shared between threads, and costs little to make.
    stem: str = Stemmer.Stemmer("english", 0).stemWord(word)
    return stem.replace("'", "")


def _is_small(term: str) -> bool:
    words, particles = _small_words()
    return term in words or set(term) <= particles


@cache
def _small_words() -> tuple[frozenset[str], frozenset[str]]:
    lists = bundled.table("words/small")
    words = {_stem(word) for word in lists["en"].split()} | set(lists["zh"].split())
    return frozenset(words), frozenset(lists["particles"])
