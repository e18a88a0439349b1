"""Reporting the Write page's events to the companion, which cannot affect them."""

from PySide6.QtCore import QObject, QTimer

from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.drafts.results import Outcome
from lime_desktop.companion.events import Occasion
from lime_desktop.core.errors import LimeError
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.write.draft_session import DraftSession

_LONG_WAIT_MS = 4000
_BETWEEN_EDITS_MS = 1500
_EDIT_RUN_GAP_MS = 5 * 60 * 1000
_EDITS_IN_A_RUN = 12


class CompanionEvents(QObject):
    def __init__(self, session: Session, draft_session: DraftSession) -> None:
        super().__init__(draft_session)
        self._presence, self._draft_session = session.presence, draft_session
        self._request, self._edits, self._edited = "", 0, ""
        self._waiting = one_shot_timer(
            self, _LONG_WAIT_MS, lambda: self._tell(Occasion.WAITING, self._request)
        )
        # Typing with no pause in it is one edit.
        self._pause = one_shot_timer(self, _BETWEEN_EDITS_MS, self._count_edit)
        self._run_gap = QTimer(self, singleShot=True, interval=_EDIT_RUN_GAP_MS)
        draft_session.editor.edited.connect(self._pause.start)
        draft_session.changed.connect(self._presence.note_work)
        draft_session.prepared.connect(self._begin_waiting)
        draft_session.began.connect(self._end_wait)
        draft_session.answered.connect(self._answered)
        draft_session.refused.connect(self._refused)

    def _begin_waiting(self, prepared: Prepared) -> None:
        self._request, self._edits = prepared.ask.request, 0
        self._waiting.start()

    def _end_wait(self) -> None:
        self._waiting.stop()
        self._presence.waited.emit()

    def _answered(self, ask: Ask, outcome: Outcome) -> None:
        self._end_wait()
        if outcome.trouble or (outcome.complete and outcome.prepared.writes_on_the_page):
            self._tell(Occasion.FAILED if outcome.trouble else Occasion.DRAFTED, ask.request)

    def _refused(self, ask: Ask, error: LimeError) -> None:
        self._end_wait()
        if error.is_a_failure:
            self._tell(Occasion.FAILED, ask.request)

    def _count_edit(self) -> None:
        draft = self._draft_session.draft
        is_same_run = self._run_gap.isActive() and self._edited == draft.draft.id
        self._edits, self._edited = self._edits + 1 if is_same_run else 1, draft.draft.id
        self._run_gap.start()
        if self._edits % _EDITS_IN_A_RUN == 0:
            self._presence.tell(Occasion.EDITED, draft, facts={"edits": self._edits})

    def _tell(self, occasion: Occasion, request: str) -> None:
        self._presence.tell(occasion, self._draft_session.draft, request)
