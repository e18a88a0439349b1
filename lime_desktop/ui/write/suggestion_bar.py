"""Accepting and rejecting suggestions: a strip above the page, and a card by the current one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QKeySequence,
    QPen,
    QShortcut,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QWidget

from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, dotted, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, Elided, floating, label, row, tooltip
from lime_desktop.ui.widgets.choosers import spelt_keys
from lime_desktop.ui.write.draft_session import DraftSession
from lime_desktop.ui.write.floating import show_by


def keys() -> dict[str, str]:
    return {
        tr("Next change"): "Ctrl+]",
        tr("Previous change"): "Ctrl+[",
        tr("Accept"): "Ctrl+Return",
        tr("Reject"): "Ctrl+Shift+Return",
        tr("Accept all"): "Ctrl+Alt+Return",
        tr("Reject all"): "Ctrl+Alt+Shift+Return",
    }


class SuggestionBar(QFrame):
    decided = Signal()

    def __init__(self, page: QWidget, draft_session: DraftSession) -> None:
        super().__init__()
        self.setProperty("look", "suggestions")
        self._draft_session, self._editor = draft_session, draft_session.editor
        self._marks = self._editor.suggestions
        acts = (
            *(partial(self.step, False), partial(self.step, True)),
            *(partial(self._decide_current, accept) for accept in (True, False)),
            *(partial(self._decide_all, accept) for accept in (True, False)),
        )
        looks = ("icon", "icon", "primary", "plain", "primary", "plain")
        buttons = []
        for (name, sequence), act, look, icon in zip(
            keys().items(), acts, looks, ("down", "up", "", "", "", ""), strict=True
        ):
            buttons.append(button := Button(name, act, look, icon))
            button.setToolTip(tooltip(dotted(name, spelt_keys(sequence))))
            QShortcut(QKeySequence(sequence), page).activated.connect(act)
        onward, back, accept, reject, accept_all, reject_all = buttons
        self.count, self._about = label(look="title", wrap=False), Elided(look="small")
        parts = (self.count, 4, self._about, None, back, onward, reject_all, accept_all)
        self.setLayout(row(*parts, gap=4, margins=(24, 7, 16, 7)))
        self._why, self._place = Elided(look="small"), label(look="small", wrap=False)
        self._why.setMaximumWidth(200)
        box = row(self._why, accept, reject, self._place, gap=6, margins=(12, 6, 12, 6))
        self.card = floating(QFrame(self._editor), box)
        self._announced: str | None = None
        self._editor.marks_changed.connect(self._refresh)
        self._editor.cursorPositionChanged.connect(self._follow_caret)
        self._editor.verticalScrollBar().valueChanged.connect(self._follow_caret)
        self._editor.resized.connect(self._follow_caret, Qt.ConnectionType.QueuedConnection)
        draft_session.changed.connect(self._refresh)
        self._refresh()

    def step(self, backwards: bool = False) -> None:
        """Put the caret in the next suggestion, wrapping around."""
        caret, current = self._editor.textCursor().position(), self._current()
        others = [span for one, span in self._marks.places().items() if one != current]
        ahead = [span for span in others if (span[0] < caret) == backwards] or others
        if ahead:
            self._editor.go_to(ahead[-1 if backwards else 0][0])
        self._editor.setFocus()

    def show_first(self, new: Sequence[Suggestion]) -> None:
        places = self._marks.places()
        for start, _ in sorted(places[one.id] for one in new if one.id in places)[:1]:
            self._editor.go_to(start)

    def _current(self) -> str | None:
        cursor = self._editor.textCursor()
        under = (one for one, (a, b) in self._marks.places().items() if a <= cursor.position() <= b)
        return None if cursor.hasSelection() else [None, *under][-1]

    def _decide_current(self, accept: bool) -> None:
        """With the caret in none, it only goes to the next, so that nothing is decided unseen."""
        if current := self._current():
            self._decide([current], accept)
        if not (current and self._current()):
            self.step()

    def _decide_all(self, accept: bool) -> None:
        self._decide([*self._marks.places()], accept)

    def _decide(self, ids: list[str], accept: bool) -> None:
        if ids and not self._editor.isReadOnly():
            self._draft_session.decide(ids, accept)
            self._editor.setFocus()
            self.decided.emit()

    def _refresh(self) -> None:
        waiting = [self._marks.suggestion(one) for one in self._marks.places()]
        self.setVisible(bool(waiting))
        self.setEnabled(not self._editor.isReadOnly())
        self.count.setText(counted("1 suggested change", "{count} suggested changes", len(waiting)))
        asked = dict.fromkeys(names.request(one.request) for one in waiting)
        self._about.setText(dotted(*asked))
        self._follow_caret()

    def _follow_caret(self) -> None:
        current, editor = self._current(), self._editor
        if current is None or editor.isReadOnly():
            self.card.hide()
            editor.mark("current", [])
            self._announced = None
            return
        places, suggestion = self._marks.places(), self._marks.suggestion(current)
        self._why.setText(suggestion.why)
        self._why.setToolTip(tooltip(suggestion.why))
        self._why.setVisible(bool(suggestion.why))
        place = tr("{place} of {count}", place=[*places].index(current) + 1, count=len(places))
        self._place.setText(place)
        show_by(self.card, editor, *places[current], lines_clear=1)
        outline, words = QTextCharFormat(), QTextCursor(editor.document())
        outline.setProperty(QTextCharFormat.Property.OutlinePen, QPen(theme.colour("accent"), 1.5))
        words.setPosition(places[current][0])
        words.setPosition(places[current][1], QTextCursor.MoveMode.KeepAnchor)
        editor.mark("current", [(words, outline)])
        if current != self._announced:
            self._announced = current
            _announce(self, suggestion, place)


def _announce(source: QObject, suggestion: Suggestion, place: str) -> None:
    before, after = (truncated(one_line(t), 40) for t in (suggestion.before, suggestion.after))
    said = dotted(place, tr("“{before}” becomes “{after}”", before=before, after=after))
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, said))
