"""The foot of the sidebar: the egg or the creature, and its bubble."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from lime_desktop.app.companion import reactions
from lime_desktop.companion.events import Occasion
from lime_desktop.companion.lines import SpokenLine
from lime_desktop.ui.companion.art import expression_of
from lime_desktop.ui.companion.creature import Creature
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, row

_BUBBLE_MS, _UNASKED_BUBBLE_MS = 12_000, 120_000
_EXPRESSIONS = {Occasion.WAITING: "curious", Occasion.FAILED: "worried", Occasion.KEPT: "happy"}


class Corner(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._presence = session, session.presence
        self._line: SpokenLine | None = None
        self._occasion: Occasion | None = None
        self.creature, self.words = Creature(60), label(look="quoted")
        self.creature.clicked.connect(self._click)
        votes = row(
            None,
            Button(tr("I liked that"), partial(self._vote, True), "icon", "heart"),
            Button(tr("Dismiss what it said"), partial(self._vote, False), "icon", "close"),
            gap=0,
        )
        self.bubble = frame(column(self.words, votes, gap=0, margins=(12, 9, 6, 2)), "bubble")
        self._name = Button("", partial(session.wants_page.emit, "companion"), "name")
        self._mute = Button("", self._flip_mute, "tiny")
        self._hatch = Button("", self._open_hatchery, "tiny")
        beside = column(
            None, row(self._name, None), row(self._mute, self._hatch, None, gap=0), None, gap=0
        )
        self.setLayout(
            column(self.bubble, row(self.creature, beside, gap=0), gap=2, margins=(0, 6, 0, 6))
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self._hide_bubble)
        self._presence.changed.connect(self._refresh)
        self._presence.said.connect(self._say)
        self._presence.waited.connect(self._hide_waiting_bubble)
        session.preferences_changed.connect(self._refresh)
        session.space_changed.connect(self._hide_bubble)
        session.library_changed.connect(self._hide_unprompted_bubble)
        self._refresh()

    def _refresh(self) -> None:
        companion = self._presence.companion
        is_shown = companion is not None and not companion.switches.off
        if self.parent() or not is_shown:
            self.setVisible(is_shown)
        if companion is None:
            return
        soul, is_muted = companion.soul, companion.switches.muted
        # A direct reply is shown even when the companion is muted.
        is_speaking = bool(
            self._line and soul and (not is_muted or self._occasion is Occasion.ADDRESSED)
        )
        self.bubble.setVisible(is_speaking)
        expression = _EXPRESSIONS.get(self._occasion) if is_speaking and self._occasion else None
        expression = expression or (
            "sleepy" if is_muted and not is_speaking else expression_of(companion.state.mood)
        )
        self.creature.show_as(
            companion.bones if soul else None, expression, self._session.preferences.still
        )
        name = soul.name if soul else tr("Companion")
        self.creature.setAccessibleName(
            tr("Say hello to {name}", name=name) if soul else tr("Hatch the egg")
        )
        self._name.rename(
            self._name.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 104)
        )
        self._mute.rename(tr("Unmute") if is_muted else tr("Mute"))
        self._mute.setVisible(soul is not None)
        self._hatch.rename(tr("Rehatch") if soul else tr("Hatch the egg"))

    def _say(self, line: SpokenLine, occasion: Occasion | None) -> None:
        self._line, self._occasion = line, occasion
        self.words.setText(line.text)
        self._fading.start(_BUBBLE_MS if occasion else _UNASKED_BUBBLE_MS)
        self._refresh()
        if occasion is Occasion.ADDRESSED:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, line.text))

    def _hide_bubble(self) -> None:
        self._line = self._occasion = None
        self._refresh()

    def _hide_waiting_bubble(self) -> None:
        if self._occasion is Occasion.WAITING:
            self._hide_bubble()

    def _hide_unprompted_bubble(self) -> None:
        """Hide an unprompted line, which may quote an item that is now forgotten or private."""
        if self._line and self._occasion is None:
            self._hide_bubble()

    def _vote(self, liked: bool) -> None:
        if self._line:
            self._presence.change(partial(reactions.vote, line=self._line, liked=liked))
        self._hide_bubble()

    def _click(self) -> None:
        companion = self._presence.companion
        self._presence.address() if companion and companion.soul else self._open_hatchery()

    def _flip_mute(self) -> None:
        assert self._presence.companion
        self._hide_bubble()
        self._presence.switch(muted=not self._presence.companion.switches.muted)

    def _open_hatchery(self) -> None:
        from lime_desktop.ui.companion.hatchery import Hatchery

        Hatchery(self, self._session)
