"""How each part of a line of Markdown looks. Marks are hidden, except around the caret."""

from collections.abc import Collection, Iterator, Sequence

from PySide6.QtGui import QColor, QFont, QTextCharFormat

from lime_desktop.text.markdown.inline_marks import Inline, Marked
from lime_desktop.text.markdown.source_lines import LineKind, LineShape
from lime_desktop.ui.widgets import theme

Styled = tuple[int, int, QTextCharFormat]
"""From an offset in the line to another. Where two overlap, the later is merged over the first."""

_HEADING_SIZES = {1: 1.65, 2: 1.3, 3: 1.12}
_SMALL = 0.84
_SET_SMALL = (*(kind for kind in LineKind if kind.is_verbatim), LineKind.TABLE, LineKind.FOOTNOTE)


class MarkdownStyles:
    """For one size of text, in the colours of the moment."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._quiet = _coloured("quiet")
        self._mark = _coloured("mark")
        self._mark.setFontStrikeOut(False)
        self._mark.setFontUnderline(False)
        self._narrow = QTextCharFormat()
        self._narrow.setFontLetterSpacing(1)
        self._hidden = _sized(1)
        self._hidden.merge(self._narrow)
        self._hidden.setForeground(QColor(0, 0, 0, 0))
        self._mono = _sized(size * _SMALL)
        self._mono.setFontFamilies(theme.typeface("mono", size).families())
        self._inline = {kind: self._style_of(kind) for kind in Inline}

    def size_of(self, shape: LineShape) -> int:
        scale = _SMALL if shape.kind in _SET_SMALL else _HEADING_SIZES.get(shape.level, 1)
        return round(self._size * scale)

    def of_line(self, line: str, shape: LineShape, shows_prefix: bool) -> Iterator[Styled]:
        end = len(line)
        if shape.kind.is_verbatim or shape.kind is LineKind.TABLE:
            yield 0, end, self._mono
        elif shape.level or shape.kind is LineKind.FOOTNOTE:
            style = _sized(self.size_of(shape))
            style.setFontWeight(QFont.Weight.DemiBold if shape.level else QFont.Weight.Normal)
            yield 0, end, style
        is_aside = shape.kind in (LineKind.FENCE, LineKind.FRONT_MATTER, LineKind.FOOTNOTE)
        if is_aside or shape.quotes or shape.is_done:
            yield 0, end, self._quiet
        if shape.kind is LineKind.TABLE:
            is_ruling = not line.strip("|:- ")
            yield from (
                (at, at + 1, self._mark) for at, c in enumerate(line) if c == "|" or is_ruling
            )
        if shows_prefix:
            yield 0, shape.prefix, self._mark
        elif shape.prefix:
            # A last space keeps its height, which the caret takes.
            last = shape.prefix - (line[shape.prefix - 1] == " ")
            yield 0, last, self._hidden
            yield last, shape.prefix, self._narrow

    def of_marks(self, marks: Sequence[Marked], opened: Collection[Marked]) -> Iterator[Styled]:
        for one in marks:
            yield *one.words, self._inline[one.kind]
        for one in marks:
            style = self._mark if one in opened else self._hidden
            yield from ((*span, style) for span in one.marks)

    def _style_of(self, kind: Inline) -> QTextCharFormat:
        style = QTextCharFormat()
        match kind:
            case Inline.BOLD:
                style.setFontWeight(QFont.Weight.Bold)
            case Inline.ITALIC:
                style.setFontItalic(True)
            case Inline.STRUCK:
                style.setFontStrikeOut(True)
            case Inline.CODE:
                style.merge(self._mono)
                style.setBackground(theme.colour("hover"))
            case Inline.LINK | Inline.ADDRESS:
                style = _coloured("accent")
                style.setFontUnderline(True)
            case Inline.FOOTNOTE:
                style = _coloured("accent")
                style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
            case Inline.PICTURE:
                style = _sized(self._size * _SMALL)
                style.merge(self._quiet)
        return style


def _coloured(role: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(theme.colour(role))
    return style


def _sized(pixels: float) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setProperty(QTextCharFormat.Property.FontPixelSize, round(pixels))
    return style
