"""Writing on the page of the real window: keys, pasting, pictures, the outline and the goal."""

import base64
import io

from PIL import Image
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QColor, QImage

from lime_desktop.app.drafts import pictures
from lime_desktop.app.drafts.open_draft import MOST_CHARACTERS
from support.provider import Turn
from support.writer import photograph

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def paste(app, text="", html="", image=None, files=()):
    pasted = QMimeData()
    for setter, value in (
        (pasted.setText, text),
        (pasted.setHtml, html),
        (pasted.setImageData, image),
    ):
        if value:
            setter(value)
    if files:
        pasted.setUrls([QUrl.fromLocalFile(str(path)) for path in files])
    assert app.page.editor.canInsertFromMimeData(pasted)
    app.page.editor.insertFromMimeData(pasted)
    app.settle()


def from_menu(app, name):
    next(one for one in app.screen.actions() if one.text() == name).trigger()


def shows(app, colour):
    page = app.page.editor.grab().toImage()
    return any(page.pixelColor(200, y) == QColor(colour) for y in range(0, page.height(), 5))


def test_a_list_and_its_emphasis_are_typed_with_the_usual_keys(app, qtbot):
    editor = app.page.editor
    app.window.activateWindow()
    editor.setFocus()
    app.wait(editor.hasFocus)
    app.type("Draft", "1. Mix ")
    for words in ("well", " first"):
        qtbot.keyClick(editor, Key.Key_B, CONTROL)
        qtbot.keyClicks(editor, words)
    qtbot.keyClick(editor, Key.Key_Return)
    qtbot.keyClick(editor, Key.Key_Tab)
    app.type("Draft", "Salt", enter=True)
    qtbot.keyClick(editor, Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    app.type("Draft", "Bake", enter=True)
    qtbot.keyClick(editor, Key.Key_Return)
    qtbot.keyClick(editor, Key.Key_Tab)
    app.type("Draft", "mill")
    assert editor.text == "1. Mix **well** first\n   1. Salt\n2. Bake\n\n\tmill"
    editor.select((len(editor.text) - 4, len(editor.text)))
    paste(app, "https://example.com/mill\n")
    assert editor.text.endswith("\t[mill](https://example.com/mill)")
    qtbot.keyClick(editor, Key.Key_F6)
    assert not editor.hasFocus()
    app.page.composer.field.setFocus()
    qtbot.keyClick(app.page.composer.field, Key.Key_I, CONTROL)
    assert editor.text.endswith("/mill)")


def test_rich_text_is_pasted_as_markdown_and_loads_nothing(app, server):
    editor = app.page.editor
    Image.new("RGB", (400, 40), "red").save(png := io.BytesIO(), "PNG")
    own = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    html = '<h2>Rye</h2><ul><li><b>2*3</b> <a href="https://a.b">tins</a></li></ul>'
    html += f'<p><img src="{own}">'
    paste(app, "Rye\n2*3 tins", f'{html}</p><img src="{server.url}/far.png">')
    (name,) = pictures.shown_in(app.lime, "personal", editor.text)
    assert editor.text == f"## Rye\n\n- **2*3** [tins](https://a.b)\n\n![]({name})"
    app.sees("1 picture was left out.")
    app.wait(lambda: shows(app, "red"))
    for plain, coloured in (
        ("# A **b**", "<b># A **b**</b>"),
        ("1. a_b *", "<span>1. a_b *</span>"),
    ):
        editor.selectAll()
        paste(app, plain, coloured)
        assert editor.text == plain
    paste(app, "x" * MOST_CHARACTERS)
    app.sees("Carry on in a new draft.")
    assert (editor.text, server.connections) == ("1. a_b *", 0)


def test_pictures_are_kept_in_the_vault_and_no_address_shows_one(app, launch, tmp_path, places):
    (image := QImage(500, 60, QImage.Format.Format_RGB32)).fill(QColor("blue"))
    image.save(str(on_disk := tmp_path / "blue.png"))
    paste(app, f"![]({on_disk}) ![]({on_disk.as_uri()}) ![](pictures/0123456789ab.png)")
    app.settle()
    assert not shows(app, "blue")
    paste(app, image=image)
    app.wait(lambda: shows(app, "blue"))
    paste(app, files=[photograph(tmp_path / "table.jpg")])
    text = app.page.editor.text
    kept = pictures.shown_in(app.lime, "personal", text)
    photo = Image.open(io.BytesIO(list(kept.values())[1]))
    assert (photo.size, dict(photo.getexif())) == ((1000, 2000), {})
    (broken := tmp_path / "broken.png").write_text("No picture.")
    paste(app, files=[broken])
    app.sees("broken.png is not a whole")
    app.page.editor.go_to(5)
    app.close()
    files = [path for path in places.home.rglob("*") if path.is_file()]
    assert not any(one[-200:] in path.read_bytes() for one in kept.values() for path in files)
    again = launch()
    again.wait(lambda: again.page.editor.text == text and shows(again, "blue"))
    assert again.page.editor.textCursor().position() == 5


def test_the_outline_jumps_and_reorders_and_authors_survive_it(app, server):
    editor, outline = app.page.editor, app.page.outline
    app.draft_with(server)
    first, second = (
        "## Flour\n\nThe flour came late on Monday.",
        "## Salt\n\nThe salt was there all week.",
    )
    server.script = [Turn(f"{first}\n\n{second}")]
    app.send("A post about baking", "Write")
    editor.select((len(first), len(first)))
    app.type("Draft", " Mine")
    from_menu(app, "Set a word goal")
    app.type("Word goal", "800")
    app.sees("saved · 15 of 800 words")
    outline.list.setCurrentItem(outline.list.topLevelItem(1))
    app.click("Move the section up")
    assert editor.text == f"{second}\n\n{first} Mine"
    assert [outline.list.topLevelItem(n).text(0) for n in (0, 1)] == ["Salt", "Flour"]
    outline.list.setCurrentItem(item := outline.list.topLevelItem(1))
    outline.list.itemActivated.emit(item, 0)
    assert editor.textCursor().block().text() == "## Flour"
    from_menu(app, "Show who wrote what")
    app.sees("A model wrote the shaded words.")
    shaded = "".join(
        one.cursor.selectedText()
        for one in editor.extraSelections()
        if one.format.background().style() != Qt.BrushStyle.NoBrush
    )
    assert ("came late" in shaded, "all week" in shaded, "Mine" in shaded) == (True, True, False)
    editor.undo()
    assert editor.text == f"{first} Mine\n\n{second}"
    serif = editor.font().families()
    from_menu(app, "Monospaced typeface")
    app.page.finder.open(replacing=False)
    app.window.session.prefer(theme="dark")
    assert editor.document().defaultFont().families() != serif
