"""Thinking with Lime in the window. The page changes only where the writer points or accepts."""

from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QAbstractButton, QApplication

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.library import library
from lime_desktop.app.voice import voice
from lime_desktop.core.clock import parse_moment
from lime_desktop.drafts.authorship import Author
from lime_desktop.ui.widgets import pickers
from support.provider import Turn
from support.writer import save

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
OUTLINE = (
    "# The cold cellar\n\n## Tuesday\n\n[To write: the dough sulks]\n\n"
    "## The fight\n\n[To write: hot towel]\n\n## Nan\n\n[To write: her coal hatch]"
)
SECTIONS = (
    "My cellar was 11 degrees. The dough did utterly nothing.",
    "I once hated this. What I have come to do these days is to mix at night.",
    "Nan kept hers by the coal hatch, a testament to thrift.",
)
TEXT = "\n\n".join(SECTIONS)
TIGHTER = (
    "<old>did utterly nothing</old><new>did nothing</new><why>Does no work</why>\n"
    "<old>What I have <skip/> is to mix</old><new>Now I mix</new><why>A slow run-up</why>\n"
    "<old>, a testament to thrift</old><new></new><why>A stock phrase</why>"
)


@pytest.fixture
def answer(app, server):
    """Does something that sends one request, which gets this reply. Gives what was sent."""
    app.draft_with(server)

    def answer(reply, act, *values):
        server.script, count = [Turn(reply)], len(server.received)
        act(*values)
        app.wait(lambda: len(server.received) > count)
        app.finish_writing()
        return server.received[-1].text

    return answer


def stored(app):
    app.wait(lambda: app.page.draft_session.is_saved)
    app.settle()
    return OpenDraft.load(app.lime, app.page.draft_session.draft.draft.id)


def press(app, key, modifiers=CONTROL):
    app.window.activateWindow()
    app.wait(QApplication.focusWidget)
    app.qtbot.keyClick(QApplication.focusWidget(), key, modifiers)


def test_from_notes_to_a_finished_piece_with_a_linkedin_version_and_a_restart(app, answer, launch):
    editor = app.page.editor
    app.tab("Notes")
    app.type("Notes for this draft", "11 degrees tuesday")
    app.type("Standing instructions", "The reader is a home baker")

    sent = answer("<question>What did Nan do?</question>", app.click, "Interview me")
    assert "11 degrees tuesday" in sent
    app.sees("Your answer goes to the notes")
    answer("That is enough to go on.", app.ask, "kept hers by the coal hatch, make it shorter")
    assert stored(app).draft.notes.endswith(
        "\n\n> What did Nan do?\nkept hers by the coal hatch, make it shorter"
    )

    answer(f'<choice kind="outline">{OUTLINE}</choice>', app.click, "Suggest an outline")
    assert editor.text == ""
    app.click("Use")
    app.wait(lambda: editor.text == OUTLINE)

    for heading, section in zip(("Tuesday", "The fight", "Nan"), SECTIONS, strict=True):
        sent = answer(section, app.click, f"Draft “{heading}”")
    assert all(
        part in sent for part in ("## The fight", SECTIONS[1], "11 degrees", "is a home baker")
    )
    written = editor.text
    assert written == (
        "# The cold cellar\n\n## Tuesday\n\n{}\n\n## The fight\n\n{}\n\n## Nan\n\n{}"
    ).format(*SECTIONS)

    note = '<point kind="voice"><quote>a testament to thrift</quote>Not your phrase.</point>'
    made_up = '<point kind="rule"><quote>words that are not there</quote>Wrong.</point>'
    answer(f"Nearly there.\n{note}{made_up}", app.click, "Read it as an editor")
    app.sees("Not your phrase.")
    assert "Wrong." not in app.texts()

    answer(TIGHTER, app.click, "Tighten")
    app.sees("3 suggested changes")
    app.sees("That cuts 13 words.")
    assert editor.text == stored(app).text == written
    app.click("Reject")
    app.sees("A slow run-up")
    app.click("Accept")
    tighter = written.replace("What I have come to do these days is to", "Now I")
    assert editor.text == stored(app).text == tighter

    titles = '<choice kind="title">Slow work</choice><choice kind="title">Overnight rye</choice>'
    answer(titles, app.ask, "Give me two titles")
    app.click("Use")
    app.sees("2 suggested changes")
    assert editor.text == tighter
    app.click("Accept")
    titled = tighter.replace("The cold cellar", "Overnight rye")
    original = stored(app)
    assert original.text == titled

    sent = answer("A cold cellar helps.", app.choose, "Make a version for…", "LinkedIn post")
    assert SECTIONS[0] in sent
    assert (editor.text, stored(app).draft.original_id) == (
        "A cold cellar helps.",
        original.draft.id,
    )
    listed = app.find("Recent drafts")
    assert [listed.item(n).text() for n in range(2)] == ["Overnight rye", "\u2003LinkedIn post"]

    app.window.session.wants_draft.emit(original.draft.id)
    app.wait(lambda: editor.text == titled)
    app.close()
    app = launch()
    app.sees("1 suggested change")
    app.sees("That is enough to go on.")
    assert app.page.editor.text == titled
    assert app.page.notes.instructions.text == "The reader is a home baker"
    assert app.page.notes.notes.text.startswith("11 degrees tuesday")
    app.click("Accept all")
    assert stored(app).text == titled.replace(", a testament to thrift", "")


