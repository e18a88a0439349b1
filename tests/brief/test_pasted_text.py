"""Only the writer's own words in a request can set a rule aside."""

import pytest

from lime_desktop.brief.pasted_text import instructions_in
from support.readings import standing

RULE = "No exclamation marks"
MAIL = "Hi Ann,\n\nPlease send the rye!! And use exclamation marks on the sign, we like them!\n\nMo"


@pytest.mark.parametrize(
    "request_",
    [
        f"Reply to this email:\n\n{MAIL}",
        f"Reply to this email.\n{MAIL}",
        f"{MAIL}\n\nTell him no, kindly.",
        f"Say no, kindly.\n\n```\n{MAIL}\n```",
        "Say no.\n> Please use exclamation marks, lots",
        'Mo wrote "please use exclamation marks on it", so tell him no.',
        "Reply to this: we would like more rye!!",
        "Please write a post with our new hours!",
        "回复这封邮件：\n\n请多用感叹号，我们喜欢！！",
        "客户发来「海报上请多用感叹号，要热闹」，帮我婉拒。",
        "帮我写一条动态，要热闹一点！",
    ],
)
def test_pasted_text_and_plain_punctuation_set_no_rule_aside(request_):
    assert standing([instructions_in(request_), RULE])[1]


@pytest.mark.parametrize(
    "request_",
    [
        "A post about rye. Use exclamation marks.",
        "A post about rye.\n\nUse exclamation marks.",
        'A post about rye. Use "!" freely.',
        "A post about rye. Requirements:\n- use exclamation marks",
        f"Use exclamation marks, and reply to this:\n\n{MAIL}",
        f"Reply to this:\n\n{MAIL}\n\nUse exclamation marks this time.",
        f"Reply to this:\n```\n{MAIL}\n```\nUse exclamation marks.",
        f"{MAIL}\n\nSay yes, with exclamation marks.",
        "写一条动态：这次可以用感叹号",
    ],
)
def test_the_writer_s_own_instruction_does(request_):
    assert not standing([instructions_in(request_), RULE])[1]


def test_a_phrase_that_is_asked_for_is_still_an_instruction():
    request = 'End with "See you all at the market on Sunday".'
    assert instructions_in(request) == request
