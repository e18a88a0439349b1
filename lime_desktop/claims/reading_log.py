"""Which passages of the writer's notes a model has read. An edited note is unread again."""

from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.memory.store.sources import FRAGMENT, Form
from lime_desktop.vault.database import Db

_OWN = f"""
FROM sources s CROSS JOIN cells c ON c.source = s.number
LEFT JOIN notes_read r ON r.source = s.number AND r.fingerprint = s.fingerprint
WHERE space_id = ?1 AND form = '{Form.PIECE}' AND speaker IS NULL AND NOT (disabled OR archived)
AND authorship IN ('{Authorship.NOTE}', '{Authorship.MINE}') AND origin IS NOT '{FRAGMENT}'
AND coalesce(kind, '') NOT IN ('{Kind.STORY}', '{Kind.SCRIPT}') AND NOT (private AND ?2)"""
_IS_UNREAD = f"(authorship = '{Authorship.NOTE}' AND c.stop > coalesce(r.stop, 0))"


def unread(db: Db, space_id: str, leaves: bool) -> list[int]:
    """Cells, oldest first. If the reading `leaves` the computer, private notes are not listed."""
    order = "ORDER BY at_seconds, s.number, c.start"
    return db.column(f"SELECT c.number {_OWN} AND {_IS_UNREAD} {order}", space_id, leaves)


def earlier(db: Db, space_id: str, leaves: bool) -> list[int]:
    """The cells that new ones are read beside: of notes that were read, and of own pieces."""
    return db.column(f"SELECT c.number {_OWN} AND NOT {_IS_UNREAD}", space_id, leaves)


def note_read(db: Db, cell: int) -> None:
    """A cell that has gone, with its note's old words, is passed over."""
    db.run(
        "INSERT OR REPLACE INTO notes_read SELECT source, fingerprint, stop "
        "FROM cells c JOIN sources s ON s.number = source WHERE c.number = ?",
        cell,
    )
