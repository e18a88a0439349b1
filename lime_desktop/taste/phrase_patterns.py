"""Phrases with gaps, such as "not only … but also". They are never regular expressions.

… stands for some words of the same sentence. The other blanks are named in `BLANKS`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lime_desktop.taste import words
from lime_desktop.text.measure import HAN, WORD
from lime_desktop.text.passages import Span

BLANKS = {
    "{digit}": r"\d",
    "{number}": r"(?<!\d)\d{1,12}",
    "{word}": rf"(?<![^\W_{HAN}]){WORD}",
    "{letter}": "[A-Za-z]",
    "{han}": f"[{HAN}]",
    "{start}": r"(?:^|(?<=[.!?] )|(?<=[。！？]))[ \t>#*_“\"]{0,8}",
    "{end}": r"(?=[*_”\"]{0,3}(?:[.!?。！？~～]|[ \t]*$))",
}
_MOST_GAPS, _MOST_BLANKS = 3, 16
_GAP = re.compile(r" ?(?:…+|\.{3,}) ?")
_BLANK = re.compile("|".join(map(re.escape, BLANKS)))
_PIECE = re.compile(rf"{_BLANK.pattern}|…|[A-Za-z]+(?:['’][a-z]+)?| +|.", re.DOTALL)


def is_plain(phrase: str) -> bool:
    return not (_BLANK.search(phrase) or (_GAP.search(phrase) and _GAP.sub("", phrase)))


def is_markup(phrase: str) -> bool:
    """Whether it is to be looked for in links and addresses, which are otherwise passed over."""
    return bool(re.search(r"[\[\]`]|://|www\.", phrase))


def is_usable(phrase: str) -> bool:
    """It has something to look for, and cannot make a search slow."""
    looked_for = phrase.replace("{start}", "").replace("{end}", "")
    is_small = (
        len(_GAP.findall(phrase)) <= _MOST_GAPS and len(_BLANK.findall(phrase)) <= _MOST_BLANKS
    )
    return bool(looked_for.strip()) and is_small and len(phrase) <= 200


def find(phrases: Sequence[str], text: str, match_case: bool = False) -> Iterator[Span]:
    if phrases:
        yield from (m.span() for m in _compiled(tuple(phrases), match_case).finditer(text) if m[0])


@lru_cache(maxsize=512)
def _compiled(phrases: tuple[str, ...], match_case: bool) -> re.Pattern[str]:
    sources = (_source(phrase) for phrase in sorted(phrases, key=len, reverse=True))
    return re.compile("|".join(sources), re.MULTILINE | (0 if match_case else re.IGNORECASE))


def _source(phrase: str) -> str:
    if not is_plain(phrase):
        phrase = _GAP.sub("…", phrase).strip("…")
    has_gaps, pieces = not is_plain(phrase), _PIECE.findall(phrase)
    parts = []
    for previous, piece, following in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        is_word = piece[0].isascii() and piece[0].isalpha()
        if piece == "…" and has_gaps:
            parts.append(r"[^.!?。！？\n]{1,60}?")
        elif piece in ",，" and previous == "…":
            parts.append(r"\s?[,;:.—，；。]+")
        elif is_word:
            head = "" if previous in BLANKS else "(?<![A-Za-z])"
            parts.append(head + _word(piece) + ("" if following in BLANKS else "(?![A-Za-z])"))
        else:
            parts.append(BLANKS.get(piece) or re.escape(piece))
    return "".join(parts)


def _word(word: str) -> str:
    """A contraction also matches its full form."""
    short = word.replace("’", "'")
    full = [long for long, one in words.contractions().items() if one.lower() == short.lower()]
    return "(?:{})".format("|".join([short.replace("'", "['’]"), *full]))
