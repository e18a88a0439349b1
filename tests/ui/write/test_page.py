from threading import Event

import psutil
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QInputMethodQueryEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.side_replies import SideReply
from lime_desktop.app.library import library
from lime_desktop.app.voice import voice
from lime_desktop.core.vocabulary import Mode
from lime_desktop.drafts.authorship import Author
from lime_desktop.ui.text.names import mode_choices
from lime_desktop.ui.widgets.utf16 import Utf16Offsets
from support.writer import ATTEMPTS, full_disk, save, save_pieces, sent
from tests.ui.driver import MODEL_WAIT

BEFORE, PASSAGE, AFTER = (
    "# Title 😀\n\n",
    "I used to fight the cold kitchen every day.",
    " Last\u00a0line.",
)
STORY = "Write a long story about a lighthouse keeper"


def stored(app):
    return OpenDraft.load(app.lime, app.page.draft_session.draft.draft.id)


def select(editor, start, end):
    cursor = editor.textCursor()
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)


def wait_for_text(app, length):
    app.wait(lambda: len(app.page.editor.text) > length, MODEL_WAIT)


def test_a_pause_saves_the_text_exactly(app):
    app.page.editor.insertPlainText(BEFORE + AFTER)
    app.sees("saved · ")
    assert stored(app).text == BEFORE + AFTER
    app.settle()
    assert app.find("Recent drafts").item(0).text() == "Title 😀"


def test_blank_lines_and_pasting_keep_the_text(app):
    editor = app.page.editor
    app.type("Draft", "One", enter=True)
    app.type("Draft", "", enter=True)
    app.type("Draft", "Two")
    assert editor.text == "One\n\nTwo"
    QApplication.clipboard().setText("Three\r\n\r\nFour")
    editor.selectAll()
    editor.paste()
    assert editor.text == "Three\n\nFour"


def test_the_open_draft_follows_the_command_line_and_is_there_next_time(app, launch, lime):
    app.type("Draft", "From the window")
    app.sees("saved · ")
    OpenDraft.load(lime, stored(app).draft.id).save("From the command")
    app.window.session.catch_up()
    app.wait(lambda: app.page.editor.text == "From the command")
    app.close()
    assert launch().page.editor.text == "From the command"


def test_moving_the_caret_through_a_heading_is_no_edit(app):
    app.page.editor.load(BEFORE + PASSAGE)
    for position in (0, 20, 3):
        select(app.page.editor, position, position)
    assert app.page.draft_session.is_saved
    assert not app.page.editor.document().isUndoAvailable()


