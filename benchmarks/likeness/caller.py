"""Calling a model through a real vault: with Lime's brief, or with messages of our own."""

import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from threading import Event
from typing import Any

from benchmarks.relay import Relay
from lime_desktop.app.drafts import follow_up_calls
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, providers
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.core.vocabulary import FOR_DRAFTING, DataKind, Kind, Message
from lime_desktop.inference.request import Delta
from lime_desktop.memory.store.spaces import PERSONAL

_LONGEST_ANSWER = 4000


@dataclass(frozen=True)
class Model:
    url: str
    name: str
    key: str = ""
    relay: Relay | None = None

    @property
    def unanswered(self) -> int:
        return len(self.relay.unanswered) if self.relay else 0

    def at_desks(self, *desks: str) -> None:
        """Who answers what follows, in turn. A provider remembers nothing, so it needs no desks."""
        if self.relay:
            self.relay.desks = cycle(desks)


@contextmanager
def vault_for(model: Model) -> Iterator[Lime]:
    with tempfile.TemporaryDirectory() as home:
        places = Places(Path(home), Places.from_environment(os.environ).models)
        with closing(VaultAccess(places).open("only a benchmark")) as lime:
            setup = providers.Setup("Benchmark", model.url, model.name, key=model.key)
            provider = providers.save(lime, setup)
            consent.grant(lime, provider, FOR_DRAFTING | {DataKind.HELPER})
            try:
                yield lime
            finally:
                providers.remove(lime, provider)


def chat(lime: Lime, *messages: Message) -> str:
    """These messages and nothing else, as in a chat window."""
    prepared = prepare(lime, OpenDraft.new(lime, PERSONAL), Ask("x", kind=Kind.POST, plain=True))
    assert prepared.cloud_request
    request = replace(prepared.request, messages=messages, max_tokens=_LONGEST_ANSWER)
    prepared = replace(
        prepared, request=request, cloud_request=replace(prepared.cloud_request, request=request)
    )
    events = follow_up_calls.events(lime, prepared, Event())
    return "".join(event.text for event in events if isinstance(event, Delta)).strip()


def judged(model: Model, lime: Lime, desk: str, prompt: str) -> Any:
    """The JSON of an answer. None while it waits."""
    model.at_desks(desk)
    waiting, answer = model.unanswered, chat(lime, Message("user", prompt))
    return None if model.unanswered > waiting else json.loads(answer.strip("`json\n"))


def stop_if_waiting(model: Model) -> None:
    if model.relay and model.unanswered:
        asked = (path.with_suffix(".request") for path in set(model.relay.unanswered))
        desks = Counter(path.parent.name for path in asked if path.exists())
        sys.exit("\n".join(f"{desk}: {count} waiting" for desk, count in sorted(desks.items())))
