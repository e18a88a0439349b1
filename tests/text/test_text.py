import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lime_desktop.text.measure import count_words, estimate_tokens, language_of
from lime_desktop.text.passages import ending, opening, passage_spans, sentences, title_of
from lime_desktop.text.terms import index_terms, query_terms

prose = st.text(st.sampled_from("ab cd. e!\n\n面包。，”😀#"), max_size=900)


def test_a_chinese_character_is_a_token_and_so_are_four_latin_ones():
    assert estimate_tokens("面包。") == 3
    assert estimate_tokens("bread, rye") == 3
    assert count_words("I don't 吃面包") == 5


def test_chinese_with_english_words_in_it_is_chinese():
    assert language_of("用 Python 写一个 README") == "zh"
    assert language_of("Write a post about 饺子 for my readers") == "en"


def test_sentences_end_where_a_reader_would_end_them():
    text = "Dr. Lee paid £4.50, e.g. in coins. “Why?” A line\nwrapped here.\n"
    text += "他走了。她问：“为什么？”好"
    assert sentences(text) == [
        "Dr. Lee paid £4.50, e.g. in coins.",
        "“Why?”",
        "A line\nwrapped here.",
        "他走了。",
        "她问：“为什么？”",
        "好",
    ]


@settings(derandomize=True, deadline=None)
@given(prose, st.integers(5, 60))
def test_passages_cover_every_character_once(text, tokens):
    pieces = [text[start:end] for start, end in passage_spans(text, tokens)]
    assert "".join("".join(pieces).split()) == "".join(text.split())


@settings(derandomize=True, deadline=None)
@given(prose, st.integers(1, 60))
def test_openings_and_endings_fit_and_are_verbatim(text, tokens):
    for part in (opening(text, tokens), ending(text, tokens)):
        assert estimate_tokens(part) <= tokens
        assert part in text


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# The **cold** kitchen\n\nIt was cold.", "The cold kitchen"),
        ("\n冬天的面包。发得很慢。", "冬天的面包"),
        ("word " * 40, "word " * 11 + "word…"),
    ],
)
def test_titles(text, title):
    assert title_of(text) == title


def test_terms_meet_across_endings_case_accents_and_width():
    assert set(query_terms("the BAKING cafés")) <= set(index_terms("She bakes at the ｃａｆｅ"))
    assert query_terms("面包") == ["面包"]
    assert "面包" in index_terms("冬天的面包店")


def test_a_query_of_only_small_words_keeps_them():
    assert query_terms("to be") == ["to", "be"]
