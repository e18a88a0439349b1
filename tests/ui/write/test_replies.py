"""What Lime changed or turned away is shown, and a banner belongs to its space."""

from PySide6.QtCore import Qt

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import offer_cards
from lime_desktop.app.library import library
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import voice
from support.exports import put
from support.provider import Turn


def answer(app, server, request, reply):
    server.script.append(Turn(reply))
    app.ask(request)
    app.finish_writing()


def test_each_repair_is_shown_and_can_be_taken_back(app, server):
    voice.add_rule(app.lime, "personal", "No exclamation marks. Use British spelling.")
    app.draft_with(server)
    reply = "Sure! Here's your post:\n\n🍞 The rye is back! It is gray."
    answer(app, server, "Rye", reply)
    assert app.page.editor.text == "🍞 The rye is back. It is grey."
    app.sees("2 repairs keep your rules. Lime took off “Sure!")
    answer(app, server, "Warmer", "Sorry, I can't assist with that.")
    draft_id = app.page.draft_session.draft.draft.id
    app.page.start()
    app.wait(lambda: not app.page.repairs.isVisible())
    app.page.open(draft_id)
    app.click("Review")
    app.click("Take it back")
    app.click("Close")
    assert app.page.editor.text == "🍞 The rye is back. It is gray."
    app.sees("1 repair keeps your rules")
    app.click("See it as it came")
    app.find("Versions")
    assert "As the model answered" in app.top.list.currentItem().text()
    app.top.list.setCurrentRow(app.top.list.count() - 1)
    app.click("Restore this version")
    app.wait(lambda: app.page.editor.text == reply and not app.page.repairs.isVisible())


def test_a_refusal_is_shown_beside_the_page_and_can_still_be_used(app, server):
    app.draft_with(server)
    app.qtbot.keyClicks(app.page.editor, "We open at nine.")
    answer(app, server, "Warmer", "Sorry, I can't assist with that.")
    app.sees("The reply does not look like a change, so it is beside the page.")
    app.sees("Sorry, I can't assist with that.")
    assert app.page.editor.text == app.page.draft_session.draft.text == "We open at nine."
    app.click("Suggest it anyway")
    app.sees("1 suggested change")
    assert app.page.editor.text == "We open at nine."
    app.click("Accept all")
    app.wait(lambda: app.page.draft_session.draft.text == "Sorry, I can't assist with that.")
    assert not app.page.draft_session.draft.content.words_by("w")


def test_a_refused_first_draft_is_quoted_and_can_still_be_used(app, server):
    app.draft_with(server)
    answer(app, server, "A post on rye", "Sorry, I can't assist with that.")
    app.sees("The model declined, so the page is as it was. It said: “Sorry, I can't assist")
    assert app.page.editor.text == app.page.draft_session.draft.text == ""
    app.click("Use it anyway")
    app.wait(lambda: app.page.draft_session.draft.text == "Sorry, I can't assist with that.")


def test_the_writer_hears_when_a_save_went_after_another_door_s(app):
    app.qtbot.keyClicks(app.page.editor, "We open.")
    app.wait(lambda: app.page.draft_session.draft.text and app.page.draft_session.is_saved)
    OpenDraft.load(app.lime, app.page.draft_session.draft.draft.id).save("We open. Mo too.")
    app.qtbot.keyClicks(app.page.editor, " Soon.")
    app.sees("This draft was changed elsewhere meanwhile")


def test_a_banner_and_an_undo_stay_with_their_space(app, tmp_path):
    session, client = app.window.session, spaces.add(app.lime, "Acme")
    personal = session.space
    session.enter(client)
    offer_cards.propose(app.lime, client.id, "Acme sells anvils.", "Editor")
    app.drop(put(tmp_path, {"Anvils.md": "They are heavy."}))
    app.click("Preview…")
    app.click("Import 1 item")
    app.sees("Added 1 item.")
    app.click("Inbox")
    app.click("Remember it")
    app.sees("It is saved as a note.")
    session.enter(personal)
    assert "saved as a note" not in app.texts()
    app.qtbot.keyClick(app.window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    app.click("Library")
    app.settle()
    assert "Added 1 item." not in app.texts()
    assert len(library.browse(app.lime, client.id)) == 2
