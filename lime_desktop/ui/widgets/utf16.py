"""Qt counts a text in UTF-16 units, of which an emoji has two."""

import re
from bisect import bisect_left

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Utf16Offsets:
    """The way between offsets in one text and its units."""

    def __init__(self, text: str) -> None:
        is_narrow = self.length(text) == len(text)
        self._wide = [] if is_narrow else [found.start() for found in _TWO_UNITS.finditer(text)]

    @staticmethod
    def length(text: str) -> int:
        return len(text.encode("utf-16-le", "surrogatepass")) // 2

    def units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def offset(self, units: int) -> int:
        return units - bisect_left(range(len(self._wide)), units, key=lambda n: self._wide[n] + n)
