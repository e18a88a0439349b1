"""The companion, through its use cases, on a clock that the test moves."""

import json
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise
from random import Random
from threading import Event

import pytest

from lime_desktop.app.companion import hatching, reactions, speaking_first
from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.jobs import indexing
from lime_desktop.app.library import library, privacy
from lime_desktop.app.models import consent, spending
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import voice
from lime_desktop.companion import store as companion_store
from lime_desktop.companion.events import Occasion
from lime_desktop.companion.persona import MAX_DRIFT, anchor_of
from lime_desktop.companion.soul import Manner, Soul, Tone
from lime_desktop.companion.state import Stage
from lime_desktop.core.vocabulary import FOR_DRAFTING, DataKind
from support.provider import Turn
from support.writer import (
    add_provider,
    at_first_word,
    every_stored_value,
    fails,
    save,
    save_pieces,
    write,
)

PIP = Soul("Pip", "Quiet and exact.", Manner.DRY, Tone.FRIEND)
ITS_OWN_TABLES = ("companion", "personas", "moments", "moods", "initiatives")


class Clock:
    now = datetime(2026, 3, 2, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def skip(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def lime(lime):
    return replace(lime, clock=Clock())


@pytest.fixture
def pip(lime):
    return hatching.confirm(lime, PIP).soul


def own_draft(lime, space="personal"):
    draft = OpenDraft.new(lime, space)
    draft.save("A few words of my own.")
    return draft


def tell(lime, occasion, draft=None, request=""):
    return reactions.tell(lime, occasion, draft or own_draft(lime), "en", request)


def state(lime):
    return hatching.companion(lime).state


def rows_outside_the_companion(lime):
    with lime.vault.read() as db:
        names = [
            row[0]
            for row in db.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
        ]
        others = (name for name in names if name not in (*ITS_OWN_TABLES, "briefs"))
        return {name: [tuple(row) for row in db.rows(f"SELECT * FROM {name}")] for name in others}


def test_promise_8_the_request_is_the_same_whatever_its_state(lime, server):
    def request():
        lime.random.seed(3)
        for occasion in occasions:
            tell(lime, occasion, draft)
            reactions.answer(lime, "", "en")
        write(lime, "A post about my sourdough starter")
        return server.received[-1].raw, lime.random.random()

    add_provider(lime, server)
    save_pieces(lime)
    voice.add_rule(lime, "personal", "No emoji")
    save(lime, "My sourdough starter sulks.")
    draft, occasions = own_draft(lime), ()
    requests = [request()]
    for soul, switches, occasions in (  # noqa: B007
        (PIP, {}, [Occasion.KEPT, Occasion.MILESTONE] * 5),
        (Soul("团子", "话多，调皮。", Manner.BRIGHT, Tone.READER), {}, [Occasion.FAILED] * 10),
        (PIP, {"muted": True}, [Occasion.REJECTED]),
        (PIP, {"off": True}, [Occasion.EDITED]),
    ):
        hatching.confirm(lime, soul)
        hatching.switch(lime, **switches)
        requests.append(request())
    assert len(set(requests)) == 1
    assert b"sulks" in requests[0][0]


def test_promise_8_no_event_of_its_writes_memory(lime, pip):
    save(lime, "The first stall.", at=lime.clock() - timedelta(400))
    draft = own_draft(lime)
    before = rows_outside_the_companion(lime)
    hatching.switch(lime, speaks_first=True)
    for occasion in set(Occasion) - {Occasion.ADDRESSED}:
        lime.clock.skip(minutes=20)
        tell(lime, occasion, draft, "about zorblax")
    reactions.vote(lime, reactions.answer(lime, "@Pip I live in Zorblax", "en"), liked=True)
    assert speaking_first.consider(lime, "personal", False, "en")
    hatching.roll_back(lime, 1)
    assert rows_outside_the_companion(lime) == before
    assert b"zorblax" not in every_stored_value(lime).lower()


def test_only_a_confirmed_soul_is_saved_and_the_bones_outlast_everything(lime, another_lime):
    egg = hatching.companion(lime)
    offered, model = hatching.offer(lime, "zh", Event())
    assert (hatching.companion(lime), model, tell(lime, Occasion.KEPT)) == (egg, None, None)
    with fails("bad_companion_name"):
        hatching.confirm(lime, replace(offered, name=" @ "))
    hatching.confirm(lime, offered)
    tell(lime, Occasion.KEPT)
    hatching.switch(lime, muted=True)
    assert hatching.companion(another_lime) == hatching.companion(lime) != egg
    assert hatching.offer(lime, "zh", Event())[0].name != offered.name
    assert egg.bones.species.encode() not in every_stored_value(lime)
    assert hatching.reset(lime) == egg


def test_a_cloud_model_offers_a_soul_only_with_consent_to_helper_work(lime, server):
    provider = add_provider(lime, server)
    assert (hatching.offer(lime, "en", Event())[1], server.received) == (None, [])
    consent.grant(lime, provider, FOR_DRAFTING | {DataKind.HELPER})
    soul = {
        "name": "Moss",
        "personality": "Calm, and fond of long walks.",
        "manner": "warm",
        "tone": "reader",
    }
    server.script = [Turn(json.dumps(soul)), Turn(json.dumps(soul | {"name": "Frog"}))]
    (first, model), (_, second_model) = (hatching.offer(lime, "en", Event()) for _ in range(2))
    assert (first.name, model, second_model) == ("Moss", "baker-1", None)
    assert [entry.purpose for entry in spending.sent(lime)] == ["soul", "soul"]


def test_the_real_model_offers_a_soul_and_its_line_keeps_to_the_reason(lime, model_folder):
    offers = (hatching.offer(lime, "en", Event()) for _ in range(12))
    hatching.confirm(lime, next(soul for soul, model in offers if model))
    hatching.switch(lime, speaks_first=True)
    save(lime, "Market day", at=lime.clock() - timedelta(280))
    indexing.index(lime)
    line = speaking_first.consider(lime, "personal", False, "en")
    assert "“Market day”" in line.text
    assert " 9 " in line.text


def test_it_reacts_without_near_repeats_and_the_trace_says_why_not(lime, pip, server):
    said = []
    for _ in range(12):
        lime.clock.skip(hours=3)
        said.append(tell(lime, Occasion.WAITING))
    texts = [line.text for line in said if line]
    assert len(texts) == len(set(texts)) >= 6
    assert tell(lime, Occasion.KEPT).text.count("1") == 1

    (eulogy := OpenDraft.new(lime, "personal")).save("My mother died on Tuesday.")
    lime.clock.skip(hours=3)
    assert tell(lime, Occasion.EDITED, eulogy) is None

    add_provider(lime, server)
    client = spaces.add(lime, "Client").id
    for space, request in (
        (client, "A post"),
        ("personal", "A eulogy"),
        ("personal", "A post, no comments"),
    ):
        lime.clock.skip(hours=3)
        write(lime, request, draft := OpenDraft.new(lime, space))
        assert tell(lime, Occasion.FAILED, draft) is None
        assert (
            drafts.last_brief(lime, draft.draft.id).trace["companion: failed"] == "silent (serious)"
        )


def test_a_draft_that_broke_off_is_brought_up_unless_it_repeats_something_private(
    lime, pip, server
):
    add_provider(lime, server)
    server.script = [Turn("I am secretly interviewing at Zorblax next week. And then")]
    write(
        lime,
        "A post",
        draft := OpenDraft.new(lime, "personal"),
        at_first_word(stop := Event()),
        stop,
    )
    for occasion in (Occasion.FAILED, Occasion.DRAFTED, Occasion.FAILED):
        tell(lime, occasion, draft)
    assert reactions.overview(lime, "personal", "en").might_say == [
        f"“{draft.draft.title}”, which was left unfinished"
    ]
    privacy.set_private(lime, save(lime, draft.text).id, True)
    assert reactions.overview(lime, "personal", "en").might_say == []


def test_bubbles_only_ever_suggest_a_change_of_soul(lime, pip):
    line = reactions.answer(lime, "", "en")
    before = hatching.companion(lime)
    for _ in range(3):
        reactions.vote(lime, line, liked=False)
    account = reactions.overview(lime, "personal", "en")
    assert replace(account.companion, state=replace(account.companion.state, votes={})) == before
    assert account.suggestion == replace(pip, manner=Manner.PLAIN)
    hatching.decline_suggestion(lime)
    assert reactions.overview(lime, "personal", "en").suggestion is None


def test_trust_falls_three_times_as_fast_as_it_rises_and_the_past_is_reread_beside_itself(
    lime, pip, server
):
    add_provider(lime, server)
    write(lime, "A post", draft := OpenDraft.new(lime, "personal"))
    trust = [state(lime).trust]
    for occasion in (Occasion.KEPT, Occasion.KEPT, Occasion.REJECTED):
        tell(lime, occasion, draft)
        trust.append(state(lime).trust)
    assert [round(b - a, 3) for a, b in pairwise(trust)] == [0.02, 0, -0.06]
    then, mood = reactions.overview(lime, "personal", "en").moments[0], state(lime).mood
    lime.clock.skip(days=1)
    tell(lime, Occasion.WAITING)
    now = reactions.overview(lime, "personal", "en").moments[0]
    assert now == replace(
        then, reappraised=pytest.approx(0.6 * then.pleasure + 0.4 * mood.pleasure)
    )


def test_a_thousand_empty_turns_advance_no_stage(lime, pip):
    draft = own_draft(lime)
    for turn in range(1000):
        lime.clock.skip(minutes=130)
        reactions.answer(lime, "", "en") if turn % 2 else tell(lime, Occasion.DRAFTED, draft)
    assert (state(lime).stage, round(state(lime).familiarity, 3)) == (Stage.NEW, 1)
    tell(lime, Occasion.KEPT)
    assert state(lime).stage is Stage.FAMILIAR


def test_ninety_days_across_time_zones(lime, pip):
    chance, spoken, anchor = Random(5), [], anchor_of(pip)
    for number in range(55):
        library.flag(
            lime, save(lime, f"Stall {number}", at=lime.clock() - timedelta(200)).id, "pinned", True
        )
    hatching.switch(lime, speaks_first=True, daily_limit=2)
    draft = own_draft(lime)
    for day in range(90):
        if day % 4 == 0:  # A flight.
            lime.clock.now = lime.clock.now.astimezone(
                timezone(timedelta(hours=chance.choice((-11, -8, 0, 5.5, 8, 14))))
            )
            with lime.vault.write() as db:  # So that it never runs out of things to say.
                db.run("UPDATE initiatives SET topic = topic || rowid")
        tell(
            lime,
            Occasion.KEPT if day < 45 else chance.choice((Occasion.FAILED, Occasion.REJECTED)),
            draft if day % 3 else None,
        )
        for minutes in chance.sample((20, 30, 40, 90, 120, 180, 240, 300, 420), 9):
            lime.clock.skip(minutes=minutes)
            spoken += (
                [lime.clock.now] if speaking_first.consider(lime, "personal", False, "en") else []
            )
    assert len(spoken) > 100
    assert all(8 <= at.hour < 23 for at in spoken)
    assert max(Counter(at.date() for at in spoken).values()) == 2
    assert all(b - a >= timedelta(minutes=45) for a, b in pairwise(spoken))
    assert all(c - a >= timedelta(days=1) for a, c in zip(spoken, spoken[2:], strict=False))
    with lime.vault.read() as db:
        drifts = [
            abs(own - at)
            for v in companion_store.personas(db)
            for own, at in zip(v.persona, anchor, strict=True)
        ]
        assert len(companion_store.silences(db)) == 20
    assert max(drifts) == pytest.approx(MAX_DRIFT)
    assert hatching.companion(lime).soul == pip
    hatching.roll_back(lime, 1)
    newest = reactions.overview(lime, "personal", "en").personas[0]
    assert (newest.persona, newest.number > 10) == (anchor, True)


def test_it_speaks_first_only_when_asked_to_and_of_nothing_that_is_put_away(lime, pip):
    def consider(space="personal", at_work=False):
        lime.clock.skip(minutes=50)
        return speaking_first.consider(lime, space, at_work, "en")

    old, client = lime.clock() - timedelta(300), spaces.add(lime, "Client").id
    privacy.set_private(lime, save(lime, "I live in Zorblax.", at=old).id, True)
    save(lime, "I'm based in Zorblax.", at=old)
    library.flag(lime, save(lime, "A zorblax that is off.", at=old).id, "disabled", True)
    save(lime, "The client's zorblax.", space=client, at=old)
    save(lime, "The zorblax died and I was devastated.", at=old)
    save(lime, "The diagnosis came today.", title="Zorblax in March", at=old)
    save(lime, "The first stall.", at=old)
    assert reactions.overview(lime, "personal", "en").might_say == [
        "“The first stall”, from 9 months ago"
    ]
    assert consider() is None
    hatching.switch(lime, speaks_first=True)
    assert (consider(at_work=True), consider(client)) == (None, None)
    assert "The first stall" in consider().text
    assert consider() is None
    account = reactions.overview(lime, "personal", "en")
    assert ([why for _, why in account.silences], account.spoken_today) == (
        ["no_reason", "serious", "at_work"],
        1,
    )
