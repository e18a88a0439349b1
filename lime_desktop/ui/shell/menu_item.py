"""An item of the menu bar, and the action that is made from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

Key = QKeySequence.StandardKey
Role = QAction.MenuRole


@dataclass(frozen=True)
class MenuItem:
    text: str
    act: Callable[[], object]
    keys: Sequence[str | Key] = ()
    is_on: Callable[[], bool] | None = None
    only_shows_keys: bool = False
    """Another widget answers to them."""
    role: Role = Role.NoRole
    """macOS moves some items to the application's own menu."""

    def add_to(self, menu: QMenu, owner: QWidget) -> None:
        action = QAction(self.text, owner)
        action.setMenuRole(self.role)
        action.triggered.connect(lambda: self.act())
        spelt = (
            QKeySequence.keyBindings(k) if isinstance(k, Key) else [QKeySequence(k)]
            for k in self.keys
        )
        # One sequence given twice would be ambiguous, and do nothing.
        action.setShortcuts(list({one.toString(): one for some in spelt for one in some}.values()))
        if self.only_shows_keys:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        else:
            owner.addAction(action)  # So that its keys work while the bar is hidden.
        menu.addAction(action)
        if is_on := self.is_on:
            action.setCheckable(True)
            menu.aboutToShow.connect(lambda: action.setChecked(is_on()))
