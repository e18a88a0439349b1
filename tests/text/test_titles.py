"""A draft's automatic title says something, and has no markup."""

import pytest

from lime_desktop.text import matching
from lime_desktop.text.titles import draft_title

TITLES = {
    "1\n\nThe ferry left at six.": "The ferry left at six",
    "一\n\n船六点开。": "船六点开",
    "1/ Sourdough is slow.\n\n2/ So am I.": "Sourdough is slow",
    "1/2 cup of flour is enough.": "1/2 cup of flour is enough",
    "Hi Sam,\nthanks for the flour. It came.": "thanks for the flour",
    "Dear Mr. and Mrs. Okonkwo-Smith,\r\n\r\nThe hedge is mine.": "The hedge is mine",
    "Hello everyone!\n\nWe shut on Friday.": "We shut on Friday",
    "We won!": "We won!",
    "王老师：\n　　您好！\n　　我想请两天假。": "我想请两天假",
    "Hi Sam,": "",
    '---\ntitle: "Rye: a love story"\n---\n# Other': "Rye: a love story",
    "+++\ndate = 2020\n+++\nNo title here. None.": "No title here",
    "To: sam@example.org\n**Subject:** Re: the van\n\nHi Sam,": "Re: the van",
    "Subject:\n\nHi Jo,\nAbout Friday.": "About Friday",
    "标题：冬天的面包\n\n正文：很冷": "冬天的面包",
    "【标题】春茶来了\n好喝": "春茶来了",
    "Preview text: a cold week\n\n# Bread. And **butter**": "Bread. And butter",
    "It was cold.\n\n## Ingredients": "It was cold",
    "# 雨\n\n下了一夜。": "雨",
    "![](pictures/0123456789ab.png)\n\nhttps://example.com/a\n\n**Big news": "Big news",
    "#面包 #烘焙\n今天烤了贝果": "今天烤了贝果",
    "[Hook]\nStop scrolling.": "Stop scrolling",
    "INT. KITCHEN - NIGHT\n\nAnn bakes.": "INT. KITCHEN - NIGHT",
    "> Bake on.\n\nI disagree.": "I disagree",
    "```\nmake rye\n```": "make rye",
    "-5 degrees and no heating.": "-5 degrees and no heating",
    "word " * 2000: "word " * 11 + "word…",
}


@pytest.mark.parametrize(("text", "title"), TITLES.items(), ids=range(len(TITLES)))
def test_a_title_comes_from_the_structure_of_the_opening(text, title):
    assert draft_title(text) == title


def test_a_name_is_nearer_the_more_exactly_it_has_what_was_typed():
    names = ("kitchen table", "the cold kitchen", "make it chunky, then", "rye")
    *found, missing = (matching.distance(name, ["kitchen"]) for name in names)
    assert (found, missing) == (sorted(set(found)), None)
    assert matching.distance("the cold kitchen", ["kitchan"]) is not None
    assert matching.distance("冬天的面包", ["冬面"]) is not None


def test_an_excerpt_begins_near_the_match_though_folding_changes_lengths():
    line = "Straße… " * 20 + "and then the CAFÉ shut"
    assert matching.from_the_match(line, ["cafe"]).endswith("the CAFÉ shut")
    assert len(matching.from_the_match(line, ["cafe"])) < 30
