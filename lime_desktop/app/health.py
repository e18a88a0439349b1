"""What is in the vault, and whether it and the models are sound."""

from dataclasses import dataclass

from lime_desktop.app import models
from lime_desktop.app.lime import Lime
from lime_desktop.memory import cells, sources
from lime_desktop.memory.sources import Form
from lime_desktop.vault.migrating import format_of
from lime_desktop.writing import drafts


@dataclass(frozen=True)
class Stats:
    sources: int
    rules: int
    drafts: int
    cells: int
    """In the whole vault, like the two below; the three above are the space's."""
    cells_waiting: int
    vault_bytes: int


@dataclass(frozen=True)
class Checkup:
    sound: bool
    faults: list[str]
    format: int
    damaged_models: list[str]


def stats(lime: Lime, space_id: str) -> Stats:
    with lime.vault.read() as db:
        return Stats(
            sources.count(db, space_id, Form.PIECE),
            sources.count(db, space_id, Form.RULE),
            len(drafts.recent(db, space_id, -1)),
            cells.count(db),
            cells.count_waiting(db),
            lime.vault.path.stat().st_size,
        )


def check(lime: Lime) -> Checkup:
    faults = lime.vault.faults()
    listed = models.listing(lime.places, lime.preferences.current)
    damaged = [model.name for model in listed if model.card and not model.whole]
    return Checkup(not faults, faults, format_of(lime.vault), damaged)
