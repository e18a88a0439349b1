"""Numbers, in digits or in English or Chinese words."""

import re
from collections.abc import Iterator

from lime_desktop.text.terms import content_terms

_TEENS = "eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_SMALL = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_VALUES = dict(
    zip([*_SMALL, *f"{_TEENS}|{TENS}".split("|")], [*range(20), *range(20, 100, 10)], strict=True)
)
SPELT = "|".join(sorted(_VALUES, key=len, reverse=True))
_ONES = "|".join(_SMALL[1:10])
_DIGITS = dict(zip("零一二三四五六七八九两〇", [*range(10), 2, 0], strict=True))
_UNITS = {"十": 10, "百": 100, "千": 1000}
_COUNTED = "年|个|岁|天|次|元|块|人|名|位|家|公里|米|斤|小时|分钟|度|倍|万|月|号|日"
_IN_CHINESE = "[〇零一二两三四五六七八九十][〇零一二两三四五六七八九十百千]+"
LONG_YEAR = (
    rf"\b(?:nineteen[- ](?:(?:{TENS})(?:[- ](?:{_ONES}))?|{_TEENS}|oh[- ](?:{_ONES}))"
    rf"|twenty[- ](?:twenty(?:[- ](?:{_ONES}))?|ten|{_TEENS}))\b"
    "|(?:一[八九]|二[〇零])[〇零一二三四五六七八九]{2}"
)
NUMBER = re.compile(
    rf"(?<![A-Za-z\d])\d(?:[\d,]*\d)?(?:[.:]\d+)?|{LONG_YEAR}"
    rf"|\b(?:{_TEENS}|{TENS})(?:-(?:{'|'.join(_SMALL)}))?\b"
    rf"|{_IN_CHINESE}(?={_COUNTED})",
    re.IGNORECASE,
)
_UNHYPHENATED = re.compile(rf"\b({TENS}) (?=(?:{_ONES})\b)")
_NEXT_WORD = re.compile(r"[ -]([a-z]+)")


def has_number(text: str, number: str) -> bool:
    """Whether the text has the number, in digits or in words."""
    is_countable = number.lower() in _VALUES or set(number) <= {*_DIGITS, *_UNITS}
    is_there = number.casefold() in text.casefold()
    return is_there or (is_countable and value_of(number) in values_in(text))


def values_in(text: str) -> set[str]:
    """With each year both in full and without its century, so that 七五年 supports 1975.

    `NUMBER` takes Chinese numerals only before a unit, to pass over idioms. A source may give a
    number before any word, or none.
    """
    folded, words = text.casefold(), _VALUES | _DIGITS | {"十": 10}
    spelt = {str(value) for word, value in words.items() if word in folded}
    spelt |= {value_of(number) for number in re.findall(_IN_CHINESE, text)}
    cells = set(
        re.findall(r"(?<=,)\d+(?:\.\d+)?|\d+(?:\.\d+)?(?=,)", text)
    )  # "3,57,88" may be a row.
    readings = {folded, _UNHYPHENATED.sub(r"\1-", folded)}
    return spelt | cells | {v for one in readings for m in NUMBER.finditer(one) for v in _values(m)}


def ends_a_phrase(text: str, end: int) -> bool:
    """Whether the number that ends here counts nothing, unlike that in "seventy-five pounds"."""
    following = _NEXT_WORD.match(text, end)
    return not (following and content_terms(following[1]))


def value_of(number: str) -> str:
    """One spelling, so that "twenty", "20" and "二十" are the same number."""
    if number[0].isdigit():
        return number.replace(",", "")
    if number.isascii():
        first, *rest = (_VALUES.get(word, 0) for word in re.split("[- ]", number.lower()))
        is_a_year = re.fullmatch(LONG_YEAR, number, re.IGNORECASE)
        return str(first * (100 if is_a_year else 1) + sum(rest))
    total = digit = 0
    for character in number:
        if character in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[character], 0
        else:
            digit = digit * 10 + _DIGITS[character]
    # The last unit often goes unsaid: 一千五 is 1,500.
    return str(total + digit * (_UNITS.get(number[-2:-1], 10) // 10))


def number_in(words: str) -> int | None:
    """For a small count, such as "12", "twelve" or 两."""
    said = {"once": "one", "twice": "two", "a single": "one"}.get(words.lower(), words.lower())
    is_known = said.isdigit() or said in _VALUES or set(said) <= {*_DIGITS, *_UNITS}
    return int(value_of(said)) if is_known else None


def _values(match: re.Match[str]) -> Iterator[str]:
    text, said, value = match.string, match[0], value_of(match[0])
    yield value
    if re.fullmatch(r"(?:1[89]|20)\d\d", value) and "," not in said:
        yield from (value[2:], str(int(value[2:])))
    elif value.isdecimal() and len(value) <= 2:
        is_clipped = (
            len(said) == 2
            and "十" not in said
            and (text.startswith("年", match.end()) or text.endswith(("'", "’"), 0, match.start()))
        )
        if is_clipped or (
            said[0].isascii() and said[0].isalpha() and ends_a_phrase(text, match.end())
        ):
            yield from (f"{century}{value:0>2}" for century in (19, 20))
