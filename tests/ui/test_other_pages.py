import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QApplication,
)

from lime_desktop import bundled
from lime_desktop.app.library import library
from lime_desktop.app.voice import voice
from lime_desktop.ui.widgets import theme
from support.writer import CHINESE, brief_for, save, save_pieces, sent


def titles(app):
    return [row.title for row in app.find("Items").rows]


def test_dropped_files_are_filed_as_the_writer_says_and_failures_are_named(app, tmp_path):
    (tmp_path / "面包.txt").write_bytes(CHINESE.encode("gbk"))
    (tmp_path / "photo.txt").write_bytes(bytes(100))
    app.drop(tmp_path / "面包.txt", tmp_path / "photo.txt")
    app.click("Someone else’s")
    app.click("Preview…")
    app.click("Import 1 item")
    app.sees("Added 1 item. 1 could not be read. photo.txt is a binary file")
    app.wait(lambda: titles(app) == ["面包"])
    assert library.browse(app.lime, "personal")[0].authorship == "reference"


def test_search_edit_pin_archive_switch_off_and_forget(app):
    knife, *_ = save_pieces(app.lime)
    save(app.lime, CHINESE, title="冬天")
    app.click("Library")
    app.find("Search").setText("暖气")
    app.wait(lambda: titles(app) == ["冬天"])
    app.find("Search").setText("knives knife")
    app.wait(lambda: app.find("Title").text() == knife.title)

    app.type("Text", "Edited. ")
    app.find("Search").clear()
    app.choose("More", "Pin")
    app.wait(lambda: len(titles(app)) == 4 and titles(app)[0] == knife.title)
    app.wait(lambda: library.show(app.lime, knife.id).text.startswith("Edited. The knife"))
    app.click("Use in drafts")
    app.wait(lambda: "switched off" in app.find("Items").rows[0].caption)

    app.choose("More", "Archive")
    app.wait(lambda: knife.title not in titles(app))
    app.click("Undo")
    app.wait(lambda: knife.title in titles(app))
    app.find("Items").setCurrentIndex(app.find("Items").model().index(0))
    app.wait(lambda: app.find("Title").text() == knife.title)
    app.choose("More", "Forget…")
    app.click("Forget")
    app.wait(lambda: len(titles(app)) == 3)
    assert knife.id not in [item.id for item in library.browse(app.lime, "personal")]


def test_what_a_command_saved_shows_when_the_window_comes_back(app, lime):
    app.click("Library")
    app.sees("Lime learns your voice")
    save(lime, "From the command line")
    app.window.session.catch_up()
    app.sees("1 item")
    app.wait(lambda: titles(app) == ["From the command line"])


def test_an_item_being_edited_stays_open_when_it_stops_matching_the_search(app):
    other, edited = (
        save(app.lime, text, title="Note") for text in ("On Tuesday it rained", "Tuesday")
    )
    app.click("Library")
    app.type("Search", "Tuesday")
    app.wait(
        lambda: (
            any(row.excerpt for row in app.find("Items").rows)
            and app.find("Text").text == "Tuesday"
        )
    )
    app.settle()
    app.find("Text").selectAll()
    app.type("Text", "Monday")
    app.wait(lambda: library.show(app.lime, edited.id).text == "Monday")
    app.settle()
    app.type("Text", " and on")
    app.wait(lambda: library.show(app.lime, edited.id).text == "Monday and on")
    assert library.show(app.lime, other.id).text == "On Tuesday it rained"


def test_an_edit_in_the_library_survives_closing_at_once(app, lime):
    note = save(app.lime, "Rye")
    app.click("Library")
    app.type("Text", "Dark ")
    app.close()
    assert library.show(lime, note.id).text == "Dark Rye"


def test_a_brand_space_has_its_own_voice_rules_and_drafts(app):
    voice.add_rule(app.lime, "personal", "No semicolons")
    app.type("Draft", "A personal thought")
    app.type("Ask, or say what to change", "Unsent")
    app.choose("Space", "New space…")
    app.type("Name", "Mill & Co", enter=True)
    app.find("Space: Mill & Co")
    app.wait(lambda: app.page.editor.text == "" and app.find("Recent drafts").count() == 0)

    assert app.page.composer.field.text == ""
    app.click("My voice")
    app.type("Your description", "Brisk")
    app.choose("Where it applies", "Email")
    app.type("Rule", "Sign off as the mill", enter=True)
    app.click("Use “No semicolons”")
    app.choose("More", "Reword…")
    app.type("Rule", "Always: ", enter=True)
    app.sees("Always: Sign off as the mill")
    brand = app.window.session.space.id
    app.choose("Space", "Personal")
    app.sees("My rules")
    assert (app.find("Your description").text, app.page.composer.field.text) == ("", "Unsent")

    text = sent(brief_for(app.lime, "An email on rye", brand))
    assert ("Brisk" in text, "Always: Sign off" in text, "semicolons" in text) == (
        True,
        True,
        False,
    )


def test_language_theme_and_size_change_at_once_and_last(app, launch):
    app.type("Draft", "Kept across the change")
    for page in ("Stories", "My voice", "Settings"):
        app.click(page)
    app.click("Appearance")
    app.click("Dark")
    app.click("24")
    app.click("简体中文")
    app.sees("语言")
    app.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    app.window.session.enter(app.window.session.space)  # The old pages must not hear of it.
    app.settle()
    app.close()
    app = launch()
    assert (
        app.window.grab().toImage().pixelColor(700, 400)
        == theme.colour("page")
        == QColor("#1B1D19")
    )
    assert app.page.editor.font().pixelSize() == 24
    assert app.find("最近的草稿").item(0).text() == "Kept across the change"


@pytest.mark.parametrize("name", ["light", "dark"])
def test_text_has_aa_contrast(name):
    colours = bundled.table("themes")[name]

    def luminance(role):
        channels = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(colours[role]).getRgbF()
        )
        return sum(
            weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), channels, strict=False)
        )

    pairs = [
        (ink, paper)
        for ink in ("text", "quiet", "accent_strong", "danger")
        for paper in ("page", "sidebar", "card")
    ]
    for pair in [*pairs, ("on_accent", "accent"), ("text", "selection"), ("text", "danger_wash")]:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair
