"""Matching what is typed into a search field, letter for letter, whatever its case or accents."""

import re
import unicodedata
from bisect import bisect_left

_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = re.compile("[‘’]")
_BEFORE_A_MATCH = 16
_ALIKE, _MISTYPED = 80, 12


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _APOSTROPHES.sub("'", plain)


def best_line(text: str, words: list[str]) -> str:
    """The first of the lines that have the most of these folded words."""
    lines = filter(str.strip, text.split("\n"))
    return max(lines, key=lambda line: sum(map(folded(line).__contains__, words)), default="")


def from_the_match(line: str, words: list[str]) -> str:
    """The line from a little before the first of these folded words."""
    plain = folded(line)
    place = min((plain.find(word) for word in words if word in plain), default=0)
    # Folding can change the length of what comes before.
    start = bisect_left(range(len(line)), place, key=lambda end: len(folded(line[:end])))
    if start <= _BEFORE_A_MATCH:
        return line
    lead = line[start - _BEFORE_A_MATCH : start]
    return f"…{lead.split(' ', 1)[-1] if lead.isascii() else lead[-6:]}{line[start:]}"


def distance(name: str, words: list[str]) -> int | None:
    """How loosely a folded name has all these folded words, from 0. None if it lacks one."""
    from rapidfuzz.fuzz import partial_ratio

    total = 0
    for word in words:
        if (place := name.find(word)) >= 0:
            is_cut = name[place + len(word) :][:1].isalnum()
            total += is_cut + (0 if place == 0 else 1 if name[place - 1] == " " else 2)
        elif (skipped := _skipped(name, word)) is not None:
            total += 4 + skipped
        elif 4 < len(word) <= len(name) and partial_ratio(word, name, score_cutoff=_ALIKE):
            total += _MISTYPED
        else:
            return None
    return total


def _skipped(name: str, word: str) -> int | None:
    """The letters passed over to find the word's own in order. A jump to an initial is free."""
    skipped, end = 0, 0
    for letter in word:
        if (place := name.find(letter, end)) < 0:
            return None
        skipped += place - end if place and name[place - 1] != " " else 0
        end = place + 1
    return skipped
