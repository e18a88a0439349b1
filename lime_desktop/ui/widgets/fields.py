"""Text fields, and reading their text exactly."""

from collections.abc import Iterator

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextBlock,
    QTextDocument,
    QTextFragment,
)
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit


def source_text(document: QTextDocument) -> str:
    """`toPlainText` would turn non-breaking spaces into ordinary ones."""
    return document.toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


def fragments(block: QTextBlock) -> Iterator[QTextFragment]:
    """A paragraph's runs of one format. `textFormats` frees its formats while they are in use."""
    place = block.begin()
    while not place.atEnd():
        yield place.fragment()
        place += 1


def holds_files(dropped: QMimeData) -> bool:
    return any(url.isLocalFile() for url in dropped.urls())


def line_field(name: str, hint: str = "", secret: bool = False, text: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint or name)
    field.setAcceptDrops(False)
    if secret:
        field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


def amount_field(name: str, hint: str) -> QLineEdit:
    field = line_field(name, hint)
    field.setFixedWidth(96)
    field.setAlignment(Qt.AlignmentFlag.AlignRight)
    return field


def show_amount(field: QLineEdit, amount: float | None) -> None:
    field.setText("" if amount is None else f"{amount:f}".rstrip("0").rstrip("."))


class TextField(QPlainTextEdit):
    """A text box. Given `lines` as (least, most), its height follows its text."""

    left = Signal()

    def __init__(
        self, name: str, hint: str = "", look: str = "", lines: tuple[int, int] | None = None
    ) -> None:
        super().__init__()
        self._lines = lines
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setProperty("look", look)
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        if lines:
            self.document().documentLayout().documentSizeChanged.connect(self._fit)
            self._fit()

    @property
    def text(self) -> str:
        return source_text(self.document())

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Dropped files are for the window, which offers to add them to the Library."""
        return not holds_files(source) and super().canInsertFromMimeData(source)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._lines:
            self._fit()

    def _fit(self) -> None:
        assert self._lines
        least, most = self._lines
        # Qt lays a block out only when it is painted, and until then counts it as one line.
        for number in range(min(self.document().blockCount(), most)):
            self.blockBoundingRect(self.document().findBlockByNumber(number))
        lines = min(max(int(self.document().size().height()), self._hint_lines(), least), most)
        # Chinese falls back to a taller font than the one that the metrics describe.
        line = max(self.fontMetrics().lineSpacing(), round(self.fontInfo().pixelSize() * 1.5))
        self.setFixedHeight(lines * line + (4 if self.property("look") == "bare" else 20))

    def _hint_lines(self) -> int:
        if not self.document().isEmpty():
            return 0
        metrics, room = self.fontMetrics(), self.viewport().rect().adjusted(1, 0, 0, 0)
        hint = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.placeholderText())
        return round(hint.height() / metrics.lineSpacing())


def read_only_field(
    name: str, text: str = "", look: str = "", lines: tuple[int, int] | None = None
) -> TextField:
    field = TextField(name, look=look, lines=lines)
    field.setPlainText(text)
    field.setReadOnly(True)
    return field


class RequestField(TextField):
    """Enter submits, unless it has Shift or belongs to an input method's composition."""

    submitted = Signal()
    undo_passed_on = Signal()
    """Undo was asked for while it had nothing of its own to undo."""
    _composing = False

    def undo(self) -> None:
        if self.document().isUndoAvailable():
            super().undo()
        else:
            self.undo_passed_on.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif not self._composing:
            self.submitted.emit()
