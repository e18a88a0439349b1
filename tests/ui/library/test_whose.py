"""Whose words an item holds: choosing it when adding, and seeing it afterwards."""

from lime_desktop.app.vault import spaces
from support.writer import save


def test_the_add_sheet_keeps_the_last_choice_of_each_space(app):
    def opens_with(choice):
        app.window.session.wants_page.emit("add")
        return app.find(choice).isChecked()

    assert opens_with("My writing")
    app.click("Note")
    app.click("Cancel")
    assert opens_with("Note")
    app.click("Cancel")
    app.window.session.enter(spaces.add(app.lime, "Shop"))
    app.wait(lambda: app.window.session.space.name == "Shop")
    assert opens_with("My writing")


def test_another_narrator_is_named_in_the_library_and_beside_the_draft(app, server):
    save(app.lime, "The mill flooded the winter I turned nine.", "reference", speaker="Granny Wu")
    app.draft_with(server)
    app.ask("Write a post about the winter when the mill flooded")
    app.finish_writing()
    app.tab("In this draft")
    app.sees("Granny Wu · ")
    app.click("Library")
    rows = app.screen.pages["library"].list
    app.wait(lambda: rows.rows)
    assert rows.rows[0].caption.startswith("Granny Wu · ")
