"""The Inbox page, with every sort of card."""

from PySide6.QtCore import Qt

from lime_desktop.app.inbox import queue
from lime_desktop.ui.inbox.page import WIDGETS
from support.inbox import fill_inbox


def test_five_cards_show_and_the_next_comes_up_as_one_is_answered(app):
    fill_inbox(app.lime, offers=6)
    total = len(queue.waiting(app.lime, "personal").cards)
    app.click("Inbox")
    app.sees(f"{total - 5} more are waiting.")
    page = app.screen.pages["inbox"]
    assert {type(widget.card) for widget in page.widgets} == set(queue.SORTS[1:])
    assert set(WIDGETS) == set(queue.SORTS)
    for left in range(total, 0, -1):
        app.wait(lambda left=left: app.find("Inbox").accessibleDescription() == str(left))
        assert len(page.widgets) == min(left, 5)
        answered, *others = page.widgets
        app.qtbot.keyClick(answered, Qt.Key.Key_N)
        app.wait(lambda answered=answered: answered not in page.widgets)
        assert set(others) <= set(page.widgets)
    app.sees("Nothing is waiting")
    assert "waiting." not in app.texts()
