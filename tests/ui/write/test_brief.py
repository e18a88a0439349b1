import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QPlainTextEdit

from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import voice
from support.provider import Turn
from support.writer import save, save_pieces


@pytest.fixture
def clipboard(app):
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def draft(app, server, request, answer="The rye was late."):
    app.page.start()
    app.settle()
    server.script.append(Turn(answer))
    app.ask(request)
    app.finish_writing()
    return server.received[-1].text


def test_a_sample_is_swapped_beside_the_draft_and_put_back_in_my_voice(app, server):
    save_pieces(app.lime)
    save(app.lime, "A zqx word or two.", "mine", title="Scrap")
    app.draft_with(server)
    assert "I eat the spelt" in draft(app, server, "A blog post")
    app.tab("In this draft")
    app.click("Swap “Market day”")
    app.click("Let Lime choose")
    app.sees("Swapped out for the next draft")
    app.click("Write it again")
    app.finish_writing()
    assert "I eat the spelt" not in server.received[-1].text
    app.click("My voice")
    app.click("Swap “Two scales”")
    app.type("Find a piece by its title", "mark")
    app.click("Use “Market day”")
    app.find("Swap “Market day”")
    shown = [b.accessibleName() for b in app.window.findChildren(QAbstractButton) if b.isVisible()]
    assert "Swap “Two scales”" not in shown
    assert app.texts().count("The model reads these before") == 1
    app.click("Undo my swaps")
    app.find("Swap “Two scales”")


def test_a_notice_names_the_rules_that_were_left_out_and_lists_them_all(app, server):
    for number in range(12):
        voice.add_rule(app.lime, "personal", f"Case {number}. " + "Prefer a plain word. " * 200)
    app.draft_with(server)
    told = draft(app, server, "A post")
    left_out = [number for number in range(12) if f"Case {number}." not in told]
    app.sees(f"There is no room for {len(left_out)} of your rules")
    app.click("See them all")
    listed = QApplication.activeModalWidget().findChild(QPlainTextEdit).toPlainText()
    assert [number for number in range(12) if f"Case {number}." in listed] == left_out


def test_the_writer_says_who_a_draft_is_for_and_then_who_the_space_is_for(app, server):
    app.draft_with(server)
    app.click("Who is it for?")
    app.type("Readers", "my bank", enter=True)
    app.wait(lambda: app.find("Who is it for?").text() == "For my bank")
    app.ask("An article")
    app.finish_writing()
    assert "- my bank\n" in server.received[-1].text
    app.tab("In this draft")
    app.sees("Who you said it is for")
    assert "my bank" not in draft(app, server, "An article")
    app.click("Who is it for?")
    app.click("For every draft in this space")
    app.type("Readers", "bakers", enter=True)
    app.settle()
    assert spaces.named(app.lime, None).audience == "bakers"
    assert "- bakers\n" in draft(app, server, "An article")


def test_an_edit_shapes_the_next_draft_until_it_is_switched_off(app, server):
    app.draft_with(server)
    draft(app, server, "An email", "The oven is on. We are delighted to welcome you.")
    app.page.editor.cursor_over((16, 48)).insertText("Come in, it's warm.")
    assert "<after>Come in, it's warm.</after>" in draft(app, server, "An email to the mill")
    app.tab("In this draft")
    app.sees("Your words, in place of “We are delighted to welcome you.”")
    app.click("Use ““Come in, it's warm.””")
    app.settle()
    assert "Come in" not in draft(app, server, "An email to the mill")


def test_copying_warns_of_a_gap_until_it_is_filled(app, server, clipboard):
    app.draft_with(server)
    draft(app, server, "A post", "We began in [Fill in: the town] with one oven.")
    app.tab("Checks")
    app.sees("Only you know this. Fill it in.")
    app.click("Copy")
    app.sees("Copied. It still has 1 gap to fill: [Fill in: the town]")
    app.page.notice.hide()
    app.window.activateWindow()
    app.wait(app.window.isActiveWindow)
    editor = app.page.editor
    editor.setFocus()
    editor.selectAll()
    app.qtbot.keyClick(editor, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    app.sees("It still has 1 gap to fill")
    editor.cursor_over((12, 31)).insertText("Selby")
    app.click("Copy")
    assert clipboard.text() == "We began in Selby with one oven."
    assert "gap to fill" not in app.texts()
