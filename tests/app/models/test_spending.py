"""Routing, prices, caps, and the ledger against the server's own books."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from threading import Event

import pytest

from lime_desktop.app.drafts import attaching, generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.models import job_models, providers, routes, spending
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import voice
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, DataKind, Job, Mode, Why
from lime_desktop.inference.cloud.presets import CUSTOM, Api, presets
from lime_desktop.inference.cloud.prices import OwnPrice
from lime_desktop.inference.cloud.spending_caps import Caps
from lime_desktop.inference.request import Usage
from lime_desktop.inference.routing import Ability, ModelNeeds
from lime_desktop.promptlets.calls import RouteSubject
from support.hub import running
from support.provider import FakeProvider, Turn, refusal
from support.writer import PIECES, add_provider, fails, save, save_pieces, write

REQUEST = "Write a post about the tide in 20 words"
PRICE = OwnPrice(3, 15)


def price_of(got):
    return (3 * got.input_tokens + 15 * got.output_tokens) / 1e6


def preview(lime, **options):
    return prepare(lime, OpenDraft.new(lime, "personal"), Ask(REQUEST, **options))


@pytest.mark.parametrize("api", list(Api))
def test_over_thirty_rewrites_requests_do_not_grow_and_the_ledger_is_the_server_s(
    lime, server, api
):
    add_provider(lime, server, api=api, price=PRICE)
    save_pieces(lime)
    voice.add_rule(lime, "personal", "No exclamation marks")
    save(lime, "The tide at Porlock comes in faster than you can walk.")
    draft = OpenDraft.new(lime, "personal")
    write(lime, REQUEST, draft)
    for turn in range(30):
        answer = Turn(f"Try {turn:02}. The tide came in.")
        server.script = [refusal(529, "overloaded_error")] * (turn % 7 == 0) + [answer]
        action = (Action.REVISE, Action.SHORTER, Action.ASK)[turn % 3]
        request = "" if action is Action.SHORTER else f"Change {turn:02}"
        write(lime, request, draft, action=action, selection=(0, len(draft.text)))

    answered = [got for got in server.received if got.output_tokens]
    sizes = [len(got.raw) for got in answered[2:]]
    assert (sizes[1::3], sizes[0::3][1:]) == ([sizes[1]] * 10, [sizes[0]] * 9)
    assert max(sizes) - sizes[2] <= 250  # The summary of earlier changes has a fixed room.
    assert len({got.messages[0] for got in server.received}) == 1  # What a provider caches.
    (spent,) = spending.spending(lime).rows
    assert spent.requests == len(server.received) == server.connections == 36
    assert spent.input_tokens == sum(got.input_tokens for got in answered)
    assert spent.output_tokens == sum(got.output_tokens for got in answered)
    assert spent.cost == pytest.approx(sum(map(price_of, answered)))


def test_a_long_brief_is_marked_for_anthropic_s_cache(lime, server):
    add_provider(lime, server, api=Api.ANTHROPIC)
    for title, text in PIECES.items():
        save(lime, f"{text} " * 8, "mine", title=title)
        voice.add_rule(lime, "personal", f"Write as in this: {text} " * 5)
    write(lime, REQUEST, mode=Mode.PREMIUM)
    write(lime, "A post about my neighbour", mode=Mode.PREMIUM)
    del server.received[3::4]  # The editor's reads, which begin differently.
    first, *others = (got.body["system"] for got in server.received)
    assert others == [first] * 5
    assert first[0]["cache_control"] == {"type": "ephemeral"}


def test_every_preset_is_known_by_its_address_and_priced_from_the_bundled_list(lime):
    """Nothing is sent: these are the providers' real addresses."""
    models = {
        "openai": "gpt-4o",
        "anthropic": "claude-sonnet-4-5",
        "gemini": "gemini-2.5-flash",
        "deepseek": "deepseek-chat",
        "kimi": "kimi-k2.6",
        "zhipu": "glm-4.7",
        "openrouter": "anthropic/claude-sonnet-4.5",
    }
    assert set(presets()) - set(models) == {CUSTOM, "qwen", "ollama", "lmstudio"}
    for name, preset in presets().items():
        for number, address in enumerate(preset.addresses):
            setup = providers.Setup(f"{name}{number}", address, models.get(name, "gpt-4o"))
            provider = providers.save(lime, setup)
            assert (provider.preset_name, provider.api) == (name, preset.api)
            assert bool(preview(lime, provider=provider.name).cloud_request.estimate.likely) is (
                name in models
            )


def test_a_listed_price_counts_cached_input_for_less(lime):
    setup = providers.Setup("A", presets()["anthropic"].addresses[0], "claude-sonnet-4-5")
    price = job_models.model_at(lime, providers.save(lime, setup)).price
    assert price.cost(Usage(1000, 100), lime.clock()) == pytest.approx(0.003 + 0.0015)
    assert price.cost(Usage(1000, 0, 1000), lime.clock()) == pytest.approx(0.0003)


