"""Spaces, and the influences that are switched off in each."""

from dataclasses import dataclass

from lime_desktop.vault import meta
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import columns_of, record_of

PERSONAL = "personal"


@dataclass(frozen=True)
class Space:
    id: str
    name: str
    local_only: bool = False
    personal_samples: bool = False
    """Whether the writer's personal pieces may serve as samples in this brand's space."""
    audience: str = ""
    """Who its pieces are for, in the writer's words."""
    theme: str = ""
    accent: str = ""
    """How its WeChat articles and picture cards look. Each is empty for the usual."""

    @property
    def is_personal(self) -> bool:
        return self.id == PERSONAL


def every(db: Db) -> list[Space]:
    return db.records(Space, "SELECT * FROM spaces ORDER BY rowid")


def get(db: Db, space_id: str) -> Space:
    return record_of(Space, db.row("SELECT * FROM spaces WHERE id = ?", space_id))


def put(db: Db, space: Space) -> None:
    db.upsert("spaces", columns_of(space, "id"), **columns_of(space))
    meta.raise_by_one(db, meta.WITHDRAWALS)


def set_look(db: Db, space_id: str, theme: str, accent: str) -> None:
    db.run("UPDATE spaces SET theme = ?, accent = ? WHERE id = ?", theme, accent, space_id)


def remove(db: Db, space_id: str) -> None:
    db.run("DELETE FROM spaces WHERE id = ?", space_id)


def muted(db: Db, space_id: str) -> frozenset[str]:
    return frozenset(db.column("SELECT switch FROM muted WHERE space_id = ?", space_id))


def mute(db: Db, space_id: str, switch: str, off: bool) -> None:
    if off:
        db.run("INSERT OR IGNORE INTO muted VALUES (?, ?)", space_id, switch)
        meta.raise_by_one(db, meta.WITHDRAWALS)
    else:
        db.run("DELETE FROM muted WHERE space_id = ? AND switch = ?", space_id, switch)
