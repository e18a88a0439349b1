"""Setting one line of the source as a paragraph: its styles, its indents and its pictures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFont, QTextBlock, QTextCharFormat, QTextLayout, QTextOption

from lime_desktop.drafts.authorship import Change
from lime_desktop.text.markdown.inline_marks import Inline, Marked, marks_in, pieces_of
from lime_desktop.text.markdown.source_lines import LineKind, LineShape
from lime_desktop.ui.widgets.difference import change_style
from lime_desktop.ui.widgets.fields import fragments
from lime_desktop.ui.widgets.markdown_styles import MarkdownStyles, Styled
from lime_desktop.ui.widgets.utf16 import Utf16Offsets

CHANGE_PROPERTY = QTextCharFormat.Property.UserProperty.value
"""On the characters of a suggestion: whether each is kept, removed or added."""

# All in ems of the body text.
LIST_INDENT, QUOTE_INDENT = 1.7, 1.1
PITCH, BLANK_LINE = 1.75, 0.95
_HEADING_PITCH, _ABOVE_A_HEADING, _CODE_INDENT = 1.4, 0.5, 0.7
_AFTER_A_LINE, _AROUND_A_PICTURE, _TALLEST_PICTURE = 0.4, 0.4, 28
_KEEPS_ITS_GLYPHS = 4000


@dataclass(frozen=True)
class Place:
    """What decides a paragraph's look, beside its text."""

    shape: LineShape
    is_followed: bool
    """Another paragraph comes next, with no blank line."""
    carets: tuple[int, ...]
    """Where either end of the selection is in it, in UTF-16 units."""


@dataclass(frozen=True)
class Paragraph:
    """Its measures are in pixels from its own top left corner."""

    place: Place
    height: float
    indent: float
    text_top: float
    pitch: float
    baseline: float
    shows_prefix: bool
    marks: Sequence[Marked]
    opened: frozenset[Marked]
    offsets: Utf16Offsets
    pictures: Sequence[tuple[str, QRectF]]

    def suits(self, place: Place) -> bool:
        """Whether it looks the same there."""
        if replace(place, carets=()) != replace(self.place, carets=()):
            return False
        shown = _shown(place, self.marks, self.offsets)
        return place.carets == self.place.carets or shown == (self.shows_prefix, self.opened)


