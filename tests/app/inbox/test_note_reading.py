"""A capable model reads new notes and themes, and nothing that it says counts until accepted."""

import json
from dataclasses import replace
from datetime import timedelta
from threading import Event

import pytest

from lime_desktop.app.inbox import note_batches, note_reading, queue, theme_reading
from lime_desktop.app.jobs import background_reading, comparing, distilling, rebuilding
from lime_desktop.app.library import item_history, library, privacy
from lime_desktop.app.models import cloud_requests, consent
from lime_desktop.app.voice import themes
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import FOR_DRAFTING, Authorship, DataKind
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store import cells, facts, saving
from lime_desktop.memory.store.conflicts import conflicts_of
from lime_desktop.memory.store.statements import Edge
from support.claims import across, findings, numbers_in
from support.inbox import waiting_contradictions, waiting_insights
from support.provider import Turn
from support.writer import add_provider, brief_for, every_stored_value, fails, recalled, save

NOTHING = Turn('{"pairs": []}')
BUS, WALK = "The bus is my reading time.", "Six months of walking to work."


@pytest.fixture
def helper(lime, server):
    add_provider(lime, server, kinds=FOR_DRAFTING | {DataKind.HELPER})
    server.usual = NOTHING
    return server


def notes(lime, *texts, year=2020):
    return [save(lime, t, at=parse_moment(f"{year + n}-06-01")) for n, t in enumerate(texts)]


def read(lime, server, *found, views=()):
    call = note_reading.prepare(lime, "personal")
    server.script = [findings(call, *found, views=views)]
    return note_reading.read(lime, call, Event())


def cards(lime):
    return waiting_contradictions(lime, "personal")


def retired(lime, source):
    return [e.version.quotation for e in item_history.history(lime, source.id) if e.change]


def conflicts(lime, source):
    with lime.vault.read() as db:
        found = conflicts_of(db, *cells.of_source(db, source.id))
    return [(c.other.source, c.winner and c.winner.source, c.is_ruled) for c in found]


def test_a_change_waits_then_retires_only_its_sentence_and_can_be_taken_back(lime, helper):
    old, new = notes(lime, f"{BUS} The oven runs hot.", WALK)
    assert read(lime, helper, ("change", "my reading time", "walking to", "You walk now.")) == 1
    (card,) = cards(lime)
    assert (card.earlier.words, card.later.words, card.summary) == (BUS, WALK, "You walk now.")
    assert (retired(lime, old), conflicts(lime, old)) == ([], [(new, None, False)])

    queue.accept(lime, card.id)
    for everything in (False, True):
        rebuilding.rebuild(lime, everything)
        assert (retired(lime, old), cards(lime)) == ([BUS], [])
    assert conflicts(lime, old) == [(new, new, True)]
    assert recalled(lime, "A post about the oven") == ["The oven runs hot."]
    queue.undo(lime, card.id)
    assert (retired(lime, old), [one.id for one in cards(lime)]) == ([], [card.id])


@pytest.mark.parametrize("how", ["edit", "forget"])
def test_a_summary_goes_with_the_words_that_it_repeats(lime, helper, how):
    old, _ = notes(lime, "I sail from Zanzibar.", "Sold the boat.")
    read(lime, helper, ("change", "sail from", "the boat", "You no longer sail from Zanzibar."))
    library.edit(lime, old, "Buy milk.") if how == "edit" else library.forget(lime, old.id)
    assert cards(lime) == []
    assert b"no longer sail" not in every_stored_value(lime)


def test_only_true_quotations_and_sound_summaries_are_kept(lime, helper):
    notes(lime, BUS, WALK, "> I gave up books.")

    def pair(older, newer, note=2, **more):
        ends = {"older": {"note": 1, "quote": older}, "newer": {"note": note, "quote": newer}}
        return {"kind": "change", **ends, **more}

    bad = [
        pair("The train is", "walking"),
        pair("The bus", "walking", note=9),
        pair("The bus", "reading time", note=1),
        pair("The bus", "gave up books", note=3),
        pair("The bus", "walking", kind="guess"),
        "nonsense",
    ]
    unsound = pair("The bus", "walking", summary="You walk 5 miles.")
    helper.script = [Turn("No."), Turn(json.dumps({"pairs": [*bad, unsound], "views": [7]}))]
    with fails("unusable_answer"):
        note_reading.read(lime, note_reading.prepare(lime, "personal"), Event())
    note_reading.read(lime, note_reading.prepare(lime, "personal"), Event())
    assert [(card.later.words, card.summary) for card in cards(lime)] == [(WALK, "")]


def test_a_note_is_read_once_and_again_when_edited_and_never_when_private(lime, helper):
    bus, walk, secret = notes(lime, BUS, WALK, "The safe opens with zanzibar.")
    privacy.set_private(lime, secret.id, True)
    save(lime, "Somebody else's words.", "reference")
    call = note_reading.prepare(lime, "personal")
    assert list(numbers_in(call.request.messages[0].content)) == [BUS, WALK]
    found = call.step.read(findings(call, ("change", "The bus", "walking")).text, call.given)
    library.edit(lime, walk, "Back on the tram.")
    assert note_reading.keep(lime, call.given, found) == 0

    batch = note_reading.prepare(lime, "personal").given
    assert [one.text for one in (*batch.earlier, *batch.new)] == [BUS, "Back on the tram."]
    assert len(batch.new) == 1
    read(lime, helper)
    library.edit(lime, replace(bus, title="Retitled"), BUS)
    rebuilding.rebuild(lime)
    with fails("no_new_notes"):
        note_reading.prepare(lime, "personal")


