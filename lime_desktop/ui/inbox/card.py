"""What the widgets of all the Inbox's cards share: the frame, the keys and rewording."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMoveEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from lime_desktop.app.inbox.card import Card
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets.basics import Part, column, frame
from lime_desktop.ui.widgets.fields import RequestField
from lime_desktop.ui.widgets.flow import Flow


class CardWidget(QFrame):
    stepped = Signal(int)
    """An arrow key asks for the previous card (-1) or the next (1)."""
    focused = Signal()
    moved = Signal()

    def __init__(self, card: Card, answers: Answers, title: str) -> None:
        super().__init__()
        self.card, self.answers = card, answers
        self.decline = partial(answers.decline, card)
        self.keys: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Up: partial(self.stepped.emit, -1),
            Qt.Key.Key_Down: partial(self.stepped.emit, 1),
            Qt.Key.Key_N: self.decline,
        }
        self.key_hints: dict[int, str] = {
            Qt.Key.Key_Y: tr("Y yes"),
            Qt.Key.Key_E: tr("E every kind"),
            Qt.Key.Key_O: tr("O only for"),
            Qt.Key.Key_R: tr("R reword"),
            Qt.Key.Key_N: tr("N no"),
        }
        self.setProperty("look", "card")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(title)

    def lay_out(self, *parts: Part, buttons: Sequence[QWidget]) -> None:
        self.setLayout(column(*parts, 4, frame(Flow(*buttons, gap=6)), gap=6, margins=16))

    @property
    def hint(self) -> str:
        """The keys that answer this card."""
        own = (hint for key, hint in self.key_hints.items() if key in self.keys)
        return dotted(tr("↑ ↓ choose"), *own, tr("Ctrl+Z undo"))

    def moveEvent(self, event: QMoveEvent) -> None:
        super().moveEvent(event)
        self.moved.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if is_plain and not event.isAutoRepeat() and (action := self.keys.get(event.key())):
            action()
        else:
            super().keyPressEvent(event)


class RewordingField(RequestField):
    """Stays hidden until `open` puts it in the place of a card's text."""

    def __init__(self, name: str, text: str, replaces: QLabel, most_lines: int = 3) -> None:
        super().__init__(name, lines=(1, most_lines))
        self._replaces = replaces
        self.setPlainText(text)
        self.hide()

    def open(self) -> None:
        self._replaces.hide()
        self.show()
        self.setFocus()
        self.selectAll()
