"""Where a service departs from its wire format, as the loopback server plays it."""

from threading import Event

import pytest

from lime_desktop.app.models import connection_tests, consent, job_models, providers, spending
from lime_desktop.core.vocabulary import Mode
from lime_desktop.inference.cloud.presets import Api
from lime_desktop.inference.cloud.prices import OwnPrice
from lime_desktop.inference.cloud.spending_caps import Caps
from support.provider import ANSWER, Turn, refusal
from support.writer import add_provider, fails, write

REQUEST = "Write about rye"
MUST_THINK = refusal(400, "invalid_request_error", None, "enable_thinking must be true here.")
OTHER_LIMIT = refusal(
    400,
    "invalid_request_error",
    "unsupported_parameter",
    "This model takes 'max_completion_tokens', and not 'max_tokens'.",
)


@pytest.mark.parametrize(
    ("setup", "option", "turn"),
    [
        ({"preset": "qwen"}, "enable_thinking", MUST_THINK),
        ({}, "max_tokens", OTHER_LIMIT),
        ({"preset": "deepseek"}, "thinking", refusal(400, None, "1210", "该模型始终思考")),
        ({"preset": "ollama"}, "reasoning_effort", refusal(400, "api_error", None, "can't think")),
        ({}, "stream_options", Turn(status=422, error={"detail": [{"loc": ["stream_options"]}]})),
        (
            {"api": Api.ANTHROPIC, "model": "claude-opus-5"},
            "output_config",
            refusal(400, "invalid_request_error", None, "output_config: unexpected field"),
        ),
    ],
)
def test_a_refused_option_is_dropped_recorded_and_remembered(
    lime, another_lime, server, setup, option, turn
):
    add_provider(lime, server, **setup)
    server.refuses[option] = turn
    assert write(lime, REQUEST).answer == ANSWER
    assert write(another_lime, REQUEST).answer == ANSWER
    assert [option in got.body for got in server.received] == [True, False, False]
    assert server.received[0].messages == server.received[1].messages
    *answered, refused = spending.sent(lime)
    assert (refused.outcome, refused.cost) == ("provider_refused", 0)
    assert [entry.outcome for entry in answered] == ["done", "done"]


def test_the_limit_goes_in_the_other_field_and_premium_s_other_takes_know_it(lime, server):
    add_provider(lime, server)
    server.refuses["max_tokens"] = OTHER_LIMIT
    write(lime, REQUEST, mode=Mode.PREMIUM)
    first, *others, read = (got.body for got in server.received)
    assert [body["max_completion_tokens"] for body in others] == [first["max_tokens"]] * 3
    assert "max_completion_tokens" in read


def test_a_model_that_must_think_gets_room_for_it_and_its_neighbour_is_still_asked_not_to(
    lime, server
):
    provider = add_provider(lime, server, preset="qwen")
    server.script = [MUST_THINK]
    write(lime, REQUEST)
    write(lime, REQUEST)
    job_models.choose(lime, "drafting", job_models.model_at(lime, provider, "baker-2"))
    write(lime, REQUEST)
    _, retry, later, neighbour = (got.body for got in server.received)
    assert later["max_tokens"] > retry["max_tokens"] + 4000
    assert neighbour["enable_thinking"] is False


def test_the_second_try_needs_consent_like_the_first(lime, server):
    provider = add_provider(lime, server, preset="qwen")
    server.refuses["enable_thinking"] = MUST_THINK
    server.on_request = lambda: consent.revoke(lime, provider)
    with fails("consent_needed"):
        write(lime, REQUEST, provider="Bakery")
    assert server.connections == 1


def test_what_did_not_help_is_not_remembered(lime, server):
    add_provider(lime, server)
    server.script = [OTHER_LIMIT, OTHER_LIMIT]
    with fails("provider_refused"):
        write(lime, REQUEST)
    write(lime, REQUEST)
    assert ["max_tokens" in got.body for got in server.received] == [True, False, True]


@pytest.mark.parametrize(
    ("preset", "message"),
    [
        ("openai", "Unknown parameter: 'store'."),
        ("openrouter", "No provider matches data_collection: deny."),
        ("custom", "max_tokens is too large: at most 512."),
    ],
)
def test_no_second_try_gives_up_privacy_or_the_limit(lime, server, preset, message):
    add_provider(lime, server, preset=preset)
    server.script = [refusal(400, "invalid_request_error", None, message)]
    with fails("provider_refused"):
        write(lime, REQUEST)
    assert len(server.received) == 1


def test_a_provider_that_is_only_being_tried_gets_the_second_try_too(lime, server):
    server.refuses["max_tokens"] = OTHER_LIMIT
    connection_tests.try_model(lime, providers.Setup("Relay", server.url, "gpt-5"), Event())
    assert (len(server.received), providers.every(lime)) == (2, [])


