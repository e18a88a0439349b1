"""A centred column of text: scrolling it steadily, pointing at it and marking it."""

from bisect import bisect
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextEdit, QToolTip

from lime_desktop.text.markdown.inline_marks import Inline
from lime_desktop.ui.editor import ornaments
from lime_desktop.ui.editor.page_layout import PageLayout
from lime_desktop.ui.editor.page_pictures import PagePictures
from lime_desktop.ui.text.translation import in_a_row, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import tooltip
from lime_desktop.ui.widgets.sheets import reserve_scroll_bar

_COLUMN_EMS = 660 / 17
_ABOVE, _LINES_BELOW = 28, 3
_TYPEWRITER_LINE = 0.45
_NEAR, _MAY_REACH_IN = 40, 10
NEAR_THE_END = 4

_Mark = tuple[QTextCursor, QTextCharFormat]


class TextColumn(QTextEdit):
    resized = Signal()
    box_clicked = Signal(int)
    """Carries the position of a line whose task box was clicked."""
    tip_wanted = Signal(object, int)
    """Carries a list of sentences, to add to, and the position under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        reserve_scroll_bar(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pictures, self._font = PagePictures(self), theme.serif(17)
        document = QTextDocument(self)
        document.setDocumentMargin(0)
        document.setDefaultFont(self._font)
        self.page_layout = PageLayout(document, self.pictures)
        document.setDocumentLayout(self.page_layout)
        self._marks: dict[str, Sequence[_Mark]] = {}
        self._marks_shown: list[_Mark] = []
        self._is_settling = self._is_typewriter = self._is_on_a_box = False
        self.setDocument(document)
        for moved in (
            self.textChanged,
            self.verticalScrollBar().valueChanged,
            self.pictures.arrived,
        ):
            moved.connect(self.settle_view)
        self.page_layout.damaged.connect(self._repaint)
        self.cursorPositionChanged.connect(self._follow_caret)

    def set_type(self, face: str, pixels: int) -> None:
        self._font = theme.typeface(face, pixels)
        if not self._has_its_font:
            first = self._lines_in_view()[0]
            self.setFont(self._font)
            self._fit(first)

    def set_typewriter(self, is_on: bool) -> None:
        """The line with the caret stays at one height, and the page moves instead."""
        if is_on != self._is_typewriter:
            self._is_typewriter = is_on
            self._fit(self._lines_in_view()[0])
            self.show_caret()

    def show_caret(self) -> None:
        """After a key. There is always a line's room above and below it."""
        bar, caret, height = self.verticalScrollBar(), self.cursorRect(), self.viewport().height()
        if self._is_typewriter:
            bar.setValue(bar.value() + caret.top() - round(height * _TYPEWRITER_LINE))
        else:
            below, above = caret.bottom() + caret.height() - height, caret.top() - 2 * _ABOVE
            bar.setValue(bar.value() + max(below, 0) + min(above, 0))
            self.ensureCursorVisible()

    def go_to(self, position: int, at_the_top: bool = False) -> None:
        """Put the caret there, with some lines in view below it."""
        cursor, bar = self.textCursor(), self.verticalScrollBar()
        cursor.setPosition(min(max(position, 0), self.document().characterCount() - 1))
        top, height = self.cursorRect(cursor).top(), self.viewport().height()
        if at_the_top or not 0 <= top <= height * 0.75:
            bar.setValue(bar.value() + top - (_ABOVE if at_the_top else height // 3))
        self.setTextCursor(cursor)

    def return_to_top(self) -> None:
        """Scroll to the top, unless the writer has scrolled or selected text."""
        bar = self.verticalScrollBar()
        if bar.value() >= bar.maximum() - NEAR_THE_END and not self.textCursor().hasSelection():
            bar.setValue(0)

    def mark(self, layer: str, marks: Sequence[_Mark]) -> None:
        """Replace the underlines or shading of the named layer."""
        if marks or self._marks.get(layer):
            self._marks[layer] = sorted(marks, key=_start_of)
            self._show_marks()

    def shade(self, layer: str, cursors: Sequence[QTextCursor], colour: str) -> None:
        style = QTextCharFormat()
        style.setBackground(theme.colour(colour))
        self.mark(layer, [(cursor, style) for cursor in cursors])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = self._box_under(event.position())
        self._is_on_a_box = number is not None and event.button() == Qt.MouseButton.LeftButton
        if number is not None and self._is_on_a_box:
            self.box_clicked.emit(self.document().findBlockByNumber(number).position())
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._is_on_a_box:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_on_a_box:
            super().mouseReleaseEvent(event)
            self._balance_selection()
            self._open_marks()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        cursor = self.cursorForPosition(event.pos())
        tips = self._addresses_at(cursor)
        self.tip_wanted.emit(tips, cursor.position())
        QToolTip.showText(event.globalPos(), tooltip(in_a_row(dict.fromkeys(tips))) if tips else "")
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        first, was = self._lines_in_view()[0], self.document().pageSize().width()
        super().resizeEvent(event)
        self._fit(first if was != self.document().pageSize().width() else None)
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.document().isEmpty() and not self.document().begin().layout().preeditAreaText():
            with QPainter(self.viewport()) as painter:  # Qt's own placeholder ignores the padding.
                painter.setFont(self._font)
                painter.setPen(theme.colour("quiet"))
                place = self.viewport().rect().adjusted(2, self.cursorRect().top(), 0, 0)
                painter.drawText(place, Qt.TextFlag.TextWordWrap, self.accessibleDescription())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.page_layout.restyle()
        elif event.type() == QEvent.Type.FontChange and not self._has_its_font:
            self.setFont(self._font)  # A style sheet puts back the font that it first found.

    @property
    def _has_its_font(self) -> bool:
        font, wanted = self.font(), self._font
        return (font.families(), font.pixelSize()) == (wanted.families(), wanted.pixelSize())

    def _fit(self, first_line: int | None) -> None:
        """Centre the column and pad it, with that line at the top of the view."""
        em, bar, height = (
            self.font().pixelSize(),
            self.verticalScrollBar(),
            self.viewport().height(),
        )
        side = max(28, round(self.width() - _COLUMN_EMS * em) // 2 - 4)
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 0, side - bar.sizeHint().width(), 0)
        above = round(height * _TYPEWRITER_LINE)
        self.page_layout.pad(
            *((above, height - above) if self._is_typewriter else (_ABOVE, _LINES_BELOW * em))
        )
        if first_line:
            bar.setValue(round(self.page_layout.top_of(first_line)))
        self.settle_view()

    def _balance_selection(self) -> None:
        """Hidden marks take no room, so a drag may have caught one of a pair and not the other."""
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        for block in map(self.document().findBlock, (start, end)) if start < end else ():
            paragraph = self.page_layout.paragraph(block.blockNumber())
            for one in (one for one in paragraph.marks if one not in paragraph.opened):
                edges = (one.whole[0], *one.words, one.whole[1])
                opens, first, last, closes = (
                    block.position() + paragraph.offsets.units(at) for at in edges
                )
                if opens <= start <= first:
                    start = first if end <= closes else opens
                elif last <= start < closes:
                    start = closes
                if last <= end <= closes:
                    end = last if start >= first else closes
                elif opens < end <= first:
                    end = opens
        if start < end and (start, end) != (cursor.selectionStart(), cursor.selectionEnd()):
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)

    def _follow_caret(self) -> None:
        # Marks that appeared under a pressed button would move the words, and so select some.
        if not QGuiApplication.mouseButtons():
            self._open_marks()

    def _open_marks(self) -> None:
        self.page_layout.follow_caret(self.textCursor())
        self.settle_view()

    def settle_view(self) -> None:
        """Paragraphs take their true heights as they come into view, and must move nothing."""
        if self._is_settling:
            return
        self._is_settling, bar = True, self.verticalScrollBar()
        is_at_the_end = 0 < bar.value() == bar.maximum()
        top = self.page_layout.set_view(bar.value(), self.viewport().height())
        bar.setValue(bar.maximum() if is_at_the_end else round(top))
        self._is_settling = False
        self._show_marks()

    def _repaint(self, part: QRectF) -> None:
        self.viewport().update(
            part.translated(0, -self.verticalScrollBar().value()).toAlignedRect()
        )

    def _lines_in_view(self) -> range:
        top = self.verticalScrollBar().value()
        return self.page_layout.lines_between(top, top + self.viewport().height())

    def _show_marks(self) -> None:
        """Qt would set every paragraph that has one, so it is given only those in view."""
        view, shown = self.viewport().rect(), []
        if any(self._marks.values()):
            corners = view.topLeft() - QPoint(0, _NEAR), view.bottomRight() + QPoint(0, _NEAR)
            start, end = (self.cursorForPosition(corner).position() for corner in corners)
            for marks in self._marks.values():
                first, last = (bisect(marks, place, key=_start_of) for place in (start, end))
                near = marks[max(first - _MAY_REACH_IN, 0) : last]
                shown += [mark for mark in near if mark[0].selectionEnd() >= start]
        if [*map(id, shown)] != [*map(id, self._marks_shown)]:
            self._marks_shown, selections = shown, []
            for cursor, style in shown:
                selections.append(selection := QTextEdit.ExtraSelection())
                selection.cursor, selection.format = cursor, style
            self.setExtraSelections(selections)

    def _box_under(self, point: QPointF) -> int | None:
        y = point.y() + self.verticalScrollBar().value()
        number = self.page_layout.lines_between(y, y)[0]
        box = ornaments.task_box(self.page_layout.paragraph(number), self.font().pixelSize())
        inside = QPointF(point.x(), y - self.page_layout.top_of(number))
        return number if box and box.adjusted(-4, -4, 4, 4).contains(inside) else None

    def _addresses_at(self, cursor: QTextCursor) -> list[str]:
        paragraph = self.page_layout.paragraph(cursor.blockNumber())
        place = paragraph.offsets.offset(cursor.positionInBlock())
        under = [one for one in paragraph.marks if one.whole[0] <= place < one.whole[1]]
        tips = [one.address for one in under if one.kind is Inline.LINK]
        if any(one.kind is Inline.PICTURE and not self.pictures.size(one.address) for one in under):
            tips.append(tr("Lime shows only the pictures that you paste or drop here."))
        elif paragraph.pictures:
            tips.append(tr("Click a picture, and type, to give it a caption."))
        return tips


def _start_of(mark: _Mark) -> int:
    return mark[0].selectionStart()
