"""Finding and replacing in the open draft."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QFrame

from lime_desktop.text.passages import Span
from lime_desktop.ui.text.translation import counted, tr
from lime_desktop.ui.widgets.basics import (
    Button,
    column,
    frame,
    label,
    one_shot_timer,
    restyle,
    row,
)
from lime_desktop.ui.widgets.choosers import Tick
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.sheets import centred
from lime_desktop.ui.write.editor import Editor

_MOST_SHADED = 500
_EITHER_QUOTE = {"'": "['’]", '"': '["“”]'}


class FindBar(QFrame):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.setProperty("look", "bar")
        self.wanted, self.instead = line_field(tr("Find")), line_field(tr("Replace with"))
        self.count = label(look="small", wrap=False)
        self._case = Tick(tr("Match case"), self._refresh)
        finding = row(
            self.wanted,
            self.count,
            self._case,
            Button(tr("Previous"), partial(self.step, True), "icon", "up"),
            Button(tr("Next"), self.step, "icon", "down"),
            Button(tr("Close"), self.close_bar, "icon", "close"),
            gap=4,
        )
        replace = Button(tr("Replace"), self._replace)
        all_ = Button(tr("Replace all"), self._replace_all)
        self._replacing = frame(row(self.instead, replace, all_, gap=6))
        self.setLayout(centred(frame(column(finding, self._replacing, gap=6)), 660, (20, 8, 20, 8)))
        self.setTabOrder(self.wanted, self.instead)
        self._pause = one_shot_timer(self, 150, self._refresh)
        self.wanted.textChanged.connect(partial(self._select_from, is_typing=True))
        self.wanted.returnPressed.connect(self._step_by_enter)
        self.instead.returnPressed.connect(self._replace)
        editor.textChanged.connect(lambda: self.isVisible() and self._pause.start())
        self.hide()

    def open(self, replacing: bool) -> None:
        start, end = self._editor.selection
        self._replacing.setVisible(replacing)
        self.show()
        if (selected := self._editor.text[start:end]) and "\n" not in selected:
            self.wanted.setText(selected)
        self.wanted.setFocus()
        self.wanted.selectAll()
        self._refresh()

    def close_bar(self) -> None:
        self._editor.setFocus()
        self.hide()

    def step(self, backwards: bool = False) -> None:
        self._select_from(backwards=backwards)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._editor.mark("found", [])
        self._highlight_selection(False)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._highlight_selection(True)

    def _highlight_selection(self, is_on: bool) -> None:
        """Make the current match stand out from the others."""
        self._editor.setProperty("finding", is_on)
        restyle(self._editor, "bare")

    def _matches(self) -> list[Span]:
        """A straight quotation mark finds a curly one too."""
        pattern = "".join(_EITHER_QUOTE.get(c) or re.escape(c) for c in self.wanted.text())
        flags = re.NOFLAG if self._case.isChecked() else re.IGNORECASE
        return [m.span() for m in re.finditer(pattern, self._editor.text, flags)] if pattern else []

    def _step_by_enter(self) -> None:
        self.step(bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _select_from(self, _: str = "", backwards: bool = False, is_typing: bool = False) -> None:
        """Select the next match, wrapping around. While typing, the current match may stay."""
        (start, end), found = self._editor.selection, self._matches()
        if backwards:
            ahead = [span for span in found if span[1] <= start][-1:] or found[-1:]
        else:
            ahead = [span for span in found if span[0] >= (start if is_typing else end)] or found
        if ahead:
            self._editor.setTextCursor(self._editor.cursor_over(ahead[0]))
        self._refresh()

    def _refresh(self) -> None:
        found, selected = self._matches(), self._editor.selection
        if selected in found:
            count = tr("{place} of {count}", place=found.index(selected) + 1, count=len(found))
        else:
            count = counted("1 match", "{count} matches", len(found)) * bool(self.wanted.text())
        self.count.setText(count)
        shaded = found[:_MOST_SHADED] if self.isVisible() else []
        self._editor.shade("found", self._editor.cursors_over(shaded), "found")

    def _replace(self) -> None:
        if self._editor.selection in self._matches() and not self._editor.isReadOnly():
            self._editor.write_over(self._editor.textCursor(), self.instead.text())
        self.step()

    def _replace_all(self) -> None:
        """As one step that can be undone."""
        if self._editor.isReadOnly():
            return
        found, whole = self._matches(), QTextCursor(self._editor.document())
        whole.beginEditBlock()
        for cursor in reversed(self._editor.cursors_over(found)):
            self._editor.write_over(cursor, self.instead.text())
        whole.endEditBlock()
        self._pause.stop()
        self._refresh()
        self.count.setText(counted("Replaced 1", "Replaced {count}", len(found)))
