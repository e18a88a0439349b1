from io import BytesIO

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog

from lime_desktop.app.drafts import pictures
from lime_desktop.app.vault import spaces
from lime_desktop.ui.preview.button import PreviewButton
from lime_desktop.ui.preview.shapes import Picture, Text

BOTH = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
WIDE = "|".join(["Thursday"] * 9) + "\n" + "|".join(["--"] * 9)


def show(app, button):
    app.click(button)
    app.settle()
    app.wait(lambda: app.top.paper.is_ready)
    return app.top.paper


def shapes(paper, sort):
    return [shape for shape in paper.page_layout.shapes if isinstance(shape, sort)]


def test_an_article_is_dressed_for_wechat_and_saved_as_cards(app, tmp_path, monkeypatch):
    clipboard, editor = QApplication.clipboard(), app.page.editor
    Image.new("RGB", (900, 90), "red").save(red := BytesIO(), "PNG")
    (tmp_path / "red.png").write_bytes(red.getvalue())
    name = pictures.add(app.lime, app.page.bar._draft_session.draft, red.getvalue(), "red")
    literal = f'<img src="{tmp_path}/red.png">'
    editor.insertPlainText(f"# 冬天\n\n## 慢\n\n2. {literal}\n\n![]({name})\n\n{WIDE}")
    app.sees("saved · ")
    app.window.activateWindow()
    app.wait(app.window.isActiveWindow)
    app.qtbot.keyClick(editor, Qt.Key.Key_R, BOTH)
    paper = show(app, "WeChat")
    assert [text.layout.text() for text in shapes(paper, Text)] == ["冬天", "慢", literal, "2."]
    assert [picture.rect.width() for picture in shapes(paper, Picture)] == [335]
    assert (paper.page_width, paper.horizontalScrollBar().maximum() > 0) == (375, True)
    app.sees("A wide table scrolls sideways")

    show(app, "Poster")
    app.find("Colour code").clear()
    app.type("Colour code", "123abc", enter=True)
    paper = show(app, "WeChat")
    band = shapes(paper, Text)[1].rect
    drawn = paper.viewport().grab().toImage()
    assert drawn.pixelColor(drawn.width() // 2, int(band.top())) == QColor("#123abc")
    spaces.save(app.lime, app.page.session.space)  # As changing its other settings does.
    assert (spaces.every(app.lime)[0].theme, spaces.every(app.lime)[0].accent) == (
        "poster",
        "#123abc",
    )
    app.click("Copy the title")
    assert clipboard.text() == "冬天"
    app.click("Copy the body")
    app.sees("Copied.")
    copied = clipboard.mimeData().html()
    assert ["background:#123abc" in copied, "data:image/png" in copied, "冬天" in copied] == [
        True,
        True,
        False,
    ]

    cards = shapes(show(app, "Picture cards"), Picture)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "cards"))
    app.click("Save the cards…")
    app.sees("Saved the cards")
    assert len(list((tmp_path / "cards").iterdir())) == len(cards) > 1
    clipboard.clear()


def test_a_threads_posts_and_a_notes_parts_are_each_copied_alone(app):
    clipboard = QApplication.clipboard()
    app.page.editor.insertPlainText(f"Rye\n**One** #bake\n\n---\n\n{'a' * 281}")
    app.choose("Count the length for", "Count for a thread")
    PreviewButton(app.page, app.page.bar._draft_session).setParent(app.page)
    app.page.findChildren(PreviewButton)[-1].click()
    app.sees("281 / 280 · 1 over")
    app.click("Copy post 1")
    assert clipboard.text() == "Rye\nOne #bake"
    show(app, "Xiaohongshu")
    app.click("Copy the body")
    assert clipboard.text().startswith("One #bake")
    clipboard.clear()
