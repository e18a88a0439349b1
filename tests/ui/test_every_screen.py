"""A tour of every page and sheet in a small window: all is named, and nothing is cut off."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QLabel,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from lime_desktop.app.companion import hatching
from lime_desktop.app.stories import fragments
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import identity, voice
from lime_desktop.companion.soul import Manner, Soul, Tone
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, Elided, column, label, row
from lime_desktop.ui.widgets.choosers import MenuButton
from lime_desktop.ui.widgets.sheets import Sheet, scrolling
from support.inbox import fill_inbox, read_a_style_guide
from support.writer import add_provider, save, save_pieces
from tests.ui.test_text_stays_text import PAGES

WIDTH, HEIGHT = 1024, 700
CONTROLS = (QAbstractButton, QLineEdit, QPlainTextEdit, QTextEdit, QListView)
# A label that ends in an ellipsis opens a sheet. So do these.
OPENERS = (
    *("Add", "Add a cloud model", "Blind test", "Edit", "Go through them"),
    *("Read what the model was given", "Set an outside source", "Show recovery key"),
    *("Study my writing", "Versions", "About Lime", "Keyboard shortcuts", "Preview"),
)


def shown_in(top, kind=QWidget):
    return [widget for widget in top.findChildren(kind) if widget.isVisible()]


def clipped(top):
    """What is wrong, and with which text, for each widget that cannot be seen whole."""
    if top.width() > WIDTH or top.height() > HEIGHT:
        yield "too large", top.windowTitle()
    for widget in shown_in(top):
        parent, box = widget.parentWidget(), widget.geometry()
        text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
        if isinstance(widget, QLabel) and widget.wordWrap():
            if text and box.height() < widget.heightForWidth(box.width()):
                yield "too low", text
        elif text and not isinstance(widget, Elided) and box.width() < widget.sizeHint().width():
            yield "too narrow", text
        if isinstance(widget, QPlainTextEdit) and widget.document().isEmpty():
            room, hint = widget.viewport().rect(), widget.placeholderText()
            needed = widget.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, hint)
            if needed.height() > room.height():
                yield "too low", hint
        name = text or widget.accessibleName() or type(widget).__name__
        if isinstance(widget, QAbstractScrollArea):
            bar = widget.horizontalScrollBar()
            if bar.isVisible() or (isinstance(widget, QScrollArea) and bar.maximum()):
                yield "scrolls sideways", name
        scrolls = isinstance(parent.parentWidget(), QAbstractScrollArea)
        if not (scrolls or widget.isWindow() or box.isEmpty() or parent.rect().contains(box)):
            yield "sticks out", name


def unnamed(top):
    for widget in shown_in(top):
        is_reachable = widget.isEnabled() and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        is_named = widget.accessibleName() or widget.focusProxy()
        if isinstance(widget, CONTROLS) and is_reachable and not is_named:
            yield "unnamed", type(widget).__name__


def test_the_survey_notices_each_kind_of_clipping(qtbot):
    qtbot.addWidget(window := QWidget())
    button, line, lines = Button("Squeezed"), label("Cut short", wrap=False), label("Low " * 90)
    button.setFixedWidth(20)
    line.setFixedWidth(20)
    lines.setFixedHeight(12)
    window.setLayout(column(button, line, lines, scrolling(row(label("Wide " * 90, wrap=False)))))
    Button("Astray", look="plain").setParent(window)
    window.findChildren(Button)[-1].move(290, 0)
    window.setFixedSize(300, 300)
    window.show()
    assert set(clipped(window)) == {
        ("too narrow", "Squeezed"),
        ("too narrow", "Cut short"),
        ("too low", "Low " * 90),
        ("scrolls sideways", "QScrollArea"),
        ("sticks out", "Astray"),
    }


def fill(lime, server, language):
    spaces.add(lime, "The Harbour Street Bakery and Tea Rooms")
    add_provider(lime, server, kinds=set(DataKind) - {DataKind.HELPER})
    save_pieces(lime)
    save(lime, "An unbroken line: " + "x" * 300, "mine")
    for rule in ("y" * 300, "No exclamation marks.", "Under 5 words.", "Never explain a joke."):
        voice.add_rule(lime, "personal", rule)
    identity.add(lime, "personal", "I am a home baker, and never an expert.")
    fragments.add(lime, "personal", fragments.NewFragment("In 1975 my mother took me to Whitby."))
    hatching.confirm(lime, Soul("Bartholomew", "Gentle.", Manner.WARM, Tone.FRIEND))
    fill_inbox(lime, language)
    read_a_style_guide(lime)
    lime.preferences.change(developer=True, language=language, welcomed=False)


class Tour:
    def __init__(self, app):
        self.app, self.faults, self.sheets, self._tried = app, set(), set(), set()
        self._openers = {tr(name) for name in OPENERS}
        # Qt's file dialog blocks, and is not Lime's to lay out.
        self._closer = QTimer(app.window, interval=20)
        self._closer.timeout.connect(self._close_qts_dialog)
        self._closer.start()

    def visit(self, page):
        self.app.screen.go(page)
        self._look_around(page)
        seen = set()
        while tabs := [tab for tab in self._tabs(page) if tab.text() not in seen]:
            seen.add(tabs[0].text())
            tabs[0].click()
            self._look_around(page)

    def _tabs(self, page):
        # In Settings a segment is a setting, or a tab that is a page of its own.
        is_tabbed = page in ("write", "library", "voice", "companion", "developer")
        buttons = shown_in(self.app.screen, Button) if is_tabbed else ()
        return [one for one in buttons if one.property("look") in ("tab", "segment")]

    def _look_around(self, page):
        self.look(page)
        for button in shown_in(self.app.screen, Button):
            if isValid(button) and isinstance(button, MenuButton):
                button.click()
                button.items.close()
                for action in filter(isValid, button.items.actions()):
                    self.open(page, action.text(), action.trigger)
            elif isValid(button):
                self.open(page, button.text().strip(), button.click)

    def open(self, page, name, press):
        if (name.endswith("…") or name in self._openers) and name not in self._tried:
            self._tried.add(name)
            press()
            self.look(f"{page}: {name}")
            if isinstance(sheet := self.app.top, QDialog):
                self.sheets.add(sheet.windowTitle())
                sheet.reject()
            self.app.screen.go(page)

    def look(self, place):
        # Cards come one at a time and layouts follow them, so only a fault that lasts is one.
        for turn in range(20):
            self.app.settle()
            if turn >= 2 and not (found := {*clipped(self.app.top), *unnamed(self.app.top)}):
                break
        self.faults |= {(place, *fault) for fault in found}

    def _close_qts_dialog(self):
        if (dialog := QApplication.activeModalWidget()) and not isinstance(dialog, Sheet):
            dialog.close()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_and_sheet_is_named_for_a_screen_reader_and_fits(
    app, launch, server, tmp_path, language
):
    fill(app.lime, server, language)
    app.close()
    app = launch()
    app.window.resize(WIDTH, HEIGHT)
    tour = Tour(app)
    tour.look("welcome")
    app.click(tr("Start writing"))
    app.sees(tr("To {name}", name="Bakery"))
    app.send("A Xiaohongshu note about rye", tr("Write"))
    app.page.composer.field.setPlainText("Shorter")
    (dropped := tmp_path / "rye.md").write_text("# Rye\n\nIt was late.")
    app.drop(dropped)
    app.click(tr("Preview…"))
    tour.look("import")
    while isinstance(app.top, QDialog):
        app.top.reject()
    for page in PAGES:
        tour.visit(page)
    for action in app.screen.findChildren(QAction):
        if isValid(action) and action.text() in (tr("About Lime"), tr("Keyboard shortcuts")):
            tour.open("write", action.text(), action.trigger)
    assert sorted(tour.faults) == []
    assert len(tour.sheets) >= 40
