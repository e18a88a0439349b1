"""A style guide becomes proposals, each with its quotation, which do nothing until accepted."""

import json
from threading import Event

import pytest

from lime_desktop.app.inbox import learning, queue, style_guides
from lime_desktop.app.library import library, privacy
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import voice
from lime_desktop.core.vocabulary import DataKind
from support.provider import Turn
from support.readings import GUIDE_ITEMS, STYLE_GUIDE
from support.writer import add_provider, every_stored_value


@pytest.fixture
def guide(lime, tmp_path):
    (path := tmp_path / "guide.md").write_text(STYLE_GUIDE)
    return style_guides.save(lime, "personal", path)


def proposed(lime):
    learning.refresh(lime, "personal")
    cards = queue.waiting(lime, "personal").cards
    return {card.proposal.text: card.id for card in cards if card.group != card.id}


def read_with_model(lime, server, guide, items):
    add_provider(lime, server, kinds=set(DataKind))
    server.script = [Turn(json.dumps({"items": items}))]
    style_guides.read_with_model(lime, style_guides.prepare(lime, guide), Event())
    return proposed(lime)


def test_with_no_model_code_proposes_its_rules_and_terms_as_one_card(lime, guide):
    assert style_guides.prepare(lime, guide) is None
    style_guides.read_here(lime, guide, Event())
    assert list(proposed(lime)) == [
        *("Sound like a neighbour.", "No exclamation marks.", "Keep titles under 8 words."),
        "Say “bakers”, not “customers”.",
    ]
    waiting = queue.waiting(lime, "personal")
    assert (len(waiting.shown), waiting.unshown) == (1, 0)
    assert voice.overview(lime, "personal", "en").rules == ()


def test_what_the_guide_does_not_say_is_not_proposed(lime, server, guide):
    invented = [
        {"sort": "rule", "text": "No emoji.", "quote": "Leave emoji out."},
        {
            "sort": "rule",
            "text": "Keep titles under 12 words.",
            "quote": "Keep titles under 8 words.",
        },
    ]
    found = read_with_model(lime, server, guide, GUIDE_ITEMS + invented)
    assert set(found) == {item["text"] for item in GUIDE_ITEMS}


def test_each_sort_is_accepted_into_its_place_and_can_be_taken_back(lime, server, guide):
    def state():
        overview = voice.overview(lime, "personal", "en")
        audience = spaces.named(lime, None).audience
        return (
            overview.stated.text,
            audience,
            len(overview.rules),
            len(library.browse(lime, "personal")),
        )

    voice.set_stated_voice(lime, "personal", "Dry.")
    found = read_with_model(lime, server, guide, GUIDE_ITEMS)
    for card_id in found.values():
        queue.accept(lime, card_id)
    assert state() == ("Like a neighbour.", "Home bakers", 2, 2)
    for card_id in found.values():
        queue.undo(lime, card_id)
    assert state() == ("Dry.", "", 0, 1)


def test_reading_again_repeats_no_answered_proposal(lime, guide):
    style_guides.read_here(lime, guide, Event())
    queue.decline(lime, proposed(lime)["No exclamation marks."])
    assert style_guides.read_here(lime, guide, Event()) == len(proposed(lime)) == 3


def test_a_private_guide_stays_here_and_a_forgotten_one_leaves_nothing(lime, server, guide):
    queue.accept(lime, read_with_model(lime, server, guide, GUIDE_ITEMS)["Tinmill began in 1911."])
    privacy.set_private(lime, guide.id, True)
    assert style_guides.prepare(lime, guide) is None
    library.forget(lime, guide.id)
    assert not any(
        "1911" in str(value) and "Tinmill" in str(value) for value in every_stored_value(lime)
    )
