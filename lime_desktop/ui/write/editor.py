"""The page of text as the writer edits it: keys, an input method, pasting and formatting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.drafts.open_draft import check_length
from lime_desktop.core.errors import LimeError
from lime_desktop.text.markdown import formatting, list_keys
from lime_desktop.text.markdown.edits import Edit
from lime_desktop.text.passages import Span
from lime_desktop.ui.editor.paragraph import CHANGE_PROPERTY
from lime_desktop.ui.widgets.fields import holds_files
from lime_desktop.ui.widgets.utf16 import Utf16Offsets
from lime_desktop.ui.write.draft_column import DraftColumn

_KEEP = QTextCursor.MoveMode.KeepAnchor
_Keys = QKeySequence.StandardKey
_REACH: dict[int, Span] = {Qt.Key.Key_Backspace: (-1, 0), Qt.Key.Key_Delete: (0, 1)}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_LIST_KEYS = (*_ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Backspace)
PICTURE_ENDINGS = {".png", ".jpg", ".jpeg", ".gif", ".webp"}

Formatter = Callable[[str, Span], Edit]


def picture_files(dropped: QMimeData) -> list[Path]:
    """Its files, if they are all pictures."""
    paths = [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
    return paths if all(path.suffix.lower() in PICTURE_ENDINGS for path in paths) else []


class Editor(DraftColumn):
    menu_opening = Signal(QMenu, int)
    """Carries the context menu, to add to, and the position under it."""
    takes_up = Signal(str)
    """Carries the id of a suggestion whose new words the writer is about to edit."""
    typed_while_locked = Signal()
    pasted = Signal(QMimeData)
    """Carries what was pasted or dropped at the caret."""
    refused = Signal(object)
    """Carries the error for an edit that would make the draft too long."""

    def __init__(self) -> None:
        super().__init__()
        self.box_clicked.connect(self._tick)

    def insert(self, text: str, cursor: QTextCursor | None = None) -> None:
        """As if it were typed, at the caret or over another cursor's selection."""
        if text and not self.isReadOnly() and self._has_room_for(text, cursor or self.textCursor()):
            if cursor is None:
                self._take_up()
            self.write_over(cursor or self.textCursor(), text)
            self.show_caret()

    def apply(self, edit: Edit) -> None:
        """As one step of undo."""
        if self.isReadOnly():
            return
        places = [self.suggestions.page.positions(one.span) for one in edit.changes]
        (step := self.textCursor()).beginEditBlock()
        for (start, end), one in reversed([*zip(places, edit.changes, strict=True)]):
            step.setPosition(start)
            step.setPosition(end, _KEEP)
            self.write_over(step, one.after)
        step.endEditBlock()
        self.setTextCursor(self.cursor_over(edit.selection))

    def format_with(self, formatter: Formatter) -> None:
        self.apply(formatter(self.text, self.selection))
        self.setFocus()
        self.show_caret()

    @property
    def is_in_code(self) -> bool:
        return self.page_layout.source.shape(self.textCursor().blockNumber()).kind.is_verbatim

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Files other than pictures are for the window, which offers them to the Library."""
        if holds_files(source):
            return bool(picture_files(source))
        return source.hasImage() or source.hasHtml() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if not self.isReadOnly():
            self.pasted.emit(source)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        at = self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.menu_opening.emit(menu, at.position())
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.textCursor().position(), self.document().characterCount()
        if self.isReadOnly() and self._is_an_edit(event):
            self.typed_while_locked.emit()
        elif self.isReadOnly():
            super().keyPressEvent(event)
        else:
            self._type(event)
        if before != (self.textCursor().position(), self.document().characterCount()):
            self.show_caret()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab is the page's own, and so is Shift+Tab in a list."""
        is_own = not self.isReadOnly() and (forwards or self._is_in_a_list)
        return not is_own and QWidget.focusNextPrevChild(self, forwards)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if (event.commitString() or event.preeditString()) and not self.isReadOnly():
            self._take_up()
        super().inputMethodEvent(event)
        if not self.isReadOnly():
            self._claim(event.commitString())
        if event.commitString():
            self.show_caret()

    @property
    def _is_in_a_list(self) -> bool:
        block = self.document().findBlock(self.textCursor().selectionStart())
        return self.page_layout.source.shape(block.blockNumber()).prefix > 0

    def _type(self, event: QKeyEvent) -> None:
        is_an_edit = self._is_an_edit(event)
        if is_an_edit:
            self._take_up(_REACH.get(event.key(), (0, 0)))
        if event.key() in _ENTER and (edit := self._closing_emphasis()):
            self.apply(edit)
        if edit := self._list_edit(event):
            self.apply(edit)
        elif event.key() in _ENTER:  # With Shift, Qt's own would add a line separator.
            self.insert("\n")
        elif (
            is_an_edit
            and event.key() not in _REACH
            and not self._has_room_for(event.text(), self.textCursor())
        ):
            return
        elif is_an_edit and self.suggestions.is_in_use and self._may_take_a_mark():
            # One step of undo, with whatever it does to the suggestion.
            (step := self.textCursor()).beginEditBlock()
            super().keyPressEvent(event)
            step.endEditBlock()
            self._claim(event.text())
        elif event.key() == Qt.Key.Key_Tab and not event.modifiers():
            self.insert("\t")
        else:
            super().keyPressEvent(event)

    def _closing_emphasis(self) -> Edit | None:
        cursor = self.textCursor()
        if cursor.hasSelection() or cursor.atBlockEnd() or self.is_in_code:
            return None
        return formatting.close_emphasis(self.text, self.selection[0])

    def _list_edit(self, event: QKeyEvent) -> Edit | None:
        key, modifiers = event.key(), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if key not in _LIST_KEYS or not self._is_in_a_list:
            return None
        text, (start, end) = self.text, self.selection
        if key == Qt.Key.Key_Backtab or (key == Qt.Key.Key_Tab and not modifiers):
            return list_keys.nest(text, (start, end), deeper=key == Qt.Key.Key_Tab)
        if modifiers or start < end:
            return None
        return (list_keys.enter if key in _ENTER else list_keys.backspace)(text, start)

    def _tick(self, position: int) -> None:
        """The caret and the view stay where they are."""
        place = self.suggestions.page.offset(position)
        for one in () if self.isReadOnly() else formatting.tick(self.text, (place, place)).changes:
            self.write_over(self.cursor_over(one.span), one.after)

    def _has_room_for(self, text: str, cursor: QTextCursor) -> bool:
        length = self.document().characterCount() - 1
        try:
            check_length(
                length + len(text) - (cursor.selectionEnd() - cursor.selectionStart()), length
            )
        except LimeError as error:
            self.refused.emit(error)
            return False
        return True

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
        is_near = self.suggestions.is_near(cursor.selectionStart(), cursor.selectionEnd())
        return is_near or cursor.charFormat().hasProperty(CHANGE_PROPERTY)

    def _claim(self, typed: str) -> None:
        end = self.textCursor().position()
        start = end - Utf16Offsets.length(typed)
        if typed and self.suggestions.is_in_use and self.suggestions.shown(start, end) == typed:
            self.suggestions.claim(start, end)
