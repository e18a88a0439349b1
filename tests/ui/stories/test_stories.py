import docx

from lime_desktop.app.stories import model_router, stories
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.ui.widgets import pickers
from support.provider import Turn
from support.writer import add_provider, save

MILL = "In 1998 I got my first job at the mill in Selby."
BANK = "Um, I was laid off from the bank in 2009."


def jot(app, text):
    app.type("A fragment", text, enter=True)
    app.settle()


def texts(app):
    app.settle()
    return sorted(story.text for story in stories.every(app.lime, "personal"))


def test_a_memoir_is_jotted_rearranged_and_saved(app, tmp_path, monkeypatch):
    app.click("Stories")
    app.sees("A life comes back in pieces")
    jot(app, MILL)
    jot(app, BANK)
    app.sees("It begins a new story. It is from another time: 2009.")
    app.sees(f"I was laid off from the bank in 2009.\nAs jotted: {BANK}")
    app.click("Move…")
    app.click("Move")
    assert texts(app) == [f"{MILL}\n\nI was laid off from the bank in 2009."]
    app.click("Undo")
    assert len(texts(app)) == 2

    jot(app, "Selby was cold.")
    app.click("Undo")
    app.wait(lambda: app.find("A fragment").text == "Selby was cold.")
    assert MILL in texts(app)
    app.find("A fragment").clear()

    app.find("Title").selectAll()
    app.type("Title", "Flour")
    app.find("Title").left.emit()
    app.choose("Category", "Family")
    app.settle()
    monkeypatch.setattr(pickers, "pick_target", lambda *_: tmp_path / "book.docx")
    app.click("Export the book…")
    app.click("Save…")
    app.sees("Saved to")
    written = [one.text for one in docx.Document(tmp_path / "book.docx").paragraphs]
    assert written[1:4] == ["Family", "Flour", MILL]
    app.click("Write from this")
    app.find("What to take from “Flour”")


def test_words_left_in_the_box_are_kept_when_the_window_closes(app, launch):
    app.click("Stories")
    app.type("A fragment", MILL)
    app.close()
    assert texts(launch()) == [MILL]


def test_a_model_is_asked_only_with_consent_and_a_bad_plan_changes_nothing(app, server):
    add_provider(app.lime, server, kinds={DataKind.REQUEST})
    server.usual = Turn('{"plan": [{"fragment": 1, "story": "nowhere"}]}')
    app.click("Stories")
    app.choose("More", "Sorting…")
    app.choose("Have a model help to sort", "Always, with any model")
    app.click("Save")
    jot(app, MILL)
    jot(app, BANK)
    app.sees("These fragments go")
    app.sees("each story that grew then goes whole")
    assert server.received == []
    app.click("Send once")
    app.sees("so Lime’s own sorting stands")
    assert (len(server.received), len(texts(app))) == (1, 2)


def test_sending_once_sends_the_fragments_and_no_whole_story(app, server):
    add_provider(app.lime, server, kinds={DataKind.REQUEST})
    model_router.save_settings(app.lime, model_router.Settings(uses_model=True))
    server.usual = Turn('{"plan": [{"fragment": 1, "story": "new-1", "why": "A bank"}]}')
    app.click("Stories")
    jot(app, MILL)
    jot(app, BANK)
    app.click("Send once")
    app.sees("A model put it here: A bank")
    app.settle()
    assert len(server.received) == 1


def test_an_insight_goes_from_a_note_to_the_map_and_underlines_a_draft(app):
    save(app.lime, "I prefer Go.", at=parse_moment("2024-03-01"))
    save(app.lime, "I settled on Python.", at=parse_moment("2026-03-01"))
    save(app.lime, "I believe that bread needs time.")
    app.click("Inbox")
    app.click("Yes, it changed")
    app.sees("You said this. Is it what you think?")
    app.sees("It reads as a view of yours.")
    assert "%" not in app.texts()
    app.click("Correct it")
    app.type("In your words", "Bread needs patience.", enter=True)
    app.sees("Nothing is waiting")

    app.click("My voice")
    app.type("A statement of who you are", "I am a home baker.", enter=True)
    app.sees("I am a home baker.")
    app.click("Explore the map")
    app.click("Python")
    app.sees("I settled on Python.\n1 March 2026")
    app.click("Set aside")
    app.sees("I prefer Go.\n1 March 2024 · replaced on 1 March 2026")

    app.click("Write")
    app.qtbot.keyClicks(app.page.editor, "I prefer Rust.")
    app.tab("Checks")
    app.sees("On 1 March 2026 you said: “I settled on Python.”")
    assert len(app.page.editor.extraSelections()) == 1


def test_a_summary_that_repeats_the_one_fragment_is_left_out_and_the_writers_own_is_not(app):
    app.click("Stories")
    jot(app, MILL)
    summary = app.find("Summary")
    assert summary.text == ""
    app.type("Summary", "my first job")
    summary.left.emit()
    app.settle()
    (story,) = stories.every(app.lime, "personal")
    assert summary.text == story.summary == "my first job"
