"""The bar that floats by a selection and offers to rewrite it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLineEdit

from lime_desktop.core.vocabulary import Action
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, floating, one_shot_timer, row, tooltip
from lime_desktop.ui.widgets.choosers import spelt_keys
from lime_desktop.ui.write.editor import Editor
from lime_desktop.ui.write.floating import show_by

KEYS = {
    Action.LIKE_ME: "Ctrl+Shift+M",
    Action.SHORTER: "Ctrl+Shift+S",
    Action.LONGER: "Ctrl+Shift+L",
    Action.ASK: "Ctrl+Shift+K",
}


class SelectionBar(QFrame):
    def __init__(self, editor: Editor, chosen: Callable[[Action], object]) -> None:
        super().__init__(editor)
        self._editor, self._chosen = editor, chosen
        titles = names.actions() | {Action.ASK: tr("Ask…")}
        box = row(gap=2, margins=5)
        for action, keys in KEYS.items():
            look = "link" if action is Action.LIKE_ME else "ghost"
            button = Button(titles[action], partial(self._choose, action), look)
            button.setToolTip(tooltip(spelt_keys(keys)))
            box.addWidget(button)
            QShortcut(QKeySequence(keys), editor).activated.connect(partial(self._choose, action))
        floating(self, box)
        self._settle = one_shot_timer(self, 150, self._place)
        editor.selectionChanged.connect(self._wait)
        editor.verticalScrollBar().valueChanged.connect(self._wait)

    def _applies(self) -> bool:
        selected = self._editor.textCursor().selectedText()
        return selected.strip() not in ("", "https://") and not self._editor.isReadOnly()

    def _choose(self, action: Action) -> None:
        self.hide()
        if action is Action.ASK or self._applies():
            self._chosen(action)

    def _wait(self) -> None:
        self.hide()
        self._settle.start()

    def _place(self) -> None:
        if QGuiApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            self._settle.start()  # Still dragging.
            return
        is_finding = isinstance(self.window().focusWidget(), QLineEdit)
        if is_finding or not self._applies():
            return
        cursor = self._editor.textCursor()
        show_by(self, self._editor, cursor.selectionStart(), cursor.selectionEnd())
