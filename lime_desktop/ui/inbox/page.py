"""The Inbox page: the first few cards of the queue."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from lime_desktop.app.inbox import subtler_rules
from lime_desktop.app.inbox.card import Card
from lime_desktop.app.inbox.contradiction_cards import ContradictionCard
from lime_desktop.app.inbox.insight_cards import InsightCard
from lime_desktop.app.inbox.offer_cards import OfferCard
from lime_desktop.app.inbox.rule_cards import RuleCard
from lime_desktop.app.inbox.style_guide_cards import StyleGuideCard
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.card import CardWidget
from lime_desktop.ui.inbox.contradiction import ContradictionCardWidget
from lime_desktop.ui.inbox.insight import InsightCardWidget
from lime_desktop.ui.inbox.offer import OfferCardWidget
from lime_desktop.ui.inbox.reading import read_notes
from lime_desktop.ui.inbox.rule import RuleCardWidget
from lime_desktop.ui.inbox.style_guide import StyleGuideCardWidget
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import counted, tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, one_shot_timer, refill
from lime_desktop.ui.widgets.sheets import centred, empty, scrolling, top_bar

WIDGETS: dict[type[Card], Callable[[Any, Answers], CardWidget]] = {
    StyleGuideCard: StyleGuideCardWidget,
    RuleCard: RuleCardWidget,
    ContradictionCard: ContradictionCardWidget,
    InsightCard: InsightCardWidget,
    OfferCard: OfferCardWidget,
}
_ABOVE_A_CARD = 64
"""Room for the line of keys, above the first."""


class InboxPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._answers, self._list = Answers(self), column(gap=12)
        self.widgets: list[CardWidget] = []
        self._subtler = Button(tr("Look for subtler rules"), self._look)
        self._notes = Button(tr("Read my new notes"), partial(read_notes, self))
        self._keys, self._more = label(look="small"), label(look="quiet")
        hint = tr(
            "When you make the same change to a few drafts, or write down what you think, Lime "
            "asks here whether to remember it."
        )
        self._empty = empty(tr("Nothing is waiting"), hint)
        body = column(self._keys, self._list, self._more, self._empty, None, gap=12)
        self._area = scrolling(centred(frame(body), 720, 24))
        # Cards take their places some time after the list changes, and again when a notice shows.
        self._revealing = one_shot_timer(self, 0, self._reveal)
        self._area.verticalScrollBar().rangeChanged.connect(lambda: self._revealing.start())
        bar = top_bar(label(tr("Inbox"), "title", wrap=False), None, self._notes, self._subtler)
        self.setLayout(column(bar, self._area, centred(self.notice, 720, (24, 0, 24, 16)), gap=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._answers.undo)
        session.inbox_state.changed.connect(self._show)
        self._show()

    def _read(self) -> None:
        self.session.inbox_state.refresh()

    def _show(self) -> None:
        queue = self.session.inbox_state.queue
        cards, more = queue.shown, queue.unshown
        self._more.setText(counted("1 more is waiting.", "{count} more are waiting.", more))
        self._more.setVisible(bool(more))
        self._keys.setVisible(bool(cards))
        self._empty.setVisible(not cards)
        if cards == tuple(widget.card for widget in self.widgets):
            return
        focused = self.focusProxy() or self
        place = next((n for n, one in enumerate(self.widgets) if one.isAncestorOf(focused)), 0)
        # A card that is still there keeps what was typed into it.
        kept = {widget.card: widget for widget in self.widgets if widget.card in cards}
        for widget in kept.values():
            self._list.removeWidget(widget)
        self.widgets = [kept.get(card) or self._new_widget(card) for card in cards]
        refill(self._list, *self.widgets)
        if cards:
            self._choose(self.widgets[min(place, len(cards) - 1)])
        else:
            self.setFocusProxy(self._area)
        if self.isVisible():
            self.setFocus()

    def _new_widget(self, card: Card) -> CardWidget:
        widget = WIDGETS[type(card)](card, self._answers)
        widget.stepped.connect(partial(self._step, widget))
        widget.focused.connect(partial(self._choose, widget))
        widget.moved.connect(self._revealing.start)
        return widget

    def _choose(self, widget: CardWidget) -> None:
        """The keys answer this card, even after a dialog, so it must be in view."""
        self.setFocusProxy(widget)
        self._keys.setText(widget.hint)
        self._revealing.start()

    def _reveal(self) -> None:
        """Of a card that does not fit, the top shows: the question is there."""
        if isinstance(card := self.focusWidget(), CardWidget):
            top = card.mapTo(self._area.widget() or self, QPoint()).y()
            self._area.ensureVisible(0, top + card.height(), 0, 12)
            self._area.ensureVisible(0, top, 0, _ABOVE_A_CARD)

    def _step(self, start: CardWidget, step: int) -> None:
        self.widgets[(self.widgets.index(start) + step) % len(self.widgets)].setFocus()

    def _look(self) -> None:
        def finished(found: int) -> None:
            self.session.inbox_state.reload()
            if not found:
                self.notice.tell(tr("The model found nothing new that your edits bear out."))

        what = tr(
            "Sentences that you changed in recent drafts go, before and after, with parts "
            "of a few references and kept drafts. Nothing private goes."
        )
        prepare = partial(subtler_rules.prepare, self.lime, self.space_id)
        ask_helper(self, prepare, what, partial(subtler_rules.ask, self.lime), finished)
