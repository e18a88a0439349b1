"""Laying out a draft's document. Only paragraphs near the view are set; the rest are estimated.

Qt's own layout would set them all, and would need indents and pictures in the document itself,
where they would be undone and copied with the text.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPainter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrame,
    QTextLayout,
)

from lime_desktop.text.markdown.source_lines import SourceLines
from lime_desktop.ui.editor import ornaments
from lime_desktop.ui.editor.page_pictures import PagePictures
from lime_desktop.ui.editor.paragraph import PITCH, Paragraph, Place, Typesetter

_EVERYWHERE = QRectF(0, 0, 1e8, 1e8)
_BEYOND_THE_VIEW = 200


class PageLayout(QAbstractTextDocumentLayout):
    damaged = Signal(QRectF)
    """Carries a part to paint again. PySide crashes on emitting Qt's own `update`."""
    retyped = Signal()
    """The document's characters have changed, and not only their formats."""

    def __init__(self, document: QTextDocument, pictures: PagePictures) -> None:
        super().__init__(document)
        self._pictures = pictures
        self.source = SourceLines([""])
        self._typesetter = self._new_typesetter()
        self._heights = [0.0]
        self._paragraphs: list[Paragraph | None] = [None]
        self._checked: set[int] = set()
        """The lines whose paragraphs are known to suit their places, since the last edit."""
        self._summed: list[float] | None = None
        self._carets: list[tuple[int, int]] = []
        """Each end of the selection, as a line and a place in it."""
        self._padding, self._size = (0, 0), QSizeF()
        self._is_resting = False
        pictures.arrived.connect(self._show_picture)

    def restyle(self) -> None:
        """For another font, width or set of colours."""
        was, self._typesetter = self._typesetter, self._new_typesetter()
        self._paragraphs, self._checked = [None] * len(self._heights), set()
        if (was.em, was.width) != (self._typesetter.em, self._typesetter.width):
            self._heights = [*map(self._typesetter.estimate, self.source.lines)]
        self._summed = None
        self._announce()

    def pad(self, above: int, below: int) -> None:
        self._padding, self._summed = (above, below), None
        self._announce()

    def follow_caret(self, cursor: QTextCursor | None) -> None:
        left, ends = self._carets, (cursor.anchor(), cursor.position()) if cursor else ()
        blocks = map(self.document().findBlock, ends)
        self._carets = [
            (b.blockNumber(), at - b.position()) for b, at in zip(blocks, ends, strict=True)
        ]
        self._checked -= {number for number, _ in (*left, *self._carets)}

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Sets nothing meanwhile. Qt asks for the paragraph of every cursor that is placed."""
        was, self._is_resting = self._is_resting, True
        try:
            yield
        finally:
            self._is_resting = was

    def set_view(self, top: float, height: float) -> float:
        """Set what is in view. Returns the top at which what was already there has not moved."""
        if self._is_resting or not self._is_in_step:
            return top
        shown = self.lines_between(top, top + height)
        anchor = next((n for n in shown if top and self._paragraphs[n]), shown[0])
        offset = self.top_of(anchor) - top
        y, number = offset, anchor
        while number < len(self._heights) and y < height + _BEYOND_THE_VIEW:
            y, number = y + self.paragraph(number).height, number + 1
        y, number = offset, anchor - 1
        while number >= 0 and y > -_BEYOND_THE_VIEW:
            y, number = y - self.paragraph(number).height, number - 1
        self._announce()
        return self.top_of(anchor) - offset

    def top_of(self, number: int) -> float:
        return self._tops[min(number, len(self._heights))]

    def lines_between(self, top: float, bottom: float) -> range:
        last = len(self._heights) - 1
        first, end = (min(max(bisect_right(self._tops, y) - 1, 0), last) for y in (top, bottom))
        return range(first, end + 1)

    def paragraph(self, number: int) -> Paragraph:
        block, found = self.document().findBlockByNumber(number), self._paragraphs[number]
        is_set = bool(block.layout().lineCount())
        if found and is_set and number in self._checked:
            return found
        place = self._place(number)
        if not (found and is_set and found.suits(place)):
            found = self._paragraphs[number] = self._typesetter.set(block, place)
            if found.height != self._heights[number]:
                self._heights[number], self._summed = found.height, None
            # The caret of a blank line reaches into the next.
            self.damaged.emit(self._box(number).adjusted(0, 0, 0, found.pitch))
        self._checked.add(number)
        return found

    def documentChanged(self, position: int, removed: int, added: int) -> None:
        document, lines = self.document(), self.source.lines
        end = min(position + added, document.characterCount() - 1)
        start, last = (document.findBlock(at).blockNumber() for at in (min(position, end), end))
        new = [document.findBlockByNumber(number).text() for number in range(start, last + 1)]
        changed = slice(start, start + len(new) - (document.blockCount() - len(lines)))
        is_retyped = new != lines[changed]
        self._paragraphs[changed], self._checked = [None] * len(new), set()
        if is_retyped:
            self._heights[changed] = self._heights_of(new, changed)
            self.source.replace(changed, new)
            self._summed = None
        typesetter = self._typesetter
        if (typesetter.width, typesetter.font) != (self._width, document.defaultFont()):
            self.restyle()
        self._announce()
        if is_retyped:
            self.retyped.emit()

    def draw(self, painter: QPainter, context: QAbstractTextDocumentLayout.PaintContext) -> None:
        if not self._is_in_step:
            return
        document, clip, selections = self.document(), context.clip, context.selections
        clip = clip if clip.isValid() else _EVERYWHERE
        painter.setPen(context.palette.text().color())
        reach = PITCH * self._typesetter.em
        for number in self.lines_between(clip.top() - reach, clip.bottom()):
            paragraph, block = self.paragraph(number), document.findBlockByNumber(number)
            layout, corner = block.layout(), QPointF(0, self.top_of(number))
            painter.save()
            painter.translate(corner)
            ornaments.paint(painter, paragraph, document.defaultFont(), self._width)
            for name, box in paragraph.pictures:
                self._pictures.paint(painter, name, box)
            painter.restore()
            layout.setPosition(corner)
            layout.draw(painter, QPointF(), [*_selected(block, selections)], clip)
            caret = context.cursorPosition
            if block.contains(caret):
                layout.drawCursor(painter, QPointF(), caret - block.position(), 2)
            elif caret < -1 and layout.preeditAreaText():  # So Qt gives a place in that text.
                layout.drawCursor(painter, QPointF(), layout.preeditAreaPosition() - caret - 2, 2)

    def hitTest(self, point: QPointF, accuracy: Qt.HitTestAccuracy) -> int:  # type: ignore[override]
        if not self._is_in_step:
            return -1
        number = self.lines_between(point.y(), point.y())[0]
        paragraph, block = self.paragraph(number), self.document().findBlockByNumber(number)
        layout, y = block.layout(), point.y() - self.top_of(number) - paragraph.text_top
        if point.y() > self._tops[-1]:
            return block.position() + block.length() - 1
        inside = QPointF(point.x(), y + paragraph.text_top)
        for name, _ in (one for one in paragraph.pictures if one[1].contains(inside)):
            caption = next(one.words for one in paragraph.marks if one.address == name)
            return block.position() + paragraph.offsets.units(caption[1])
        line = layout.lineAt(min(max(int(y // paragraph.pitch), 0), layout.lineCount() - 1))
        hidden = 0 if paragraph.shows_prefix else paragraph.place.shape.prefix
        place = max(line.xToCursor(point.x()), hidden)
        return block.position() + min(place, block.length() - 1 + len(layout.preeditAreaText()))

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        if not block.isValid():
            return QRectF()
        if self._is_in_step and not self._is_resting:
            self.paragraph(block.blockNumber())
            self._announce()
        return self._box(min(block.blockNumber(), len(self._heights) - 1))

    def frameBoundingRect(self, frame: QTextFrame) -> QRectF:
        return QRectF(QPointF(), self.documentSize())

    def documentSize(self) -> QSizeF:
        return QSizeF(self._width, self._tops[-1] + self._padding[1])

    def pageCount(self) -> int:
        return 1

    @property
    def _width(self) -> float:
        return max(self.document().pageSize().width() - 2, 100)

    @property
    def _tops(self) -> list[float]:
        if self._summed is None:
            self._summed = [*accumulate(self._heights, initial=self._padding[0])]
            self.damaged.emit(_EVERYWHERE)
        return self._summed

    @property
    def _is_in_step(self) -> bool:
        """Qt reports the changes in a step of undo only at its end, but may ask before."""
        return self.document().blockCount() == len(self._heights)

    def _new_typesetter(self) -> Typesetter:
        return Typesetter(self.document().defaultFont(), self._width, self._pictures.size)

    def _place(self, number: int) -> Place:
        lines, shape = self.source.lines, self.source.shape(number)
        is_followed = number + 1 < len(lines) and bool(lines[number + 1])
        return Place(shape, is_followed, tuple(at for line, at in self._carets if line == number))

    def _heights_of(self, new: list[str], changed: slice) -> list[float]:
        """A line that is being typed in, or has only been restyled, keeps its height for now."""
        if len(new) == changed.stop - changed.start == 1:
            return self._heights[changed]
        known = dict(zip(self.source.lines[changed], self._heights[changed], strict=True))
        return [known.get(line) or self._typesetter.estimate(line) for line in new]

    def _box(self, number: int) -> QRectF:
        return QRectF(0, self.top_of(number), self._width + 2, self._heights[number])

    def _announce(self) -> None:
        if (size := self.documentSize()) != self._size:
            self._size = size
            self.documentSizeChanged.emit(size)

    def _show_picture(self, name: str) -> None:
        for number, line in enumerate(self.source.lines):
            if name in line:
                self._paragraphs[number] = None
        self.damaged.emit(_EVERYWHERE)


def _selected(
    block: QTextBlock, selections: Sequence[QAbstractTextDocumentLayout.Selection]
) -> Iterator[QTextLayout.FormatRange]:
    for selection in selections:
        start = max(selection.cursor.selectionStart() - block.position(), 0)
        end = min(selection.cursor.selectionEnd() - block.position(), block.length())
        if start < end:
            one = QTextLayout.FormatRange()
            one.start, one.length, one.format = start, end - start, selection.format
            yield one