@pytest.mark.parametrize("tool", ["More like me", "Ask…", None])
def test_a_rewrite_changes_only_the_selection_and_is_one_undo(app, model_folder, tool):
    app.page.editor.insertPlainText(BEFORE + PASSAGE + AFTER)
    for _ in range(ATTEMPTS):
        select(app.page.editor, Utf16Offsets.length(BEFORE), Utf16Offsets.length(BEFORE + PASSAGE))
        app.page.composer.field.clear()
        if tool:
            app.click(tool)
        if tool != "More like me":
            app.send("Tell it as a fairy tale", "Suggest changes")
        app.finish_writing()
        if app.page.suggestion_bar.isVisible():
            break
    assert app.page.editor.text == stored(app).text == BEFORE + PASSAGE + AFTER
    app.click("Accept all")
    app.settle()
    editor, rewritten = app.page.editor, app.page.editor.text
    assert (rewritten.startswith(BEFORE), rewritten.endswith(AFTER)) == (True, True)
    assert stored(app).text == rewritten != BEFORE + PASSAGE + AFTER

    app.qtbot.keyClick(editor, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert editor.text == BEFORE + PASSAGE + AFTER
    app.choose("More", "Add it to the Library")
    app.sees("as your own writing")


def test_stopping_keeps_the_text_and_continue_carries_on(app, model_folder):
    app.ask(STORY)
    wait_for_text(app, 40)
    app.page.draft_session.save()
    app.click("Stop")
    app.finish_writing()
    app.sees("What it wrote so far is kept")
    partial = app.page.editor.text
    assert (stored(app).text, stored(app).head.complete) == (partial, False)
    assert (stored(app).head.number, stored(app).content.words_by(Author.WRITER)) == (1, False)
    app.click("Continue")
    wait_for_text(app, len(partial) + 5)
    app.close()
    assert app.page.editor.text.startswith(partial)


def test_a_worker_killed_during_a_change_leaves_the_writer_s_text(app, model_folder, monkeypatch):
    has_begun = Event()  # The window shows nothing of a change until it is whole.
    monkeypatch.setattr(SideReply, "_on_text", lambda *_: has_begun.set())
    app.page.editor.insertPlainText(PASSAGE)
    app.page.composer.field.setPlainText(STORY)
    app.click("Suggest changes")
    app.wait(has_begun.is_set, MODEL_WAIT)
    psutil.Process(app.lime.models.writer.pid).kill()
    app.finish_writing()
    app.sees("The model stopped unexpectedly")
    assert app.page.editor.text == stored(app).text == PASSAGE
    assert (stored(app).waiting, app.page.composer.field.text) == ((), STORY)


def test_streaming_keeps_the_selection_and_follows_only_from_the_end(app):
    editor, lines = app.page.editor, "A line.\n" * 100
    bar = editor.verticalScrollBar()
    editor.load(lines)
    select(editor, len(lines) - 20, len(lines))
    app.wait(bar.maximum)
    bar.setValue(200)
    editor.begin_stream((len(lines), len(lines)))
    editor.stream("More.\n" * 10)
    assert (bar.value(), editor.selection) == (200, (len(lines) - 20, len(lines)))
    select(editor, 0, 0)
    app.qtbot.wait(50)
    bar.setValue(bar.maximum())
    before = bar.value()
    editor.stream("More.\n" * 10)
    assert bar.value() == bar.maximum() > before


def test_versions_show_a_diff_and_restore(app):
    for text in ("The first long attempt at it.", "Second."):
        app.page.editor.selectAll()
        app.page.editor.insertPlainText(text)
        app.wait(lambda: app.page.draft_session.is_saved)
    app.choose("More", "Versions")
    assert "first long attempt" in app.find("This version").toPlainText()
    app.click("Who wrote what")
    assert app.find("This version").toPlainText() == "Second."
    app.top.list.setCurrentRow(1)
    app.click("Restore this version")
    app.wait(lambda: stored(app).head.number == 3)
    assert app.page.editor.text == stored(app).text == "The first long attempt at it."


def test_an_influence_switched_off_in_the_panel_is_out_of_the_next_draft(app, model_folder):
    save_pieces(app.lime)
    voice.add_rule(app.lime, "personal", "Never mention spelt")
    app.choose("Mode", mode_choices()[Mode.BALANCED])
    app.choose("Kind of writing", "Email")
    app.ask("A post on frost in 20 words")
    app.finish_writing()
    app.tab("In this draft")
    app.sees("Email · Balanced")
    app.click("Use “Never mention spelt”")
    app.click("Write it again")
    app.finish_writing()
    app.tab("In this draft")
    app.sees("Market day")
    assert "Never mention spelt" not in app.texts() + sent(
        drafts.last_brief(app.lime, stored(app).draft.id)
    )


def test_the_writer_corrects_the_kind_and_has_it_written_again(app, model_folder):
    app.ask("A post on frost in 20 words")
    app.finish_writing()
    app.choose("Kind of writing", "Script")
    app.click("Write it again")
    app.finish_writing()
    app.tab("In this draft")
    app.sees("Script · Economy")
    assert stored(app).draft.kind == "script"


def test_write_from_a_library_item(app, model_folder):
    save(app.lime, "The mill closes for the whole of August.", title="Mill news")
    app.click("Library")
    app.click("Write from this")
    app.find("What to take from “Mill news”")
    app.ask("A post in 20 words")
    app.finish_writing()
    app.tab("In this draft")
    app.click("Read what the model was given")
    assert "the whole of August" in app.find("What the model was given").toPlainText()
    app.click("Close")


def test_a_full_disk_is_shown_blocks_closing_and_mends_itself(app):
    with full_disk():
        app.type("Draft", "Every word")
        app.sees("not saved")
        assert "disk" in app.page.notice.message.text()
        app.window.close()
        app.find("Leave unsaved")
        assert app.window.isVisible()
    app.sees("saved · 2 words")
    app.wait(app.page.notice.isHidden)
    assert stored(app).text == "Every word"


def test_an_empty_request_is_answered_in_place(app):
    app.ask("  ")
    app.sees("The request is empty")
    assert library.count(app.lime, "personal") == len(drafts.recent(app.lime, "personal")) == 0


def test_enter_while_composing_chinese_does_not_submit(app):
    field, submitted = app.page.composer.field, []
    field.submitted.connect(lambda: submitted.append(field.text))
    QApplication.sendEvent(field, QInputMethodEvent("mianbao", []))
    app.qtbot.keyClick(field, Qt.Key.Key_Return)
    commit = QInputMethodEvent()
    commit.setCommitString("面包")
    QApplication.sendEvent(field, commit)
    app.qtbot.keyClick(field, Qt.Key.Key_Return)
    assert submitted == ["面包"]


def test_the_input_method_s_candidates_appear_at_the_caret(app):
    editor, query = app.page.editor, QInputMethodQueryEvent(Qt.InputMethodQuery.ImCursorRectangle)
    QApplication.sendEvent(editor, query)
    caret = editor.viewport().mapTo(editor, editor.cursorRect().topLeft())
    assert caret.x() > 28
    assert query.value(Qt.InputMethodQuery.ImCursorRectangle).x() == pytest.approx(caret.x(), abs=1)


def test_a_click_between_two_lines_lands_under_the_pointer(app):
    editor = app.page.editor
    editor.load("word " * 100)
    line = editor.cursorRect(QTextCursor(editor.document()))
    for below in range(1, 8):
        point = QPoint(300, line.bottom() + below)
        app.qtbot.mouseClick(editor.viewport(), Qt.MouseButton.LeftButton, pos=point)
        assert editor.cursorRect().x() == pytest.approx(300, abs=20)
