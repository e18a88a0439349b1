"""A short text with what was cut struck through and what was added shaded."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from lime_desktop.drafts.authorship import Author, Authored, Change, compare
from lime_desktop.ui.widgets import theme


class Difference(QTextEdit):
    def __init__(self, before: str, after: str, name: str) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName(name)
        self.setProperty("look", "quotation")
        self.setFont(theme.serif(15))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        cursor = QTextCursor(self.document())
        sides = (Authored.by(Author.MODEL, text.replace("\n\n", "\n")) for text in (before, after))
        for change, _, text in compare(*sides):
            cursor.insertText(text, change_style(change))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setFixedHeight(round(self.document().size().height()) + 2)


def change_style(change: Change) -> QTextCharFormat:
    style = QTextCharFormat()
    if change is Change.ADDED:
        style.setForeground(theme.colour("accent_strong"))
        style.setBackground(theme.colour("selection"))
    elif change is Change.REMOVED:
        style.setForeground(theme.colour("danger"))
        style.setBackground(theme.colour("danger_wash"))
        style.setFontStrikeOut(True)
    return style