def test_sending_once_reads_one_batch_and_only_higher_modes_read_unasked(lime, server, monkeypatch):
    monkeypatch.setattr(note_batches, "MOST_NEW", 2)
    provider, server.usual = add_provider(lime, server), NOTHING
    notes(lime, *(f"Loaf {n} rose." for n in range(7)))
    call = note_reading.prepare(lime, "personal")
    assert note_reading.requests_after(call) == 3
    once = replace(call, cloud_request=cloud_requests.allow_once(call.cloud_request))
    note_reading.read(lime, once, Event())

    def sent_unasked(mode):
        lime.preferences.change(mode=mode)
        background_reading.read(lime, "personal", Event())
        return len(server.received)

    assert sent_unasked("balanced") == 1
    consent.grant(lime, provider, FOR_DRAFTING | {DataKind.HELPER})
    assert [sent_unasked("economy"), sent_unasked("balanced")] == [1, 2]
    note_reading.read(lime, note_reading.prepare(lime, "personal"), Event())
    assert len(server.received) == 4


def test_a_thing_said_several_times_is_one_card(lime, helper):
    seats = ("坐飞机我喜欢靠窗。", "每次都选窗边。", "窗边的位子最好。")
    farm = ("I grew up on a farm.", "Childhood was lambing.", "Raised among sheep.")
    first = notes(lime, *seats, *farm)[3]
    chains = [("repeat", *said[n : n + 2]) for said in (seats, farm) for n in (0, 1)]
    read(lime, helper, *chains, views=seats[1:])
    (view,), (card,) = waiting_insights(lime, "personal"), cards(lime)
    assert tuple(said.words for said in view.insight.quotations) == seats
    assert item_history.history(lime, first.id) == []
    queue.accept(lime, card.id)
    assert (len(item_history.history(lime, first.id)), cards(lime)) == (3, [])
    queue.undo(lime, card.id)
    assert len(cards(lime)) == 1


def test_one_ruling_covers_every_wording_but_not_an_earlier_stay(lime):
    towns = ("I live in York.", "I live in Leeds.", "I'm based in Leeds.", "I'm based in York.")
    first, leeds, *_ = notes(lime, *towns)
    card = cards(lime)[0]
    assert (card.earlier.words, card.later.words) == towns[2:]
    queue.accept(lime, card.id)
    assert set(retired(lime, leeds)) == set(towns[1:3])
    assert [one.earlier.source for one in cards(lime)] == [first]


def test_comparing_waits_for_the_saving_transaction_and_goes_on_from_its_cursor(lime):
    filing = library.Filing("personal", Authorship.NOTE)
    texts = [*(f"I love loaf{n}." for n in range(45)), "I live in Leeds.", "I moved to York."]
    with lime.vault.write() as db:
        for text in texts:
            saving.add(db, library.pack(Item(text), filing, lime.clock()), lime.clock())
    counts = []
    for _ in range(3):
        with lime.vault.read() as db:
            counts.append(len(facts.pairs(db, "personal", Edge.SUPERSEDES, 9)))
        comparing.catch_up_briefly(lime.vault)
    assert counts == [0, 0, 1]


def test_a_state_that_names_no_end_is_given_none(lime):
    (note,) = notes(lime, "我目前在画码头的壁画。")
    distilling.distil(lime)
    later = replace(lime, clock=lambda: note.at + timedelta(400))
    (quoted,) = brief_for(later, "码头的壁画").evidence
    assert "2020-06-01" in quoted.caption
    assert "不成立" not in quoted.caption


def test_themes_are_named_and_an_inference_waits_and_both_go_with_their_notes(lime, helper):
    bread = ("I never rush bread dough.", "I always rest bread dough overnight.")
    first = notes(lime, *bread, "I never send angry email.", "I always reread email twice.")[0]
    distilling.distil(lime)
    with fails("too_few_insights"):
        theme_reading.prepare(lime, "personal")
    for card in waiting_insights(lime, "personal"):
        queue.accept(lime, card.id)
    call = theme_reading.prepare(lime, "personal")
    helper.script = [
        across(call, "I am fond of dough.", "never rush", "always rest"),
        across(call, "I trust zanzibar time.", "never rush", "reread email", name="Cloves {}"),
    ]
    assert [theme_reading.read(lime, call, Event()) for _ in range(2)] == [0, 1]
    (card,) = waiting_insights(lime, "personal")
    assert (card.insight.label, len(card.insight.quotations)) == ("inferred", 2)
    assert {t.name for t in themes.overview(lime, "personal").themes} == {"Cloves 1", "Cloves 2"}
    assert not theme_reading.is_a_new_batch(lime, call)

    library.forget(lime, first.id)
    assert b"zanzibar" not in every_stored_value(lime)
    assert sum("Cloves" in t.name for t in themes.overview(lime, "personal").themes) == 1


def test_with_the_embedder_code_joins_wordings_and_keeps_likings_apart(lime_with_models):
    teas = ("我喜欢喝乌龙茶。", "我最喜欢的茶是乌龙。", "我爱喝乌龙。")
    notes(lime_with_models, *teas, "I love baking with rye.", "I love baking with spelt.")
    distilling.distil(lime_with_models)
    found = waiting_insights(lime_with_models, "personal")
    assert sorted(len(card.insight.quotations) for card in found) == [1, 1, 3]
