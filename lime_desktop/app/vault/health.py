"""What is in the vault, what is really running, and whether it is all sound."""

from dataclasses import dataclass

from lime_desktop.app.inbox import note_reading
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import local_models, routes
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts import store as draft_store
from lime_desktop.inference import cpu_check
from lime_desktop.inference.routing import Route
from lime_desktop.memory.store import cells, sources
from lime_desktop.memory.store.sources import Form
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.memory.upkeep import embedding_queue
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.vault.migrating import format_of


@dataclass(frozen=True)
class VaultStats:
    sources: int
    rules: int
    drafts: int
    cells: int
    """In the whole vault, like the two below; the three above are the space's."""
    cells_waiting: int
    vault_bytes: int


@dataclass(frozen=True)
class Status:
    drafter: str | None
    provider: str
    embedder: str | None
    reader: str | None
    """The model that reads new notes in the background."""
    index: str
    """How meaning is searched: "exact", "approximate", or "words" where it is not."""
    fallbacks: tuple[LimeError, ...]
    """Each way in which this differs from what was set up, with its cause."""


@dataclass(frozen=True)
class Checkup:
    sound: bool
    faults: list[str]
    format: int
    damaged_models: list[str]
    status: Status | None
    """None for a vault that is not sound."""
    overlap: float | None
    """Of the approximate index with an exact search, where it is in use."""


def stats(lime: Lime, space_id: str) -> VaultStats:
    with lime.vault.read() as db:
        return VaultStats(
            sources.count(db, space_id, Form.PIECE),
            sources.count(db, space_id, Form.RULE),
            len(draft_store.recent(db, space_id, -1)),
            cells.count(db),
            embedding_queue.count_waiting(db),
            lime.vault.path.stat().st_size,
        )


def status(lime: Lime, space_id: str) -> Status:
    from lime_desktop.memory.upkeep import lattice_stats  # numpy is slow to import.

    mode = lime.preferences.current.drafting_mode
    route = routes.route(lime, routes.drafting_demand(mode), mode, RouteSubject(space_id))
    embedder, reader = lime.models.embedder_model(), note_reading.reader(lime, space_id)
    with lime.vault.read() as db:
        has_vectors = embedding_queue.has_vectors_by(db, lime.models.embedder_name())
        waiting = embedding_queue.count_waiting(db) if has_vectors else cells.count(db)
        is_approximate = lattice_stats.is_approximate(db, lime.lattice, space_id)
    fallbacks = _drafting_fallbacks(route)
    if embedder is None:
        fallbacks.append(cpu_check.shortfall_or("no_embedder"))
    elif not lime.models.folder.is_whole(embedder):
        has_vectors = False
        fallbacks.append(LimeError("model_damaged", path=embedder.file))
    elif waiting:
        fallbacks.append(LimeError("still_indexing", count=waiting))
    return Status(
        route.model.title if route.model else None,
        route.provider,
        embedder.title if embedder else None,
        reader.title if reader else None,
        ("approximate" if is_approximate else "exact") if has_vectors else "words",
        tuple(fallbacks),
    )


def faults(lime: Lime) -> list[str]:
    try:
        return lime.vault.faults()
    except LimeError as error:  # Some damage stops the check itself.
        if error.code == "vault_damaged":
            return [str(error)]
        raise


def check(lime: Lime, space_id: str = PERSONAL) -> Checkup:
    from lime_desktop.memory.upkeep import lattice_stats

    found = faults(lime)
    listed = local_models.listing(lime.places, lime.preferences.current)
    damaged = [model.name for model in listed if model.card and not model.whole]
    if found:
        return Checkup(False, found, format_of(lime.vault), damaged, None, None)
    with lime.vault.read() as db:
        overlap = lattice_stats.overlap(db, lime.lattice, space_id)
    return Checkup(True, [], format_of(lime.vault), damaged, status(lime, space_id), overlap)


def _drafting_fallbacks(route: Route) -> list[LimeError]:
    if route.model is None:
        return [cpu_check.shortfall_or("no_writer")]
    if route.passed_over:
        return [LimeError("drafting_locally", cause=route.passed_over, model=route.model.title)]
    return [route.refusal] if route.refusal else []
