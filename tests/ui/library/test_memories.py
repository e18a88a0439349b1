import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QDateEdit

from lime_desktop.app.library import library
from lime_desktop.app.vault import developer_panel
from lime_desktop.core.clock import parse_moment
from lime_desktop.ui.developer.graph import GraphView
from lime_desktop.ui.widgets.quotations import QuotationView
from support.writer import save


@pytest.fixture
def homes(app):
    for text, year in (
        ("I live in Leeds.", 2020),
        ("I moved to York.", 2022),
        ("I live in Bath.", 2024),
    ):
        save(app.lime, text, at=parse_moment(f"{year}-06-01"))
    app.window.session.library_changed.emit()


def titles(app):
    app.settle()
    return [row.title for row in app.screen.pages["library"].list.rows]


def test_a_conflict_is_settled_in_the_inbox_and_the_library_shows_what_was_so_when(app, homes):
    app.click("Inbox")
    app.sees("I moved to York.\nOlder · 1 June 2022\nI live in Bath.\nNewer · 1 June 2024")
    app.qtbot.keyClick(app.find("Has this changed over time?"), Qt.Key.Key_Y)
    app.sees("Nothing is waiting")

    app.click("Library")
    app.click("History")
    app.sees("I moved to York.\n1 June 2022 – 1 June 2024")
    app.qtbot.mouseClick(app.find("I live in Leeds.", QuotationView), Qt.MouseButton.LeftButton)
    app.wait(lambda: app.screen.pages["library"].reader.body.text == "I live in Leeds.")
    app.click("Related")
    app.sees("Another version")

    app.choose("When", "As of a date…")
    app.type("Date", "03/04/2023", enter=True)
    app.sees("03/04/2023")
    app.find("Date").clear()
    app.type("Date", "2023-01-01", enter=True)
    assert titles(app) == ["I moved to York", "I live in Leeds"]
    app.click("Timeline")
    app.sees("June 2022\nI moved to York.")
    assert "Bath" not in app.texts()


def test_why_a_memory_was_used_and_the_developer_panel(app, homes, server):
    app.draft_with(server)
    save(app.lime, "My sourdough starter sulks in the cold.")
    app.ask("A post on my sourdough starter")
    app.finish_writing()
    app.tab("In this draft")
    app.click("Why was this used?")
    app.sees("It shares “sourdough”, “starter” with your request.")
    app.click("Open the whole item")
    app.click("Why it was used")
    app.sees("It shares “sourdough”")

    assert not app.screen.sidebar.places["developer"].isVisible()
    app.screen.go("appearance")
    app.click("Developer panel")
    app.click("Developer")
    app.sees("fact 3")
    app.click("Rebuild…")
    app.click("Rebuild")
    app.sees("Rebuilt.")
    app.click("Check the vault")
    app.sees("The vault is sound.")
    app.click("Recall")
    app.type("Query", "where I live", enter=True)
    app.sees("superseded")
    graph = app.find("Two hops around a cell", GraphView)
    app.wait(lambda: {tie.edge for tie in graph.around.ties} == {"supersedes", "contradicts"})
    app.click("Upkeep")
    app.sees("2020-06-01 – 2022-06-01\nI live in Leeds.")
    app.click("Consolidate now")
    app.sees("Read by the model")
    app.click("Traces")
    app.sees("relevance: quoted\n1")
    app.sees("relevance ranking\npicked (code)")
    app.click("Tuning")
    app.click("Apply: Old notes stop coming up too soon")
    app.sees("stability: 2 → 3")
    assert developer_panel.settings(app.lime).stability == 2


def test_a_piece_s_date_can_be_corrected(app):
    piece = save(app.lime, "The van broke down again.", "mine")
    app.window.session.wants_item.emit(piece)
    app.choose("More", "Change the date…")
    app.find("When was it written?", QDateEdit).setDate(QDate(2024, 3, 12))
    app.click("Save")
    app.wait(lambda: str(library.browse(app.lime, "personal")[0].at.date()) == "2024-03-12")
