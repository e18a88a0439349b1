"""Numbers, in digits or in English or Chinese words."""

import re

_NUMBER_WORDS = (
    "eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty|thirty"
    "|forty|fifty|sixty|seventy|eighty|ninety"
)
_SMALL = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_VALUES = dict(
    zip([*_SMALL, *_NUMBER_WORDS.split("|")], [*range(20), *range(20, 100, 10)], strict=True)
)
_DIGITS = dict(zip("零一二三四五六七八九两", [*range(10), 2], strict=True))
_UNITS = {"十": 10, "百": 100, "千": 1000}
_COUNTED = "年|个|岁|天|次|元|块|人|名|位|家|公里|米|斤|小时|分钟|度|倍|万|月|号|日"
NUMBER = re.compile(
    rf"(?<![A-Za-z\d])\d(?:[\d,]*\d)?(?:[.:]\d+)?"
    rf"|\b(?:{_NUMBER_WORDS})(?:-(?:{'|'.join(_SMALL)}))?\b"
    rf"|[一二两三四五六七八九十][零一二两三四五六七八九十百千]+(?={_COUNTED})",
    re.IGNORECASE,
)


def has_number(text: str, number: str) -> bool:
    """Whether the text has the number, in digits or in words."""
    is_countable = number.lower() in _VALUES or set(number) <= {*_DIGITS, *_UNITS}
    is_there = number.casefold() in text.casefold()
    return is_there or (is_countable and value_of(number) in values_in(text))


def values_in(text: str) -> set[str]:
    folded, words = text.casefold(), _VALUES | _DIGITS | {"十": 10}
    spelt = {str(value) for word, value in words.items() if word in folded}
    cells = set(
        re.findall(r"(?<=,)\d+(?:\.\d+)?|\d+(?:\.\d+)?(?=,)", text)
    )  # "3,57,88" may be a row.
    return spelt | cells | {value_of(match[0]) for match in NUMBER.finditer(text)}


def value_of(number: str) -> str:
    """One spelling, so that "twenty", "20" and "二十" are the same number."""
    if number[0].isdigit():
        return number.replace(",", "")
    if number.isascii():
        return str(sum(_VALUES[word] for word in number.lower().split("-")))
    total = digit = 0
    for character in number:
        if character in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[character], 0
        else:
            digit = digit * 10 + _DIGITS[character]
    return str(total + digit)


def number_in(words: str) -> int | None:
    """For a small count, such as "12", "twelve" or 两."""
    said = {"once": "one", "twice": "two", "a single": "one"}.get(words.lower(), words.lower())
    is_known = said.isdigit() or said in _VALUES or set(said) <= {*_DIGITS, *_UNITS}
    return int(value_of(said)) if is_known else None
