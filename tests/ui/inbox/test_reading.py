"""Having new notes read, from the Inbox."""

from PySide6.QtCore import Qt

from lime_desktop.app.inbox import note_reading
from lime_desktop.core.clock import parse_moment
from lime_desktop.ui.inbox.page import InboxPage
from support.claims import findings
from support.writer import recalled, save


def test_new_notes_are_shown_sent_and_come_back_as_a_card_in_plain_words(app, server):
    app.draft_with(server)
    save(app.lime, "The bus is my reading time.", at=parse_moment("2020-06-01"))
    save(app.lime, "Six months of walking to work.", at=parse_moment("2022-06-01"))
    change = ("change", "The bus", "walking", "You seem to <b>walk</b> now.")
    server.script = [findings(note_reading.prepare(app.lime, "personal"), change)]
    app.click("Inbox")
    app.click("Read my new notes")
    app.sees("Nothing private goes")
    assert not server.received
    app.click("Send once")
    app.sees("You seem to <b>walk</b> now.")
    app.sees("brought 1 new card.")
    app.qtbot.keyClick(app.window.findChild(InboxPage).widgets[0], Qt.Key.Key_Y)
    app.sees("Drafts will use the newer")
    assert "The bus is my reading time." not in recalled(app.lime, "My reading time on the bus")
    app.click("Read my new notes")
    app.sees("There are no new notes to read")
