from datetime import date

import pytest

from lime_desktop.text.dates import periods, without_dates

WEDNESDAY = date(2023, 5, 10)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("We met last week.", "2023-05-01", "2023-05-07"),
        ("上周见了面", "2023-05-01", "2023-05-07"),
        ("last Friday", "2023-05-05", "2023-05-05"),
        ("上周五", "2023-05-05", "2023-05-05"),
        ("last weekend", "2023-05-06", "2023-05-07"),
        ("the day before yesterday", "2023-05-08", "2023-05-08"),
        ("三天前", "2023-05-07", "2023-05-07"),
        ("two months ago", "2023-03-01", "2023-03-31"),
        ("去年十二月", "2022-12-01", "2022-12-31"),
        ("back in December", "2022-12-01", "2022-12-31"),
        ("on 7 July, 2021", "2021-07-07", "2021-07-07"),
        ("May 3, 2020", "2020-05-03", "2020-05-03"),
        ("2019年2月", "2019-02-01", "2019-02-28"),
        ("in 1998", "1998-01-01", "1998-12-31"),
    ],
)
def test_a_date_is_counted_from_the_day_of_writing(text, first, last):
    (found,) = periods(text, WEDNESDAY)
    assert (str(found.first), str(found.last)) == (first, last)


@pytest.mark.parametrize(
    "text",
    [
        "I may go",
        "All 3 may march",
        "It cost 2000",
        "thıs week",
        "2020-02-31",
        "晚上月亮很圆",
        "999 years ago, 99月",
    ],
)
def test_what_only_looks_like_a_date_is_none(text):
    assert periods(text, date(900, 1, 1)) == []


def test_cutting_the_dates_leaves_the_rest():
    assert without_dates("Who called on 3 May 2023 about rye?").split() == [
        "Who",
        "called",
        "on",
        "about",
        "rye?",
    ]
