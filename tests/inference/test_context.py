"""A server with a small context, as Ollama has, never loses the rules and the voice unannounced."""

import pytest

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.models import job_models, providers
from lime_desktop.app.voice import voice
from lime_desktop.brief.values import Role
from lime_desktop.core.vocabulary import Action, Mode
from lime_desktop.inference.cloud.provider_store import parse_context
from lime_desktop.inference.request import InputCut
from support.provider import Turn
from support.writer import CHINESE, PIECES, add_provider, fails, save, write

RULE = "Never mention the landlord"
REQUESTS = {"en": "Write a post about my sourdough starter", "zh": "写一篇关于我的酵种的文章"}


def fill(lime, language="en"):
    """More of the writer's own than 4,096 tokens can hold."""
    voice.add_rule(lime, "personal", RULE)
    for number in range(9):
        if language == "en":
            start = " ".join(f"Day{number}x{n} came." for n in range(40))
            text = f"{start} {' '.join(PIECES.values())} " * 3
        else:
            start = "".join(
                chr(0x5000 + 200 * number + n) + "。" * (n % 9 == 8) for n in range(199)
            )
            text = f"{start}。{CHINESE * 14}"
        save(lime, text, "mine", title=f"Piece {number}")


@pytest.fixture
def ollama(lime, server):
    server.context = 4096
    return add_provider(lime, server, preset="ollama")


def told(outcome):
    return [notice.code for notice in outcome.prepared.notices]


def roles(outcome):
    return {i.role for i in outcome.prepared.brief.influences if i.verdict.is_sent}


def size(got):
    return len(got.text.encode()) // 4


@pytest.mark.parametrize("language", REQUESTS)
def test_the_brief_shrinks_to_fit_keeps_the_rules_and_the_voice_and_says_so(
    lime, server, ollama, language
):
    fill(lime, language)
    heard = []
    outcome = write(lime, REQUESTS[language], mode=Mode.PREMIUM, listen=heard.append)
    assert all(size(got) + got.body["max_tokens"] <= 4096 for got in server.received)
    assert all(RULE in got.text for got in server.received)
    assert {Role.HABITS, Role.SAMPLE} <= roles(outcome)
    assert told(outcome) == ["brief_shortened"]
    assert "4,096" in outcome.prepared.notices[0].explain(language)
    assert not any(isinstance(event, InputCut) for event in heard)


def test_a_brief_that_fits_is_no_news(lime, ollama):
    voice.add_rule(lime, "personal", RULE)
    attached = save(lime, "The starter\n\nIt lives on the boiler.\n")
    assert told(write(lime, REQUESTS["en"], given=(attached.id,))) == []


def test_the_writer_s_own_figure_is_used_until_they_take_it_back(lime, server, ollama):
    fill(lime)
    server.context = 32_768
    job_models.set_context(lime, job_models.model_at(lime, ollama), parse_context("32K"))
    providers.save(lime, providers.as_setup(ollama))
    assert told(write(lime, REQUESTS["en"], mode=Mode.PREMIUM)) == []
    assert size(server.received[0]) > 4096
    job_models.set_context(lime, job_models.model_at(lime, ollama), None)
    assert job_models.model_at(lime, ollama).context == 4096


@pytest.mark.parametrize("text", ["0", "-4096", "512", "lots", "4.5k", "9" * 30])
def test_what_is_not_a_context_is_refused(text):
    with fails("bad_context"):
        parse_context(text)


@pytest.mark.parametrize(
    ("name", "address", "model", "context"),
    [
        ("Mine", "http://localhost:11434/v1", "qwen3", 4096),
        ("Mine", "http://127.0.0.1:11434/v1", "qwen3", 4096),
        ("Attic", "http://attic.test:11434/v1", "deepseek-chat", 4096),
        ("My Ollama", "http://127.0.0.1:9/v1", "qwen3", 4096),
        ("Ollama", "http://localhost:11434/v1", "baker:cloud", 32_768),
        ("Ollama", "https://ollama.com/v1", "baker", 32_768),
        ("Mine", "http://127.0.0.1:9/v1", "baker", 32_768),
    ],
)
def test_ollama_is_known_however_it_was_stored(lime, name, address, model, context):
    """Nothing is sent. The stored preset is `custom` for all but the usual address."""
    provider = providers.save(lime, providers.Setup(name, address, model))
    assert job_models.model_at(lime, provider).context == context


def test_what_is_attached_gives_way_to_the_rules(lime, server, ollama):
    rules = [
        f"Never name customer number {n} or say what it was that they bought" for n in range(90)
    ]
    for rule in rules:
        voice.add_rule(lime, "personal", rule)
    attached = save(lime, "The oven was cold again on Monday. " * 900)
    outcome = write(lime, REQUESTS["en"], given=(attached.id,))
    (got,) = server.received
    assert all(rule in got.text for rule in rules)
    assert ("The oven was cold" in got.text, told(outcome)) == (True, ["brief_shortened"])


def test_rules_go_last_prohibitions_last_of_all_and_the_writer_is_told(lime, server, ollama):
    fill(lime)
    for number in range(30):
        voice.add_rule(lime, "personal", f"Call oven number {number} by the name on its door")
    draft = OpenDraft.new(lime, "personal")
    draft.save("The oven was cold again on Monday. " * 180)
    server.script = [Turn(draft.text)]
    outcome = write(lime, "Warmer", draft, action=Action.REVISE)
    assert (told(outcome), RULE in server.received[0].text) == (["rules_crowded_out"], True)
    assert not roles(outcome) & {Role.SAMPLE, Role.MATERIAL}


@pytest.mark.parametrize("request_text", ["Rye and more rye. " * 1000, CHINESE * 100])
def test_a_request_that_cannot_fit_is_refused_and_not_sent(lime, server, ollama, request_text):
    with fails("context_full") as caught:
        write(lime, request_text)
    assert ("Ollama" in str(caught.value), server.connections) == (True, 0)


def test_a_follow_up_that_cannot_fit_is_not_sent_either(lime, server, ollama):
    voice.add_rule(lime, "personal", "Under 50 words")
    server.script = [Turn(" ".join(f"Loaf {n} was late." for n in range(900)))]
    outcome = write(lime, REQUESTS["en"], mode=Mode.BALANCED)
    assert (outcome.cut_short.code, len(server.received)) == ("context_full", 1)


@pytest.mark.parametrize("language", REQUESTS)
def test_a_server_that_counts_far_less_than_was_sent_is_warned_of(lime, server, language):
    add_provider(lime, server)
    fill(lime, language)
    heard = []
    write(lime, REQUESTS[language], listen=heard.append)
    server.context = 1024
    write(lime, REQUESTS[language], listen=heard.append)
    assert [event.counted for event in heard if isinstance(event, InputCut)] == [512]
