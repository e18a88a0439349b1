"""The page of text: the writer types in it, and a model's answer can stream into it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu

from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.text.passages import Span
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.widgets.fields import holds_files
from lime_desktop.ui.widgets.highlighter import CHANGE_PROPERTY, Highlighter, utf16_length
from lime_desktop.ui.write.suggestion_marks import SuggestionMarks
from lime_desktop.ui.write.text_column import NEAR_THE_END, TextColumn

_LINE_EMS = 1.75
_KEEP = QTextCursor.MoveMode.KeepAnchor
_Keys = QKeySequence.StandardKey
_REACH: dict[int, Span] = {Qt.Key.Key_Backspace: (-1, 0), Qt.Key.Key_Delete: (0, 1)}


class Editor(TextColumn):
    edited = Signal()
    """The writer changed the text. Loading and streaming do not count."""
    menu_opening = Signal(QMenu, int)
    """Carries the context menu, to add to, and the position under it."""
    marks_changed = Signal()
    """The suggestions that wait may be others, or elsewhere."""
    takes_up = Signal(str)
    """Carries the id of a suggestion whose new words the writer is about to edit."""
    typed_while_locked = Signal()

    def __init__(self, text_size: int) -> None:
        super().__init__()
        self.setProperty("look", "bare")
        self.setAccessibleName(tr("Draft"))
        self.set_locked(False)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.suggestions = SuggestionMarks(self.document())
        self._settle = one_shot_timer(self, 0, self._settle_marks)
        self._highlighter = Highlighter(self.document())
        self._stream: QTextCursor | None = None
        self._stream_start = 0
        self._streamed = False
        self._is_programmatic = False
        self.set_text_size(text_size)
        self.load("")
        self.document().contentsChange.connect(self._note_change)
        self.cursorPositionChanged.connect(self._follow_caret)

    @property
    def text(self) -> str:
        """Without the words that suggestions would add."""
        return self.suggestions.page.text

    @property
    def selection(self) -> Span:
        return self.span_of(self.textCursor())

    def span_of(self, cursor: QTextCursor) -> Span:
        """The cursor's selection as offsets into `text`. Qt counts UTF-16 units instead."""
        page = self.suggestions.page
        return page.offset(cursor.selectionStart()), page.offset(cursor.selectionEnd())

    def set_text_size(self, pixels: int) -> None:
        self.setFont(theme.serif(pixels))
        self.viewport().setFont(self.font())  # For the placeholder.
        self._highlighter.rehighlight()
        self._centre()

    def load(self, text: str, waiting: Sequence[Suggestion] = ()) -> None:
        """Show another draft, with nothing to undo."""
        self._is_programmatic = True
        self.setUndoRedoEnabled(False)
        self.suggestions.forget()
        self.clear()
        self.setCurrentCharFormat(QTextCharFormat())
        spacing = QTextBlockFormat()
        percent = 100 * _LINE_EMS * self.font().pixelSize() / self.fontMetrics().lineSpacing()
        spacing.setLineHeight(percent, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor = QTextCursor(self.document())
        cursor.setBlockFormat(spacing)
        cursor.insertText(text, QTextCharFormat())
        self.suggestions.place(waiting)
        self.setUndoRedoEnabled(True)
        self.verticalScrollBar().setValue(0)
        self._is_programmatic = False

    def replace_text(self, text: str) -> None:
        """As one step that can be undone."""
        self.begin_stream((0, 0))
        assert self._stream
        self._stream.select(QTextCursor.SelectionType.Document)
        self._stream_start = 0
        self.stream(text)
        self.end_stream()

    def cursor_over(self, span: Span) -> QTextCursor:
        return self.cursors_over([span])[0]

    def cursors_over(self, spans: Sequence[Span]) -> list[QTextCursor]:
        """A cursor moves with the text, so it stays on its words while the writer types."""
        page, cursors = self.suggestions.page, [QTextCursor(self.document()) for _ in spans]
        for cursor, (start, end) in zip(cursors, map(page.positions, spans), strict=True):
            cursor.setPosition(start)
            cursor.setPosition(end, _KEEP)
        return cursors

    def write_over(self, cursor: QTextCursor, text: str) -> None:
        """Qt's own insertion would take on the mark of a suggestion beside it."""
        cursor.insertText(text, QTextCharFormat())

    def select(self, span: Span) -> None:
        self.setTextCursor(self.cursor_over(span))
        self.setFocus()

    def begin_stream(self, span: Span) -> None:
        """Start streaming into `span`. Its text stays until the first chunk replaces it."""
        self._stream, self._streamed = self.cursor_over(span), False
        self._stream_start = self._stream.selectionStart()

    def stream(self, chunk: str) -> None:
        """The view follows only if it is at the end already, and the selection does not move."""
        if self._stream is None:
            return
        bar, own = self.verticalScrollBar(), self.textCursor()
        scrolled, anchor, position = bar.value(), own.anchor(), own.position()
        is_before = own.hasSelection() and own.selectionEnd() <= self._stream.selectionStart()
        follows = (
            scrolled >= bar.maximum() - NEAR_THE_END
            and self._stream.selectionEnd() == self.document().characterCount() - 1
            and not is_before
        )
        self._is_programmatic = True
        if self._streamed:
            self._stream.joinPreviousEditBlock()
        else:
            self._stream.beginEditBlock()
        self._stream.insertText(chunk, QTextCharFormat())
        self._stream.endEditBlock()
        self._streamed, self._is_programmatic = True, False
        if is_before and self.textCursor().selectionEnd() != max(anchor, position):
            # Qt stretches a selection over text that is inserted at its very end.
            own.setPosition(anchor)
            own.setPosition(position, _KEEP)
            self.setTextCursor(own)
        bar.setValue(bar.maximum() if follows else scrolled)

    def restream(self, answer: str) -> None:
        """Put `answer` in the place of all that has streamed, within the same step of undo."""
        if self._stream:
            self._stream.setPosition(self._stream_start, _KEEP)
            self.stream(answer)

    def end_stream(self, undo: bool = False) -> None:
        if undo and self._streamed:
            self._is_programmatic = True
            self.document().undo()
            self._is_programmatic = False
        self._stream, self._streamed = None, False

    def deselect(self) -> None:
        cursor = self.textCursor()
        cursor.clearSelection()
        self.setTextCursor(cursor)

    def set_locked(self, locked: bool) -> None:
        """Locked, it can still be scrolled, selected and copied, by mouse and keyboard."""
        flag = Qt.TextInteractionFlag
        selectable = flag.TextSelectableByMouse | flag.TextSelectableByKeyboard
        idle = tr("Start writing here, or ask Lime for a draft.")
        self.setPlaceholderText(tr("Your draft is on its way…") if locked else idle)
        self.setReadOnly(locked)
        self.setTextInteractionFlags(selectable if locked else flag.TextEditorInteraction)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return not holds_files(source) and super().canInsertFromMimeData(source)

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor, copied = self.textCursor(), QMimeData()
        copied.setText(
            self.suggestions.page.between(cursor.selectionStart(), cursor.selectionEnd())
        )
        return copied

    def insertFromMimeData(self, source: QMimeData) -> None:
        # Qt's own paste would bring a paragraph format, and with it the default line spacing.
        self._insert(source.text())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        at = self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.menu_opening.emit(menu, at.position())
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_an_edit(event) and not self.isReadOnly():
            self._take_up(_REACH.get(event.key(), (0, 0)))
        # On an empty line, Qt's own Enter resets the line's format instead of adding a line.
        if self._is_an_edit(event) and self.isReadOnly():
            self.typed_while_locked.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._insert("\n")
        elif self._is_an_edit(event) and self.suggestions.is_in_use and self._may_take_a_mark():
            # One step of undo, with whatever it does to the suggestion.
            (step := self.textCursor()).beginEditBlock()
            super().keyPressEvent(event)
            step.endEditBlock()
            self._claim(event.text())
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if (event.commitString() or event.preeditString()) and not self.isReadOnly():
            self._take_up()
        super().inputMethodEvent(event)
        if not self.isReadOnly():
            self._claim(event.commitString())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and not self.document().isEmpty():
            self._highlighter.rehighlight()

    def _insert(self, text: str) -> None:
        if text and not self.isReadOnly():
            self._take_up()
            self.write_over(self.textCursor(), text)
            self.ensureCursorVisible()

    def _is_an_edit(self, event: QKeyEvent) -> bool:
        is_shortcut = any(map(event.matches, (_Keys.Undo, _Keys.Redo, _Keys.Copy, _Keys.SelectAll)))
        is_typed = event.text().isprintable() and event.text() and not is_shortcut
        return event.key() in _REACH or bool(is_typed)

    def _take_up(self, reach: Span = (0, 0)) -> None:
        """To edit the words that a suggestion would add is to accept it, and then edit them."""
        cursor, marks = self.textCursor(), self.suggestions
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        touched = (start, end) if start < end else (start + reach[0], end + reach[1])
        if one := marks.with_new_words_at(*touched):
            start, end = marks.once_accepted(one, start), marks.once_accepted(one, end)
            self.takes_up.emit(one)
            if one not in marks.places():
                cursor.setPosition(start)
                cursor.setPosition(end, _KEEP)
                self.setTextCursor(cursor)

    def _may_take_a_mark(self) -> bool:
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        is_near = any(run.start <= end and start <= run.end for run in self.suggestions.page.runs)
        return is_near or cursor.charFormat().hasProperty(CHANGE_PROPERTY)

    def _claim(self, typed: str) -> None:
        end = self.textCursor().position()
        start = end - utf16_length(typed)
        if (
            typed
            and self.suggestions.is_in_use
            and self.suggestions.page.shown(start, end) == typed
        ):
            self.suggestions.claim(start, end)

    def _settle_marks(self) -> None:
        if not self.isReadOnly():
            self.suggestions.lapse_edited()
        self.marks_changed.emit()

    def _note_change(self, position: int, removed: int, added: int) -> None:
        if self.suggestions.is_in_use:
            self._settle.start()
        if not self._is_programmatic and (removed or added):
            self.edited.emit()

    def _follow_caret(self) -> None:
        self._highlighter.follow_caret(self.textCursor().blockNumber())
