"""A centred column of widely spaced lines: scrolling it, pointing at it and marking it."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import (
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.sheets import reserve_scroll_bar

_COLUMN_EMS = 660 / 17
NEAR_THE_END = 4


class TextColumn(QTextEdit):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        reserve_scroll_bar(self)
        self._marks: dict[str, Sequence[tuple[QTextCursor, QTextCharFormat]]] = {}

    def go_to(self, position: int) -> None:
        """Put the caret there, with some lines in view below it."""
        cursor, bar = self.textCursor(), self.verticalScrollBar()
        cursor.setPosition(position)
        top, height = self.cursorRect(cursor).top(), self.viewport().height()
        if not 0 <= top <= height * 0.75:
            bar.setValue(bar.value() + top - height // 3)
        self.setTextCursor(cursor)

    def return_to_top(self) -> None:
        """Scroll to the top, unless the writer has scrolled or selected text."""
        bar = self.verticalScrollBar()
        if bar.value() >= bar.maximum() - NEAR_THE_END and not self.textCursor().hasSelection():
            bar.setValue(0)

    def mark(self, layer: str, marks: Sequence[tuple[QTextCursor, QTextCharFormat]]) -> None:
        """Replace the underlines or shading of the named layer."""
        self._marks[layer], shown = marks, []
        for cursor, style in chain(*self._marks.values()):
            shown.append(selection := QTextEdit.ExtraSelection())
            selection.cursor, selection.format = cursor, style
        self.setExtraSelections(shown)

    def shade(self, layer: str, cursors: Sequence[QTextCursor], colour: str) -> None:
        style = QTextCharFormat()
        style.setBackground(theme.colour(colour))
        self.mark(layer, [(cursor, style) for cursor in cursors])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._on_a_line(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._on_a_line(event) if event.buttons() else event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._on_a_line(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._on_a_line(event))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()
        super().resizeEvent(event)
        self.resized.emit()

    def _on_a_line(self, event: QMouseEvent) -> QMouseEvent:
        """Qt takes a point in the gap between two lines for the start of the lower one."""
        reach = self.font().pixelSize() * 0.4
        for shift in (0, -reach, reach):
            point = event.position() + QPointF(0, shift)
            line = self.cursorRect(self.cursorForPosition(point.toPoint()))
            if line.top() < point.y() < line.bottom():
                buttons = (event.button(), event.buttons(), event.modifiers())
                return QMouseEvent(event.type(), point, event.globalPosition(), *buttons)
        return event

    def _centre(self) -> None:
        side = max(28, round(self.width() - _COLUMN_EMS * self.font().pixelSize()) // 2 - 4)
        if side != self.viewportMargins().left():
            self.setViewportMargins(side, 32, side - self.verticalScrollBar().sizeHint().width(), 8)
