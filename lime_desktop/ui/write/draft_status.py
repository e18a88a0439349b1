"""The words beside a draft's title: whether it is saved or being written, and its length."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from lime_desktop.ui.text.translation import counted, dotted, tr
from lime_desktop.ui.widgets.basics import Elided, tooltip
from lime_desktop.ui.write.draft_session import DraftSession


class DraftStatus(Elided):
    clicked = Signal()

    def __init__(self, draft_session: DraftSession) -> None:
        super().__init__(look="small")
        self._draft_session = draft_session
        self._words, self._is_counted_elsewhere = 0, False
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip(tr("Set a word goal")))
        self._news = ""
        draft_session.changed.connect(self._refresh)
        for outdated in (draft_session.editor.textChanged, draft_session.opened):
            outdated.connect(lambda: self.tell("") if self._news else None)

    def tell(self, news: str) -> None:
        """In place of "saved", until the text changes."""
        self._news = news
        self._refresh()

    def show_words(self, words: int) -> None:
        if words != self._words:
            self._words = words
            self._refresh()

    def leave_counting(self, is_counted_elsewhere: bool) -> None:
        """A draft shows one length. Its channel's own count is the one that matters."""
        if is_counted_elsewhere != self._is_counted_elsewhere:
            self._is_counted_elsewhere = is_counted_elsewhere
            self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def _refresh(self) -> None:
        draft_session = self._draft_session
        head = draft_session.draft.head
        if draft_session.is_writing or head is None:
            self.setText(self._work() if draft_session.is_writing else "")
            return
        unsaved = tr("not saved") if draft_session.failure else tr("saving…")
        self.setText(
            dotted(
                (self._news or tr("saved")) if draft_session.is_saved else unsaved, self._length()
            )
        )

    def _length(self) -> str | None:
        if goal := self._draft_session.draft.draft.word_goal:
            return tr("{count} of {goal} words", count=f"{self._words:,}", goal=f"{goal:,}")
        is_shown = self._words and not self._is_counted_elsewhere
        return counted("1 word", "{count} words", self._words) if is_shown else None

    def _work(self) -> str:
        working = self._draft_session.working
        if working is None:
            return tr("reading…") if self._draft_session.is_reading else tr("writing…")
        if working.is_a_read:
            return tr("reading it as an editor…")
        number = working.candidate
        return tr("writing take {number}…", number=number) if number else tr("mending…")
