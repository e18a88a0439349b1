"""An inline message with buttons for its remedies."""

from collections.abc import Callable
from functools import partial
from threading import Event

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from lime_desktop.core.errors import LimeError
from lime_desktop.ui.text.translation import language, tr
from lime_desktop.ui.widgets.basics import Button, label, refill, restyle, row, wide_row

Remedy = tuple[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.message = label(selectable=True)
        self._remedies = row(gap=0)
        close = Button(tr("Dismiss"), self.hide, "icon", "close")
        self.setLayout(wide_row(self.message, self._remedies, close, gap=4, margins=(14, 8, 6, 8)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def tell(self, text: str, *remedies: Remedy, problem: bool = False) -> None:
        self.message.setText(text)
        buttons = (Button(name, partial(self._answer, act), "link") for name, act in remedies)
        refill(self._remedies, *buttons)
        restyle(self, "problem" if problem else "notice")
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def tell_busy(self, text: str) -> Event:
        """Show the text with a Stop button, which sets the event that is returned."""
        cancel = Event()
        self.tell(text, (tr("Stop"), cancel.set))
        return cancel

    def fail(self, error: LimeError, *remedies: Remedy) -> None:
        self.tell(error.explain(language()), *remedies, problem=True)

    def undo(self) -> None:
        """Press its Undo, if it shows one."""
        for button in self.findChildren(Button):
            if button.isVisible() and button.accessibleName() == tr("Undo"):
                button.click()

    def _answer(self, act: Callable[[], object]) -> None:
        self.hide()
        act()
