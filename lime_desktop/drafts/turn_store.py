"""The conversation beside a draft, in the vault."""

from dataclasses import dataclass
from datetime import datetime

from lime_desktop.core.vocabulary import Action
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import columns_of


@dataclass(frozen=True)
class Turn:
    """One request, and what came of it."""

    id: str
    at: datetime
    action: Action
    request: str
    reply: str | None = ""
    """What the model said beside the page. None once something that it drew on is forgotten."""
    brief_id: str | None = None
    complete: bool = True
    changes: int | None = None
    """How many changes it suggested. None if it was not asked for any."""
    words_added: int = 0
    """By all those changes together. Negative if they cut."""
    unfound: int = 0
    """How many of its quotations are not on the page."""


def add(db: Db, draft_id: str, turn: Turn) -> None:
    db.insert("turns", draft_id=draft_id, **columns_of(turn))


def of(db: Db, draft_id: str, limit: int = -1) -> list[Turn]:
    """The latest, oldest first."""
    sql = "SELECT * FROM turns WHERE draft_id = ? ORDER BY rowid DESC LIMIT ?"
    return db.records(Turn, sql, draft_id, limit)[::-1]


def last_read(db: Db, draft_id: str) -> str:
    """The reply of the latest editor's read, if there was one."""
    sql = "SELECT reply FROM turns WHERE draft_id = ? AND action = ? ORDER BY rowid DESC"
    return db.value(sql, draft_id, Action.READ) or ""
