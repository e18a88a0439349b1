"""Answering from the keyboard: the card that the keys answer is in view, and they are its own."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QScrollArea

from support.inbox import fill_inbox


def test_the_hint_and_the_view_follow_the_active_card(app):
    fill_inbox(app.lime, offers=3)
    app.window.resize(1024, 560)
    app.click("Inbox")
    page = app.screen.pages["inbox"]
    app.wait(lambda: len(page.widgets) == 5)
    view = page.findChild(QScrollArea).viewport()

    def top_shows():
        return 0 <= page.focusProxy().mapTo(view, QPoint()).y() < view.height() - 100

    app.sees("Y yes · E every kind · O only for · R reword · N no")
    app.qtbot.keyClick(page.focusProxy(), Qt.Key.Key_Down)
    app.sees("↑ ↓ choose · Y the newer · O the older · N both · Ctrl+Z undo")
    for _ in range(3):
        answered = page.focusProxy()
        app.qtbot.keyClick(answered, Qt.Key.Key_Y)
        app.wait(lambda answered=answered: answered not in page.widgets)
        app.settle()
        app.wait(top_shows)
    app.sees("↑ ↓ choose · Y yes · R reword · N no · Ctrl+Z undo")
