"""Menus, keys, finding, focus mode and spelling; and names and contrast for everyone."""

import sys
from itertools import product

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from lime_desktop import bundled
from lime_desktop.app.drafts import drafts
from lime_desktop.app.vault import spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.ui.shell.window import MainWindow
from support.provider import Turn
from tests.ui.driver import Driver
from tests.ui.test_text_stays_text import PAGES, fill


def press(app, keys):
    app.window.activateWindow()
    app.wait(app.window.isActiveWindow)
    app.qtbot.keySequence(app.window.focusWidget(), QKeySequence(keys))


def from_menu(app, text):
    menus = (title.menu() for title in app.screen.menus.actions())
    (action,) = [action for menu in menus for action in menu.actions() if action.text() == text]
    action.trigger()


def test_on_a_small_screen_there_is_room_for_the_title_bar(qtbot, places, keychain):
    vault_access = VaultAccess(places, keychain)
    vault_access.preferences.hold(height=5000)
    app = Driver(qtbot, MainWindow(vault_access, vault_access.open))
    spare = app.window.screen().availableSize().height() - app.window.height()
    app.settle()
    app.close()
    assert spare == 40


def test_finding_and_replacing(app):
    editor = app.page.editor
    editor.insertPlainText("🍞 Rye isn’t wheat. rye isn't spelt. RYE.")
    press(app, "Ctrl+F")
    app.type("Find", "rye isn't")
    app.sees("1 of 2")
    press(app, "Ctrl+G")
    assert editor.textCursor().selectedText() == "rye isn't"
    app.click("Match case")
    app.sees("1 of 1")
    app.click("Match case")

    press(app, "Ctrl+R")
    app.find("Find").setText("rye")
    app.type("Replace with", r"\1 rye", enter=True)
    assert editor.text == r"🍞 Rye isn’t wheat. \1 rye isn't spelt. RYE."
    app.find("Replace with").setText("Oat")
    app.click("Replace all")
    assert editor.text == r"🍞 Oat isn’t wheat. \1 Oat isn't spelt. Oat."
    press(app, "Esc")
    from_menu(app, "Undo")
    assert editor.text == r"🍞 Rye isn’t wheat. \1 rye isn't spelt. RYE."
    press(app, "Ctrl+S")
    app.settle()
    (draft,) = drafts.recent(app.lime, "personal")
    assert drafts.versions(app.lime, draft.id)[0].content.text == editor.text


def test_focus_mode_leaves_only_the_page_and_the_keys_still_work(app):
    others = (app.screen.sidebar, app.screen.menus, app.page.bar, app.page.panel, app.page.composer)
    for way_out in ("Esc", "Ctrl+Shift+K", "Ctrl+Shift+F"):
        press(app, "Ctrl+Shift+F")
        assert (app.page.editor.hasFocus(), any(w.isVisible() for w in others)) == (True, False)
        press(app, way_out)
        assert all(widget.isVisible() for widget in others)
    press(app, "Ctrl+Shift+F")
    press(app, "Ctrl+=")
    assert app.page.editor.font().pixelSize() == 20
    press(app, "Ctrl+2")
    assert app.screen.sidebar.isVisible()
    assert app.screen.pages["library"].reader.body.font().pixelSize() == 20


def test_a_misspelt_word_is_corrected_or_added_to_the_dictionary(app):
    app.window.session.prefer(spelling=True)
    editor, speller = app.page.editor, app.page.speller

    def underlined():
        return [cursor.selectedText() for cursor in speller.underlined]

    def choose(text):
        point = editor.cursorRect(speller.underlined[0]).center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, editor.mapToGlobal(point))
        QApplication.sendEvent(editor.viewport(), event)
        menu = next(menu for menu in editor.findChildren(QMenu) if menu.isVisible())
        next(action for action in menu.actions() if action.text() == text).trigger()
        menu.close()

    editor.insertPlainText("🍞 I recieve a bannetonn.")
    app.wait(lambda: underlined() == ["recieve", "bannetonn"])
    choose("receive")
    app.wait(lambda: underlined() == ["bannetonn"])
    assert editor.text == "🍞 I receive a bannetonn."
    choose("Add to dictionary")
    app.wait(lambda: underlined() == [])
    app.click("Undo")
    app.wait(underlined)
    from_menu(app, "Check English spelling and grammar")
    assert underlined() == []


def unnamed(window):
    """Controls that the keyboard reaches and a screen reader could not name."""
    return [
        f"{type(widget).__name__} in {type(widget.parent()).__name__}"
        for widget in window.findChildren(QWidget)
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        if not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]


def test_on_every_page_controls_have_names_keys_are_distinct_and_all_fits(app, launch, server):
    fill(app.lime, server)
    app.lime.preferences.change(text_size=28)
    app.close()
    app = launch()
    app.window.resize(small := QSize(1024, 640))
    for page in PAGES:
        app.screen.go(page)
        app.settle()
        assert (page, unnamed(app.window)) == (page, [])
        app.wait(lambda: app.screen.minimumSizeHint().expandedTo(small) == small)
        live = [s for s in app.window.findChildren(QShortcut) if s.parent().isVisible()]
        keys = [k.toString() for a in app.screen.actions() for k in a.shortcuts()]
        keys += [shortcut.key().toString() for shortcut in live]
        assert len(keys) == len(set(keys))


def contrast(one, other):
    def luminance(colour):
        parts = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return sum(p * weight for p, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_colours_meet_wcag_aa(theme):
    colours = bundled.table("themes")[theme]
    grounds = ("page", "sidebar", "card", "hover", "selection", "danger_wash")
    text = [
        *product(("text", "quiet", "accent_strong", "danger"), grounds),
        *product(["on_accent"], ("accent", "accent_strong")),
        ("text", "found"),
    ]
    marks = product(("accent", "doubt"), ("page", "sidebar", "card"))
    least = dict.fromkeys(text, 4.5) | dict.fromkeys(marks, 3)
    ratios = {pair: contrast(*(colours[role] for role in pair)) for pair in least}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least[pair]} == {}


def test_replacing_needs_only_the_keyboard(app):
    app.page.editor.insertPlainText("Rye first.")
    press(app, "Ctrl+R" if sys.platform == "darwin" else "Ctrl+H")
    for keys in ("r,y,e", "Tab", "o,a,t", "Return"):
        press(app, keys)
    assert app.page.editor.text == "oat first."


def test_a_new_draft_is_shown_from_its_start_and_can_be_copied_in_focus_mode(app, server):
    server.usual = Turn("\n\n".join(f"Loaf {number} was late." for number in range(30)))
    app.draft_with(server)
    app.ask("Write about rye")
    app.finish_writing()
    bar = app.page.editor.verticalScrollBar()
    assert bar.value() == 0 < bar.maximum()
    QApplication.clipboard().clear()
    press(app, "Ctrl+Shift+F")
    press(app, "Ctrl+Shift+C")
    assert QApplication.clipboard().text().endswith("Loaf 29 was late.")


def test_a_space_for_this_computer_only_says_so(app):
    app.window.session.enter(spaces.add(app.lime, "Mill", True))
    assert app.find("Space").accessibleName() == "Space: Mill · This computer only"