@pytest.mark.parametrize(
    ("preset", "present", "absent"),
    [
        ("openai", {"max_completion_tokens", "store"}, {"max_tokens"}),
        ("gemini", {"max_tokens"}, {"store", "max_completion_tokens"}),
        ("deepseek", {"thinking"}, {"store"}),
        ("qwen", {"enable_thinking"}, {"thinking"}),
        ("openrouter", {"provider"}, {"store"}),
    ],
)
def test_a_preset_s_own_fields_are_sent(lime, server, preset, present, absent):
    add_provider(lime, server, preset=preset)
    write(lime, REQUEST)
    assert (present | absent) & set(server.received[0].body) == present


def test_qwen_s_insufficient_quota_is_waited_out(lime, server):
    add_provider(lime, server, preset="qwen")
    server.script = [refusal(429, "insufficient_quota", "insufficient_quota")]
    assert write(lime, REQUEST).complete


def test_an_unknown_price_is_not_free(lime, server):
    provider = add_provider(lime, server)
    assert write(lime, REQUEST).cost is None
    assert spending.spending(lime).rows[0].unpriced == 1
    spending.set_caps(lime, Caps(monthly=100))
    with fails("price_unknown"):
        write(lime, REQUEST)
    job_models.set_price(lime, job_models.model_at(lime, provider), PRICE)
    (spent,) = spending.spending(lime).rows
    assert (spent.unpriced, spent.cost) == (0, pytest.approx(price_of(server.received[0])))
    assert write(lime, REQUEST).complete


@pytest.mark.parametrize("name", ["monthly", "per_draft"])
def test_a_cap_is_never_passed_even_by_answers_as_long_as_they_may_be(lime, server, name):
    add_provider(lime, server, price=PRICE)
    save_pieces(lime)
    spending.set_caps(lime, Caps(**{name: 0.2}))
    server.on_request = lambda: setattr(
        server.received[-1], "output_tokens", server.received[-1].body["max_tokens"]
    )
    draft = OpenDraft.new(lime, "personal")
    with fails({"monthly": "over_monthly_cap", "per_draft": "over_draft_cap"}[name]):
        for _ in range(50):
            write(lime, REQUEST, draft)
    assert 0.18 < sum(map(price_of, server.received)) <= 0.2
    assert len(server.received) == server.connections
    assert (preview(lime).route.refusal is None) is (name == "per_draft")


def test_near_the_cap_it_is_minimal_over_it_local_and_next_month_as_before(
    lime, model_folder, server
):
    now = datetime(2026, 3, 31, tzinfo=UTC)
    lime = replace(lime, clock=lambda: now)
    add_provider(lime, server, price=PRICE)
    save_pieces(lime)
    server.on_request = lambda: setattr(server.received[-1], "input_tokens", 310_000)
    write(lime, REQUEST)
    spending.set_caps(lime, Caps(monthly=1))

    near = write(lime, REQUEST, mode=Mode.BALANCED).prepared
    assert (near.brief.mode, [told.code for told in near.notices]) == (Mode.MINIMAL, ["near_cap"])
    assert ["knife" in got.text for got in server.received] == [True, False]
    over = write(lime, REQUEST, mode=Mode.BALANCED).prepared
    assert (over.route.provider, over.route.why) == ("local", Why.OVER_CAP)
    assert over.brief.mode is Mode.BALANCED
    assert "$1.00" in str(over.notices[0])
    assert len(server.received) == 2

    now = datetime(2026, 4, 1, tzinfo=UTC)
    assert (
        write(lime, REQUEST, OpenDraft.new(lime, spaces.add(lime, "B").id)).prepared.notices == []
    )
    rows = spending.spending(lime).rows
    assert [(r.month, r.space_id == "personal", r.requests) for r in rows] == [
        ("2026-03", True, 2),
        ("2026-04", False, 1),
    ]


def test_two_calls_at_once_cannot_share_the_last_of_a_cap(lime, server):
    add_provider(lime, server, price=PRICE)
    spending.set_caps(lime, Caps(monthly=0.02))
    draft = OpenDraft.new(lime, "personal")
    second = prepare(lime, draft, Ask(REQUEST))
    server.script, arrived, cancel = [Turn(then="stall")], Event(), Event()
    server.on_request = arrived.set
    with ThreadPoolExecutor() as pool:
        first = pool.submit(write, lime, REQUEST, cancel=cancel)
        assert arrived.wait(20)
        with fails("over_monthly_cap"):
            generation.write(lime, draft, second.ask, approved=second)
        cancel.set()
        first.result()
    assert write(lime, REQUEST).complete


