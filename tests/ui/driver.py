"""Using the real window as a writer does: by what things are called, with keys and clicks."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QWidget

from support.writer import add_provider

MODEL_WAIT = 120_000


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def screen(self):
        return self.window.centralWidget()

    @property
    def page(self):
        return self.screen.write

    @property
    def lime(self):
        return self.window.session.lime

    @property
    def top(self):
        sheets = [sheet for sheet in self.window.findChildren(QDialog) if sheet.isVisible()]
        return sheets[-1] if sheets else self.window

    def wait(self, condition, timeout=20_000):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=timeout)

    def settle(self):
        self.wait(lambda: self.window.operations.outstanding == 0, MODEL_WAIT)
        QApplication.processEvents()

    def find(self, name, kind=QWidget):
        def matches():
            shown = (widget for widget in self.top.findChildren(kind) if widget.isVisible())
            return [
                w for w in shown if name in (w.accessibleName(), w.accessibleName().split(": ")[0])
            ]

        self.wait(matches)
        return matches()[-1]

    def click(self, name):
        button = self.find(name, QAbstractButton)
        self.wait(button.isEnabled)
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def choose(self, name, item):
        button = self.find(name, QAbstractButton)
        self.click(name)
        (action,) = [action for action in button.items.actions() if action.text() == item]
        button.items.close()
        action.trigger()

    def type(self, name, text, enter=False):
        field = self.find(name)
        self.qtbot.keyClicks(field, text)
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)

    def draft_with(self, server, **setup):
        """Until the line under the request names it, Lime would ask before it sent anything."""
        provider = add_provider(self.lime, server, **setup)
        self.window.session.cloud_changed.emit()
        self.sees("To Bakery")
        return provider

    def ask(self, request):
        self.type("Ask, or say what to change", request, enter=True)

    def send(self, request, button):
        """With a button, whichever Enter would have taken."""
        self.page.composer.field.setPlainText(request)
        self.click(button)
        self.finish_writing()

    def tab(self, name):
        (button,) = [
            b
            for b in self.page.panel.findChildren(QAbstractButton)
            if b.property("look") == "tab" and b.accessibleName() == name
        ]
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def finish_writing(self):
        self.wait(lambda: not self.page.draft_session.is_busy, MODEL_WAIT)
        self.settle()

    def texts(self):
        return "\n".join(
            label.text() for label in self.top.findChildren(QLabel) if label.isVisible()
        )

    def sees(self, text):
        self.wait(lambda: text in self.texts())

    def drop(self, *paths):
        dropped = QMimeData()
        dropped.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        rest = (
            Qt.DropAction.CopyAction,
            dropped,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(self.screen, QDragEnterEvent(QPointF(400, 300), *rest))
        QApplication.sendEvent(self.screen, QDropEvent(QPointF(400, 300), *rest))

    def close(self):
        self.window.close()
        self.wait(self.window.isHidden)
