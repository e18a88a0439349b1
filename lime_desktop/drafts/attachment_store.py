"""The Library items that are attached to each draft."""

from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.vault.database import Db


class Use(StrEnum):
    """What a draft may take from an attachment."""

    FACTS = "facts"
    SHAPE = "shape"


@dataclass(frozen=True)
class Attachment:
    source_id: str
    use: Use


def of(db: Db, draft_id: str) -> list[Attachment]:
    """Those that are switched on, in the order in which they were attached."""
    return db.records(
        Attachment,
        "SELECT a.* FROM attachments a JOIN sources s ON s.id = a.source_id "
        "WHERE draft_id = ? AND NOT s.disabled ORDER BY a.rowid",
        draft_id,
    )


def put(db: Db, draft_id: str, attachment: Attachment) -> None:
    db.run(
        "INSERT INTO attachments VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET use = ?3",
        *(draft_id, attachment.source_id, attachment.use),
    )


def remove(db: Db, draft_id: str, source_id: str) -> None:
    db.run("DELETE FROM attachments WHERE draft_id = ? AND source_id = ?", draft_id, source_id)