def test_an_unreachable_provider_means_a_local_draft_and_no_entry(lime, model_folder):
    with running(FakeProvider()) as gone:
        add_provider(lime, gone)
    prepared = write(lime, REQUEST).prepared
    assert (prepared.route.provider, prepared.route.why) == ("local", Why.OFFLINE)
    assert "cannot reach" in str(prepared.notices[0])
    assert prepared.request.not_to_copy
    with fails("unreachable"):
        write(lime, REQUEST, provider="Bakery")
    assert spending.sent(lime) == []


def test_a_bad_key_is_not_hidden_by_a_local_draft(lime, model_folder, server):
    add_provider(lime, server)
    server.script = [refusal(401, "authentication_error")]
    with fails("bad_key"):
        write(lime, REQUEST)


def test_each_job_has_its_model_and_a_failure_never_goes_to_another_provider(lime, server):
    add_provider(lime, server)
    with running(FakeProvider()) as other:
        mill = add_provider(lime, other, "Mill")
        write(lime, REQUEST, mode=Mode.PREMIUM)
        job_models.choose(lime, Job.PREMIUM, job_models.model_at(lime, mill, "miller-9"))
        for mode in Mode:
            write(lime, REQUEST, mode=mode)
    assert [got.body["model"] for got in other.received] == ["miller-9"] * 4
    with fails("unreachable"):
        write(lime, REQUEST, mode=Mode.PREMIUM)
    assert len(server.received) == 7
    assert {entry.why for entry in spending.sent(lime)} == {Why.CHOSEN}
    assert job_models.chosen(lime)[Job.PREMIUM].seconds > 0


@pytest.mark.parametrize(
    ("mode", "helper"),
    [
        (Mode.MINIMAL, None),
        (Mode.ECONOMY, "compact"),
        (Mode.BALANCED, "baker-2"),
        (Mode.PREMIUM, "baker-2"),
    ],
)
def test_economy_has_no_cloud_helper_and_minimal_none(lime, model_folder, server, mode, helper):
    provider = add_provider(lime, server, kinds=DataKind)
    job_models.choose(lime, Job.HELPER, job_models.model_at(lime, provider, "baker-2"))
    demand = ModelNeeds(Ability.WRITING, Job.HELPER, frozenset({DataKind.HELPER}))
    model = routes.route(lime, demand, mode, RouteSubject("personal")).model
    assert (model and model.name) == helper


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        ("The tide came", "in at four."),
        ("The tide came", "came in at four."),
        ("The tide ca", "came in at four."),
    ],
)
def test_a_dropped_draft_is_continued_from_its_last_word(lime, server, start, rest):
    add_provider(lime, server)
    draft = OpenDraft.new(lime, "personal")
    server.script = [Turn(start, then="drop"), Turn(rest)]
    write(lime, REQUEST, draft)
    assert not OpenDraft.load(lime, draft.draft.id).head.complete
    write(lime, "", draft, action=Action.CONTINUE)
    assert (draft.text, draft.head.complete) == ("The tide came in at four.", True)
    speaker, last = server.received[1].messages[-1]
    assert (speaker, start in last) == ("user", True)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"address": "api.example/v1"}, "bad_address"),
        ({"address": "https://ann:key@api.example/v1"}, "bad_address"),
        ({"address": "https://api.example/v1?key=1"}, "bad_address"),
        ({"address": "http://[::1"}, "bad_address"),
        ({"address": "http://a:99999"}, "bad_address"),
        ({"key": "sk-1\nsk-2"}, "bad_key_shape"),
        ({"key": "密钥"}, "bad_key_shape"),
        ({"name": " "}, "empty_name"),
        ({"name": "Local"}, "provider_exists"),
        ({"model": ""}, "empty_model"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(lime, change, code):
    good = providers.Setup("A", " HTTPS://Api.Example/v1/chat/completions/ ", "m", key=" sk-1\n")
    with pytest.raises(LimeError) as caught:
        providers.save(lime, replace(good, **change))
    assert (caught.value.code, providers.every(lime)) == (code, [])
    assert providers.save(lime, good).address == "https://api.example/v1"


def test_a_long_attachment_is_cut_and_foreseen_and_a_long_draft_keeps_a_safe_ceiling(lime, server):
    add_provider(lime, server, model="claude-sonnet-4-5")
    book, draft = save(lime, "The tide came in. " * 30_000), OpenDraft.new(lime, "personal")
    attaching.attach(lime, draft, [book.id])
    foreseen = routes.forecast(lime, draft, Mode.ECONOMY).option.cost
    assert write(lime, REQUEST, draft).cost == pytest.approx(foreseen, 0.3)
    assert server.received[0].input_tokens < 32_000
    attaching.detach(lime, draft, [book.id])
    for sentences in (900, 2000):
        draft.save("The tide went out. " * sentences)
        write(lime, "Warmer", draft, action=Action.REVISE)
    _, medium, long = server.received
    assert medium.input_tokens < medium.body["max_tokens"] <= 8192
    assert long.body["max_tokens"] > long.input_tokens > 8192
