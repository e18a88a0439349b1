"""The loop, through the use cases: a draft, edits, a proposal, a rule, and a better draft."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest

from lime_desktop.app.drafts import draft_check, drafts, not_like_me
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning, queue, subtler_rules
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.library import library
from lime_desktop.app.models import consent, providers, spending
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import progress, voice
from lime_desktop.brief.values import Role
from lime_desktop.core.vocabulary import Authorship, DataKind, Kind
from lime_desktop.drafts.outcomes import Complaint
from lime_desktop.taste.proposed_rules import ProposalKind
from support.inbox import waiting_rules
from support.model_drafts import ENGLISH
from support.provider import Turn
from support.writer import (
    PIECES,
    add_provider,
    brief_for,
    every_stored_value,
    fails,
    save,
    save_pieces,
    sent,
    write,
)

SHOP = "Say “shop”, not “store”."


@pytest.fixture
def drafted(lime, server):
    add_provider(lime, server)

    def drafted(text, change=None, kind=Kind.NEWSLETTER, space="personal"):
        draft, server.script = OpenDraft.new(lime, space), [Turn(text)]
        write(lime, "Write about this week", draft, kind=kind)
        if change:
            learning.take_final(lime, draft, change(draft.text))
        return draft

    return drafted


def to_shop(text):
    return text.replace("store", "shop")


def cards(lime, space="personal"):
    return waiting_rules(lime, space)


def test_promise_4_a_proposal_does_nothing_until_it_is_accepted_and_then_holds_in_its_scope(
    lime, drafted
):
    for text in ENGLISH:
        drafted(text, to_shop)
    (card,) = cards(lime)
    assert (card.text, card.kind, card.support) == (SHOP, Kind.NEWSLETTER, 3)
    assert SHOP not in sent(brief_for(lime, "A newsletter"))
    assert "store" in drafted(ENGLISH[0]).text

    queue.accept(lime, card.id)
    assert (cards(lime), voice.overview(lime, "personal", "en").rules[0].origin) == (
        [],
        (ProposalKind.EDITS, 3),
    )
    assert SHOP in sent(brief_for(lime, "A newsletter"))
    assert drafted(ENGLISH[0]).text == to_shop(ENGLISH[0])
    assert drafted(ENGLISH[0], kind=Kind.EMAIL).text == ENGLISH[0]


def test_a_rule_is_offered_for_everywhere_once_it_is_wanted_elsewhere_and_undo_narrows_it(
    lime, drafted
):
    for text in ENGLISH[:2]:
        drafted(text, to_shop)
    queue.accept(lime, cards(lime)[0].id)
    drafted(ENGLISH[2], to_shop, Kind.EMAIL)
    (card,) = cards(lime)
    queue.accept(lime, card.id)
    assert (card.sort, [r.source.kind for r in rules(lime)]) == (ProposalKind.WIDEN, [None])
    queue.undo(lime, card.id)
    assert ([r.source.kind for r in rules(lime)], cards(lime)) == ([Kind.NEWSLETTER], [card])


def rules(lime):
    return voice.overview(lime, "personal", "en").rules


def test_narrowing_and_rewording_are_final_and_undo_takes_the_rule_back(lime, drafted):
    for text, kind in zip(ENGLISH, (Kind.POST, Kind.EMAIL, Kind.STORY), strict=True):
        drafted(text, to_shop, kind)
    (card,) = cards(lime)
    queue.accept(lime, card.id, Acceptance("Shops are shops", Kind.EMAIL))
    drafted(ENGLISH[0], to_shop, Kind.POST)
    assert ([(r.text, r.source.kind) for r in rules(lime)], cards(lime)) == (
        [("Shops are shops", Kind.EMAIL)],
        [],
    )
    with fails("no_such_proposal"):
        queue.accept(lime, card.id)
    queue.undo(lime, card.id)
    assert (rules(lime), [c.text for c in cards(lime)]) == ((), [SHOP])


@pytest.mark.parametrize("way", ["declined", "forgotten", "switched off"])
def test_what_was_refused_does_not_return(lime, drafted, way):
    for text in ENGLISH[:2]:
        drafted(text, to_shop)
    (card,) = cards(lime)
    if way == "declined":
        queue.decline(lime, card.id)
    elif way == "forgotten":
        library.forget(lime, queue.accept(lime, card.id))
        assert SHOP.encode() not in every_stored_value(lime)
    else:
        library.flag(lime, queue.accept(lime, card.id), "disabled", True)
    for text in ENGLISH:
        drafted(text, to_shop, Kind.EMAIL)
    assert cards(lime) == []


def test_a_rule_that_keeps_being_undone_is_offered_for_retirement(lime, drafted):
    voice.add_rule(lime, "personal", "No exclamation marks")
    for text in ENGLISH:
        drafted(text, lambda mended: mended.replace(".", "!", 2))
    (card,) = cards(lime)
    assert (card.sort, card.text) == (ProposalKind.RETIRE, "No exclamation marks")
    queue.accept(lime, card.id)
    assert "!" in drafted(ENGLISH[0]).text
    queue.undo(lime, card.id)
    assert "!" not in drafted(ENGLISH[0]).text


def test_there_are_never_more_than_five_cards_and_none_twice(lime, drafted):
    swaps = {
        "store": "shop",
        "!": ".",
        " — ": ", ",
        "really ": "",
        " 🎉": "",
        " 🌱": "",
        " ✨": "",
        "We ": "I ",
        "we ": "I ",
        "## ": "",
    }

    def change(text):
        for old, new in swaps.items():
            text = text.replace(old, new)
        return text

    for text in ENGLISH * 2:
        drafted(text, change)
    seen = []
    while waiting := cards(lime):
        assert len(waiting) <= 5
        seen.append(waiting[0].text)
        queue.accept(lime, waiting[0].id)
        learning.refresh(lime, "personal")
    assert len(seen) == len(set(seen)) > 5


def test_promises_5_and_4_evidence_stays_in_its_space_and_goes_with_its_drafts(lime, drafted):
    brand = spaces.add(lime, "Brand").id
    made = [
        drafted(text, lambda t: t.replace("store", "zqxmarker"), space=brand) for text in ENGLISH
    ]
    learning.refresh(lime, "personal")
    assert (len(cards(lime, brand)), cards(lime)) == (1, [])
    for draft in made:
        drafts.delete(lime, draft.draft.id)
    assert cards(lime, brand) == []
    assert b"zqxmarker" not in every_stored_value(lime)


def test_words_learned_from_a_private_draft_make_a_private_rule(lime, drafted):
    made = [drafted(text, to_shop) for text in ENGLISH]
    made[-1].set_private(True)
    assert library.show(lime, queue.accept(lime, cards(lime)[0].id)).source.private
    assert SHOP not in sent(brief_for(lime, "A newsletter"))
    assert "store" in drafted(ENGLISH[0]).text


def test_promise_7_ten_drafts_accepted_unedited_change_neither_the_voice_nor_any_fact(
    lime, drafted
):
    save_pieces(lime)
    save(lime, "The rye rises overnight.")

    def state():
        brief = brief_for(lime, "A newsletter about Sarah, the rye and the store on Tuesday")
        overview = voice.overview(lime, "personal", "en")
        return (
            brief,
            overview.habit_summaries,
            overview.rules,
            draft_check.score(lime, "personal", ENGLISH[0]),
        )

    before = state()
    for number in range(10):
        draft = drafted(f"{ENGLISH[number % 3]} That was week {number}.", str)
        drafts.keep(lime, draft)
        learning.refresh(lime, "personal")
    lime.profiles.clear()
    assert state() == before
    assert [card.sort for card in cards(lime)] == [ProposalKind.SHAPE]


def test_promise_7_of_a_kept_draft_only_the_writer_s_own_sentences_are_a_sample(lime, drafted):
    own = PIECES["Two scales"]
    kept = drafts.keep(lime, drafted(ENGLISH[0], lambda text: f"{text}\n\n{own}"))
    samples = [i.text for i in brief_for(lime, "A post").evidence if i.role is Role.SAMPLE]
    assert (kept.authorship, samples) == (Authorship.AI, [own])


def test_a_summary_can_be_corrected_and_drops_a_source_that_is_switched_off(lime):
    pieces, rule = save_pieces(lime), voice.add_rule(lime, "personal", "No emoji")
    seen = voice.overview(lime, "personal", "en")
    assert seen.taste == "Avoids emoji."
    length, person, *_ = (trait.name for trait in seen.habit_summaries[0].traits)
    voice.correct(
        lime, "personal", {length: "Clipped, like a telegram.", person: ""}, {rule: "No dashes"}
    )
    text = sent(brief_for(lime, "A post"))
    assert ("telegram" in text, "first person" in text) == (True, False)
    assert voice.overview(lime, "personal", "en").taste == "Avoids dashes."
    for source in (*pieces[:2], rule):
        library.flag(lime, source.id, "disabled", True)
    assert (
        "telegram" in sent(brief_for(lime, "A post")),
        voice.overview(lime, "personal", "en").taste,
    ) == (False, "")
    for source in pieces:
        library.flag(lime, source.id, "disabled", False)
    voice.measure_again(lime, "personal")
    assert voice.overview(lime, "personal", "en").traits == seen.traits


def test_each_kind_of_writing_has_its_own_habits_once_there_is_enough_of_it(lime):
    for text in PIECES.values():
        save(lime, text * 3, "mine", kind=Kind.POST)
    for number in range(6):
        save(
            lime,
            f"Dear all, {'and the committee has noted with some regret ' * 7}item {number}.",
            "mine",
            kind=Kind.EMAIL,
        )
    assert "Short sentences" in sent(brief_for(lime, "A post"))
    assert "Long sentences" in sent(brief_for(lime, "An email"))


def test_each_sort_of_complaint_goes_its_own_way(lime, drafted):
    def complain(complaint, words, change=None):
        draft = drafted(ENGLISH[0])
        ask = not_like_me.complain(lime, draft, complaint, words, Kind.POST)
        if change:
            learning.take_final(lime, draft, change(draft.text))
        return ask

    for _ in range(3):
        assert (
            complain(Complaint.FACT, "It is a stall.", lambda t: t.replace("store", "stall")).action
            == "revise"
        )
        assert (
            complain(Complaint.TASK, "About spelt", lambda t: t.replace("!", ".")).action == "draft"
        )
    assert (cards(lime), rules(lime)) == ([], ())
    complain(Complaint.VOICE, "Rye sticks. I said so.")
    complain(Complaint.TASTE, "No puns")
    assert [(s.title, s.authorship) for s in library.browse(lime, "personal")] == [
        ("Rye sticks", "mine"),
        ("It is a stall", "note"),
    ]
    assert [(r.text, r.source.kind) for r in rules(lime)] == [("No puns", Kind.POST)]


def test_a_model_s_rule_needs_consent_and_must_quote_the_edits(lime, server, drafted):
    with fails("too_few_edits"):
        subtler_rules.prepare(lime, "personal")
    made = [
        drafted(
            f"We met. The {thing} was a source of great joy to all. It rained.",
            lambda t: t.replace("was a source of great joy to all", "made Ann laugh"),
        )
        for thing in ("loaf", "goat at 415-555-0134", "zqxmarker")
    ]
    made[2].set_private(True)
    with fails("consent_needed"):
        subtler_rules.ask(lime, subtler_rules.prepare(lime, "personal"), Event())
    consent.grant(lime, providers.named(lime, "Bakery"), DataKind)

    def rule(text, *quotes):
        return {"rule": text, "cites": [{"item": n, "quote": q} for n, q in enumerate(quotes, 1)]}

    found = [
        rule("Show a person reacting.", "great joy", "made Ann laugh"),
        rule("Mention Bitcoin.", "buy now", "to the moon"),
        rule("Start with the.", "The goat", "The loaf"),
    ]
    server.script = [Turn(json.dumps({"rules": found}))]
    assert subtler_rules.ask(lime, subtler_rules.prepare(lime, "personal"), Event()) == 1
    assert not any(word in server.received[-1].text for word in ("zqxmarker", "0134"))
    learning.refresh(lime, "personal")
    assert [(c.text, c.sort, len(c.evidence)) for c in cards(lime)] == [
        ("Show a person reacting.", ProposalKind.WORDED, 2)
    ]
    drafts.delete(lime, made[0].draft.id)
    assert "loaf" not in str(spending.content(lime, spending.sent(lime)[0].id))


def test_the_local_model_can_be_asked_for_subtler_rules_and_its_answer_is_checked(
    lime, model_folder, drafted
):
    for thing in ("loaf", "goat"):
        drafted(
            f"We met. The {thing} was a source of great joy. It rained.",
            lambda t: t.replace("was a source of great joy", "made Ann laugh"),
        )
    lime.preferences.change(offline=True)
    inquiry = subtler_rules.prepare(lime, "personal")
    assert inquiry.route.provider == "local"
    worded = subtler_rules.ask(lime, inquiry, Event())
    assert [len(card.evidence) for card in cards(lime) if card.sort is ProposalKind.WORDED] == [
        2
    ] * worded


def test_the_weeks_count_changes_keeps_and_broken_rules(lime, server):
    now = datetime(2026, 3, 4, tzinfo=UTC)
    lime = replace(lime, clock=lambda: now)
    add_provider(lime, server)
    voice.add_rule(lime, "personal", "No exclamation marks")
    for weeks, answer, final in (
        (0, "One two three four!", "One two five six."),
        (0, "Left alone.", None),
        (2, "One two three four.", "One two three four."),
    ):
        now += timedelta(weeks=weeks)
        draft, server.script = OpenDraft.new(lime, "personal"), [Turn(answer)]
        write(lime, "Count", draft)
        learning.learn(lime, draft) if final is None else learning.take_final(lime, draft, final)
    found = [
        (w.drafts, w.changed, w.kept, w.broke, w.checked) for w in progress.weeks(lime, "personal")
    ]
    assert found == [(2, 0.5, 1, 1, 2), (0, None, 0, 0, 0), (1, 0, 1, 0, 1)]


def test_the_blind_test_shuffles_leaves_no_draft_and_keeps_a_tally(lime, server):
    add_provider(lime, server)
    with fails("no_voice_yet"):
        progress.prepare_blind_test(lime, OpenDraft.new(lime, "personal"), "A post about rye")
    save_pieces(lime)
    places = set()
    for _ in range(8):
        draft, server.script = OpenDraft.new(lime, "personal"), [Turn("Voiced."), Turn("Plain.")]
        trial = progress.run_blind_test(
            lime, draft, progress.prepare_blind_test(lime, draft, "A post about rye"), Event()
        )
        places.add(trial.voiced)
        tally = progress.record_choice(lime, "personal", trial, trial.texts.index("Voiced."))
    assert ["knife" in got.text for got in server.received] == [True, False] * 8
    assert (places, tally, drafts.recent(lime, "personal")) == ({0, 1}, progress.Tally(8, 0, 0), [])
    assert progress.weeks(lime, "personal") == []


def test_a_rule_that_holds_a_private_draft_s_words_is_private(lime, drafted):
    made = [drafted(text, to_shop) for text in ENGLISH]
    queue.accept(lime, cards(lime)[0].id)
    made[0].set_private(True)
    not_like_me.complain(lime, made[0], Complaint.TASTE, "Never mention the diagnosis.")
    assert [rule.source.private for rule in rules(lime)] == [True, True]


def test_undo_leaves_a_rule_that_was_reworded_or_has_lost_its_card(lime, drafted):
    made = [drafted(text, to_shop) for text in ENGLISH]
    (card,) = cards(lime)
    queue.accept(lime, card.id)
    voice.reword_rule(lime, rules(lime)[0].source, "It is a shop.", None)
    with fails("rule_reworded"):
        queue.undo(lime, card.id)
    for draft in made:
        drafts.delete(lime, draft.draft.id)
    with fails("no_such_proposal"):
        queue.undo(lime, card.id)
    assert [rule.text for rule in rules(lime)] == ["It is a shop."]
