"""The guide to a voice: what a study sends, what code believes of it, and what outlasts it."""

import json
from threading import Event

import pytest

from lime_desktop.app.drafts import drafts
from lime_desktop.app.library import library, privacy
from lime_desktop.app.tools import access, brief_tools
from lime_desktop.app.tools.client_calls import ToolCall
from lime_desktop.app.voice import guide, studying, voice
from lime_desktop.core.vocabulary import FOR_DRAFTING, Action, DataKind
from lime_desktop.memory.store.tool_grants import Party
from lime_desktop.voice.traits import TraitState
from support.provider import Turn
from support.readings import shown_pieces, trait
from support.writer import PIECES, add_provider, every_stored_value, fails, save, write

OPENS, STOPS = "You open on a grievance.", "You stop before the lesson."


@pytest.fixture
def pieces(lime, server):
    add_provider(lime, server, kinds=set(DataKind))
    return [save(lime, text, "mine", title=title) for title, text in PIECES.items()]


def study(lime, server, traits):
    """`traits` is given the pieces that were shown, by number."""
    call = studying.prepare(lime, "personal")
    server.script = [Turn(json.dumps({"traits": traits(shown_pieces(call))}))]
    studying.study(lime, call, Event())
    return guide.of(lime, "personal").traits


def test_a_trait_stands_only_on_real_quotations_from_two_pieces(lime, server, pieces):
    found = study(
        lime,
        server,
        lambda shown: [
            trait(OPENS, shown | {3: "Words that nobody wrote here", 9: shown[1]}),
            trait("One piece only.", {1: shown[1], 2: shown[1]}),
            {"aspect": "astrology", "text": "Malformed."},
        ],
    )
    assert [(one.text, len(one.quotations), one.studied) for one in found] == [(OPENS, 2, 3)]
    assert all(any(q.text in text for text in PIECES.values()) for q in found[0].quotations)
    with fails("unusable_answer"):
        study(lime, server, lambda _: [])
    assert guide.of(lime, "personal").traits == found


def test_a_private_piece_is_not_sent_and_two_are_needed(lime, server, pieces):
    privacy.set_private(lime, pieces[0].id, True)
    study(lime, server, lambda shown: [trait(OPENS, shown)])
    assert "knife" not in server.received[-1].text
    assert "spelt" in server.received[-1].text
    privacy.set_private(lime, pieces[1].id, True)
    with fails("too_little_to_study"):
        studying.prepare(lime, "personal")


def test_the_writer_s_answers_outlast_a_new_study(lime, server, pieces):
    def first(shown):
        later = {number: text[30:] for number, text in shown.items()}
        return [
            trait(OPENS, shown),
            trait(STOPS, later, "movement"),
            trait("Unanswered.", shown, "stance"),
        ]

    found = {one.text: one.id for one in study(lime, server, first)}
    guide.answer(lime, found[OPENS], TraitState.REWORDED, "I start by moaning.")
    guide.answer(lime, found[STOPS], TraitState.STRUCK)
    again = study(
        lime, server, lambda shown: [*first(shown)[:2], trait("Quite new.", shown, "drafts")]
    )
    assert [one.text for one in again] == ["I start by moaning.", "Quite new."]
    assert f"this is not them, so leave it out: {STOPS}" in server.received[-1].text


def test_a_trait_goes_with_its_sources(lime, server, pieces):
    study(lime, server, lambda shown: [trait(OPENS, shown)])
    library.edit(lime, pieces[0], "Nothing of the first wording is left.")
    voice.switch(lime, "personal", pieces[1].id, on=False)
    assert guide.of(lime, "personal").traits == ()
    voice.switch(lime, "personal", pieces[1].id, on=True)
    assert [len(one.quotations) for one in guide.of(lime, "personal").traits] == [2]
    library.forget(lime, pieces[1].id)
    assert not any(OPENS in str(value) for value in every_stored_value(lime))


def test_the_guide_serves_a_read_and_no_draft(lime, server, pieces):
    study(lime, server, lambda shown: [trait(OPENS, shown)])
    write(lime, "A post on rye")
    assert OPENS not in server.received[-1].text
    draft = drafts.start(lime, "personal", "The rye was late.")
    write(lime, "", draft, action=Action.READ)
    assert f"{OPENS} (3/3)" in server.received[-1].text
    for piece in pieces[:2]:
        privacy.set_private(lime, piece.id, True)
    write(lime, "", drafts.start(lime, "personal", "The buns were early."), action=Action.READ)
    assert OPENS not in server.received[-1].text


def test_a_study_is_offered_at_first_and_after_much_new_writing(lime, server, pieces):
    assert guide.of(lime, "personal").is_due
    study(lime, server, lambda shown: [trait(OPENS, shown)])
    for number in range(5):
        assert not guide.of(lime, "personal").is_due
        save(lime, f"Loaf number {number} came out flat.", "mine")
    assert guide.of(lime, "personal").is_due


def test_another_tool_is_given_the_guide_with_its_check(lime, server, pieces):
    study(lime, server, lambda shown: [trait(OPENS, shown)])
    access.grant(lime, Party.MCP, "personal", FOR_DRAFTING)
    call = ToolCall("Editor", "check")
    assert brief_tools.check(lime, call, "The rye was late.", None).guide == [f"{OPENS} (3/3)"]
    for piece in pieces[:2]:
        privacy.set_private(lime, piece.id, True)
    assert brief_tools.check(lime, call, "The rye was late.", None).guide == []
