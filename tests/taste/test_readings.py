"""Code's reading of rules in plain words, and the checks that they come to."""

import pytest

from lime_desktop.taste import guide_lines, phrase_patterns
from lime_desktop.taste.checks import Banned, Without
from lime_desktop.taste.counts import Counted, Place, countable
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.model_habits import OwnHabits
from lime_desktop.taste.plain_rules import read_plainly
from lime_desktop.taste.readings import as_json, from_json
from lime_desktop.text.verbatim import as_written


def is_marked(checks, text):
    return any(check.breaches(Layout(text)) for check in checks)


@pytest.mark.parametrize(
    ("rule", "breaching", "harmless"),
    [
        ("Never say bespoke, elevated or vibe", "An elevated look.", "A plain look."),
        ("Don't use free unless it's in gluten-free", "A free bun.", "A gluten-free bun."),
        (
            "Skip the \"it's not X, it's Y\" construction",
            "It isn't luck, it's work.",
            "It isn't late.",
        ),
        ("少用“不是……而是……”的写法", "这不是运气，而是功夫。", "今天不是周末。"),
        ("这些词不能出现：最、第一、顶级", "全城最香的面包。", "最近第一次做面包。"),
        ("别叫读者亲们、老铁，统一叫街坊", "老铁早上好。", "街坊早上好。"),
        ("文末带上 #早市", "今天卖完了。", "今天卖完了。#早市"),
        (
            "标题别超过6个字",
            "# 今天的面包全部卖完了\n\n明天见。",
            "# 卖完了\n\n今天的面包全部卖完了。",
        ),
        ("At most one exclamation mark", "Out now!!", "Out now!"),
        ("Never say “risk-free”", "It is risk free.", "The risk is yours, free or not."),
        ("Write “set up”, not “set-up”", "We set-up early.", "We set up early."),
        ("少用“真的”，一篇顶多两次", "真的，真的，真的好。", "真的，真的好。"),
        ("at most two dashes", "A—b—c—d.", "A—b—c."),
        ("No more than two emoji", "Out now 🍞🍞🍞", "Out now 👩‍🍳🍞"),
        ("sentence-case headings", "## Baking With Cold Water", "## Baking in a cold March"),
        ("Use the Oxford comma", "We sell rye, spelt and buns.", "We sell rye, spelt, and buns."),
        (
            "Two sentences a paragraph at most",
            "Come. Sit. Eat.",
            'We shut at 5 p.m. on Monday. "Why?" she asked.',
        ),
        ("No sentence longer than 4 words", "We sold all the rye.", "We sold out. Come back soon."),
        (
            "It's email, not e-mail, and website, not web site",
            "See our web site.",
            "Email or website.",
        ),
        ("Semicolons are stiff, leave them out", "Rye; spelt.", "Rye and spelt."),
        ("破折号和省略号都不要用", "等等——别走。", "等等，别走。"),
        ("用“你”，不要用“您”", "感谢您的支持。", "感谢你的支持。"),
        (
            "Links should never say “click here”",
            "Just click here.",
            "See [the menu](https://a.example).",
        ),
        ("Keep lists to two items or fewer", "- a\n- b\n- c", "- a\n- b\n\nAnd:\n\n- c"),
    ],
)
def test_a_plain_rule_marks_its_breach_and_spares_a_near_miss(rule, breaching, harmless):
    checks = read_plainly(rule).checks
    assert (is_marked(checks, breaching), is_marked(checks, harmless)) == (True, False)
    assert from_json(as_json(checks)) == checks


@pytest.mark.parametrize(
    "rule",
    [
        "Warm, but never cosy",
        'Don\'t replace "which" with "that".',
        "不要把“您”改成“你”",
        "No emoji, except in replies to friends",
    ],
)
def test_code_marks_nothing_for_a_rule_that_it_cannot_read(rule):
    assert read_plainly(rule).checks == ()


def test_a_remark_on_a_ban_is_neither_banned_nor_its_replacement():
    assert read_plainly('Avoid "synergy", it sounds like "office talk".').checks == (
        Banned("synergy"),
    )


@pytest.mark.parametrize(
    ("rule", "is_whole"),
    [
        ("No exclamation marks", True),
        ("No exclamation marks, and sound cheerful", False),
        ("No jargon such as “synergy”", False),
        ("No hedging", False),
        ("别写“不是……而是……”", False),
    ],
)
def test_a_reading_is_whole_only_if_passing_it_means_following_the_rule(rule, is_whole):
    reading = read_plainly(rule)
    assert reading.is_whole == is_whole


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_count_can_be_put_into_words_and_run_anywhere(language):
    for feature in countable():
        for place in Place:
            check = Counted(feature=feature, place=place, least=99, most=None)
            assert "99" in check.as_rule(language)
            assert is_marked([check], "# A title\n\nSome words. 一些字。\n\n- an item")
    assert "2" in Without("dashes", 2).as_rule(language)


def test_a_phrase_is_never_a_regular_expression():
    assert list(phrase_patterns.find(["a.*b", "(x+)+"], "a few b xxxx, a.*b")) == [(14, 18)]
    assert not phrase_patterns.is_usable("a…b…c…d…e")


def test_a_model_s_habit_is_marked_only_for_a_writer_who_has_it_less():
    turn = Layout("We opened late. It wasn't luck, it was habit. The rye sold out by ten.")
    assert [name for name, _ in OwnHabits(["We open at six."]).overdone_in(turn)] == ["contrasts"]
    assert OwnHabits([turn.text] * 3).overdone_in(turn) == []


@pytest.mark.parametrize(
    ("pasted", "rules"),
    [
        ("House style:\n- No emoji\n\n- Say shop, not store", ["No emoji", "Say shop, not store"]),
        ("1、不用感叹号\r\n2、标题要短", ["不用感叹号", "标题要短"]),
        ("Never say:\n- bespoke\n- vibe", ["Never say: bespoke, vibe"]),
        ("No emoji", ["No emoji"]),
    ],
)
def test_a_pasted_list_is_a_rule_to_a_line(pasted, rules):
    assert guide_lines.listed_rules(pasted) == rules


def test_a_quotation_is_given_as_the_text_has_it():
    assert as_written("it's  my loaf", "Well, it’s **my** loaf.") == "it’s **my** loaf"
    assert as_written("it's your loaf", "Well, it’s my loaf.") is None