class Typesetter:
    """For one font, width and set of colours."""

    def __init__(
        self, font: QFont, width: float, picture_size: Callable[[str], QSize | None]
    ) -> None:
        self.font, self.width, self._picture_size = font, width, picture_size
        self.em = font.pixelSize()
        self._styles = MarkdownStyles(self.em)
        self._marks_in = lru_cache(1000)(marks_in)
        self._option = QTextOption()
        self._option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._option.setTabStopDistance(2 * self.em)

    def estimate(self, line: str) -> float:
        """A paragraph's height, until it is set."""
        if not line:
            return round(BLANK_LINE * self.em)
        # A Chinese character takes three bytes and one em, and a Latin one a byte and half an em.
        ems = (len(line) + len(line.encode(errors="replace"))) / 4
        return round(PITCH * self.em) * (1 + int(ems * self.em / self.width))

    def set(self, block: QTextBlock, place: Place) -> Paragraph:
        text, shape, layout = block.text(), place.shape, block.layout()
        offsets, changes = Utf16Offsets(text), [*_suggested(block)]
        marks = [] if shape.kind.is_verbatim else [*self._marks(text, shape.prefix)]
        shows_prefix, opened = _shown(place, marks, offsets)
        for start, end, _ in changes:  # A suggestion may change nothing but marks.
            opened |= _around(marks, offsets.offset(start), offsets.offset(end))
            shows_prefix |= start < shape.prefix
        sizes = {
            one: self._picture_size(one.address) for one in marks if one.kind is Inline.PICTURE
        }
        missing = {one for one, size in sizes.items() if size is None}
        styles = (
            *self._styles.of_line(text, shape, shows_prefix),
            *self._styles.of_marks(marks, opened | missing),
        )
        _apply(layout, [*((offsets.units(a), offsets.units(b), s) for a, b, s in styles), *changes])

        size, indent = self._styles.size_of(shape), self._indent(shape)
        pitch = round(size * (_HEADING_PITCH if shape.level else PITCH))
        baseline = round(pitch / 2 + 0.35 * size)
        shown = [(one.address, size) for one, size in sizes.items() if size]
        has_caption = bool(shown) and marks[0] in sizes and marks[0].whole[0] == shape.prefix
        top = self.em * _ABOVE_A_HEADING * bool(shape.level and block.position())
        pictures, text_top = self._placed(shown if has_caption else [], indent, top)
        layout.setTextOption(self._option)
        layout.setCacheEnabled(len(text) > _KEEPS_ITS_GLYPHS)
        hanging = offsets.units(shape.prefix)
        lines = self._break_lines(layout, indent, hanging, shows_prefix, text_top + baseline, pitch)
        below, height = self._placed([] if has_caption else shown, indent, text_top + lines * pitch)
        if shape.kind is LineKind.BLANK and not layout.preeditAreaText():
            height = self.em * BLANK_LINE
        elif place.is_followed and lines > 1 and shape == LineShape():
            height += self.em * _AFTER_A_LINE
        return Paragraph(
            *(place, round(height), indent, text_top, pitch, text_top + baseline, shows_prefix),
            *(marks, opened, offsets, pictures + below),
        )

    def _marks(self, text: str, start: int) -> Iterator[Marked]:
        for piece in pieces_of(text[start:]):
            yield from (one.shifted(start) for one in self._marks_in(piece))
            start += len(piece)

    def _indent(self, shape: LineShape) -> float:
        ems = LIST_INDENT * (shape.depth + (shape.kind is LineKind.FOOTNOTE))
        ems += QUOTE_INDENT * shape.quotes + _CODE_INDENT * shape.kind.is_verbatim
        return min(self.em * ems, self.width / 2)

    def _break_lines(
        self,
        layout: QTextLayout,
        indent: float,
        hanging: int,
        is_shown: bool,
        y: float,
        pitch: float,
    ) -> int:
        """The first `hanging` characters stand left of the indent, as far as there is room."""
        layout.beginLayout()
        count, room, y = 0, self.width - indent, round(y)
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            outdent = 0.0
            if hanging and not count:
                outdent = line.cursorToX(hanging)[0]  # type: ignore[index]
                outdent = min(outdent, indent) if is_shown else outdent
                line.setLineWidth(room + outdent)
            line.setPosition(QPointF(indent - outdent, y + count * pitch - line.ascent()))
            count += 1
        layout.endLayout()
        return count

    def _placed(
        self, pictures: Sequence[tuple[str, QSize]], indent: float, top: float
    ) -> tuple[list[tuple[str, QRectF]], float]:
        placed, gap = [], self.em * _AROUND_A_PICTURE
        for name, size in pictures:
            most = (self.width - indent) / size.width(), self.em * _TALLEST_PICTURE / size.height()
            scale = min(1, *most)
            box = QRectF(indent, top + gap, size.width() * scale, size.height() * scale)
            placed.append((name, box))
            top = box.bottom() + gap / 2
        return placed, top


def _shown(
    place: Place, marks: Sequence[Marked], offsets: Utf16Offsets
) -> tuple[bool, frozenset[Marked]]:
    """Whether its prefix is shown as typed, and whose marks are."""
    shape, carets = place.shape, [*map(offsets.offset, place.carets)]
    is_whole_line = bool(shape.level) or shape.kind is LineKind.RULE
    opened = frozenset(one for caret in carets for one in _around(marks, caret, caret))
    return any(is_whole_line or caret < shape.prefix for caret in carets), opened


def _around(marks: Iterable[Marked], start: int, end: int) -> frozenset[Marked]:
    return frozenset(one for one in marks if one.whole[0] <= end and start <= one.whole[1])


def _suggested(block: QTextBlock) -> Iterator[Styled]:
    for part in fragments(block):
        if change := part.charFormat().stringProperty(CHANGE_PROPERTY):
            start = part.position() - block.position()
            end = start + part.length()
            yield start, end, change_style(Change(change))
            if change == Change.REMOVED:  # Or the old words would run into the new.
                gap = QTextCharFormat()
                gap.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                gap.setFontLetterSpacing(4)
                yield end - 1, end, gap


def _apply(layout: QTextLayout, styles: Iterable[Styled]) -> None:
    """An input method's unfinished text stands in the layout, and keeps the styles that it set."""
    at, size = layout.preeditAreaPosition(), Utf16Offsets.length(layout.preeditAreaText())
    present, ranges = layout.formats(), []
    for start, end, style in (one for one in styles if one[0] < one[1]):
        ranges.append(one := QTextLayout.FormatRange())
        one.start = start + size * (start >= at)
        one.length, one.format = end + size * (end >= at) - one.start, style
    ranges += [one for one in present if size and at <= one.start <= at + size - one.length]
    if ranges != present:  # Qt counts even the same formats as a change to the document.
        layout.setFormats(ranges)
