"""What the window says where a writer once had to guess."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.drafts.draft_check import Doubt, Mark
from lime_desktop.app.drafts.tallies import tallies
from lime_desktop.taste.checks import Length, ShortParagraphs, ShortSentences, Without
from lime_desktop.taste.counts import Counted, Place
from lime_desktop.taste.layout import Layout
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import set_language
from lime_desktop.ui.widgets import pickers
from support.provider import Turn
from support.writer import add_provider, write

TEXT = "# A loaf of rye\n\nJust rye! It just rose. Then it just fell flat again!\n\nWe ate it!"


@pytest.fixture
def chinese(qapp):
    set_language("zh")
    yield
    set_language("en")


def said_of(check, text=TEXT):
    spans = check.breaches(layout := Layout(text))
    counts = tallies(check, layout, spans)
    marks = (
        Mark(Doubt.RULE, span, "No shouting!", check, tally=tally)
        for span, tally in zip(spans, counts, strict=True)
    )
    return [*dict.fromkeys(map(names.doubt, marks))]


@pytest.mark.parametrize(
    ("check", "said"),
    [
        (Length(800), "18 of 800 words."),
        (Length(0, 10), "18 words, over the limit of 10."),
        (Length(9, 11), "18 words, for an aim of about 10."),
        (ShortSentences(5, "en"), "6 words, over the limit of 5 in a sentence."),
        (ShortParagraphs(2), "3 sentences, over the limit of 2 in a paragraph."),
        (Without("exclamations", 1), "3 exclamation marks, over the limit of 1."),
        (Without("exclamations"), "Breaks the rule: No shouting."),
        (Counted(("just",), most=1), "3 uses of “just”, over the limit of 1."),
        (Counted(feature="hashtags", least=3, most=5), "0 of 3 hashtags."),
        (Counted((), "words", Place.BODY, 20, None), "14 of 20 words in the body."),
        (
            Counted((), "characters", Place.TITLE, most=9),
            "13 characters, over the limit of 9 in the title.",
        ),
        (
            Counted((), "sentences", Place.PARAGRAPHS, 2, None),
            "1 of 2 sentences in a paragraph.",
        ),
        (Counted((), "words", Place.LISTS, 2, None), "Breaks the rule: No shouting."),
    ],
)
def test_a_broken_count_gives_the_count_and_the_aim(qapp, check, said):
    set_language("en")
    assert said_of(check) == [said]


def test_a_count_is_worded_in_chinese(chinese):
    check = Counted((), "characters", Place.TITLE, most=4)
    assert said_of(check, "# 今天的黑麦面包\n\n很好吃。") == ["标题的上限是 4，现在有 7 字。"]


@pytest.mark.parametrize(
    ("request_", "said"),
    [
        ("A 1,200-word newsletter about rye", "4 of 1,200 words."),
        ("A post about rye, 800 to 1,000 words", "4 of 800 words."),
        (
            f"A post about {'rye and barley and ' * 9}oats. Use hashtags.",
            "Breaks the rule: Add hashtags.",
        ),
    ],
)
def test_a_request_that_was_not_met_is_not_quoted_back(qapp, lime, server, request_, said):
    set_language("en")
    add_provider(lime, server)
    server.usual = Turn("The rye rose late.")
    write(lime, request_, draft := drafts.start(lime, "personal", ""))
    assert [names.doubt(mark) for mark in draft_check.review(lime, draft).marks] == [said]


def test_the_welcome_names_a_cloud_model_that_is_already_set_up(app, launch, server):
    add_provider(app.lime, server)
    app.lime.preferences.change(welcomed=False)
    app.close()
    app = launch()
    app.sees("Your cloud model is ready: Bakery.")
    assert "Or use a cloud model" not in app.texts()


def test_qts_own_file_dialog_is_labelled_in_chinese(qtbot, chinese):
    qtbot.addWidget(window := QWidget())
    labels = []

    def read():
        dialog = window.findChild(QFileDialog)
        labels.extend(label.text() for label in dialog.findChildren(QLabel))
        dialog.reject()

    QTimer.singleShot(0, window, lambda: QTimer.singleShot(0, window, read))
    assert pickers.pick_files(window, "选择文件", "*.md") == []
    assert [text.isascii() for text in labels] == [False] * 3
