"""What Lime knows of how one cell stands to others: all that a brief asks of the claims."""

from dataclasses import dataclass
from enum import Enum, auto

from lime_desktop.memory.store import facts
from lime_desktop.memory.store.conflicts import conflicts_of
from lime_desktop.vault.database import Db


class Standing(Enum):
    """How the other cell stands to this one."""

    REPLACES = auto()
    """It holds in this one's place, by a stated change or the writer's ruling."""
    DISPUTES = auto()
    """It is the later side of a conflict on which the writer has not ruled."""
    COEXISTS = auto()
    """The writer has ruled that both hold."""


@dataclass(frozen=True)
class Rival:
    cell: int
    standing: Standing
    against: str
    """The sentence of this cell that is in question."""
    words: str
    """The other's."""


def rivals_of(db: Db, cell: int) -> list[Rival]:
    """Those that are switched off or private too. Not those that this cell prevails over."""
    found = []
    for one in conflicts_of(db, cell):
        if one.winner is one.other or (one.winner is None and one.other.order > one.own.order):
            level = Standing.COEXISTS if one.is_ruled else Standing.DISPUTES
            words = facts.quotation(db, one.own), facts.quotation(db, one.other)
            found.append(Rival(one.other.cell, Standing.REPLACES if one.winner else level, *words))
    return list(dict.fromkeys(found))
