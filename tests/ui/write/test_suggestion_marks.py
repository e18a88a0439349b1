"""Suggestions on the real editor, under any mix of typing, deciding and undoing."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.text.replacements import applied, by_sentence
from tests.text.test_replacements import rewrites

PROPERTY = settings(
    max_examples=150, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
CONTROL = Qt.KeyboardModifier.ControlModifier


def offer(editor, old, new):
    editor.load(old, [Suggestion(c.start, c.before, c.after) for c in by_sentence(old, new)])


def put_caret(editor, position, anchor=None):
    cursor = editor.textCursor()
    cursor.setPosition(position if anchor is None else anchor)
    cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)


def commit(editor, text):
    (event := QInputMethodEvent()).setCommitString(text)
    QApplication.sendEvent(editor, event)


@PROPERTY
@given(rewrites(), st.booleans())
def test_accepting_all_gives_the_model_s_text_and_rejecting_all_the_writer_s(editor, pair, accept):
    old, new = pair
    offer(editor, old, new)
    assert editor.text == old
    assert applied(old, editor.suggestions.decisions().waiting) == new
    editor.suggestions.decide([*editor.suggestions.places()], accept)
    assert editor.text == editor.toPlainText() == (new if accept else old)
    assert editor.suggestions.places() == {}
    editor.undo()
    assert applied(editor.text, editor.suggestions.decisions().waiting) == new


STEPS = st.tuples(
    st.sampled_from(["key", "pinyin", "paste", "enter", "accept", "reject"]), st.integers(0, 500)
)


@PROPERTY
@given(rewrites(), st.lists(STEPS, max_size=12), st.booleans())
def test_any_mix_with_typing_in_between_loses_no_typed_character(
    editor, qtbot, pair, steps, accept
):
    offer(editor, *pair)
    typed = []
    for step, number in steps:
        waiting = [*editor.suggestions.places()]
        if step in ("accept", "reject"):
            chosen = [waiting[number % len(waiting)]] if waiting else []
            editor.suggestions.decide(chosen, step == "accept")
            continue
        shown = editor.toPlainText()
        put_caret(editor, len(shown[: number % (len(shown) + 1)].encode("utf-16-le")) // 2)
        before = editor.text
        character = {"key": "7", "pinyin": "麤", "paste": "§", "enter": "\n"}[step]
        if step == "pinyin":
            commit(editor, character)
        elif step == "paste":
            QApplication.clipboard().setText(character)
            editor.paste()
        else:
            qtbot.keyClick(editor, "7" if step == "key" else Qt.Key.Key_Return)
        QApplication.processEvents()
        typed += character.strip()
        marks = "* " if step == "enter" and "*" in before else ""  # It closes and reopens emphasis.
        assert sorted(c for c in editor.text if c not in marks) == sorted(
            c for c in before + character if c not in marks
        )
        for one in editor.suggestions.decisions().waiting:
            assert editor.text[one.start : one.end] == one.before
    editor.suggestions.decide([*editor.suggestions.places()], accept)
    assert sorted(c for c in editor.text if c in "7麤§") == sorted(typed)
    assert editor.text == editor.toPlainText()


def test_a_suggestion_whose_text_is_changed_lapses_and_undo_brings_it_back(editor, qtbot):
    offer(editor, "It did absolutely nothing. Teh end.", "It did nothing. The end.")
    put_caret(editor, len("It did abso"))
    qtbot.keyClick(editor, Qt.Key.Key_Backspace)
    QApplication.processEvents()
    assert editor.text == "It did abslutely nothing. Teh end."
    assert [one.after for one in editor.suggestions.decisions().waiting] == ["The"]
    qtbot.keyClick(editor, Qt.Key.Key_Z, CONTROL)
    assert [one.before for one in editor.suggestions.decisions().waiting] == ["absolutely ", "Teh"]


def test_typing_beside_a_suggestion_or_over_a_selection_is_the_writer_s(editor, qtbot):
    offer(editor, "Teh end.", "The end.")
    put_caret(editor, len("TehThe"))
    qtbot.keyClicks(editor, " very")
    assert (editor.text, len(editor.suggestions.places())) == ("Teh very end.", 1)
    put_caret(editor, len("TehThe"), anchor=len("Teh"))
    qtbot.keyClicks(editor, "ran")
    QApplication.processEvents()
    assert editor.toPlainText() == editor.text == "Tehran very end."


def test_copying_a_selection_gives_the_writer_s_words(editor):
    offer(editor, "😀 Teh end.", "😀 The end.\n\nMore to come here.")
    editor.selectAll()
    editor.copy()
    assert QApplication.clipboard().text() == "😀 Teh end."
    assert editor.selection == (0, len("😀 Teh end."))
    assert editor.cursor_over((6, 9)).selectedText() == "end"


def test_pinyin_is_composed_beside_a_suggestion(editor):
    offer(editor, "面包发得很慢。", "面包醒得很慢。")
    put_caret(editor, len("面包发醒"))
    QApplication.sendEvent(editor, QInputMethodEvent("jiao", []))
    assert editor.text == "面包发得很慢。"
    commit(editor, "酵")
    QApplication.processEvents()
    assert (editor.text, len(editor.suggestions.places())) == ("面包发酵得很慢。", 1)
