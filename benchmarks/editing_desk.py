"""A new vault whose drafts come from a loopback server that ignores the brief."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.corpus import PASSPHRASE
from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts.proposal_store import Proposal
from support.hub import running
from support.inbox import waiting_rules
from support.provider import FakeProvider, Turn
from support.writer import add_provider

SPACE = "personal"


@dataclass(frozen=True)
class Desk:
    lime: Lime
    server: FakeProvider

    def draft(self, request: str, kind: Kind, text: str) -> OpenDraft:
        """The model answers with `text`. The draft holds that after Lime's own repairs."""
        self.server.usual = Turn(text)
        draft = OpenDraft.new(self.lime, SPACE)
        outcome = generation.write(self.lime, draft, Ask(request, kind=kind))
        if outcome.trouble:
            raise outcome.trouble
        return draft

    def cards(self) -> Iterator[Proposal]:
        """Until the Inbox is empty, so each must be answered before the next is asked for."""
        while waiting := waiting_rules(self.lime, SPACE):
            yield waiting[0]


@contextmanager
def new_desk() -> Iterator[Desk]:
    with tempfile.TemporaryDirectory() as scratch, running(FakeProvider()) as server:
        models = Path(scratch, "models")
        models.mkdir()
        with closing(VaultAccess(Places(Path(scratch, "home"), models)).open(PASSPHRASE)) as lime:
            add_provider(lime, server)
            yield Desk(lime, server)
