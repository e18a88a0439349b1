"""Time: the clock that use cases are given, and dates as people type them."""

import re
from collections.abc import Callable
from datetime import datetime

from lime_desktop.core.errors import LimeError

Clock = Callable[[], datetime]

_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})\s*日?(.*)")
_NAMED_MONTH = ("%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")


def system_clock() -> datetime:
    return datetime.now().astimezone()


def parse_moment(text: str) -> datetime:
    """Read ISO 8601 or another unambiguous date. One without a zone is local time."""
    spelled = text.strip()
    if match := _YEAR_FIRST.fullmatch(spelled):
        year, month, day, rest = match.groups()
        spelled = f"{year}-{month:0>2}-{day:0>2}{rest}"
    for pattern in (None, *_NAMED_MONTH):
        try:
            if pattern:
                return _zoned(datetime.strptime(spelled, pattern))
            return _zoned(datetime.fromisoformat(spelled))
        except ValueError:
            continue
    raise LimeError("bad_date", value=text)


def parse_deadline(text: str) -> datetime:
    """Like `parse_moment`, but a bare date includes the whole of that day."""
    moment = parse_moment(text)
    return moment if ":" in text else moment.replace(hour=23, minute=59, second=59)


def _zoned(moment: datetime) -> datetime:
    if moment.tzinfo:
        return moment
    try:
        return moment.astimezone()
    except (OSError, OverflowError):  # Windows knows no local zone before 1970.
        return moment.replace(tzinfo=system_clock().tzinfo)
