"""A one-line field whose Enter, Esc and arrows are left to an input method that is composing."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 6, Qt.Key.Key_PageUp: -6}
_COMES_BACK = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class LineField(QLineEdit):
    submitted = Signal()
    cancelled = Signal()
    stepped = Signal(int)
    """Carries how many rows to move by in the list below."""
    left = Signal()
    """The focus went to another part of this window."""

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__()
        self._composing = False
        self.setAccessibleName(name)
        self.setPlaceholderText(hint or name)
        self.setAcceptDrops(False)

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # Or the page's own Esc would take it.
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._composing = False
        if event.reason() not in _COMES_BACK:
            self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, *_STEPS):
            super().keyPressEvent(event)
        elif self._composing:
            event.accept()
        elif key in _STEPS:
            self.stepped.emit(_STEPS[Qt.Key(key)])
        else:
            (self.cancelled if key == Qt.Key.Key_Escape else self.submitted).emit()
