"""Finding slips in a line of English Markdown: misspelt words, doubled words and grammar."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from lime_desktop import bundled
from lime_desktop.text.measure import count_han
from lime_desktop.text.passages import Span
from lime_desktop.text.spelling import is_a_plain_word, is_a_word, is_nearly_a_word
from lime_desktop.text.terms import content_terms

SPELLING, REPEATED = "spelling", "repeated"

_LONGEST_WORD = 40
_SHORTEST_PART = 3
_MOST_UNKNOWN = 5
_WORDS_TO_A_CHARACTER = 3
_BLANK = "\ufffc"
"""Replaces each character that is not prose. It is no letter and no space."""

_NOT_PROSE = re.compile(
    r"(?<!`)(`+)[^`].{0,400}?\1|\$[^\s$][^$]{0,200}(?<=\S)\$"  # Code and formulas
    r"|\]\([^\s()]*|\]\[[^\[\]]*\]|\[\^[^\[\]\s]+\]|^ *\[[^\[\]]+\]:"  # Addresses and labels
    r"|<[!/a-zA-Z][^<>]*>|&\w+;|\{[{%:][^{}]*\}"  # HTML, and the tags of site generators
    r"|(?<!\w)(?:[@#.]|--?)\w[\w-]*|:\w+:"  # Handles, tags, file endings, options and emoji
)
_RUN = re.compile(r"[^\s()\[\]*“”\"—–\ufffc]+")
_TECHNICAL = re.compile(r"[\d/\\@=]|[^\W_][._]+[^\W_]")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_LATIN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ'’]+")
_TWICE = re.compile(r"(?<![\w'’-])([A-Za-z'’]+) +(?i:\1)(?![\w'’-])")
_SENTENCE_START = re.compile(r"""(?:^|[.!?:]["'”’)*_]*\s)[\s"'“‘(*_#>-]*$""")


@dataclass(frozen=True)
class Slip:
    span: Span
    words: str
    kind: str
    corrections: tuple[str, ...] = ()
    """Those of a spelling are slow to find, so they wait until they are asked for."""
    message: str = ""
    """Harper's, for a slip of grammar, whose `kind` is the name of its rule."""


def slips_in(line: str, grammar: Callable[[str], Iterable[Slip]] = lambda _: ()) -> list[Slip]:
    """In reading order. Names pass, and so does a line in another language."""
    prose = _prose(line)
    words = [word for word in _WORD.finditer(prose) if _LATIN.fullmatch(word[0])]
    if not words or _WORDS_TO_A_CHARACTER * count_han(line) > len(words):
        return []
    unknown = [word for word in words if not _passes(word)]
    if len(unknown) > max(_MOST_UNKNOWN, len(words) / 3):
        return []
    slips = [*(Slip(word.span(), word[0], SPELLING) for word in unknown), *_repeated(prose)]
    for slip in grammar(line):
        start, end = slip.span
        is_taken = any(other.span[0] < end and start < other.span[1] for other in slips)
        if prose[start:end] == slip.words and not is_taken and not count_han(slip.words):
            slips.append(slip)
    return sorted(slips, key=lambda slip: slip.span)


def _prose(line: str) -> str:
    """Offsets do not change."""

    def blank(found: re.Match[str]) -> str:
        return _BLANK * len(found[0])

    def unless_technical(run: re.Match[str]) -> str:
        return blank(run) if _TECHNICAL.search(run[0]) else run[0]

    return _RUN.sub(unless_technical, _NOT_PROSE.sub(blank, line))


def _passes(found: re.Match[str]) -> bool:
    word = found[0]
    return len(word) > _LONGEST_WORD or is_a_word(word) or _is_a_name(found) or _is_a_compound(word)


def _is_a_compound(word: str) -> bool:
    """Such as "roadmap". With a small word in it, as in "thankyou", it has only lost a space."""
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    splits = ((word[:cut], word[cut:]) for cut in cuts)
    is_made_of_words = any(all(map(_is_a_part, parts)) for parts in splits)
    return is_made_of_words and not is_nearly_a_word(word)


def _is_a_part(part: str) -> bool:
    return is_a_plain_word(part) and bool(content_terms(part))


def _is_a_name(found: re.Match[str]) -> bool:
    """A sentence's first word has a capital anyway, so it is a name unless it is nearly a word."""
    word, before = found[0], found.string[max(found.start() - 12, 0) : found.start()]
    if not word[1:].islower():
        return True
    return word[0].isupper() and not (_SENTENCE_START.search(before) and is_nearly_a_word(word))


def _repeated(prose: str) -> Iterator[Slip]:
    """Only small words, since a writer may well repeat any other."""
    may_repeat = bundled.table("words/proofing")["may_repeat"].split()
    for found in _TWICE.finditer(prose):
        word, again = found[0].split()
        is_a_name = word != again and (again.istitle() or len(word) == 1)  # "Plan A a day"
        if not (content_terms(word) or word.lower() in may_repeat or is_a_name):
            yield Slip(found.span(), found[0], REPEATED, (word,))
