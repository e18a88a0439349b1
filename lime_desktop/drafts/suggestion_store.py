"""A draft's waiting suggestions, and its rejected ones, in the vault."""

from collections.abc import Iterable, Sequence

from lime_desktop.drafts.suggestions import RejectedChange, Suggestion
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import columns_of


def waiting(db: Db, draft_id: str, text: str) -> tuple[Suggestion, ...]:
    """Those that still fit the text, which a process that did not know of them may have changed."""
    sql = "SELECT * FROM suggestions WHERE draft_id = ? ORDER BY start, length(before), rowid"
    found = db.records(Suggestion, sql, draft_id)
    return tuple(
        one for one in found if one.end <= len(text) and text[slice(*one.span)] == one.before
    )


def replace(db: Db, draft_id: str, old: Sequence[Suggestion], new: Sequence[Suggestion]) -> None:
    db.run_many("DELETE FROM suggestions WHERE id = ?", ([one.id] for one in (*old, *new)))
    db.run_many("DELETE FROM rejected_changes WHERE id = ?", ([one.id] for one in new))
    for one in new:
        db.insert("suggestions", draft_id=draft_id, **columns_of(one))


def add_rejected(db: Db, draft_id: str, changes: Iterable[RejectedChange]) -> None:
    for change in changes:
        db.upsert("rejected_changes", ["kept"], draft_id=draft_id, **columns_of(change))


def rejected(db: Db, draft_id: str) -> list[RejectedChange]:
    """Latest first."""
    sql = "SELECT * FROM rejected_changes WHERE draft_id = ? ORDER BY rowid DESC"
    return db.records(RejectedChange, sql, draft_id)
