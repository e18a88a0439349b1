"""A model's checks for a rule are trusted only once they pass, and "followed" is earned."""

import json
from threading import Event

import pytest

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning, subtler_rules
from lime_desktop.app.jobs import background_reading, consolidating
from lime_desktop.app.library import privacy
from lime_desktop.app.voice import rule_readings, voice
from lime_desktop.core.vocabulary import FOR_DRAFTING, DataKind
from lime_desktop.drafts import dismissals
from lime_desktop.taste.checks import Banned
from lime_desktop.taste.counts import Counted
from lime_desktop.taste.proposed_rules import ProposalKind
from support.inbox import waiting_rules
from support.provider import Turn
from support.writer import PIECES, add_provider, fails, save, write

DATES = "Ordinals in dates look fussy to me"
ORDINALS = {"phrases": ["{number}th"], "breaching": "On the 4th."}


def reading(lime):
    return voice.overview(lime, "personal", "en").rules[0].reading


def compiled(lime, server, *checks, harmless="On 4 March."):
    answer = {"number": 1, "checks": checks, "harmless": harmless, "is_whole": True}
    server.script = [Turn(json.dumps({"rules": [answer]}))]
    rule_readings.compile_rules(lime, rule_readings.prepare(lime, "personal"), Event())
    return reading(lime)


@pytest.mark.parametrize(
    "unsound",
    [
        {"phrases": ["fifth"], "breaching": "On the 5th."},
        {"phrases": ["March"], "breaching": "In March."},
        {"phrases": [r"\d+(st|nd)"], "breaching": "On the 1st."},
        {"feature": "mood", "breaching": "Sad."},
        {"phrases": ["st"]},
    ],
)
def test_a_check_that_fails_its_examples_is_dropped_and_the_rule_is_not_whole(
    lime, server, unsound
):
    add_provider(lime, server, kinds=set(DataKind))
    for checks, is_whole in (([], True), ([unsound], False)):
        voice.add_rule(lime, "personal", f"Shouting looks cheap to me, {is_whole}")
        found = compiled(lime, server, {"feature": "capitals", "breaching": "BUY it."}, *checks)
        assert (found.checks, found.is_whole) == ((Counted(feature="capitals"),), is_whole)


def test_a_reading_is_made_once_marks_drafts_and_goes_with_the_wording(lime, server):
    add_provider(lime, server, kinds=set(DataKind))
    rule = voice.add_rule(lime, "personal", DATES)
    assert compiled(lime, server, ORDINALS).is_whole
    with fails("no_rules_to_read"):
        rule_readings.prepare(lime, "personal")
    server.script = [Turn("We open on the 14th of May.")]
    write(lime, "A post", draft := OpenDraft.new(lime, "personal"))
    assert draft_check.review(lime, draft).broken == {DATES}
    voice.reword_rule(lime, rule, "Dates should feel friendly", None)
    assert reading(lime).checks == ()


def test_a_private_rule_is_not_sent_and_a_correction_is_not_overwritten(lime, server):
    add_provider(lime, server, kinds=set(DataKind))
    privacy.set_private(lime, voice.add_rule(lime, "personal", "Never mention Vermeer").id, True)
    rule = voice.add_rule(lime, "personal", DATES)
    call = rule_readings.prepare(lime, "personal")
    rule_readings.correct(lime, rule.id, [Banned("4th")], is_whole=False)
    server.script = [Turn('{"rules": []}')]
    rule_readings.compile_rules(lime, call, Event())
    assert "Vermeer" not in server.received[0].text
    assert reading(lime).checks == (Banned("4th"),)


def test_only_a_whole_rule_that_nothing_on_the_page_breaks_is_followed(lime):
    for rule in ("No emoji", "No semicolons", "No exclamation marks, and sound cheerful"):
        voice.add_rule(lime, "personal", rule)
    draft = drafts.start(lime, "personal", "Rye is in; spelt is out.")
    assert draft_check.review(lime, draft).marks == ()
    review = draft_check.review(lime, draft, own_too=True)
    assert (review.followed, review.broken) == ({"No emoji"}, {"No semicolons"})


def test_the_advertising_checks_leave_everyday_words_alone(lime):
    rule_readings.add_advertising_rule(lime, "personal", "zh")
    draft = drafts.start(lime, "personal", "最近第一次来，这是全城最香的顶级面包。")
    marks = draft_check.review(lime, draft, own_too=True).marks
    assert [mark.span for mark in marks] == [(11, 12), (14, 16)]


def a_day_s_work(lime, server):
    voice.add_rule(lime, "personal", DATES)
    for loaf in ("rye", "spelt", "cob"):
        server.script = [
            Turn(f"The {loaf} is ready. It speaks of patience and of long quiet nights.")
        ]
        write(lime, f"A post on {loaf}", draft := OpenDraft.new(lime, "personal"))
        learning.take_final(lime, draft, f"The {loaf} is ready. It took all night.")
    for text in PIECES.values():
        save(lime, text, "mine")
    consolidating.consolidate(lime, background=True)
    return 3  # The drafts, which the writer asked for.


@pytest.mark.parametrize(
    ("mode", "kinds", "calls"),
    [("economy", set(DataKind), 0), ("balanced", FOR_DRAFTING, 0), ("balanced", set(DataKind), 2)],
)
def test_a_helper_reads_unasked_only_with_consent_and_above_economy(
    lime, server, mode, kinds, calls
):
    add_provider(lime, server, kinds=kinds)
    before = a_day_s_work(lime, server)
    lime.preferences.change(mode=mode)
    cites = [{"item": number, "quote": "speaks of patience"} for number in (1, 2, 3)]
    found = {"rules": [{"rule": "Let a loaf stand for nothing.", "cites": cites}]}
    server.script = [Turn('{"rules": []}'), Turn(json.dumps(found))]
    for _ in range(2):  # The second time, nothing is new.
        background_reading.read(lime, "personal", Event())
    assert len(server.received) - before == calls
    worded = [one for one in waiting_rules(lime, "personal") if one.sort is ProposalKind.WORDED]
    assert [one.support for one in worded] == [3] * bool(calls)


def test_a_device_is_proposed_from_references_with_its_quotations(lime, server):
    add_provider(lime, server, kinds=set(DataKind))
    for text in PIECES.values():
        save(lime, text, "reference")
    call = subtler_rules.prepare(lime, "personal")
    cites = [{"item": n, "quote": one.evidence.after[:20]} for n, one in enumerate(call.given, 1)]
    server.script = [
        Turn(json.dumps({"rules": [{"rule": "Open on a price or a time.", "cites": cites}]}))
    ]
    assert subtler_rules.ask(lime, call, Event()) == 1
    (card,) = [one for one in waiting_rules(lime, "personal") if one.sort is ProposalKind.DEVICES]
    assert {one.after for one in card.evidence} == {text[:20].strip() for text in PIECES.values()}


def test_leaving_one_mark_leaves_the_same_word_marked_elsewhere(lime):
    voice.add_rule(lime, "personal", "Never say “store”")
    draft = drafts.start(lime, "personal", "Store it cold.\nVisit our store today.")
    first, second = draft_check.review(lime, draft, own_too=True).marks
    draft.amend(dismissed=dismissals.with_one_more("", draft.text, first.span))
    assert draft_check.review(lime, draft, own_too=True).marks == (second,)
