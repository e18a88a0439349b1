"""How long a text is, and which language it is in."""

import math
import re
from typing import Literal

Language = Literal["en", "zh"]

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
WORD = rf"[^\W_{HAN}]+(?:['’][^\W_{HAN}]+)*"
PICTURE = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\u2b55\u231a\u231b\u23e9-\u23fa]"
EMOJI = f"(?:{PICTURE}[\ufe0f\U000e0020-\U000e007f]*\u200d?|[^\\s]\ufe0f\u20e3?)"

_HAN = re.compile(f"[{HAN}]")
_WORD = re.compile(WORD)
_WIDE = re.compile("[\u2e80-\U0010ffff]")


def han_in(text: str) -> list[str]:
    return _HAN.findall(text)


def count_han(text: str) -> int:
    return len(han_in(text))


def count_words(text: str) -> int:
    """Words as writers count them: a Chinese character is one."""
    return count_han(text) + len(_WORD.findall(text))


def count_wide(text: str) -> int:
    """Chinese characters, their punctuation, and emoji."""
    return len(_WIDE.findall(text))


def estimate_tokens(text: str) -> int:
    """One for a Chinese character, one for four Latin characters."""
    wide = count_wide(text)
    return wide + math.ceil((len(text) - wide) / 4)


def language_of_sentence(sentence: str) -> Language:
    """Two Chinese characters make it Chinese, however many English words stand around them."""
    return "zh" if count_han(sentence) > 1 else "en"


def language_of(text: str) -> Language:
    """Chinese writing borrows English words freely, so a word counts for a single character."""
    opening = text[:2000]
    return "zh" if count_han(opening) > len(_WORD.findall(opening)) else "en"
