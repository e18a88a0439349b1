"""Rules in plain words become checks, which find where a text breaks them."""

import pytest

from lime_desktop import bundled
from lime_desktop.taste import cliches_and_inventions, features
from lime_desktop.taste.checks import (
    Banned,
    Length,
    Required,
    ShortParagraphs,
    ShortSentences,
    With,
    Without,
)
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.rule_parser import checks_of
from support.readings import standing

SHOP = Banned("store", "shop")


@pytest.mark.parametrize(
    ("rule", "checks"),
    [
        ("No exclamation marks or emoji", [Without("exclamations"), Without("emoji")]),
        ("不要用感叹号，也别加表情", [Without("exclamations"), Without("emoji")]),
        ('Never use "!"', [Without("exclamations")]),
        ("No more than two emoji", [Without("emoji", 2)]),
        ("At most one exclamation mark", [Without("exclamations", 1)]),
        ("Use emoji sparingly", [Without("emoji", 1)]),
        ("少用感叹号", [Without("exclamations", 1)]),
        ('Say "shop", not "store"', [SHOP]),
        ("Say shop, not store", [SHOP]),
        ("Use 'shop' instead of 'store'.", [SHOP]),
        ("Replace store with shop", [SHOP]),
        ('Never say "store". Say "shop".', [SHOP]),
        ("Prefer “shop” over “store”", [SHOP]),
        ('"store" -> "shop"', [SHOP]),
        ("把用户改成顾客", [Banned("用户", "顾客")]),
        ("用「顾客」代替「用户」", [Banned("用户", "顾客")]),
        ("说顾客，不要说用户", [Banned("用户", "顾客")]),
        ("Never use the word delve", [Banned("delve")]),
        (
            "Avoid the words delve, tapestry and realm",
            [Banned("delve"), Banned("tapestry"), Banned("realm")],
        ),
        ("Never say circle back", [Banned("circle back")]),
        ("不要用“赋能”“抓手”", [Banned("赋能"), Banned("抓手")]),
        ("别用赋能这个词", [Banned("赋能")]),
        ('Always sign off with "Keep baking, Ann."', [Required("Keep baking, Ann.", "end")]),
        ('Always mention "Sunday Crumb"', [Required("Sunday Crumb")]),
        ("Keep it under 150 words", [Length(0, 150)]),
        ("不超过300字", [Length(0, 300)]),
        ("No sentence longer than 20 words", [ShortSentences(20, "en")]),
        ("Short paragraphs", [ShortParagraphs(4)]),
        ("Use prose, not lists", [Without("lists")]),
        ('Don\'t replace "which" with "that".', []),
        ("不要把“您”改成“你”", []),
        ("不要用“你”代替“您”", []),
        ('Avoid "synergy", it sounds like "corporate speak".', [Banned("synergy")]),
        ('Avoid "leverage" in emails to "Bob".', []),
        ("Emoji are fine", []),
        ("No exclamation marks in headlines", []),
        ("No emoji unless it is a birthday", []),
        ("Use active voice, not passive voice", []),
        ("不要说废话", []),
        ("Be warm, and a little dry", []),
    ],
)
def test_a_rule_is_read(rule, checks):
    assert list(checks_of(rule)) == checks


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_rule_that_lime_can_propose_reads_back_as_its_check(language):
    wording = bundled.table("rules")
    assert set(wording["without"]) == features.known()
    for check in (
        *map(Without, wording["without"]),
        *map(With, wording["with"]),
        *(SHOP, Banned("no doubt", ""), Banned("如果说"), Banned("but also", "and")),
        *(Required("Not yet."), Required("下周见。", "end"), Required("Hello, you.", "start")),
        *(Length(0, 120), Length(400), ShortSentences(18, language), ShortParagraphs(2)),
    ):
        assert checks_of(check.as_rule(language)) == (check,)


def test_a_request_sets_aside_only_what_it_speaks_against():
    request, rule = "Use emoji and headings this time", "No emoji, no dashes. No subheadings."
    assert standing([request, rule])[1] == (Without("dashes"),)
    assert standing(["Write 500 words", "Keep it under 100 words"])[1] == ()
    assert standing(["A post about my store", "Say shop, not store"])[1] == (SHOP,)


def test_quotations_are_marked_but_code_and_links_are_not():
    kept = (
        'She said "a store!" and ‘it’s a store!’ and 「store！」.\n> A store!\n'
        "Use `store!`, ![a](x/store.png), ann@store.example or https://a.example/store!x?a;b\n"
        "```\nstore!\n```\n"
    )
    checks = checks_of("No exclamation marks or semicolons. Say shop, not store.")
    assert [len(check.breaches(Layout(kept))) for check in checks] == [4, 4, 0]


@pytest.mark.parametrize(
    ("rule", "text", "marked"),
    [
        ("Don't open with a question", "# Rye\n\nHi all,\n\nWhy rye? Why not?", ["Why rye?"]),
        (
            "End on a detail, not a moral",
            "I baked. It fell. In the end, we learn.\n\nBest,\nAnn",
            ["In the end, we learn."],
        ),
        ("结尾不要讲道理", "我烤了面包。塌了。人生就是这样。\n\n#烘焙", ["人生就是这样。"]),
        (
            "No hedging",
            "Perhaps this kind of rye is sort of sour. 不可能，也许吧。",
            ["Perhaps", "sort of", "也许"],
        ),
        ("No lists", "Buy:\n- rye\n2. oats\n3、盐\n1990. A year.", ["- rye", "2. oats", "3、盐"]),
        (
            "Never say delve",
            "He delves, she delved, we are delving.",
            ["delves", "delved", "delving"],
        ),
        (
            "Keep sentences under 3 words",
            "It rose. Then it all fell flat.",
            ["Then it all fell flat."],
        ),
        ("Keep it under 3 words", "One two three four.", [None]),
        ("About 10 words", "One two three four five six seven eight.", []),
        ("End with “See you Sunday”", "Rye.\n\nSee you Sunday!", []),
    ],
)
def test_a_breach_is_found(rule, text, marked):
    (check,), layout = checks_of(rule), Layout(text)
    assert [span and layout[span] for span in check.breaches(layout)] == marked


def test_a_cliche_is_marked_only_for_a_writer_who_does_not_use_it():
    layout = Layout(
        "It is a testament to rye, vibrant, a quiet reminder. 仪式感。“Delve”, he said."
    )
    marked = cliches_and_inventions.OwnPhrases("What a vibrant street. " * 3).cliches_in(layout)
    assert [layout[span] for span in marked] == ["a testament to", "a quiet reminder", "仪式感"]


def test_numbers_and_names_from_nowhere_are_marked():
    known = "Ann sold twenty loaves in Leeds for 1,200 pounds. 我在成都开店十五年。"
    layout = Layout(
        "# Good Bread\n\n1. Today Ann sold 20, and Dr. Okafor 35 in New York. I made 1200.\n"
        "在成都15年，王老师说杭州有三十七家，十分热闹。"
    )
    marked = [layout[span] for span in cliches_and_inventions.unsupported(layout, known)]
    assert marked == ["Dr", "Okafor", "35", "New York", "王老师", "杭州", "三十七"]
