"""Keeping the draft's review up to date, and its marks underlined on the page."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu

from lime_desktop.app.drafts import draft_check
from lime_desktop.app.drafts.draft_check import Doubt, Mark, Review
from lime_desktop.core.errors import LimeError
from lime_desktop.taste.checks import Banned
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.widgets.choosers import add_item
from lime_desktop.ui.write.draft_session import DraftSession

_MOST_UNDERLINES = 600
_PAUSE_MS, _CHARACTERS_A_MS = 200, 20
_SERIOUS = (Doubt.RULE, Doubt.CONTRADICTS)


class Reviewer(QObject):
    reviewed = Signal(object)
    """Carries the Review, or None when there is nothing to review."""

    def __init__(self, session: Session, draft_session: DraftSession) -> None:
        super().__init__(draft_session)
        self._session, self._draft_session = session, draft_session
        self._editor = draft_session.editor
        self._run = session.runner(self, session.trouble.emit)
        self._seen: object = None
        self._marks: list[tuple[QTextCursor, Mark]] = []
        self._pause = one_shot_timer(self, _PAUSE_MS, self._review)
        self._is_reviewing = False
        draft_session.changed.connect(self._follow)
        session.preferences_changed.connect(self._follow)
        session.library_changed.connect(self._pause.start)
        draft_session.ended.connect(self._pause.start)
        self._editor.edited.connect(self._wait_for_a_pause)
        self._editor.menu_opening.connect(self._offer)
        self._editor.tip_wanted.connect(self._explain)

    def select(self, mark: Mark) -> None:
        for cursor in [cursor for cursor, known in self._marks if known == mark]:
            self._editor.setTextCursor(cursor)
            self._editor.setFocus()

    def _explain(self, tips: list[str], place: int) -> None:
        under = (m for c, m in self._marks if c.selectionStart() <= place <= c.selectionEnd())
        tips += map(names.doubt, under)

    def _offer(self, menu: QMenu, place: int) -> None:
        under = [(c, m) for c, m in self._marks if c.selectionStart() <= place <= c.selectionEnd()]
        for cursor, mark in under[:1] if not self._editor.isReadOnly() else ():
            menu.addSeparator()
            if isinstance(mark.check, Banned) and (instead := mark.check.instead):
                swap = partial(self._editor.write_over, cursor, instead)
                add_item(menu, tr("Change to “{words}”", words=instead), swap)
            add_item(
                menu,
                tr("Leave it"),
                partial(self._draft_session.dismiss, self._editor.span_of(cursor)),
            )

    def _follow(self) -> None:
        draft_session = self._draft_session
        if draft_session.is_writing or not draft_session.draft.text:
            self._seen = None
            self._show(None)
        elif draft_session.is_saved and (state := self._state()) != self._seen:
            self._seen = state
            self._pause.start()

    def _wait_for_a_pause(self) -> None:
        """A review slows typing for as long as it runs, so a long draft waits for a long pause."""
        wait = max(self._editor.document().characterCount() // _CHARACTERS_A_MS, _PAUSE_MS)
        self._pause.setInterval(wait)  # If it is running, this starts it again.

    def _state(self) -> object:
        draft = self._draft_session.draft
        return draft.head, draft.draft.dismissed, self._session.preferences.checks_own_words

    def _review(self) -> None:
        def done(review: Review | None) -> None:
            self._is_reviewing = False
            self._show(review)

        def failed(error: LimeError) -> None:
            self._is_reviewing = False
            self._session.trouble.emit(error)

        self._pause.setInterval(_PAUSE_MS)
        if self._is_reviewing:
            self._pause.start()
        elif self._seen is not None:
            self._is_reviewing = True
            work = partial(draft_check.review_if_due, self._session.lime, self._draft_session.draft)
            self._run.long(work, done, failed)

    def _show(self, review: Review | None) -> None:
        if review and (self._seen is None or review.text != self._editor.text):
            return
        placed = [(m.span, m) for m in review.marks if m.span][:_MOST_UNDERLINES] if review else []
        cursors = self._editor.cursors_over([span for span, _ in placed])
        self._marks = [*zip(cursors, (mark for _, mark in placed), strict=True)]
        self._editor.mark("review", [(cursor, _underline(mark)) for cursor, mark in self._marks])
        self.reviewed.emit(review)


def _underline(mark: Mark) -> QTextCharFormat:
    style = QTextCharFormat()
    if mark.doubt is Doubt.GAP:
        tint = theme.colour("doubt")
        style.setBackground(QColor(tint.red(), tint.green(), tint.blue(), 60))
        return style
    style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
    style.setUnderlineColor(theme.colour("danger" if mark.doubt in _SERIOUS else "doubt"))
    return style
