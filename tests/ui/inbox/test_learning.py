"""The loop from the window: edits, the Inbox by keyboard, underlines, premium, and the proof."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning, offer_cards
from lime_desktop.app.library import library
from lime_desktop.app.voice import voice
from lime_desktop.core.vocabulary import Mode
from lime_desktop.ui.inbox.page import InboxPage
from lime_desktop.ui.text.names import mode_choices
from support.model_drafts import ENGLISH, LIKE_THE_BAKER, UNLIKE_THE_BAKER, save_baker
from support.provider import Turn
from support.writer import write


@pytest.fixture(autouse=True)
def provider(app, server):
    app.draft_with(server)


def draft(app, server, *texts, request="A newsletter"):
    server.script = [Turn(text) for text in texts]
    app.ask(request)
    app.wait(lambda: not server.script)
    app.finish_writing()


def rules(app):
    app.settle()
    return [(r.text, r.source.kind) for r in voice.overview(app.lime, "personal", "en").rules]


def underlined(app):
    return [line.cursor.selectedText() for line in app.page.editor.extraSelections()]


def test_edits_become_a_card_and_then_a_rule_that_the_next_draft_keeps(app, server):
    draft(app, server, ENGLISH[0])
    app.page.editor.find("store", QTextDocument.FindFlag.FindBackward)
    app.qtbot.keyClicks(app.page.editor, "shop")
    app.click("New draft")
    app.wait(lambda: not app.page.editor.text)
    draft(app, server, ENGLISH[1])
    app.choose("More", "Paste the published version…")
    app.find("The published version").setPlainText(
        ENGLISH[1].replace("store", "shop").replace("#", "")
    )
    app.click("Save")
    app.wait(lambda: app.find("Inbox").accessibleDescription() == "1")

    app.click("Inbox")
    app.sees("You did this in 2 drafts.")
    app.click("Yes, for newsletters")
    app.sees("Nothing is waiting")
    app.click("New draft")
    app.wait(lambda: not app.page.editor.text)
    draft(app, server, ENGLISH[2])
    assert (
        app.page.editor.text
        == ENGLISH[2].replace("store", "shop")
        == app.page.draft_session.draft.text
    )
    app.tab("In this draft")
    app.sees("Followed · Learned from 2 of your edits")
    app.page.editor.undo()
    assert app.page.editor.text == ""
    app.page.editor.redo()
    app.click("My voice")
    app.sees("You kept or copied 1 of 3 drafts. Before repairs, 1 of 1 answers broke a rule.")
    app.sees("Avoids “store”.")


def test_the_inbox_is_answered_from_the_keyboard_with_undo(app, server):
    for text in ENGLISH:
        made, server.script = OpenDraft.new(app.lime, "personal"), [Turn(text)]
        write(app.lime, "A newsletter", made)
        learning.take_final(
            app.lime, made, text.replace("store", "shop").replace("!", ".").replace(" —", ",")
        )
    app.window.activateWindow()
    app.click("Inbox")
    page = app.screen.pages["inbox"]

    def press(key, cards, modifier=Qt.KeyboardModifier.NoModifier):
        app.qtbot.keyClick(QApplication.focusWidget(), key, modifier)
        app.wait(lambda: len(page.widgets) == cards)
        app.settle()

    app.wait(lambda: len(page.widgets) == 3 and page.widgets[0].hasFocus())
    first, second, third = (widget.card.proposal.text for widget in page.widgets)
    press(Qt.Key.Key_Down, 3)
    press(Qt.Key.Key_E, 2)
    assert rules(app) == [(second, None)]
    press(Qt.Key.Key_N, 1)
    press(Qt.Key.Key_Z, 2, Qt.KeyboardModifier.ControlModifier)
    assert {widget.card.proposal.text for widget in page.widgets} == {first, third}
    press(Qt.Key.Key_R, 2)
    app.qtbot.keyClicks(QApplication.focusWidget(), "Stay calm, you know")
    press(Qt.Key.Key_Return, 1)
    assert rules(app) == [("Stay calm, you know", "newsletter"), (second, None)]


def test_what_remains_is_underlined_and_one_click_adjusts_it(app, server):
    save_baker(app.lime)
    voice.add_rule(app.lime, "personal", "Don't open with a question")
    draft(app, server, f"Why 🍞 bake? It is a testament to Hartley. {UNLIKE_THE_BAKER}")
    app.wait(lambda: underlined(app) == ["Why 🍞 bake?", "a testament to", "Hartley"])
    app.tab("Checks")
    app.sees("Not much like you")
    app.sees("Its sentences are longer than yours.")
    app.click("Show")
    assert app.page.editor.textCursor().selectedText() == "a testament to"
    server.script = [Turn(LIKE_THE_BAKER)]
    app.click("Suggest fixes")
    app.click("Accept all")
    app.tab("Checks")
    app.sees("Your rules: 1 followed")
    assert "“a testament to”" in server.received[1].text
    assert (app.page.editor.text, underlined(app)) == (LIKE_THE_BAKER, [])


def test_premium_shows_the_best_and_the_others_are_a_click_away(app, server):
    save_baker(app.lime)
    app.choose("Mode", mode_choices()[Mode.PREMIUM])
    draft(app, server, UNLIKE_THE_BAKER, LIKE_THE_BAKER, f"{UNLIKE_THE_BAKER} Indeed.")
    assert app.page.editor.text == LIKE_THE_BAKER
    app.click("Take 2")
    app.wait(lambda: app.page.draft_session.draft.text.startswith(UNLIKE_THE_BAKER))
    app.page.editor.cursor_over((0, 0)).insertText("Mine. ")
    app.click("Take 1")
    app.wait(lambda: app.page.editor.text == app.page.draft_session.draft.text == LIKE_THE_BAKER)
    app.click("Take 2")
    app.wait(lambda: app.page.draft_session.draft.text.startswith(f"Mine. {UNLIKE_THE_BAKER}"))
    assert app.page.editor.text == app.page.draft_session.draft.text


def test_not_like_me_asks_which_it_was(app, server):
    draft(app, server, "We open on Tuesday.")
    server.script = [Turn("We open on Friday.")]
    app.choose("More", "Tell Lime what it got wrong…")
    app.click("A wrong fact")
    app.type("Your words", "The shop opens on Friday", enter=True)
    app.click("Accept all")
    assert app.page.editor.text == "We open on Friday."
    app.finish_writing()
    assert [s.title for s in library.browse(app.lime, "personal")] == ["The shop opens on Friday"]
    assert rules(app) == []


def test_the_blind_test_tells_which_was_which_only_after_the_choice(app, server):
    save_baker(app.lime)
    server.script = [Turn("Voiced."), Turn("Plain.")]
    app.click("My voice")
    app.click("Blind test")
    app.type("Request", "A post about rye", enter=True)
    app.wait(lambda: app.find("Draft A").text)
    assert "With your voice" not in app.texts()
    app.click(f"Draft {'A' if app.find('Draft A').text == 'Voiced.' else 'B'} is more like me")
    app.sees("With your voice")
    app.click("Close")
    app.sees("you chose the draft with your voice in 1 of 1.")


def test_a_line_of_the_summary_is_corrected_and_measured_again(app):
    save_baker(app.lime)
    app.click("My voice")
    app.click("Correct…")
    app.find("Uses contractions.").selectAll()
    app.type("Uses contractions.", "Talks like a baker.")
    app.click("Save")
    app.sees("Talks like a baker.")
    app.click("Measure again")
    app.sees("Uses contractions.")


def test_the_keys_stay_with_the_chosen_card_when_the_page_gets_the_focus_back(app):
    for text in ("The user rows.", "The user bakes.", "The user sings."):
        offer_cards.propose(app.lime, "personal", text, "Editor")
    app.click("Inbox")
    page = app.screen.findChild(InboxPage)
    app.wait(lambda: len(page.widgets) == 3)
    app.window.activateWindow()
    page.widgets[2].setFocus()
    app.wait(page.widgets[2].hasFocus)
    app.find("Look for subtler rules").setFocus()
    page.setFocus()
    assert page.widgets[2].hasFocus()
