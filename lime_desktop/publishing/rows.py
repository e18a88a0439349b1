"""Rows of positioned marks, and dividing them into pages with their footnotes at the foot."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lime_desktop.text.markdown.document import Style


class Glyph(NamedTuple):
    character: str
    """One character, or all those of one emoji."""
    width: float
    size: float
    style: Style
    link: str
    note: int
    """The number of the footnote that it marks, if it is raised."""


class Words(NamedTuple):
    left: float
    top: float
    """Where its baseline is."""
    glyphs: list[Glyph]
    role: str
    is_chinese: bool


class Fill(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    role: str


class Picture(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    content: bytes


Mark = Words | Fill | Picture


@dataclass
class Row:
    height: float
    marks: list[Mark] = field(default_factory=list)
    gap: float = 0
    """The space above it, except at the top of a page."""
    stays: bool = False
    """Whether it belongs on the same page as the next row."""
    begins_page: bool = False
    is_rule: bool = False
    header: "Row | None" = None
    """Its table's header, which is repeated if this row begins a page."""

    @property
    def glyphs(self) -> list[Glyph]:
        return [glyph for mark in self.marks if isinstance(mark, Words) for glyph in mark.glyphs]

    @property
    def width(self) -> float:
        return sum(glyph.width for glyph in self.glyphs)

    def moved(self, across: float, down: float) -> "Row":
        marks = [mark._replace(left=mark.left + across, top=mark.top + down) for mark in self.marks]
        return replace(self, marks=marks)


def height_of(rows: Iterable[Row]) -> float:
    return sum(row.gap + row.height for row in rows)


def stacked(rows: Iterable[Row], top: float = 0) -> Iterator[Mark]:
    for row in rows:
        yield from row.moved(0, top + row.gap).marks
        top += row.gap + row.height


def side_by_side(stacks: Sequence[deque[Row]], most: float) -> Iterator[Row]:
    """A table's cells as one row, or as several if they are taller than `most`."""
    while any(stacks):
        taken = [_take(stack, most) or _take_one(stack) for stack in stacks]
        yield Row(max(map(height_of, taken)), [mark for rows in taken for mark in stacked(rows)])


def paginate(
    rows: Iterable[Row], notes: Sequence[list[Row]], width: float, height: float
) -> Iterator[list[Mark]]:
    """A footnote begins on the page that first cites it, and runs on if it is long."""
    rule = Row(height / 100, [Fill(0, 0, width / 4, height / 1200, "line")], gap=height / 50)
    body, foot, waiting, cited = list[Row](), list[Row](), deque[Row](), set[int]()

    def spare() -> float:
        return height - height_of(body) - height_of([rule, *foot]) * bool(foot)

    def turn() -> list[Mark]:
        under = [rule, *foot] if foot else []
        marks = [*stacked(body), *stacked(under, height - height_of(under))]
        body[:], foot[:] = [], _take(waiting, height / 2) or _take_one(waiting)
        return marks

    for group in _groups(rows, height * 0.8):
        numbers = [n for n in dict.fromkeys(g.note for row in group for g in row.glyphs) if n]
        new = [row for number in numbers if number not in cited for row in notes[number - 1]]
        cited.update(numbers)
        ruling = height_of([rule])
        at_once = new if height_of(new) < height / 2 else new[:2]
        needed = height_of(group) + height_of(at_once) + ruling * bool(new)
        if body and group[0].begins_page:
            yield turn()
        while (body or foot) and (needed > spare() or (new and waiting)):
            yield turn()
        if not body:
            group = [group[0].header, *group] if group[0].header else group
            group[0] = replace(group[0], gap=0)
        body += group
        waiting += new
        foot += _take(waiting, spare() - ruling * (not foot)) if new else []
    yield turn()
    while foot:
        yield turn()


def _groups(rows: Iterable[Row], most: float) -> Iterator[list[Row]]:
    group: list[Row] = []
    for row in rows:
        if group and (row.begins_page or not group[-1].stays or height_of([*group, row]) > most):
            yield group
            group = []
        group.append(row)
    if group:
        yield group


def _take(rows: deque[Row], room: float) -> list[Row]:
    taken = []
    while rows and (room := room - rows[0].gap - rows[0].height) >= 0:
        taken.append(rows.popleft())
    return taken


def _take_one(rows: deque[Row]) -> list[Row]:
    return [rows.popleft()] if rows else []
