"""The Inbox: memories that clash, and the few rules and patterns that Lime proposes."""

from dataclasses import replace
from functools import partial
from threading import Event

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent

from lime_desktop.app import subtleties
from lime_desktop.app.subtleties import Inquiry
from lime_desktop.core.errors import LimeError
from lime_desktop.ui.approval import ApprovalSheet
from lime_desktop.ui.desk import Desk
from lime_desktop.ui.inbox.answers import Answers, Card
from lime_desktop.ui.inbox.card import ProposalCard
from lime_desktop.ui.inbox.conflict import ConflictCard
from lime_desktop.ui.language import tr
from lime_desktop.ui.page import Page
from lime_desktop.ui.widgets.basics import Button, centred, column, frame, label, refill, scrolling
from lime_desktop.ui.widgets.sheets import top_bar


class InboxPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._answers, self._list = Answers(desk, self.notice), column(gap=12)
        self.cards: list[Card] = []
        self._subtler = Button(tr("Look for subtler rules"), self._look)
        keys = tr("↑ ↓ choose · Y yes · E everywhere · O only for · R reword · N no · Ctrl+Z undo")
        self._keys = label(keys, "small")
        nothing = label(tr("Nothing is waiting"), "lead")
        hint = tr(
            "When you make the same change to a few drafts, Lime asks here whether to remember it."
        )
        self._empty = frame(column(80, nothing, quiet := label(hint, "quiet")))
        for text in (nothing, quiet):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._area = scrolling(
            centred(frame(column(self._list, self._keys, self._empty, None, gap=12)), 720, 24)
        )
        bar = top_bar(label(tr("Inbox"), "title", wrap=False), None, self._subtler)
        self.setLayout(column(bar, self._area, centred(self.notice, 720, (24, 0, 24, 16)), gap=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._answers.undo)
        desk.learner.changed.connect(self._show)
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.desk.learner.refresh()

    def _show(self) -> None:
        conflicts, proposals = self.desk.learner.conflicts, self.desk.learner.cards
        waiting = [*conflicts, *proposals]
        self._keys.setVisible(bool(waiting))
        self._empty.setVisible(not waiting)
        if waiting == [card.about for card in self.cards]:
            return
        place = next(
            (
                n
                for n, card in enumerate(self.cards)
                if card.isAncestorOf(self.focusWidget() or self)
            ),
            0,
        )
        self.cards = [ConflictCard(conflict, self._answers, self.desk) for conflict in conflicts]
        self.cards += [ProposalCard(proposal, self._answers, examples=3) for proposal in proposals]
        refill(self._list, *self.cards)
        for number, card in enumerate(self.cards):
            card.stepped.connect(partial(self._step, number))
        self.setFocusProxy(self.cards[min(place, len(self.cards) - 1)] if waiting else self._area)
        if self.isVisible():
            self.setFocus()

    def _step(self, number: int, step: int) -> None:
        card = self.cards[(number + step) % len(self.cards)]
        card.setFocus()
        self._area.ensureWidgetVisible(card)

    def _look(self) -> None:
        def prepared(inquiry: Inquiry) -> None:
            if not (inquiry.parcel and inquiry.route.awaits_consent):
                self._ask(inquiry)
                return
            sheet = ApprovalSheet(
                self,
                self.desk,
                inquiry.parcel,
                subtleties.KINDS,
                lambda parcel: self._ask(replace(inquiry, parcel=parcel)),
            )
            what = tr(
                "Sentences that you changed in recent drafts go, before and after, and none from "
                "a private draft. Always allow covers helper work from now on, when you ask for it."
            )
            sheet.ask([label(what)], keep=bool)

        self.run.long(partial(subtleties.prepare, self.desk.lime, self.desk.space.id), prepared)

    def _ask(self, inquiry: Inquiry) -> None:
        def finished(found: int | LimeError) -> None:
            self._subtler.setEnabled(True)
            self.desk.learner.reload()
            self.notice.hide()
            if isinstance(found, LimeError) and found.code != "stopped":
                self.notice.fail(found)
            elif found == 0:
                self.notice.tell(tr("The model found nothing new that your edits bear out."))

        assert inquiry.route.model
        cancel, busy = (
            Event(),
            tr("{model} is reading your edits…", model=inquiry.route.model.title),
        )
        self._subtler.setEnabled(False)
        self.notice.tell(busy, (tr("Stop"), cancel.set))
        self.run.long(partial(subtleties.ask, self.desk.lime, inquiry, cancel), finished, finished)
