"""Which stars, underscores and tildes mark emphasis, and which are the writer's own.

CommonMark decides by the spaces around a mark, and Chinese has none. It also takes the stars
of 2*3*4 for italics.
"""

import re
from unicodedata import category

from lime_desktop.text.measure import count_wide

_ENDS_A_PHRASE = "，。、；：！？,.;:!?"
_REST_OF_A_BOLD_WORD = re.compile(r"[A-Za-z0-9]{1,40}\*\*")
_REST_OF_A_FIGURE = re.compile(r"[^*\s，。、；]{1,20}\*(?![\d*])")
_REST_OF_BOLD = re.compile(r"[^*\n]{1,200}\*\*(?!\*)")
_REST_OF_LOOSE_BOLD = re.compile(r" [^*\n]{1,200}\*\*(?![A-Za-z0-9*])")


def roles(text: str, start: int, end: int) -> tuple[bool, bool]:
    """Whether the run of marks from `start` to `end` can open emphasis, and can close it."""
    before, after = _at(text, start - 1), _at(text, end)
    if text[start] == "*":
        return _stars(text, start, end)
    if text[start] == "~":  # In 好吃~~真的~~ they are a tone of voice.
        opens = after.isdigit() or not (before.isalnum() or after.isspace())
        return opens, not before.isspace()
    # Underscores are in names, addresses, blanks to fill in, and faces.
    is_free = before.isspace() or before in "*\"'，。、；：！？" or _begins_a_phrase(before)
    has_words = after.isalnum() or after in "*\"'`" or _begins_a_phrase(after)
    is_in_a_name = _is_latin(after) or (after in ".(" and _is_latin(_at(text, end + 1)))
    return is_free and has_words, not (before.isspace() or is_in_a_name)


def _stars(text: str, start: int, end: int) -> tuple[bool, bool]:
    before, after, count = _at(text, start - 1), _at(text, end), end - start
    if after.isdigit() and (before.isdigit() or (count == 1 and before.isalnum())):
        # 2*3, 鸡蛋*3 and 138****1234 have no marks, but 花了*3天* and **2024**2025 do.
        return count_wide(before) > 0 and bool(_REST_OF_A_FIGURE.match(text, end)), count == 2
    if (_is_latin(before) or before == ")") and (_is_latin(after) or after == "("):
        return count > 1 and bool(_REST_OF_A_BOLD_WORD.match(text, end)), True  # a*b, f**k
    is_footnote = before.isalnum() and _ends_a_phrase(after)
    is_footnote &= not (count == 2 and count_wide(before) and _REST_OF_BOLD.match(text, end))
    is_face = count == 1 and category(after) in ("Sk", "Sm")
    opens = not (after.isspace() or is_footnote or is_face)
    closes = not (before.isspace() or (_begins_a_phrase(before) and after.isalnum()))
    if count == 2:  # Models, and other editors, leave a space inside bold marks.
        last = _at(text, start - 2)
        opens |= bool(_REST_OF_LOOSE_BOLD.match(text, end)) and not _is_latin(last)
        has_ended = after.isspace() or count_wide(last) > 0 or _ends_a_phrase(last)
        closes |= before == " " and has_ended
    return opens, closes


def _at(text: str, place: int) -> str:
    return text[place] if 0 <= place < len(text) else "\n"


def _is_latin(character: str) -> bool:
    return character.isalnum() and not count_wide(character)


def _begins_a_phrase(character: str) -> bool:
    return category(character) in ("Ps", "Pi")


def _ends_a_phrase(character: str) -> bool:
    return character in _ENDS_A_PHRASE or category(character) in ("Pe", "Pf")
