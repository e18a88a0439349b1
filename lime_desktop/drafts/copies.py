"""Making a second draft that has a draft's text, settings and lineage."""

from dataclasses import replace
from datetime import datetime

from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts import version_store
from lime_desktop.drafts.store import Draft, Status
from lime_desktop.drafts.version_store import Version
from lime_desktop.vault.database import Db


def add(db: Db, draft: Draft, now: datetime) -> Draft:
    status = Status.DRAFTING if draft.status is Status.PUBLISHED else draft.status
    copy = replace(draft, id=new_id(), status=status, pinned=False, archived=False, binned_at=None)
    draft_store.put(db, copy, now)
    for head in version_store.of(db, draft.id, 1):
        first = Version(new_id(), Action.RESTORE, now, head.content, draft.goal, head.complete)
        version_store.put(db, copy, first, now)
    holds_forgotten = db.value("SELECT holds_forgotten FROM drafts WHERE id = ?", draft.id)
    draft_store.update(db, copy.id, holds_forgotten=holds_forgotten)
    db.run(
        "INSERT INTO attachments SELECT ?, source_id, use FROM attachments "
        "WHERE draft_id = ? ORDER BY rowid",
        *(copy.id, draft.id),
    )
    _copy_briefs(db, draft.id, copy.id)
    return draft_store.get(db, copy.id)


def _copy_briefs(db: Db, draft_id: str, copy_id: str) -> None:
    """Privacy and forgetting reach a draft through its briefs.

    The copies are asides, so that no answer or edit is counted or learnt from twice.
    """
    for brief in db.rows("SELECT * FROM briefs WHERE draft_id = ? ORDER BY rowid", draft_id):
        brief_id = new_id()
        db.insert("briefs", **dict(brief) | {"id": brief_id, "draft_id": copy_id, "is_aside": True})
        sql = "SELECT * FROM brief_lines WHERE brief_id = ? ORDER BY number"
        for line in db.rows(sql, brief["id"]):
            number = db.insert("brief_lines", **dict(line) | {"number": None, "brief_id": brief_id})
            db.run(
                "INSERT INTO line_sources SELECT ?, source_id FROM line_sources WHERE line = ?",
                *(number, line["number"]),
            )
