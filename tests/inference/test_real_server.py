"""Against a server that is not ours: llama-cpp-python's, on loopback, with the compact model."""

import socket
import subprocess
import sys
import time
from threading import Event

import pytest

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.models import connection_tests, consent, providers, spending
from lime_desktop.core.vocabulary import FOR_DRAFTING, Action
from lime_desktop.inference.request import Ending
from support.provider import KEY
from support.writer import at_first_word, fails, save_pieces, write


@pytest.fixture
def address(model_folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = {"model": model_folder / "compact.gguf", "model_alias": "compact", "n_ctx": 1024}
    options |= {"host": "127.0.0.1", "port": port, "api_key": KEY, "verbose": False}
    arguments = [f"--{name}={value}" for name, value in options.items()]
    with subprocess.Popen([sys.executable, "-m", "llama_cpp.server", *arguments]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_setting_up_drafting_stopping_and_being_refused(lime, address):
    wrong = providers.Setup("Llama", address, "compact", key="sk-wrong")
    with fails("bad_key"):
        providers.list_models(lime, wrong, Event())
    provider = providers.save(lime, providers.Setup("Llama", address, "compact", key=KEY))
    listed, _ = connection_tests.check(lime, consent.grant(lime, provider, FOR_DRAFTING), Event())
    assert [model.name for model in listed] == ["compact"]

    save_pieces(lime)
    draft, pieces = OpenDraft.new(lime, "personal"), []
    outcome = write(lime, "Write a post about rye bread in 30 words", draft, pieces.append)
    assert outcome.ending in (Ending.DONE, Ending.LENGTH)
    assert sum(isinstance(piece, str) for piece in pieces) > 3
    assert draft.text == outcome.answer
    assert spending.sent(lime)[0].usage.output_tokens > 3

    cancel = Event()
    assert (
        write(lime, "Write a long story", listen=at_first_word(cancel), cancel=cancel).ending
        is Ending.STOPPED
    )
    draft.save("The rye was late again. " * 300)
    with fails("dropped"):  # Given more than it can read, this server answers 200 and hangs up.
        write(lime, "Warmer", draft, action=Action.REVISE)
