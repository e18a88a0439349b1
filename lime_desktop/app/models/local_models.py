"""Local models: what is installed, installing more, and which one writes."""

from dataclasses import dataclass
from pathlib import Path
from threading import Event

from lime_desktop.app.vault.places import Places
from lime_desktop.app.vault.preferences import PreferenceFile, Preferences
from lime_desktop.core.errors import LimeError
from lime_desktop.egress.consent import Grant, Policy
from lime_desktop.inference import cpu_check, installing, task_scores
from lime_desktop.inference.catalogue import (
    COMPACT,
    DEFAULT,
    EMBEDDER,
    CatalogueModel,
    ModelRole,
    offers,
)
from lime_desktop.inference.installing import Hub, Progress
from lime_desktop.inference.model_folder import LocalModel, ModelFolder
from lime_desktop.inference.task_scores import TaskScore

# Causes that would stop the compact model too, so falling back would only hide them.
_NO_FALLBACK = ("disk_full", "install_running", "file_forbidden", "offline")


@dataclass(frozen=True)
class Listed:
    name: str
    role: ModelRole
    title: str
    download_size: int
    card: LocalModel | None
    whole: bool
    in_use: bool
    scores: tuple[TaskScore, ...]
    """How it has done at the small tasks."""


@dataclass(frozen=True)
class Installed:
    cards: tuple[LocalModel, ...]
    default_failed: LimeError | None = None
    """Why the compact writer was installed in the default one's place."""


def current_writer(folder: ModelFolder, preferences: Preferences) -> LocalModel | None:
    return folder.writer(preferences.writer)


def listing(places: Places, preferences: Preferences) -> list[Listed]:
    folder, offered = ModelFolder(places.models), offers()
    cards = {card.name: card for card in folder.installed()}
    writer = current_writer(folder, preferences)
    known: dict[str, CatalogueModel | LocalModel] = offered | {
        n: c for n, c in cards.items() if n not in offered
    }
    return [
        Listed(
            name,
            model.role,
            model.title,
            download_size=offered[name].size if name in offered else 0,
            card=(card := cards.get(name)),
            whole=card is not None and folder.is_whole(card),
            in_use=card is not None and (card in (writer, folder.embedder(preferences.embedder))),
            scores=tuple(task_scores.read(folder, card)) if card else (),
        )
        for name, model in known.items()
    ]


def size_to_download(places: Places) -> int:
    """The bytes that `install` would fetch; nothing once Lime can write and search by meaning."""
    folder, offered = ModelFolder(places.models), offers()
    roles = {card.role for card in folder.installed() if folder.is_whole(card)}
    if len(roles) == 2 or cpu_check.shortfall():
        return 0
    return sum(offered[n].size for n in (DEFAULT, EMBEDDER) if not folder.has(n))


def install(
    places: Places, name: str | None, progress: Progress, cancel: Event, proxy: str = ""
) -> Installed:
    """Download one model, or with no name what Lime needs. Calling this is the writer's consent."""
    _require_processor()
    folder, offered = ModelFolder(places.models), offers()
    address = places.hub.rstrip("/")
    hub = Hub(
        address,
        lambda: Policy(Grant(address), PreferenceFile(places.home).is_offline(), proxy=proxy),
    )

    def fetch(name: str) -> LocalModel:
        return installing.install(folder, offered[name], hub, progress, cancel)

    if name is not None:
        if name not in offered:
            raise LimeError("no_such_model", name=name, names=", ".join(offered))
        return Installed((fetch(name),))
    # The writer first: a draft can begin while the embedder is still on its way.
    try:
        writer, failure = fetch(DEFAULT), None
    except LimeError as error:
        if error.code in _NO_FALLBACK:
            raise
        writer, failure = fetch(COMPACT), error
    return Installed((writer, fetch(EMBEDDER)), failure)


def add(
    places: Places,
    preferences: PreferenceFile,
    file: Path,
    progress: Progress,
    cancel: Event,
    role: ModelRole = "writer",
) -> LocalModel:
    """Check the writer's own GGUF file, and use it from now on."""
    _require_processor()
    card = installing.adopt(ModelFolder(places.models), file, role, progress, cancel)
    preferences.change(**{role: card.name})
    return card


def use(places: Places, preferences: PreferenceFile, name: str) -> LocalModel:
    _require_processor()
    cards = {card.name: card for card in ModelFolder(places.models).installed()}
    if name not in cards:
        raise LimeError("no_such_model", name=name, names=", ".join(cards) or "-")
    preferences.change(**{cards[name].role: name})
    return cards[name]


def _require_processor() -> None:
    if shortfall := cpu_check.shortfall():
        raise shortfall
