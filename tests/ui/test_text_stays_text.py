"""Qt takes text that looks like HTML for HTML, and then loads whatever picture it names."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtGui import Qt as QtGui
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QDialog,
    QLabel,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from lime_desktop.app.companion import hatching
from lime_desktop.app.stories import book, fragments
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import identity, voice
from lime_desktop.companion.soul import Manner, Soul, Tone
from lime_desktop.ui.settings.page import TABS
from lime_desktop.ui.widgets.basics import Button
from lime_desktop.ui.widgets.choosers import MenuButton
from support.model_drafts import BAKER
from support.provider import Turn
from support.writer import add_provider, save

TRAP = "<img src=a.png>R&D"
PAGES = (
    *("write", "library", "stories", "voice", "themes", "inbox", "companion"),
    *("drafts", "sent", "developer", *TABS),
)
WITH_TABS = ("library", "stories", "voice", "companion", "developer")


def as_rendered(text, is_rich):
    return QTextDocumentFragment.fromHtml(text).toPlainText() if is_rich else text


def shown_by(widget):
    """Each text that the widget holds, by its place, as Qt would show it."""
    tips = [widget.toolTip(), widget.whatsThis()]
    if isinstance(widget, QAbstractItemView):
        rows = (widget.model().index(row, 0) for row in range(widget.model().rowCount()))
        tips += [row.data(Qt.ItemDataRole.ToolTipRole) or "" for row in rows]
    for tip in tips:
        yield "tooltip", as_rendered(tip, QtGui.mightBeRichText(tip))
    if isinstance(widget, QLabel):
        # Left to guess, a label is safe only until its text changes.
        is_plain = widget.textFormat() == Qt.TextFormat.PlainText
        yield "label", as_rendered(widget.text(), not is_plain)
    if isinstance(widget, QTextEdit):
        yield "text", widget.toPlainText()
    for one in (widget, *widget.actions()):
        if isinstance(one, QAbstractButton | QAction):
            place = "menu" if isinstance(one, QAction) else "button"
            yield place, "&".join(part.replace("&", "") for part in one.text().split("&&"))


def survey(window):
    """The places where the trap is shown whole, and those where Qt has acted on it."""
    whole, sprung = set(), set()
    for widget in window.findChildren(QWidget):
        for place, text in shown_by(widget):
            if "\ufffc" in text or ">RD" in text:
                sprung.add((place, text))
            elif TRAP in text:
                whole.add(place)
    return whole, sprung


def test_the_survey_notices_markup_in_qts_own_widgets(qtbot):
    qtbot.addWidget(window := QWidget())
    QLabel(TRAP, window).setToolTip(TRAP)
    window.findChild(QLabel).addAction(TRAP)
    assert {place for place, _ in survey(window)[1]} == {"label", "tooltip", "menu"}


def fill(lime, server):
    spaces.add(lime, TRAP)
    spaces.save(lime, replace(spaces.named(lime, "personal"), audience=TRAP))
    add_provider(lime, server, name=TRAP, model=TRAP)
    for text in BAKER:
        save(lime, f"{TRAP} {text}", "mine", title=TRAP)
    for text in ("I believe that {} needs time.", "I love {}.", "{} is my bread."):
        save(lime, text.format(TRAP))
    voice.add_rule(lime, "personal", f'{TRAP}: never say "{TRAP}"')
    voice.set_stated_voice(lime, "personal", TRAP)
    identity.add(lime, "personal", f"{TRAP} is who I am.")
    placed = fragments.add(
        lime, "personal", fragments.NewFragment(f"{TRAP} was my first job, in 1998.")
    )
    book.file_under(lime, placed.story.id, [TRAP])
    hatching.confirm(lime, Soul(TRAP, TRAP, Manner.WARM, Tone.FRIEND))
    lime.preferences.change(developer=True)


def test_no_page_takes_the_writers_text_for_markup(app, launch, server, tmp_path):
    fill(app.lime, server)
    app.close()
    app, server.usual = launch(), Turn(f"# {TRAP}\n\n{TRAP} is my bread.")
    app.ask(f"{TRAP} as a post about my bread")
    app.finish_writing()
    assert TRAP in app.page.editor.text
    seen = set()

    def look():
        app.settle()
        for button in app.top.findChildren(MenuButton):
            if button.isVisible():
                button.click()
                button.items.close()
        whole, sprung = survey(app.window)
        assert sprung == set()
        seen.update(whole)

    for page in PAGES:
        app.screen.go(page)
        look()
        for tab in app.screen.findChildren(Button) if page in WITH_TABS else ():
            if isValid(tab) and tab.isVisible() and tab.property("look") == "segment":
                tab.click()
                look()
    app.screen.go("write")
    for tab in ("Notes", "Checks", "In this draft"):
        app.tab(tab)
        look()
    for button, item in (("More", "Versions"), ("More", "Paste the published version…")):
        app.choose(button, item)
        app.wait(lambda: isinstance(app.top, QDialog))
        look()
        app.top.reject()
    (dropped := tmp_path / "bread.md").write_text(f"# {TRAP}\n\n{TRAP} is new.")
    app.drop(dropped)
    app.wait(lambda: isinstance(app.top, QDialog))
    look()
    app.top.reject()
    assert seen == {"label", "tooltip", "text", "button", "menu"}
