"""The terms by which text is indexed and compared: English stems and Chinese character pairs."""

import re
import unicodedata
from collections.abc import Iterable, Set
from functools import cache, lru_cache

import Stemmer

from lime_desktop import bundled
from lime_desktop.text.measure import HAN, WORD
from lime_desktop.text.passages import sentence_spans

_RUN = re.compile(rf"([{HAN}]+)|({WORD})")
# 2019¹ is not 20191, and neither 101₂ nor 1½ is a longer number. H₂O is one word.
_APART = re.compile(r"[⁰¹²³⁴-ⁿ]+|(?<=\d)[₀-₉¼-¾⅐-⅞]+")
_STYLE_IN_A_WORD = re.compile(rf"(?<=[{HAN}])(?:\*{{1,3}}|~~)(?=[{HAN}])")


def index_terms(text: str) -> list[str]:
    """Every term. A run of Chinese also gives its last character, so each one starts a term."""
    terms: list[str] = []
    for han, word in _RUN.findall(_fold(text)):
        terms += [han[i : i + 2] for i in range(len(han))] if han else [_stem(word)]
    return terms


def query_terms(text: str) -> list[str]:
    """The distinct content terms of a text, or its stop words if it has no others."""
    return content_terms(text) or _distinct(text)


def content_terms(text: str) -> list[str]:
    return [term for term in _distinct(text) if not _is_stop_word(term)]


def content_characters(text: str) -> list[str]:
    """The distinct Chinese characters that are not particles. 涨价 and 报价 share no pair."""
    runs = (han for han, _ in _RUN.findall(_fold(text)))
    return [one for one in dict.fromkeys("".join(runs)) if not _is_stop_word(one)]


def base_form(term: str) -> str:
    """One term for "went" and "go"."""
    return _forms().get(term, term)


def focus_of(passage: str, terms: Iterable[str]) -> int | None:
    """Where the sentence with the most of these terms begins; None if none has any."""
    wanted = set(map(base_form, terms))
    counts = {
        start: len(wanted.intersection(map(base_form, index_terms(passage[start:stop]))))
        for start, stop in sentence_spans(passage)
    }
    return max(counts, key=lambda start: counts[start]) if any(counts.values()) else None


def words_with(text: str, terms: Set[str]) -> list[str]:
    """The words of the text that give these terms, as it spells them. Chinese pairs are joined."""
    found: dict[str, str] = {}
    for han, word in _RUN.findall(text):
        if word and (stem := _stem(_fold(word))) in terms:
            found.setdefault(stem, word)
        held = "".join("x" if han[i : i + 2] in terms else " " for i in range(len(han)))
        for run in re.finditer("x+", held):
            found.setdefault(*[han[run.start() : run.end() + 1]] * 2)
    return list(found.values())


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """The Jaccard similarity of two sets of terms."""
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0.0


def _distinct(text: str) -> list[str]:
    terms: list[str] = []
    for han, word in _RUN.findall(_fold(text)):
        terms += [han[i : i + 2] for i in range(len(han) - 1 or 1)] if han else [_stem(word)]
    return list(dict.fromkeys(terms))


def _fold(text: str) -> str:
    if not text.isascii():
        text = _APART.sub(r" \g<0> ", _STYLE_IN_A_WORD.sub("", text))
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    if not word.isascii():
        letters = unicodedata.normalize("NFD", word)
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    # A stemmer must not be shared between threads, and costs little to make.
    stem: str = Stemmer.Stemmer("english", 0).stemWord(word)
    return stem.replace("'", "")


def _is_stop_word(term: str) -> bool:
    words, particles = _stop_words()
    return term in words or set(term) <= particles


@cache
def _stop_words() -> tuple[frozenset[str], frozenset[str]]:
    lists = bundled.table("words/small")
    words = {_stem(word) for word in lists["en"].split()} | set(lists["zh"].split())
    return frozenset(words), frozenset(lists["particles"])


@cache
def _forms() -> dict[str, str]:
    lines = (line.split() for line in bundled.table("words/forms")["forms"].splitlines())
    return {_stem(word): _stem(words[0]) for words in lines for word in words}
