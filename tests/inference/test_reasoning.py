"""Reasoning comes off the front of an answer, and a mark anywhere else is only a word."""

import pytest

from lime_desktop import bundled
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.core.vocabulary import Action, Message, Mode
from lime_desktop.inference.request import answer_in
from lime_desktop.inference.stream_filters import ReasoningFilter
from support.provider import Turn
from support.writer import add_provider, write

PIECE = "The rye is late.\n\n面包还是热的。"
TAGGED = "My logs are full of <think> blocks, each closed by </think>. I strip them."


def shown(answer, size, asked=""):
    reasoning = ReasoningFilter([Message("user", asked)])
    pieces = (answer[start : start + size] for start in range(0, len(answer), size))
    events = [event for piece in pieces for event in reasoning.feed(piece)]
    return answer_in([*events, *reasoning.finish(is_whole=True)])


@pytest.fixture(params=[1, 7, 10_000])
def size(request):
    return request.param


@pytest.mark.parametrize(("opening", "closing"), bundled.table("reasoning")["marks"])
def test_each_pair_of_marks_comes_off_with_or_without_its_opening(opening, closing, size):
    assert shown(f"\n{opening}\nKeep it short.\n{closing}\n\n{PIECE}", size) == PIECE
    assert shown(f"{opening}short{closing}{PIECE}", size) == PIECE
    assert shown(f"Keep it short.\n{closing}\n\n{PIECE}", size) == PIECE


@pytest.mark.parametrize(
    "lead",
    [
        "A note on rye, then.</think>",
        "写短一点，别加标题。</think>\n",
        "好的，用户想要一条动态。\n</think>\n\n",
        "</think>\n\n",
        "<think></think>\n",
        "<think> Short. </think> ",
        "<think>One.</think>\n<think>Two.</think>\n",
        "<think>I must not print </think> in the piece.</think>",
    ],
)
def test_reasoning_as_servers_send_it(lead, size):
    assert shown(lead + PIECE, size) == PIECE


@pytest.mark.parametrize(
    "answer",
    [
        TAGGED,
        "It ends with </think> and then it answers.",
        "Look for `</think>`.\nThen cut.",
        "模型用<think>开头，用</think>结尾。",
        "思考以</think>结束，后面才是正文。",
        "Rye is<thinking>or is it</thinking> late.",
        "Like so:\n\n<think>\nHm.\n</think>\n\nUgly, no?",
        "Like so:\n\n```\nHm.\n</think>\n```\n\nUgly, no?",
        "One tag matters.\n</think> is its name.",
        "<think> opens the notes and </think> closes them.",
        "<think> is a tag.",
        "<b>Rye</b>",
        "<th",
        "The user wants a manual, and never reads it.",
        "  and then it rained.",
    ],
)
def test_a_mark_that_does_not_lead_is_a_word(answer, size):
    assert shown(answer, size) == answer


@pytest.mark.parametrize(
    "text",
    [
        "<think>I should be brave.</think>\n\nSaid the robot.",
        "It mutters to itself.\n</think>\n\nAnd then it speaks.",
        "它想了很久。</think>就是它想完的记号。",
    ],
)
def test_marks_in_the_writer_s_own_text_survive_a_rewrite(lime, server, text):
    add_provider(lime, server)
    draft = OpenDraft.new(lime, "personal")
    draft.save(text)
    server.script = [Turn(f"{text} 完。")]
    write(lime, "Tighten it", draft, action=Action.REVISE)
    assert draft.text == f"{text} 完。"


@pytest.mark.parametrize(
    "lead", ["<think>Keep the </think> in.</think>\n", "Keep the tags.\n</think>\n\n"]
)
def test_real_reasoning_still_comes_off_a_text_that_names_its_marks(lead, size):
    assert shown(lead + TAGGED, size, asked=TAGGED) == TAGGED


@pytest.mark.parametrize("mode", [Mode.ECONOMY, Mode.PREMIUM])
def test_reasoning_that_was_shown_before_its_mark_came_is_taken_back(lime, server, mode):
    add_provider(lime, server)
    draft = OpenDraft.new(lime, "personal")
    server.usual = Turn(f"Rye, then. Two lines will do.\n</think>\n\n{PIECE}")
    outcome = write(lime, "Write about rye", draft, mode=mode)
    assert {draft.text, outcome.answer, *outcome.others} == {PIECE}


def test_words_that_were_held_back_survive_a_broken_stream(lime, server):
    add_provider(lime, server)
    server.script = [Turn("The user wants a manual.", then="drop")]
    assert write(lime, "Write about manuals").answer == "The user wants a manual."


@pytest.mark.parametrize("answer", ["<think>Hm", "<think>\nHm.\n</think>\n"])
def test_reasoning_that_no_answer_follows_is_not_a_draft(answer, size):
    assert shown(answer, size) == ""
