"""Proofing as the writer types, in the real window."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QMenu

from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.ui.write.lines_in_view import lines_in_view


def shows(app, *words):
    app.wait(lambda: tuple(c.selectedText() for c in app.page.speller.underlined) == words)


def choose_by_key(app, text):
    editor = app.page.editor
    event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
    editor.contextMenuEvent(event)
    menu = next(menu for menu in editor.findChildren(QMenu) if menu.isVisible())
    next(action for action in menu.actions() if action.text() == text).trigger()
    menu.close()


def test_a_word_is_underlined_once_it_is_typed_and_a_slip_can_be_left_alone(app):
    app.window.session.prefer(spelling=True)
    editor, tips = app.page.editor, []
    editor.insertPlainText("🍞 茶 ")
    app.qtbot.keyClicks(editor, "We went to to see a wierd old freind")
    shows(app, "to to", "wierd")
    app.qtbot.keyClicks(editor, " ")
    QApplication.sendEvent(editor, QInputMethodEvent("pengyou", []))
    shows(app, "to to", "wierd", "freind")
    assert editor.textCursor().block().layout().preeditAreaText() == "pengyou"
    QApplication.sendEvent(editor, QInputMethodEvent())

    editor.go_to(app.page.speller.underlined[0].selectionEnd())
    app.page.speller._explain(tips, editor.textCursor().position())
    assert tips == ["“to” is typed twice."]
    for way_out in ("Always ignore “to to”", "Ignore every slip of this kind"):
        choose_by_key(app, way_out)
        shows(app, "wierd", "freind")
        choose_by_key(app, "Stop ignoring slips")
        shows(app, "to to", "wierd", "freind")
    choose_by_key(app, "Change to “to”")
    assert editor.text == "🍞 茶 We went to see a wierd old freind "


def test_settings_code_and_waiting_suggestions_get_no_underlines(app):
    app.window.session.prefer(spelling=True)
    text = "---\nslug: ryee\n---\n\n```\nprnt\n```\n\nA small loaf, and a wierd one."
    app.page.editor.load(text, [Suggestion(text.index("small"), "small", "tiny")])
    shows(app, "wierd")


def test_only_what_is_near_the_screen_is_read(app):
    app.window.session.prefer(spelling=True)
    editor, filler = app.page.editor, "The 🍞 rose slowly in the tin. " * 600
    for text in (filler, filler.replace(". ", ".\n")):
        editor.load(f"A wierd start. {text}A freind came. ")
        editor.moveCursor(QTextCursor.MoveOperation.Start)
        shows(app, "wierd")
        editor.moveCursor(QTextCursor.MoveOperation.End)
        shows(app, "freind")
        assert sum(len(line.text) for line in lines_in_view(editor)) < len(text) / 3