@pytest.mark.parametrize(
    ("setup", "asked"),
    [
        ({"preset": "kimi", "model": "kimi-k3"}, {"reasoning_effort": "low"}),
        ({"model": "moonshotai/Kimi-K3"}, {"reasoning_effort": "low"}),
        ({"preset": "zhipu", "model": "glm-5.3"}, {"reasoning_effort": "low"}),
        ({"preset": "qwen", "model": "glm-5.3"}, {"reasoning_effort": "low"}),
        ({"preset": "anthropic", "model": "claude-sonnet-5"}, {"output_config": {"effort": "low"}}),
        ({"preset": "anthropic", "model": "claude-sonnet-4-5"}, {}),
        ({"preset": "zhipu", "model": "glm-4.5-air"}, {}),
    ],
)
def test_a_model_that_thinks_by_default_is_asked_for_little_and_given_room(
    lime, server, setup, asked
):
    add_provider(lime, server, **setup)
    write(lime, REQUEST)
    body = server.received[0].body
    efforts = ("reasoning_effort", "output_config", "thinking", "enable_thinking")
    assert {name: body[name] for name in efforts if name in body} == asked
    assert (body["max_tokens"] >= 16_000) is bool(asked)


@pytest.mark.parametrize(("model", "effort"), [("qwen3:8b", "none"), ("gpt-oss:20b", "low")])
def test_ollama_is_asked_for_the_least_thought_that_its_model_allows(lime, server, model, effort):
    add_provider(lime, server, preset="ollama", model=model)
    write(lime, REQUEST)
    assert server.received[0].body["reasoning_effort"] == effort


def test_the_room_for_thought_gives_way_to_a_limit(lime, server):
    add_provider(lime, server, model="kimi-k3", price=OwnPrice(3, 15))
    spending.set_caps(lime, Caps(per_draft=0.1))
    assert write(lime, REQUEST).complete
    assert 2000 < server.received[0].body["max_tokens"] < 0.1 / 15e-6


def test_content_in_parts_is_read_without_its_reasoning(lime, server):
    add_provider(lime, server)
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Two lines."}]}
    deltas = (
        {"content": [thought]},
        {"content": [{"type": "thinking", "thinking": "Short."}, {"type": "text", "text": "Rye "}]},
        {"content": [{"type": "reference", "reference_ids": [1]}]},
        {"content": []},
    )
    server.script = [Turn("is late. 面包还热。", deltas=deltas)]
    outcome = write(lime, REQUEST)
    assert (outcome.answer, outcome.complete) == ("Rye is late. 面包还热。", True)


def exhausted(message):
    error = {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": message}
    return Turn(status=429, error=[{"error": error}])


@pytest.mark.parametrize(
    "words",
    [
        "Your prepayment credits are depleted.",
        "You are over your quota. " * 14 + "Metric: free_tier_requests, limit: 0, model: pro",
        "This model doesn't have a free quota tier.",
    ],
)
def test_gemini_s_429_for_money_stops_at_once_in_its_own_words(lime, server, words):
    add_provider(lime, server, preset="gemini")
    server.usual = exhausted(words)
    with fails("no_balance") as caught:
        write(lime, REQUEST)
    assert all(words in caught.value.explain(language) for language in ("en", "zh"))
    assert len(server.received) == 1


def test_gemini_s_429_for_speed_is_waited_out_and_quoted_if_it_lasts(lime, server):
    add_provider(lime, server, preset="gemini")
    server.script = [turn := exhausted("Metric: free_tier_requests, limit: 20")]
    assert write(lime, REQUEST).complete
    server.usual = turn
    with fails("rate_limited") as caught:
        write(lime, REQUEST)
    assert "limit: 20" in str(caught.value)


def test_writing_to_the_cache_is_counted_and_costs_more(lime, server):
    add_provider(lime, server, model="claude-sonnet-4-5")  # Its listed surcharge is a quarter.
    server.script = [Turn(), Turn(cache_written=100)]
    plain, dearer = write(lime, REQUEST).cost, write(lime, REQUEST).cost
    assert dearer - plain == pytest.approx(100 * 0.75e-6)
    assert [entry.usage.cache_write_tokens for entry in spending.sent(lime)] == [100, 0]


def test_the_list_holds_only_models_that_can_chat(lime, server):
    writers = ["gpt-5", "gpt-5-mini", "o3", "gemini-2.5-pro", "openai/gpt-5-pro", "qwen-instruct"]
    others = [
        *("gpt-5-pro", "gpt-5.2-pro-2025-12-11", "o1-pro", "gpt-5.1-codex-max", "codex-mini"),
        *("o3-deep-research", "computer-use-preview", "gpt-3.5-turbo-instruct", "davinci-002"),
        *("sora-2", "veo-3.0", "gpt-image-1", "chatgpt-image-latest", "gpt-audio"),
    ]
    server.models = [{"id": name} for name in writers + others]
    listed = providers.list_models(lime, providers.Setup("A", server.url), Event())
    assert [model.name for model in listed] == writers
