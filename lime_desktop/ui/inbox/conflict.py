"""A conflict as a card: both quotations, and the question of which is so."""

from functools import partial

from PySide6.QtCore import Qt

from lime_desktop.memory.conflicts import Conflict
from lime_desktop.memory.linking import Ruling
from lime_desktop.ui.desk import Desk
from lime_desktop.ui.inbox.answers import Answers, Card
from lime_desktop.ui.language import dotted, full_day, tr
from lime_desktop.ui.widgets.basics import Button, column, label, row
from lime_desktop.ui.widgets.quotations import Quotation


class ConflictCard(Card):
    def __init__(self, conflict: Conflict, answers: Answers, desk: Desk) -> None:
        super().__init__(conflict, tr("Has this changed?"))
        later, earlier, both = (partial(answers.rule, conflict, ruling) for ruling in Ruling)
        self.keys = {Qt.Key.Key_Y: later, Qt.Key.Key_O: earlier, Qt.Key.Key_N: both}
        quotations = (
            Quotation(
                words,
                dotted(which, full_day(fact.source.at), fact.source.speaker),
                partial(desk.wants_item.emit, fact.source),
            )
            for which, fact, words in (
                (tr("Older"), conflict.earlier, conflict.earlier_words),
                (tr("Newer"), conflict.later, conflict.later_words),
            )
        )
        buttons = row(
            Button(tr("Yes, the newer is right"), later, "primary"),
            Button(tr("Only the older is right"), earlier),
            Button(tr("No, both are true"), both, "ghost"),
            None,
            gap=6,
        )
        hint = tr("Nothing is deleted. Drafts stop using the one that no longer holds.")
        title = label(self.accessibleName(), "title")
        self.setLayout(
            column(title, label(hint, "small"), 2, *quotations, 4, buttons, gap=6, margins=16)
        )
