"""A draft in the column: its text, its suggestions, and a model's answer streaming into it."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import (
    QTextCharFormat,
    QTextCursor,
)

from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.text.passages import Span
from lime_desktop.ui.editor.text_column import NEAR_THE_END, TextColumn
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.write.suggestion_marks import SuggestionMarks

_KEEP = QTextCursor.MoveMode.KeepAnchor


class DraftColumn(TextColumn):
    edited = Signal()
    """The writer changed the text. Loading and streaming do not count."""
    marks_changed = Signal()
    """The suggestions that wait may be others, or elsewhere."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "bare")
        self.setAccessibleName(tr("Draft"))
        self.set_locked(False)
        self.setAcceptRichText(False)
        self.suggestions = SuggestionMarks(self.document())
        self._settle = one_shot_timer(self, 0, self._settle_marks)
        self._stream: QTextCursor | None = None
        self._stream_start = 0
        self._streamed = False
        self._is_programmatic = False
        self.document().contentsChange.connect(self._note_change)
        self.page_layout.retyped.connect(self._note_edit)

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

    def load(self, text: str, waiting: Sequence[Suggestion] = ()) -> None:
        """Show another draft, with nothing to undo."""
        self._is_programmatic = True
        self.setUndoRedoEnabled(False)
        self.suggestions.forget()
        self.pictures.forget()
        self.clear()
        self.setCurrentCharFormat(QTextCharFormat())
        with self.page_layout.resting():
            QTextCursor(self.document()).insertText(text, QTextCharFormat())
            self.suggestions.place(waiting)
        self.setUndoRedoEnabled(True)
        self.verticalScrollBar().setValue(0)
        self.go_to(0)
        self.page_layout.follow_caret(None)  # The title shows no marks until the writer goes there.
        self.settle_view()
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
        with self.page_layout.resting():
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
        with self.page_layout.resting():
            self._stream.insertText(chunk, QTextCharFormat())
            self._stream.endEditBlock()
        self._streamed, self._is_programmatic = True, False
        if is_before and self.textCursor().selectionEnd() != max(anchor, position):
            # Qt stretches a selection over text that is inserted at its very end.
            own.setPosition(anchor)
            own.setPosition(position, _KEEP)
            self.setTextCursor(own)
        bar.setValue(bar.maximum() if follows else scrolled)
        self.settle_view()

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
        self.setAccessibleDescription(tr("Your draft is on its way…") if locked else idle)
        self.viewport().update()
        self.setReadOnly(locked)
        self.setTextInteractionFlags(selectable if locked else flag.TextEditorInteraction)

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor, copied = self.textCursor(), QMimeData()
        copied.setText(
            self.suggestions.page.between(cursor.selectionStart(), cursor.selectionEnd())
        )
        return copied

    def _settle_marks(self) -> None:
        if not self.isReadOnly():
            self.suggestions.lapse_edited()
        self.marks_changed.emit()

    def _note_change(self) -> None:
        """A suggestion can be settled by a change of formats alone."""
        if self.suggestions.is_in_use:
            self._settle.start()
            self._note_edit()

    def _note_edit(self) -> None:
        if not self._is_programmatic:
            self.edited.emit()
