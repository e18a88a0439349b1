"""How wide a table's columns should be, and dividing a table that no page can hold."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from lime_desktop.text.markdown.document import Block, Runs, words_of
from lime_desktop.text.measure import count_wide

# In ems, which are estimated: the reader's program chooses the typeface.
_LETTER, _PADDING, _LONGEST_WORD, _LONGEST_LINE, _PICTURE = 0.68, 1.0, 9.0, 30.0, 6.0
_UNBROKEN = re.compile(r"[\u2e80-\U0010ffff]{1,3}|[^\s\u2e80-\U0010ffff]+")


def least_widths(table: Block) -> list[float]:
    """What each column needs so that no ordinary word is broken."""
    return [min(width, _LONGEST_WORD) + _PADDING for width in _widest(table, _UNBROKEN)]


def widths(table: Block, room: float) -> list[float]:
    """Spare room goes to the columns whose lines would wrap. Too little makes the table wider."""
    least, lines = least_widths(table), _widest(table, re.compile(".+"))
    wishes = [
        max(min(line, _LONGEST_LINE) + _PADDING - needed, 0) + 0.5
        for line, needed in zip(lines, least, strict=True)
    ]
    share = max(room - sum(least), 0) / sum(wishes)
    return [needed + wish * share for needed, wish in zip(least, wishes, strict=True)]


def size_for(table: Block, room: float, sizes: Sequence[float]) -> float:
    """The first size of type at which the table fits, else the last."""
    needed = sum(least_widths(table))
    return next((size for size in sizes if needed * size <= room), sizes[-1])


def divided(table: Block, room: float) -> list[Block]:
    """As few tables of even size as fit the room. Each begins with the first column."""
    least = least_widths(table)
    spare, others = room - least[0], range(1, len(least))
    for count in range(max(min(int(sum(least) / room), len(others)), 1), len(least)):
        most = math.ceil(len(others) / count)
        parts = [others[start : start + most] for start in range(0, len(others), most)]
        if most == 1 or all(sum(least[column] for column in part) <= spare for part in parts):
            return [_only(table, [0, *part]) for part in parts]
    return [table]


def _only(table: Block, columns: list[int]) -> Block:
    rows = tuple(tuple(row[column] for column in columns) for row in table.rows)
    return replace(table, rows=rows, aligns=tuple(table.aligns[column] for column in columns))


def _widest(table: Block, piece: re.Pattern[str]) -> list[float]:
    def widest(cell: Runs) -> float:
        pieces = piece.findall(words_of(cell))
        ems = (_LETTER * len(one) + (1 - _LETTER) * count_wide(one) for one in pieces)
        return max((_PICTURE if any(run.picture for run in cell) else 1.0, *ems))

    return [max(map(widest, column)) for column in zip(*table.rows, strict=True)]
