"""Finding dates in a text. Relative ones, such as "last week", count from a given day."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Any

from lime_desktop import bundled
from lime_desktop.text.cues import word_pattern
from lime_desktop.text.years import with_years_in_digits

_pattern = partial(word_pattern, "words/dates", "patterns")


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    has_year: bool = True
    """False for "in June", which a question may mean of any year."""


_Reader = Callable[[re.Match[str], date], Period]


def periods(text: str, today: date) -> list[Period]:
    """The periods that the text names, in order. Of two overlapping matches, the fuller wins."""
    found: dict[int, Period] = {}
    text = with_years_in_digits(text, today.year)
    for name, read in _readers(text):
        for match in _pattern(name).finditer(text):
            try:
                found[match.start()] = read(match, today)
            except (ValueError, OverflowError, KeyError):  # 31 February; a Turkish "thıs week".
                continue
            text = text[: match.start()] + "\0" * len(match[0]) + text[match.end() :]
    return [found[start] for start in sorted(found)]


def without_dates(text: str) -> str:
    text = with_years_in_digits(text, 1999)  # Any century will do.
    for name, _ in _readers(text):
        text = _pattern(name).sub(" ", text)
    return text


def month_of(day: date) -> Period:
    return _unit("month", day, 0)


def _readers(text: str) -> list[tuple[str, _Reader]]:
    """The parsers whose hint words are in the text. Hints are much faster to find than patterns."""
    readers: dict[str, _Reader] = {
        **dict.fromkeys(
            ("numeric_day", "day_month", "month_day", "chinese_month", "month"), _calendar
        ),
        "year": _year,
        "weekday": _weekday,
        "chinese_weekday": _chinese_weekday,
        "ago": _ago,
        "relative": _relative,
        "named": _named,
    }
    lowered, hints = text.lower(), _words()["hints"]
    return [
        (name, read) for name, read in readers.items() if any(h in lowered for h in hints[name])
    ]


def _calendar(match: re.Match[str], today: date) -> Period:
    parts = match.groupdict()
    written = parts["month"].lower()
    months = _words()["months"]
    month = months.index(written[:3]) + 1 if written[:3] in months else _number(written)
    stated, shift = parts.get("year"), parts.get("shift")
    year = int(stated) if stated else today.year + (_words()["shifts"][shift] if shift else 0)
    day = date(year, month, _number(parts.get("day") or "1"))
    has_year = bool(stated or shift)
    if not has_year and (day - today).days > 182:  # In January, "in December" has just gone.
        day = day.replace(year=year - 1)
    return Period(day, day if parts.get("day") else month_of(day).last, has_year)


def _year(match: re.Match[str], _: date) -> Period:
    return _unit("year", date(int(match["year"] or match["chinese"]), 1, 1), 0)


def _weekday(match: re.Match[str], today: date) -> Period:
    wanted = _words()["weekdays"].index(match["day"].lower()[:3])
    if (match["shift"] or "").lower() == "next":
        return _unit("day", today, (wanted - today.weekday()) % 7 or 7)
    return _unit("day", today, -((today.weekday() - wanted) % 7 or 7))


def _chinese_weekday(match: re.Match[str], today: date) -> Period:
    monday = _unit("week", today, _words()["shifts"][match["shift"]]).first
    return _unit("day", monday, min("一二三四五六日天".index(match["day"]), 6))


def _ago(match: re.Match[str], today: date) -> Period:
    return _unit(_words()["units"][match["unit"].lower()], today, -_number(match["count"]))


def _relative(match: re.Match[str], today: date) -> Period:
    shift = _words()["shifts"][match["shift"].lower()]
    return _unit(_words()["units"][match["unit"].lower()], today, shift)


def _named(match: re.Match[str], today: date) -> Period:
    unit, shift = _words()["named"][" ".join(match[0].lower().split())]
    return _unit(unit, today, shift)


def _unit(unit: str, today: date, shift: int) -> Period:
    if unit == "year":
        return Period(date(today.year + shift, 1, 1), date(today.year + shift, 12, 31))
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + shift, 12)
        first = date(year, month + 1, 1)
        return Period(first, (first + timedelta(31)).replace(day=1) - timedelta(1))
    if unit == "day":
        return Period(today + timedelta(shift), today + timedelta(shift))
    monday = today + timedelta(7 * shift - today.weekday())
    return Period(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6))


def _number(written: str) -> int:
    numbers: dict[str, int] = _words()["numbers"]
    if written.isdigit():
        return int(written)
    if "十" in written:
        tens, _, ones = written.partition("十")
        return 10 * numbers.get(tens, 1) + numbers.get(ones, 0)
    if written.lower() not in numbers:
        raise ValueError(written)
    return numbers[written.lower()]


def _words() -> dict[str, Any]:
    return bundled.table("words/dates")
