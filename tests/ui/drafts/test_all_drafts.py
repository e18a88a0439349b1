"""Finding, naming and putting away drafts in the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lime_desktop.app.drafts import channel_versions, drafts, organising
from lime_desktop.app.vault import spaces
from lime_desktop.ui.shell.switcher import Switcher
from support.writer import save


def activate(app):
    """With no desktop, nothing gives the focus back after a menu or a sheet."""
    app.window.activateWindow()
    app.wait(QApplication.focusWidget)


def press(app, keys):
    activate(app)
    QTest.keySequence(QApplication.focusWidget(), QKeySequence(keys))
    app.settle()


def type_in(text):
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def begin(app, *texts):
    made = [drafts.start(app.lime, "personal", text) for text in texts]
    activate(app)
    app.window.session.drafts_changed.emit()
    app.settle()
    return made


def show(app, draft_id):
    app.window.session.wants_draft.emit(draft_id)
    app.wait(lambda: app.page.draft_session.draft.draft.id == draft_id)
    app.settle()


def sidebar(app):
    app.settle()
    recent = app.screen.sidebar.recent
    return [recent.item(row).text() for row in range(recent.count())]


def right_click(app, row, item):
    recent = app.screen.sidebar.recent
    point = recent.visualItemRect(recent.item(row)).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, recent.mapToGlobal(point))
    QApplication.sendEvent(recent.viewport(), event)
    (action,) = [one for one in recent.menu.actions() if one.text() == item]
    recent.menu.close()
    action.trigger()
    app.settle()


def test_the_open_draft_is_renamed_binned_and_brought_back_with_every_word(app):
    begin(app, "Older")
    app.page.editor.setFocus()
    press(app, "F2")
    app.type("The draft’s title", "Mine", enter=True)
    assert app.page.editor.hasFocus()
    app.type("Draft", "Some words")
    press(app, "F2")
    app.type("The draft’s title", "Not this")
    press(app, "Esc")
    right_click(app, 1, "Pin")
    assert sidebar(app) == ["Older", "Mine"]

    app.type("Draft", " unsaved")
    app.choose("More", "Move to the bin")
    app.wait(lambda: app.page.editor.text == "")
    assert sidebar(app) == ["Older"]
    app.click("Undo")
    app.wait(lambda: app.page.editor.text == "Some words unsaved")

    app.qtbot.mouseClick(app.find("Rename this draft"), Qt.MouseButton.LeftButton)
    press(app, "Backspace")
    press(app, "Return")
    assert sidebar(app) == ["Older", "Some words unsaved"]

    right_click(app, 0, "Move to the bin")
    app.sees("“Older” is in the bin.")
    app.window.session.enter(spaces.add(app.lime, "Acme"))
    assert (sidebar(app), app.page.notice.isHidden()) == ([], True)


def test_all_drafts_is_searched_and_its_bin_is_emptied_from_the_keyboard(app):
    begin(app, "Rye\n\n厨房很冷。", "Spelt", "Oats")
    press(app, "Ctrl+6")
    rows = app.screen.pages["drafts"].list
    type_in("很冷")
    app.wait(lambda: [(r.title, r.excerpt) for r in rows.rows] == [("Rye", "厨房很冷。")])
    press(app, "Esc")
    app.wait(lambda: len(rows.rows) == 3)
    for keys in ("Down", "Down", "Del", "Del"):
        press(app, keys)
    assert sidebar(app) == ["Oats"]

    app.click("The bin")
    app.click("Restore")
    assert sidebar(app) == ["Oats", "Spelt"]
    app.click("Erase for good…")
    app.click("Erase for good")
    app.sees("The bin is empty")
    app.click("Current")
    app.settle()
    rows.setFocus()
    press(app, "Return")
    app.wait(lambda: app.page.isVisible() and app.page.editor.text == "Oats")


def test_the_switcher_reaches_drafts_items_and_commands_and_waits_for_an_input_method(app):
    def go(typed):
        press(app, "Ctrl+P")
        type_in(typed)
        press(app, "Return")

    begin(app, "冬天的面包", "The cold kitchen")
    save(app.lime, "Market day, in March.")
    called = []
    app.screen.menus.addMenu("F&ormat").addAction("Small capitals", lambda: called.append(True))

    press(app, "Ctrl+P")
    switcher = app.screen.findChild(Switcher)
    assert [row.title for row in switcher.list.rows] == ["The cold kitchen", "冬天的面包"]
    QApplication.sendEvent(switcher.field, QInputMethodEvent("dong", []))
    for keys in ("Return", "Esc"):
        press(app, keys)
        assert switcher.isVisible()
    type_in("冬面")
    press(app, "Return")
    app.wait(lambda: app.page.editor.text == "冬天的面包")

    go("select all")
    assert app.page.editor.textCursor().selectedText() == "冬天的面包"
    go("smcap")
    assert called == [True]
    go("mrkt day")
    assert app.screen.pages["library"].list.current.title == "Market day, in March"
    go("zebra")
    assert app.find("Search the drafts").text() == "zebra"


def test_a_channel_s_limit_stays_with_its_own_draft(app):
    def limit():
        app.settle()
        return app.find("Count the length for").value

    limited, free = begin(app, "Limited", "Free")
    version = channel_versions.start_with(app.lime, free, "linkedin", "A version.")
    show(app, limited.draft.id)
    app.choose("Count the length for", "Count for X")
    for draft, channel in ((free, ""), (version, "linkedin"), (free, ""), (limited, "x")):
        show(app, draft.draft.id)
        assert limit() == channel

    app.choose("More", "Duplicate")
    app.wait(lambda: "Limited (2)" in sidebar(app))
    assert limit() == "x"
    app.choose("Count the length for", "No site limit")
    show(app, limited.draft.id)
    assert limit() == "x"
    app.screen.start_draft()
    app.wait(lambda: app.page.editor.text == "")
    app.type("Draft", "New")
    assert limit() == ""


def test_a_narrow_bar_cuts_neither_title_nor_state_and_follows_a_command(app):
    (draft,) = begin(app, "Rye")
    show(app, draft.draft.id)
    app.window.resize(1024, 700)
    organising.rename(app.lime, draft.draft.id, "The cold kitchen, and what I learnt")
    app.window.session.catch_up()
    app.sees("The cold kitchen, and what I learnt")
    bar = app.page.bar
    app.wait(
        lambda: all(one.width() >= one.sizeHint().width() for one in (bar.title.label, bar.status))
    )
    assert app.window.width() == 1024
