import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lime_desktop.text import quoted_words
from lime_desktop.text.replacements import applied, by_sentence, by_word
from lime_desktop.text.sections import section_at, sections_in

PIECES = st.sampled_from(
    [
        *("The ", "rye ", "was ", "late", "didn't ", "It ", ". ", ", ", "? ", " ", "\n", "\n\n"),
        *("## ", "**", "😀", "面包", "发得", "很慢", "因为", "。", "，", "and then we ate it all "),
    ]
)


@st.composite
def rewrites(draw):
    """A text, and the same with some of its pieces cut, replaced or added to."""
    old = draw(st.lists(PIECES, max_size=30))
    some = st.lists(PIECES, max_size=3).map("".join)
    new = [draw(st.one_of(st.just(piece), st.just(piece), some)) for piece in old]
    return "".join(old), draw(some) + "".join(new)


def pairs(found):
    return [(one.before, one.after) for one in found]


@settings(deadline=None)
@given(rewrites())
def test_all_the_replacements_give_the_new_text_and_none_overlaps(pair):
    old, new = pair
    for found in (by_word(old, new), by_sentence(old, new)):
        assert applied(old, found) == new
        assert all(old[one.start : one.end] == one.before != one.after for one in found)
        assert not any(a.overlaps(b) for a in found for b in found if a is not b)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("The cat sat.", "The cart sat.", [("cat", "cart")]),
        ("因为天冷，我们不去公园了。", "因此天冷，我们不去了。", [("因为", "因此"), ("公园", "")]),
    ],
)
def test_changes_are_whole_words_in_both_languages(old, new, expected):
    assert pairs(by_word(old, new)) == expected


def test_the_changes_in_a_sentence_go_together_and_sentences_apart():
    assert pairs(
        by_sentence(
            "A dog is big and it barks a lot. Teh end.", "Dogs are big and it barks a lot. The end."
        )
    ) == [
        ("A dog is", "Dogs are"),
        ("Teh", "The"),
    ]
    (one,) = by_sentence(
        "The dog is very big and it barks.", "The dogs are very big and they bark."
    )
    assert one.after == "dogs are very big and they bark"


def test_a_moved_paragraph_is_one_change():
    first, second = "We were up at four that day.", "The van would not start until I swore at it."
    assert len(by_sentence(f"{first}\n\n{second}\n\nEnd.", f"{second}\n\n{first}\n\nEnd.")) == 1


def test_a_quotation_is_found_whatever_its_spaces_and_marks_but_never_inside_a_word():
    text = "This is Gran’s\n“best” loaf. It is."
    assert text[slice(*quoted_words.find('Gran\'s "best"', text))] == "Gran’s\n“best”"
    assert quoted_words.find("is", text) == (5, 7)
    assert quoted_words.find("is", text, after=8) == (len(text) - 3, len(text) - 1)
    assert quoted_words.find("worst", text) is None


def test_sections_run_from_heading_to_heading_and_code_has_none():
    text = "# Rye\n\n## One\n\nFirst.\n\n```\n# a comment\n```\n\n## Two\n"
    assert [(s.title, text[slice(*s.body)][:6]) for s in sections_in(text)] == [
        *(("Rye", ""), ("One", "First."), ("Two", ""))
    ]
    assert section_at(text, text.index("comment")).title == "One"
