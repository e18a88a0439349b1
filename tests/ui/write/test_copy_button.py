import docx
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from lime_desktop.drafts import outcomes
from support.provider import Turn
from support.writer import full_disk

NOTE = "# 冬天的面包\n\n**很重要。**然后 #烘焙"
PLAIN = "冬天的面包\n\n很重要。然后 #烘焙"
BOTH = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def clipboard(app):
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def take(app, item):
    button = app.find("Copy or save as")
    app.click("Copy or save as")
    (action,) = [one for one in button.items.actions() if one.text().split("\t")[0] == item]
    button.items.close()
    action.trigger()
    app.settle()


def draft_a_note(app, server):
    app.draft_with(server)
    server.usual = Turn(NOTE)
    app.ask("A Xiaohongshu note on bread")
    app.finish_writing()


def kept(app):
    app.settle()
    with app.lime.vault.read() as db:
        return [fate.kept for fate in outcomes.results(db, "personal")]


def test_a_note_is_counted_as_it_is_typed_and_copied_in_each_way(app, server, clipboard):
    draft_a_note(app, server)
    app.sees("Title 5 / 20\nBody 10 / 1,000")
    app.page.editor.cursor_over((2, 2)).insertText("a" * 33)
    app.sees("Title 22 / 20 · 2 over")
    app.page.editor.undo()
    app.sees("Title 5 / 20\n")
    assert kept(app) == [False]
    take(app, "Copy for WeChat")
    app.sees("copied for WeChat")
    assert '">很重要。</strong>然后' in clipboard.mimeData().html()
    assert (clipboard.text(), kept(app)) == ("很重要。然后 #烘焙", [True])
    app.click("Copy the title")
    assert clipboard.text() == "冬天的面包"
    take(app, "Copy as rich text")
    assert "<h1>冬天的面包</h1>" in clipboard.mimeData().html()
    take(app, "Copy as Markdown")
    assert clipboard.text() == NOTE
    app.window.activateWindow()
    app.wait(app.window.isActiveWindow)
    app.qtbot.keyClick(app.page.editor, Qt.Key.Key_C, BOTH)
    app.sees("copied for Xiaohongshu")
    assert (clipboard.text(), clipboard.mimeData().hasHtml()) == (PLAIN, False)


def test_the_chosen_channel_outlasts_the_window_and_decides_what_is_copied(app, launch, clipboard):
    app.page.editor.insertPlainText("**Rye** 面包")
    app.sees("saved · ")
    app.choose("Count the length for", "Count for X")
    app.sees("8 of 280 characters")
    app.close()
    app = launch()
    app.sees("8 of 280 characters")
    app.click("Copy")
    assert (app.find("Copy").text(), clipboard.text()) == ("Copied", "Rye 面包")
    app.sees("copied as plain text")
    app.page.start()
    app.wait(lambda: "of 280" not in app.texts())


def test_a_draft_is_saved_as_a_file_and_a_failure_is_not_taken_for_use(
    app, server, tmp_path, monkeypatch
):
    draft_a_note(app, server)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "bread"), ""))
    with full_disk():
        take(app, "Save as Word…")
    assert app.page.notice.property("look") == "problem"
    assert kept(app) == [False]
    take(app, "Save as Word…")
    app.sees("Saved a copy, unencrypted")
    paragraphs = docx.Document(tmp_path / "bread.docx").paragraphs
    assert ("\n\n".join(one.text for one in paragraphs), kept(app)) == (PLAIN, [True])
