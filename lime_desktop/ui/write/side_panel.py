"""The panel beside the page: its tabs, and the place at its foot for the box."""

from functools import partial

from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from lime_desktop.ui.widgets.basics import Button, column, frame, row
from lime_desktop.ui.widgets.choosers import exclusive_group


class SidePanel(QFrame):
    def __init__(self, tabs: dict[QWidget, str]) -> None:
        super().__init__()
        self.setProperty("look", "panel")
        self._names, self._stack = tabs, QStackedWidget()
        self._buttons = {
            tab: Button(name, partial(self.show_tab, tab), "tab") for tab, name in tabs.items()
        }
        exclusive_group(self, self._buttons.values())
        for tab in tabs:
            self._stack.addWidget(tab)
        spread = [part for button in self._buttons.values() for part in (button, None)]
        bar = frame(row(*spread[:-1], gap=4, margins=(14, 0, 14, 0)), "bar")
        bar.setFixedHeight(52)
        self.foot = column(margins=(12, 6, 12, 12))
        self.setLayout(layout := column(bar, self._stack, self.foot, gap=0))
        layout.setStretchFactor(self._stack, 1)
        self.show_tab(next(iter(tabs)))

    def show_tab(self, tab: QWidget) -> None:
        self._stack.setCurrentWidget(tab)
        self._buttons[tab].setChecked(True)

    def count(self, tab: QWidget, count: int) -> None:
        name = self._names[tab]
        self._buttons[tab].setText(f"{name} {count}" if count else name)
        self._buttons[tab].setAccessibleDescription(str(count or ""))
