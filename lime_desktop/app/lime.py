"""A running Lime: the open vault and the collaborators that use cases need."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

from lime_desktop.app.vault.places import Places
from lime_desktop.app.vault.preferences import PreferenceFile
from lime_desktop.app.voice.profiles import Profiles
from lime_desktop.core.clock import Clock, system_clock
from lime_desktop.core.money import Currency
from lime_desktop.inference.cloud.timeouts import Timeouts
from lime_desktop.inference.local import LocalModels
from lime_desktop.inference.supervisor import Worker
from lime_desktop.memory.search.recall import Lattice
from lime_desktop.promptlets.cache import AnswerCache
from lime_desktop.vault.database import Db, Vault
from lime_desktop.vault.folder import VaultFolder
from lime_desktop.vault.provider_keys import Secrets

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Lime:
    places: Places
    preferences: PreferenceFile
    folder: VaultFolder
    vault: Vault
    secrets: Secrets
    models: LocalModels
    timeouts: Timeouts = field(default_factory=Timeouts)
    clock: Clock = system_clock
    random: Random = field(default_factory=Random)
    lattice: Lattice = field(default_factory=Lattice)
    profiles: Profiles = field(default_factory=Profiles)
    answers: AnswerCache = field(default_factory=AnswerCache)
    grammar: Worker = field(default_factory=lambda: Worker(timeout=30))

    @property
    def currency(self) -> Currency:
        return self.preferences.current.currency

    def close(self) -> None:
        self.models.close()
        self.grammar.close()
        self.vault.close()


def vault_read(query: Callable[Concatenate[Db, P], T]) -> Callable[Concatenate[Lime, P], T]:
    """Makes a use case of a query. It takes a Lime for the Db, and opens its own transaction."""

    def use_case(lime: Lime, /, *args: P.args, **named: P.kwargs) -> T:
        with lime.vault.read() as db:
            return query(db, *args, **named)

    return use_case
