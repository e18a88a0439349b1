"""The page's type: what is hidden, what hangs, and that none of it touches the text."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication

from lime_desktop.text.markdown import formatting
from lime_desktop.text.markdown.inline_marks import Inline
from lime_desktop.ui.widgets.utf16 import Utf16Offsets
from tests.ui.write.test_suggestion_marks import PROPERTY, commit, offer, put_caret

PIECES = st.sampled_from(
    [
        *"*_`>#|[]\\\n\t 2",
        "**",
        "~~",
        "\n\n",
        "\n- ",
        "\n  1. ",
        "[ ] ",
        "```",
        "---",
        "[^1]",
        ": ",
        "rye",
        "面包",
        "😀",
        "\xa0",
        "](https://a.b)",
        "![](pictures/0123456789ab.png)",
    ]
)


def x_of(editor, position):
    (cursor := QTextCursor(editor.document())).setPosition(position)
    return editor.cursorRect(cursor).x()


@settings(PROPERTY, max_examples=80)
@given(st.lists(PIECES, max_size=25), st.lists(st.tuples(st.floats(0, 1), PIECES), max_size=5))
def test_styling_never_alters_the_text_or_adds_a_step_of_undo(editor, pieces, typed):
    text = first = "".join(pieces)
    editor.load(text)
    for share, piece in typed:
        at = int(share * len(text))
        put_caret(editor, Utf16Offsets.length(text[:at]))
        editor.grab()
        editor.insert(piece)
        text = text[:at] + piece + text[at:]
        assert editor.text == "\n".join(editor.page_layout.source.lines) == text
    editor.grab()
    for _ in typed:
        editor.undo()
    assert (editor.text, editor.document().isUndoAvailable()) == (first, False)
    assert "\n".join(editor.page_layout.source.lines) == first


def test_marks_take_no_room_until_the_caret_comes_to_them(editor):
    editor.show()
    editor.load("Start.\n😀 [mill](https://example.com/a/long/address) end\n😀 mill end")
    linked, plain = editor.document().findBlockByNumber(1), editor.document().lastBlock()
    ends = [block.position() + block.length() - 1 for block in (linked, plain)]
    assert abs(x_of(editor, ends[0]) - x_of(editor, ends[1])) <= 2
    put_caret(editor, linked.position() + 5)
    assert x_of(editor, ends[0]) - x_of(editor, ends[1]) > 150


@pytest.mark.parametrize(
    ("start", "end", "selected"),
    [
        (7, 13, "dead"),
        (9, 15, "dead"),
        (9, 17, "**dead** y"),
        (4, 13, "is **dead**"),
        (4, 9, "is "),
    ],
)
def test_a_drag_takes_both_of_a_pair_of_hidden_marks_or_neither(
    editor, qtbot, monkeypatch, start, end, selected
):
    editor.show()
    editor.load("Rye is **dead** yet")
    monkeypatch.setattr(QGuiApplication, "mouseButtons", lambda: Qt.MouseButton.LeftButton)
    put_caret(editor, end, start)
    qtbot.mouseRelease(editor.viewport(), Qt.MouseButton.LeftButton)
    assert editor.textCursor().selectedText() == selected


def test_a_footnote_and_emphasis_at_the_very_end_stay_whole(editor, qtbot):
    editor.format_with(partial(formatting.emphasise, kind=Inline.ITALIC))
    qtbot.keyClicks(editor, "Slanted")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.keyClicks(editor, "Upright.")
    editor.format_with(formatting.footnote)
    qtbot.keyClicks(editor, "Source")
    assert editor.text == "*Slanted*\nUpright.[^1]\n\n[^1]: Source"


def test_a_list_s_wrapped_lines_hang_and_its_box_is_ticked_by_a_click(editor, qtbot):
    editor.show()
    editor.load("Start.\n- [ ] " + "word " * 60 + "\n  - inner")
    item = editor.document().findBlockByNumber(1)
    first = x_of(editor, item.position() + 6)
    assert first == x_of(editor, item.position() + item.layout().lineAt(1).textStart()) > 20
    assert x_of(editor, editor.document().lastBlock().position() + 4) > first + 20
    line = editor.cursorRect(QTextCursor(item)).center().y()
    qtbot.mouseClick(editor.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(first - 16, line))
    assert editor.text.startswith("Start.\n- [x] word")
    assert editor.textCursor().position() == 0


def test_only_the_view_is_set_and_scrolling_back_does_not_jolt_it(editor):
    editor.show()
    editor.load("\n\n".join(f"## Part {n}\n\n" + "iii **lll** " * 30 for n in range(500)))
    bar, middle = editor.verticalScrollBar(), editor.document().findBlockByNumber(1000)
    assert middle.layout().lineCount() == 0
    editor.moveCursor(QTextCursor.MoveOperation.End)
    assert editor.viewport().rect().contains(editor.cursorRect())
    for _ in range(20):
        before = editor.cursorRect().top()
        bar.setValue(bar.value() - 100)
        assert editor.cursorRect().top() == before + 100
    assert middle.layout().lineCount() == 0


def test_typewriter_scrolling_keeps_the_caret_at_one_height(editor, qtbot):
    editor.show()
    editor.set_typewriter(True)
    heights = set()
    for _ in range(30):
        qtbot.keyClicks(editor, "line")
        heights.add(editor.cursorRect().top())
        qtbot.keyClick(editor, Qt.Key.Key_Return)
    assert max(heights) - min(heights) <= 1
    assert 0.4 < max(heights) / editor.viewport().height() < 0.5


def test_pinyin_is_composed_inside_bold_beside_a_suggestion(editor):
    editor.show()
    offer(editor, "- **面包**发得*很慢*。", "- **面包**醒得*很慢*。")
    put_caret(editor, len("- **面"))
    (underline := QTextCharFormat()).setFontUnderline(True)
    for typed in ("t", "tuan"):
        look = QInputMethodEvent.Attribute(
            QInputMethodEvent.AttributeType.TextFormat, 0, len(typed), underline
        )
        QApplication.sendEvent(editor, QInputMethodEvent(typed, [look]))
        editor.grab()
    layout, shown = editor.document().firstBlock().layout(), "- **面tuan包**发醒得*很慢*。"
    fonts = [(shown[r.start : r.start + r.length], r.format.font()) for r in layout.formats()]
    assert [words for words, font in fonts if font.underline()] == ["tuan"]
    assert [words for words, font in fonts if font.bold() or font.italic()] == ["面tuan包", "很慢"]
    assert [words for words, font in fonts if font.strikeOut()] == ["发"]
    commit(editor, "团")
    assert (editor.text, len(editor.suggestions.places())) == ("- **面团包**发得*很慢*。", 1)