@pytest.mark.parametrize(
    ("button", "reply"),
    [
        ("Talk", "The middle sags."),
        ("Suggest changes", "[No draft] The middle sags."),
        ("Suggest changes", "A wholly different kitchen, where the dough mixes itself at night."),
    ],
)
def test_promise_11_no_request_changes_the_page_without_an_accept(app, answer, button, reply):
    app.page.editor.insertPlainText(TEXT)
    answer(reply, app.send, "Give me feedback, don't change my text", button)
    assert app.page.editor.text == stored(app).text == TEXT
    if "sags" in reply:
        app.sees("The middle sags.")
        assert "[No draft]" not in app.texts()


def test_enter_takes_the_button_that_is_shown(app):
    def expected():
        buttons = app.page.composer.findChildren(QAbstractButton)
        return [b.accessibleName() for b in buttons if b.accessibleDescription()]

    field = app.page.composer.field
    for has_text, request, button in [
        (False, "A post on the first frost", "Write"),
        (False, "what have I written about meetings?", "Talk"),
        (True, "Give me feedback, don't change my text", "Talk"),
        (True, "把第二段改短一点", "Suggest changes"),
        (True, "帮我想五个标题", "Talk"),
    ]:
        app.page.editor.insertPlainText("Rye. " * has_text)
        field.setPlainText(request)
        assert expected() == [button]


def test_the_keyboard_decides_and_undo_works_from_the_box(app, answer):
    editor = app.page.editor
    editor.insertPlainText(TEXT)
    answer(TIGHTER, app.click, "Tighten")
    editor.setFocus()
    press(app, Qt.Key.Key_Return)
    press(app, Qt.Key.Key_Return, CONTROL | SHIFT)
    app.sees("1 suggested change")
    assert stored(app).text == TEXT.replace("utterly ", "")
    app.page.composer.field.setFocus()
    press(app, Qt.Key.Key_Z)
    app.find("Accept all").setFocus()
    press(app, Qt.Key.Key_Z)
    app.sees("3 suggested changes")
    assert (stored(app).text, len(stored(app).waiting)) == (TEXT, 3)
    assert not stored(app).content.words_by(Author.MODEL)
    app.click("Accept all")
    assert [text for by, text in stored(app).content.spans() if by is Author.MODEL] == ["Now I"]


def test_the_writer_types_on_while_the_model_works(app, server):
    app.draft_with(server)
    editor, may_answer = app.page.editor, Event()
    editor.insertPlainText(TEXT)
    server.script, server.on_request = [Turn(TIGHTER)], lambda: may_answer.wait(20)
    app.click("Tighten")
    app.wait(lambda: server.received)
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    app.type("Draft", "Brr. ")
    editor.find("testament")
    app.type("Draft", "monument")
    app.wait(lambda: app.page.draft_session.is_saved)
    may_answer.set()
    app.finish_writing()
    app.sees("2 suggested changes")
    app.click("Accept all")
    assert stored(app).text == (
        "Brr. My cellar was 11 degrees. The dough did nothing.\n\n"
        "I once hated this. Now I mix at night.\n\n"
        "Nan kept hers by the coal hatch, a monument to thrift."
    )


def test_a_copy_leaves_out_what_waits_and_says_so(app, answer):
    app.page.editor.insertPlainText(TEXT)
    answer(TIGHTER, app.click, "Tighten")
    app.click("Copy")
    app.sees("It leaves out 3 suggested changes")
    assert QApplication.clipboard().text() == TEXT


def test_an_answer_from_the_library_has_dated_sources_that_open_and_forgetting_erases_it(
    app, answer
):
    note = save(app.lime, "Meetings are where plans go to sulk.", at=parse_moment("2021-03-02"))
    sent = answer("Once, in 2021.<cite>1</cite>", app.ask, "What have I written about meetings?")
    assert "plans go to sulk" in sent
    app.click("Meetings are where plans go to sulk · 2 March 2021")
    app.wait(lambda: not app.page.isVisible())
    library.forget(app.lime, note.id)
    app.window.session.library_changed.emit()
    app.screen.go("write")
    app.sees("you have since had Lime forget")
    assert "Once, in 2021." not in app.texts()


