import pytest

from lime_desktop.text import spelling


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Teh", "The"),
        ("recieve", "receive"),
        ("dont", "don't"),
        ("freind’s", "friend’s"),
        ("londn", "London"),
    ],
)
def test_the_likeliest_correction_comes_first(typed, meant):
    assert spelling.suggestions(typed)[0] == meant
