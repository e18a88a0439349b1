"""What Lime knows of how one cell stands to others: all that a brief asks of the claims."""

from dataclasses import dataclass
from enum import Enum, auto

from lime_desktop.memory.store import facts
from lime_desktop.memory.store.statements import Edge
from lime_desktop.memory.upkeep import fact_linking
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
    for own in facts.in_cells(db, [cell]):
        for other, edge in facts.linked(db, own, (Edge.SUPERSEDES, Edge.CONTRADICTS, Edge.ABOUT)):
            link = "SELECT 1 FROM links WHERE later = ? AND earlier = ?"
            if not db.row(link, other.number, own.number):
                continue
            if edge is Edge.ABOUT and not fact_linking.ruling_on(db, other, own):
                continue
            words = facts.quotation(db, own), facts.quotation(db, other)
            found.append(Rival(other.cell, _STANDINGS[edge], *words))
    return list(dict.fromkeys(found))


_STANDINGS = {
    Edge.SUPERSEDES: Standing.REPLACES,
    Edge.CONTRADICTS: Standing.DISPUTES,
    Edge.ABOUT: Standing.COEXISTS,
}
