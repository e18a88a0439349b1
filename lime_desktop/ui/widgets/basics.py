"""Labels, buttons, frames and boxes. Text is always shown as text, never as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGraphicsDropShadowEffect,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from lime_desktop.ui.widgets import theme

Part = QWidget | QLayout | int | None
"""In a box, a number is a gap and None is all the space left over."""

Margins = int | tuple[int, int, int, int]


def row(*parts: Part, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, gap, margins)


def wide_row(*parts: Part, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    """A row whose first part takes the spare width."""
    box = row(*parts, gap=gap, margins=margins)
    box.setStretch(0, 1)
    return box


def column(*parts: Part, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, margins)


def frame(layout: QLayout, look: str = "") -> QFrame:
    holder = QFrame()
    holder.setProperty("look", look)
    holder.setLayout(layout)
    return holder


def floating(card: QFrame, layout: QLayout) -> QFrame:
    """Make a frame into a card that stands over its parent. It starts hidden."""
    card.setProperty("look", "floating")
    shadow = QGraphicsDropShadowEffect(card, blurRadius=18, color=QColor(0, 0, 0, 60))
    shadow.setOffset(0, 4)
    card.setGraphicsEffect(shadow)
    card.setLayout(layout)
    card.hide()
    return card


def refill(box: QBoxLayout, *parts: Part) -> None:
    """Replace a box's widgets and gaps."""
    while item := box.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
    _add(box, parts)


def label(text: str = "", look: str = "", wrap: bool = True, selectable: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("look", look)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(1)  # An unbroken path or link must not widen the window.
    if selectable:
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def progress_bar(name: str, endless: bool = False) -> QProgressBar:
    bar = QProgressBar(maximum=0 if endless else 100)
    bar.setTextVisible(False)
    bar.setAccessibleName(name)
    return bar


def one_shot_timer(parent: QObject, milliseconds: int, expired: Callable[[], object]) -> QTimer:
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(expired)
    return timer


def restyle(widget: QWidget, look: str) -> None:
    widget.setProperty("look", look)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def literal(text: str) -> str:
    """For buttons and menus, which take an ampersand, or what follows a tab, for a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>"


class Elided(QLabel):
    """A one-line label that is cut with an ellipsis when space is short."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """With the look "icon", the text is its name for a screen reader and its tooltip."""

    def __init__(
        self,
        text: str,
        pressed: Callable[[], object] | None = None,
        look: str = "plain",
        icon: str = "",
    ) -> None:
        super().__init__()
        self._icon = icon
        self.setProperty("look", look)
        self.setAutoDefault(False)
        # A click leaves the caret, and the selection, where the writer had them.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.rename(text)
        self._tint()
        if pressed:
            self.clicked.connect(lambda: pressed())

    def rename(self, text: str) -> None:
        self.setAccessibleName(text)
        if self.property("look") == "icon":
            self.setToolTip(tooltip(text))
        else:
            self.setText((" " if self._icon else "") + literal(text))

    def show_icon(self, icon: str) -> None:
        self._icon = icon
        self._tint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.property("drops"):
            left = self.width() - (19 if self.property("look") == "tiny" else 23)
            with QPainter(self) as painter:
                theme.icon("down").paint(painter, QRect(left, 0, 16, self.height()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        if self._icon:
            roles = {"primary": "on_accent", "place": "text", "space": "accent"}
            self.setIcon(theme.icon(self._icon, roles.get(self.property("look"), "quiet")))
            self.setIconSize(QSize(17, 17))


def _fill(box: QBoxLayout, parts: tuple[Part, ...], gap: int, margins: Margins) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    _add(box, parts)
    return box


def _add(box: QBoxLayout, parts: tuple[Part, ...]) -> None:
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
