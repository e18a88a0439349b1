"""Where a line may break, by the rules of both English and Chinese."""

import re
from collections.abc import Iterator, Sequence

_OPENS, _CLOSES = "“‘（《〈「『【〔［(￥", "，。、；：！？”’）》〉」』】〕］…—～·％,.;:!?)%"
_WIDE = "\u2e80-\U0010ffff"
# A word or a Chinese character, with the marks that may not be parted from it.
_UNBROKEN = re.compile(
    rf"[{_OPENS}]*(?:[^ “{_WIDE}-]+(?:(?<![“‘(])|.)-*|.)[{_CLOSES}]* *", re.DOTALL
)


def wrapped(text: str, widths: Sequence[float], room: float) -> Iterator[slice]:
    """The lines of `text`, which has a width for each character. There is always one."""
    start, used = 0, 0.0
    for unit in _UNBROKEN.finditer(text):
        first, end = unit.span()
        needed = sum(widths[first : first + len(unit[0].rstrip(" "))])
        # A word wider than the line, such as a URL, is broken at any character.
        parts = [(first, end)] if needed <= room else [(n, n + 1) for n in range(first, end)]
        for first, end in parts:
            width = sum(widths[first:end])
            if first > start and used + min(needed, width) > room:
                yield slice(start, first)
                start, used = first, 0.0
            used += width
    yield slice(start, len(text))