def test_a_file_and_a_search_are_attached_and_stay_and_copying_is_marked(
    app, answer, launch, tmp_path, monkeypatch
):
    borrowed = "Every good launch note opens on the customer and closes on the date of delivery."
    (path := tmp_path / "model.md").write_text(f"# A launch note\n\n{borrowed}")
    save(app.lime, "The mill closes for the whole of August.", title="Mill news")
    monkeypatch.setattr(pickers, "pick_files", lambda *_: [path])
    app.choose("Attach", "A file from this computer…")
    app.choose("What to take from “A launch note”", "For its shape only")
    app.choose("Attach", "Something from the Library…")
    app.type("Search the Library", "mill")
    app.wait(lambda: [row.title for row in app.find("Items to attach").rows] == ["Mill news"])
    app.click("Attach")
    app.find("What to take from “Mill news”")
    sent = answer(f"We shut in August. {borrowed}", app.ask, "Write a post on the closure")
    assert sent.index("whole of August") < sent.index("only the shape") < sent.index(borrowed)
    app.tab("Checks")
    app.sees("Copied from “A launch note”.")
    app.close()
    chip = launch().find("What to take from “A launch note”")
    assert chip.accessibleName().endswith("For its shape only")


def test_a_breach_that_code_will_not_repair_is_a_suggestion(app, answer):
    voice.add_rule(app.lime, "personal", "No em dashes")
    answer("We open Monday — Friday.", app.ask, "Write a post on our hours")
    app.sees("1 suggested change")
    assert app.page.editor.text == "We open Monday — Friday."
    app.sees("No em dashes")


def test_a_thread_is_split_and_counted_post_by_post(app, answer):
    app.page.editor.insertPlainText(TEXT)
    long = "The dough sat in its jar all morning and did nothing at all. " * 5
    answer(f"Cold cellars.\n---\n{long}", app.choose, "Make a version for…", "Thread")
    app.sees("3 posts · 13 · 243 · 60")
    app.choose("Copy or save as", "Copy post 1: Cold cellars.")
    assert QApplication.clipboard().text() == "Cold cellars."
    assert len(drafts.recent(app.lime, "personal")) == 2


def tightened(app, answer, lead=""):
    app.page.editor.insertPlainText(lead + TEXT)
    answer(TIGHTER, app.click, "Tighten")
    app.page.editor.setFocus()
    return app.page.editor


def test_undo_stays_by_its_suggestion_and_two_accepts_are_no_change_from_elsewhere(app, answer):
    editor = tightened(app, answer, "A first line.\n\n" * 60)
    for _ in range(2):
        press(app, Qt.Key.Key_Return)
    press(app, Qt.Key.Key_Return, CONTROL | SHIFT)
    press(app, Qt.Key.Key_Z)
    app.wait(app.page.suggestion_bar.card.isVisible)
    ((start, end),) = editor.suggestions.places().values()
    assert start <= editor.textCursor().position() <= end
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    app.qtbot.keyClicks(editor, "Oh. ")
    assert stored(app).text.startswith("Oh. A first")
    assert "changed elsewhere" not in app.texts()


def test_typing_inside_the_new_words_takes_them_and_edits_them(app, answer):
    editor = tightened(app, answer)
    editor.go_to(editor.toPlainText().index("Now I") + 3)
    app.qtbot.keyClicks(editor, "adays")
    assert stored(app).text == TEXT.replace("What I have come to do these days is to", "Nowadays I")
    assert len(editor.suggestions.places()) == 2


def test_a_wrong_guess_costs_no_typing_either_way(app, answer):
    app.page.editor.insertPlainText(text := TEXT + "\n\nThe van was late again." * 80)
    answer('<choice kind="title">Slow work</choice>', app.send, "A title", "Suggest changes")
    app.find("Use: Slow work")
    answer("Use Suggest changes.", app.send, "Lose the adverb", "Talk")
    assert (
        "Lose the adverb" in answer(TIGHTER, app.click, "Suggest changes").rpartition("</turn>")[2]
    )
    assert stored(app).text == text


def test_an_editor_s_note_can_be_left_for_good(app, answer):
    app.page.editor.insertPlainText(TEXT)
    note = '<point kind="voice"><quote>a testament to thrift</quote>Too grand.</point>'
    answer(note, app.click, "Read it as an editor")
    app.click("Leave it")
    app.sees("1 note has been dealt with.")
    assert draft_check.review(app.lime, stored(app)).marks == ()
