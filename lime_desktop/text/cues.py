"""Finding listed words and phrases in English or Chinese text."""

import re
from collections.abc import Iterable


def cue_pattern(cues: Iterable[str]) -> re.Pattern[str]:
    """Match any cue, longest first. Latin cues match whole words, singular or plural."""
    alternatives = []
    for cue in sorted(cues, key=len, reverse=True):
        body = re.escape(cue).replace("'", "['’]")
        before = "(?<![a-z])" if _is_latin(cue[0]) else ""
        after = "s?(?![a-z])" if _is_latin(cue[-1]) else ""
        alternatives.append(before + body + after)
    return re.compile("|".join(alternatives), re.IGNORECASE)


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalpha()
