"""Placing a card over the page, by some of its text."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget


def show_by(card: QWidget, editor: QTextEdit, start: int, end: int, lines_clear: int = 0) -> None:
    """Under the text between two positions, if any of that is in view.

    `lines_clear` is how many more lines of its paragraph to leave uncovered.
    """
    view, cursor = editor.viewport().geometry(), QTextCursor(editor.document())

    def line_at(position: int) -> QRect:
        cursor.setPosition(position)
        return editor.cursorRect(cursor).translated(view.topLeft())

    first, last = line_at(start), line_at(end)
    for _ in range(lines_clear):
        cursor.movePosition(QTextCursor.MoveOperation.EndOfLine)
        if not cursor.atBlockEnd():
            cursor.movePosition(QTextCursor.MoveOperation.Down)
    card.adjustSize()
    middle = (first.x() + last.x()) // 2 if first.y() == last.y() else view.center().x()
    left = max(view.left(), min(middle - card.width() // 2, view.right() - card.width()))
    top = editor.cursorRect(cursor).bottom() + view.top() + 8
    if top + card.height() > editor.height():
        above = first.top() - card.height() - 8
        top = above if above >= 0 else editor.height() - card.height() - 8
    card.move(left, top)
    card.setVisible(first.top() <= view.bottom() and last.bottom() >= view.top())
