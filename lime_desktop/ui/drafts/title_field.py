"""Renaming a draft: the field, a sheet that holds it, and a title that turns into it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget
from shiboken6 import isValid

from lime_desktop.app.drafts.organising import LONGEST_NAME
from lime_desktop.ui.drafts.line_field import LineField
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, Elided, column, restyle, row, tooltip
from lime_desktop.ui.widgets.sheets import Sheet

_FIELD_WIDTH = 420


def ask_for_title(parent: QWidget, title: str, rename: Callable[[str], object]) -> None:
    sheet, field = Sheet(parent, tr("Rename this draft"), 460), _field()
    field.setText(title)
    field.selectAll()
    field.submitted.connect(sheet.accept)
    field.cancelled.connect(sheet.reject)
    sheet.accepted.connect(lambda: field.text() == title or rename(field.text()))
    sheet.present(column(field), Button(tr("Save"), sheet.accept, "primary"))
    field.setFocus()


class EditableTitle(QFrame):
    renamed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.label, self._field = Elided(look="title"), _field()
        self._title = ""
        self._return_to: QWidget | None = None
        self.setProperty("look", "editable")
        self.setAccessibleName(tr("Rename this draft"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.IBeamCursor)
        self.setFixedHeight(28)
        self.setLayout(row(self.label, self._field, gap=0, margins=(6, 0, 6, 0)))
        self._field.setProperty("look", "bare")
        self._field.hide()
        self._field.submitted.connect(self._finish)
        self._field.left.connect(self._finish)
        self._field.cancelled.connect(self.cancel)

    def show_title(self, title: str, shown: str) -> None:
        self._title = title
        self.label.setText(shown)
        self.setToolTip(tooltip(shown))
        self.setAccessibleDescription(shown)

    def edit(self) -> None:
        if self._field.isHidden():
            self._return_to = QApplication.focusWidget()
            self._field.setText(self._title)
            self._field.selectAll()
            self._show_field(True)
            self._field.setFocus()

    def cancel(self) -> None:
        self._field.setText(self._title)  # Which also marks it as unmodified.
        self._finish()

    def sizeHint(self) -> QSize:
        return super().sizeHint() if self._field.isHidden() else QSize(_FIELD_WIDTH, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.edit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.edit()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        if self._field.hasFocus() and self._return_to and isValid(self._return_to):
            self._return_to.setFocus()  # The field's `left` calls this again.
        if not self._field.isHidden():
            is_changed = self._field.isModified()
            self._field.setModified(False)
            self._show_field(False)
            if is_changed:
                self.renamed.emit(self._field.text())

    def _show_field(self, is_shown: bool) -> None:
        self.label.setVisible(not is_shown)
        self._field.setVisible(is_shown)
        restyle(self, "editing" if is_shown else "editable")
        self.updateGeometry()


def _field() -> LineField:
    field = LineField(tr("The draft’s title"), tr("Empty, for a title from the text"))
    field.setMaxLength(LONGEST_NAME)
    return field
