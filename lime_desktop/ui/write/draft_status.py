"""The words beside a draft's title: whether it is saved or being written, and its length."""

from lime_desktop.text.measure import count_words
from lime_desktop.text.prose import without_markup
from lime_desktop.ui.text.translation import counted, dotted, tr
from lime_desktop.ui.widgets.basics import Elided
from lime_desktop.ui.write.draft_session import DraftSession


class DraftStatus(Elided):
    def __init__(self, draft_session: DraftSession) -> None:
        super().__init__(look="small")
        self._draft_session = draft_session
        draft_session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        draft_session = self._draft_session
        head = draft_session.draft.head
        if draft_session.is_writing or head is None:
            self.setText(self._work() if draft_session.is_writing else "")
            return
        unsaved = tr("not saved") if draft_session.failure else tr("saving…")
        words = counted("1 word", "{count} words", count_words(without_markup(head.content.text)))
        self.setText(dotted(tr("saved") if draft_session.is_saved else unsaved, words))

    def _work(self) -> str:
        working = self._draft_session.working
        if working is None:
            return tr("reading…") if self._draft_session.is_reading else tr("writing…")
        if working.is_a_read:
            return tr("reading it as an editor…")
        number = working.candidate
        return tr("writing take {number}…", number=number) if number else tr("mending…")
