import re
from dataclasses import replace

import pytest

from lime_desktop import bundled
from lime_desktop.companion import lines
from lime_desktop.companion.events import Mood
from lime_desktop.companion.persona import anchor_of
from lime_desktop.companion.soul import Manner, Soul, Tone
from lime_desktop.companion.state import CompanionState, Gauges
from lime_desktop.promptlets.model_steps import companion_line
from tests.test_wording import blanks

PIP = Soul("Pip", "Small.", Manner.DRY, Tone.FRIEND)
TABLE = bundled.table("companion/lines")
NOTE = "“Market day” is from 9 months ago."


def tags_said(subject, soul, state):
    line = lines.choose(subject, {}, soul, anchor_of(soul), state, "en")
    return next(row["tags"].split() for row in TABLE[subject] if row["en"] == line.text)


def test_every_line_is_in_both_languages_and_gives_no_advice():
    rows = [row for subject in TABLE.values() for row in subject]
    assert all(blanks(row["en"]) == blanks(row["zh"]) for row in rows)
    assert [row for row in rows if re.search("should|try |why not|应该|不如|建议", str(row))] == []


@pytest.mark.parametrize("manner", Manner)
def test_the_manner_and_the_gauges_colour_a_line(manner):
    soul = replace(PIP, manner=manner)
    assert manner in tags_said("failed", soul, CompanionState())
    assert "gentle" in tags_said("failed", soul, CompanionState(gauges=Gauges(strain=0.5)))
    assert "terse" in tags_said("waiting", soul, CompanionState(gauges=Gauges(load=0.7)))


def test_a_serious_personality_makes_no_jokes_and_a_mood_is_reported_as_it_is():
    assert "playful" in tags_said(
        "kept",
        replace(PIP, manner=Manner.BRIGHT, personality="Silly."),
        CompanionState(said=("kept 4",)),
    )
    assert "playful" not in tags_said(
        "failed", replace(PIP, personality="Solemn."), CompanionState()
    )
    assert [tags_said("how", PIP, CompanionState(mood=Mood(p))) for p in (0.5, -0.5)] == [
        ["up"],
        ["down"],
    ]


@pytest.mark.parametrize(
    ("answer", "is_kept"),
    [
        ('Here is "Market day", from 9 months back.', True),
        ("“Market day” is from 8 months ago.", False),
        ("“Market day” is from 9 years ago.", False),
        ("“Market day”, 9 months ago. Please stay.", False),
        ("Your market note is from 9 months ago.", False),
        ("“Market day” is not from 9 months ago.", False),
        ("You should finish “Market day”, from 9 months ago.", False),
        ("“Market day” won a prize in Leeds, Bath and York 9 months ago.", False),
    ],
)
def test_a_models_wording_must_keep_to_the_reason(answer, is_kept):
    assert bool(companion_line.line_in(answer, NOTE, "en")) == is_kept


@pytest.mark.parametrize(
    ("name", "text", "is_addressed"),
    [
        ("Pip", " @pip, hello", True),
        ("Pip", "@Pipeline news", False),
        ("Pip", "@pip.dev launch", False),
        ("小满", "@小满妈妈 写一段感谢", False),
        ("Pip", "Thank @Pip", False),
        ("团子", "＠团子你好", True),
    ],
)
def test_it_is_addressed_by_its_whole_name_at_the_start(name, text, is_addressed):
    assert (replace(PIP, name=name).said_to_it(text) is not None) == is_addressed


@pytest.mark.parametrize(
    ("said", "mention"),
    [
        ("Good morning, pip!", "@Pip Good morning"),
        ("Pip，今天写不动了", "@Pip 今天写不动了"),
        ("A post about Pip", None),
        ("Pip's birthday, in verse", None),
        ("Pip, our dog, turns ten on Sunday. " + "Write the family an invitation. " * 2, None),
    ],
)
def test_a_short_remark_can_call_it_by_name(said, mention):
    assert PIP.as_mention(said) == (mention or said)
