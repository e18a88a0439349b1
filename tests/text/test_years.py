"""A year is the same number however it is said, and a length of time is no year."""

from datetime import date

import pytest

from lime_desktop.stories.dictation_tidying import invented, tidied
from lime_desktop.text.dates import periods
from lime_desktop.text.years import ages_in, years_in

SAID = (
    "It closed in 1975.",
    "It closed in seventy-five.",
    "It closed in seventy five, I think.",
    "It closed in '75.",
    "It closed in nineteen seventy-five.",
    "那是七五年的事。",
    "那是一九七五年的事。",
    "那是75年的事。",
)


@pytest.mark.parametrize("said", SAID)
def test_every_form_is_read_as_the_year_and_supports_the_others(said):
    assert years_in(said, 2026) == [1975]
    assert [period.first for period in periods(said, date(2026, 1, 1))] == [date(1975, 1, 1)]
    assert [invented(other, said) for other in SAID if "seventy five" not in other] == [[]] * 7
    assert invented("It closed in 1976.", said) == ["1976"]


@pytest.mark.parametrize(
    "said",
    [
        "I did it in forty minutes.",
        "We sold 2000 copies.",
        "It cost £1975.",
        "在厂里干了30年。",
        "坐了四五年冷板凳。",
        "七八年前搬的家。",
        "三四年级的时候。",
    ],
)
def test_a_count_is_no_year(said):
    assert years_in(said, 2026) == []


def test_a_sum_does_not_support_a_year():
    assert invented("That was in 1975.", "I paid seventy-five pounds.") == ["1975"]


def test_only_the_speakers_own_age_is_read():
    said = (
        "When I was about seven we moved.",
        "I was two hours late.",
        "我六七岁就放牛。",
        "闺女两岁。",
    )
    assert list(map(ages_in, said)) == [[7], [], [6], []]


def test_code_resolves_only_a_number_that_is_plainly_taken_back():
    assert tidied("出事是七六年，不对不对，七五年，上夜班。") == "出事是七五年，上夜班。"
    assert tidied("That was seventy-six, no, no, seventy-five.") == "That was seventy-five."
    for typed in (
        "Was it 1976? No, 1975.",
        "他说“七六年，不对，七五年”。",
        "There were 20, no, 30.",
    ):
        assert tidied(typed) == typed
