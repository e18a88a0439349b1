from PySide6.QtCore import Qt

from lime_desktop.app.companion import hatching
from lime_desktop.app.drafts import drafts


def held(app):
    app.settle()
    return hatching.companion(app.lime)


def test_hatch_edit_mute_rehatch_and_restart(app, launch, server):
    app.draft_with(server)
    corner, bones = app.screen.sidebar.corner, held(app).bones
    app.click("Hatch the egg")
    app.click("Offer another")
    app.click("Cancel")
    assert held(app).soul is None

    app.click("Hatch the egg")
    app.wait(app.find("Name").isEnabled)
    app.find("Name").clear()
    app.click("Keep this one")
    app.sees("needs a name")
    app.type("Name", "Pippa")
    app.click("Keep this one")
    app.click("Pippa")
    app.sees("We have only just met.")
    app.click("Edit")
    app.qtbot.keyClick(app.find("Name"), Qt.Key.Key_Backspace)
    app.click("Plain")
    app.click("Save")
    assert (held(app).soul.name, held(app).soul.manner) == ("Pipp", "plain")

    app.click("Write")
    app.ask("@Pipp who are you")
    app.wait(lambda: "Pipp" in corner.words.text() and corner.bubble.isVisible())
    assert (drafts.recent(app.lime, "personal"), server.received) == ([], [])
    app.ask("Good morning, Pipp")
    assert app.page.composer.field.text == ""
    app.ask("A post about rye")
    app.finish_writing()
    app.choose("More", "Add it to the Library")
    app.wait(lambda: "1" in corner.words.text())
    app.click("Mute")
    app.ask("Warmer")
    app.finish_writing()
    assert not corner.bubble.isVisible()

    app.click("Rehatch")
    app.click("Keep this one")
    app.wait(lambda: held(app).soul.name != "Pipp")
    before = held(app)
    app.close()
    app = launch()
    assert (held(app), before.bones, before.switches.muted) == (before, bones, True)
    app.click(before.soul.name)
    app.click("Its mood")
    app.sees("It has no real feelings")
    app.sees("You kept a draft")
    assert "%" not in app.texts()
    app.click("When it talks")
    app.click("Let it start a conversation")
    app.sees("It has had no reason to yet.")
    assert held(app).switches.speaks_first


def test_it_keeps_still_when_asked_and_is_hidden_when_off(app):
    app.window.activateWindow()
    app.click("Hatch the egg")
    app.click("Keep this one")
    app.window.activateWindow()
    creature = app.screen.sidebar.corner.creature
    app.wait(lambda: creature.is_moving)
    app.screen.go("appearance")
    app.click("Turn off its animation")
    assert not creature.is_moving
    app.click("Show the companion")
    app.wait(lambda: not creature.isVisible())
    assert held(app).soul
