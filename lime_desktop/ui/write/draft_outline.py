"""Keeping the open draft's word count and headings up to date, off the UI thread."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lime_desktop.text.markdown.counting import WordCounter
from lime_desktop.text.markdown.outline import Outline, outline_of
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.write.editor import Editor

_BETWEEN_COUNTS_MS = 400
_COUNTED_AT_ONCE = 10_000


class DraftOutline(QObject):
    changed = Signal()

    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(editor)
        self._editor, self._run = editor, session.runner(self, session.trouble.emit)
        self._counter, self._is_counting = WordCounter(), False
        self.latest = Outline()
        self._soon = one_shot_timer(self, _BETWEEN_COUNTS_MS, self._count)
        editor.textChanged.connect(lambda: self._soon.isActive() or self._soon.start())

    def restart(self) -> None:
        """For another draft, which must never show the last one's count."""
        text = self._editor.text
        self._show(outline_of(text, self._counter) if len(text) < _COUNTED_AT_ONCE else Outline())
        self._soon.start()

    def now(self) -> Outline:
        if self.latest.text != self._editor.text:
            self._show(outline_of(self._editor.text, self._counter))
        return self.latest

    def _count(self) -> None:
        """One count at a time, so that a long draft never has a queue of them."""
        earlier = self.latest

        def counted(outline: Outline) -> None:
            self._is_counting = False
            if self.latest is earlier:
                self._show(outline)

        if self._is_counting:
            self._soon.start()
        elif (text := self._editor.text) != earlier.text:
            self._is_counting = True
            self._run.long(partial(outline_of, text, self._counter), counted)

    def _show(self, outline: Outline) -> None:
        self.latest = outline
        self.changed.emit()
