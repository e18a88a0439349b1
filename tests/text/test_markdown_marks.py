"""The page's reading of Markdown: where the marks stand, what each line is, and the one count."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lime_desktop.text.markdown.counting import WordCounter, visible_words, words_in
from lime_desktop.text.markdown.inline_marks import marks_in
from lime_desktop.text.markdown.outline import outline_of
from lime_desktop.text.markdown.parsing import parse
from lime_desktop.text.markdown.source_lines import LineKind, SourceLines
from lime_desktop.text.replacements import applied

PIECES = [
    "rye",
    "面包",
    "😀",
    " ",
    "*",
    "**",
    "_",
    "~~",
    "`",
    "\\",
    "[",
    "](https://a.b/c)",
    "，",
    "2",
]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("a ***b*** ~~c~~", [("em", "**b**"), ("strong", "b"), ("s", "c")]),
        ("**a *b***", [("strong", "a *b*"), ("em", "b")]),
        ("我们**没赶上**船", [("strong", "没赶上")]),
        ("2*3*4, snake_case_name and [Music](fades)", []),
        ("`*a*` \\*", [("backticks", "*a*"), ("escape", "*")]),
        (
            "[a **b**](https://x.y/z)[^n]",
            [("link", "a **b**"), ("strong", "b"), ("footnote_ref", "n")],
        ),
        ("![a *b*](c.png) <https://x.y>", [("image", "a *b*"), ("link", "https://x.y")]),
        ("See https://x.y/a_b_c.", [("address", "https://x.y/a_b_c")]),
    ],
)
def test_marks_are_found_where_they_stand(line, found):
    assert [(one.kind, line[slice(*one.words)]) for one in marks_in(line)] == found


@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_the_page_hides_just_what_an_export_takes_for_marks(pieces):
    line = f"a {''.join(pieces)} z"
    addresses = [one.address for one in marks_in(line) if one.kind == "address"]
    (block,) = parse(line).blocks
    if not addresses and block.text.count("https") == 0:
        assert "".join(visible_words(line).split()) == "".join(block.text.split())


def test_each_line_is_read_in_its_place():
    text = "---\ntitle: A\n---\n## B\n- c\n  1. d\n     e\n  - \n> - [x] f\n"
    text += "```\n# g\n```\n-5\n***\n[^h]: i"
    source = SourceLines(text.split("\n"))
    shapes = [source.shape(number) for number in range(len(source.lines))]
    assert [shape.kind.name[:2] for shape in shapes] == [
        *["FR", "FR", "FR", "TE", "TE", "TE", "TE", "TE", "TE", "FE", "CO", "FE", "TE", "RU", "FO"]
    ]
    assert [(s.level, s.depth, s.marker, s.prefix) for s in shapes[3:9]] == [
        (2, 0, "", 3),
        (0, 1, "-", 2),
        (0, 2, "1.", 5),
        (0, 2, "", 5),
        (0, 2, "-", 4),
        (0, 1, "-", 8),
    ]
    assert (shapes[8].quotes, shapes[8].is_done, shapes[12].depth) == (1, True, 0)
    source.replace(slice(9, 10), ["plain"])
    assert (source.shape(10).level, source.shape(12).kind) == (1, LineKind.CODE)


def test_the_count_is_of_the_words_that_a_reader_sees():
    text = (
        "---\ntags: not these\n---\n# One two\n\n1. [x] three [four](https://a.b/five-six)[^7]\n\n"
        "![not this](pictures/0123456789ab.png) un**believ**able https://a.b/c 面包\n\n[^7]: Eight."
    )
    assert words_in(text) == 8


BOOK = "# Title\n\nLead.\n\n## A\n\na a\n\n### A1\n\nx\n\n## B\n\nb\n\n## C\n\nc[^1]\n\n[^1]: Note."


def test_an_outline_has_each_section_s_length():
    outline = outline_of(BOOK, WordCounter())
    assert [(h.title, h.words) for h in outline.headings] == [
        ("Title", 11),
        ("A", 5),
        ("A1", 2),
        ("B", 2),
        ("C", 2),
    ]
    assert outline.words == 12
    assert [outline.neighbour(place, True) for place in range(5)] == [None, None, None, 1, 3]
    assert [outline.neighbour(place, False) for place in range(5)] == [None, 4, None, 5, None]


@pytest.mark.parametrize(
    ("place", "before", "order"),
    [(1, 4, "B A A1 C"), (1, 5, "B C A A1"), (4, 1, "C A A1 B"), (2, 4, "A B A1 C")],
)
@pytest.mark.parametrize("text", [BOOK, BOOK.rpartition("\n\n")[0]])
def test_a_section_moves_with_those_under_it_and_footnotes_stay_last(text, place, before, order):
    outline = outline_of(text, WordCounter())
    edit = outline.move(place, before)
    moved = applied(text, edit.changes)
    assert [h.title for h in outline_of(moved, WordCounter()).headings[1:]] == order.split()
    assert sorted(moved.split("\n\n")) == sorted(text.split("\n\n"))
    assert moved.endswith("Note.") == text.endswith("Note.")
    assert moved[edit.selection[0] :].lstrip("# ").startswith(outline.headings[place].title)
    assert outline.move(1, 2) is None
