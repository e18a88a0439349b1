"""What a cell is known to conflict with, to replace or to be replaced by, and how that stands."""

from dataclasses import dataclass

from lime_desktop.memory.store import facts
from lime_desktop.memory.store.facts import Fact
from lime_desktop.memory.store.statements import Edge
from lime_desktop.vault.database import Db

_IS_RULED = """
SELECT 1 FROM rulings WHERE later_source IN (?1, ?3) AND later_mark IN (?2, ?4)
AND earlier_source IN (?1, ?3) AND earlier_mark IN (?2, ?4)"""


@dataclass(frozen=True)
class Conflict:
    """Between a sentence of the cell and a sentence of another."""

    own: Fact
    other: Fact
    winner: Fact | None
    """None while it waits in the Inbox, and if the writer ruled that both hold."""
    is_ruled: bool
    """A change that its own sentence states has a winner without a ruling."""


def conflicts_of(db: Db, cell: int) -> list[Conflict]:
    """The other side may be switched off or private: the caller clears it."""
    found = []
    for own in facts.in_cells(db, [cell]):
        for other, edge in facts.linked(db, own, (Edge.SUPERSEDES, Edge.CONTRADICTS, Edge.ABOUT)):
            ends = own.source_number, own.mark, other.source_number, other.mark
            is_ruled = db.row(_IS_RULED, *ends) is not None
            sql = "SELECT 1 FROM links WHERE later = ? AND earlier = ?"
            ahead = own if db.row(sql, own.number, other.number) else other
            if is_ruled or edge is not Edge.ABOUT:
                found.append(
                    Conflict(own, other, ahead if edge is Edge.SUPERSEDES else None, is_ruled)
                )
    return found
