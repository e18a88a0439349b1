"""Drafts in the vault: what each has beside its text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from lime_desktop.brief.values import Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Kind
from lime_desktop.text.titles import draft_title
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db, marks
from lime_desktop.vault.records import columns_of

_HAS_WORDS = (
    "(name != '' OR notes != '' OR instructions != '' "
    "OR EXISTS (SELECT 1 FROM versions WHERE draft_id = d.id) "
    "OR EXISTS (SELECT 1 FROM turns WHERE draft_id = d.id))"
)
_TITLED_UP_TO = "titled_up_to"


class Status(StrEnum):
    IDEA = "idea"
    DRAFTING = "drafting"
    READY = "ready"
    PUBLISHED = "published"


@dataclass(frozen=True)
class Draft:
    id: str
    space_id: str
    title: str = ""
    """What it is called: its `name`, or else a title from its words."""
    kind: Kind | None = None
    goal: str = ""
    """The draft's first request."""
    private: bool = False
    """It stays on this computer: the writer said so, or it was written from something private."""
    audience: str = ""
    """Who it is for, where that differs from its space."""
    notes: str = ""
    instructions: str = ""
    """The standing instructions, one to a line."""
    channel: str | None = None
    """Where it is to go. None until that is chosen, and empty for nowhere in particular."""
    original_id: str | None = None
    """The draft that this one is a version of."""
    dismissed: str = ""
    """See dismissals.py."""
    word_goal: int = 0
    has_another_narrator: bool = False
    """It takes nothing from the writer's voice, and teaches it nothing."""
    name: str = ""
    """The title that the writer gave it."""
    pinned: bool = False
    status: Status = Status.DRAFTING
    archived: bool = False
    binned_at: datetime | None = None
    touched_seconds: float = field(default=0, compare=False)

    @property
    def standing(self) -> list[str]:
        return self.instructions.splitlines()

    @property
    def origin(self) -> str:
        """The `origin` of a Library item that is kept from this draft."""
        return f"draft {self.id}"


def put(db: Db, draft: Draft, now: datetime) -> None:
    """Insert or update. An update leaves the writer's settings alone: this copy may be stale."""
    is_renamed = db.value("SELECT name != ? FROM drafts WHERE id = ?", draft.name, draft.id)
    changing = ("kind", "goal", "touched_seconds", *(() if is_renamed else ("title",)))
    latest = {"title": draft.name or draft.title, "touched_seconds": now.timestamp()}
    db.upsert("drafts", changing, **columns_of(draft) | latest)


def update(db: Db, draft_id: str, **columns: object) -> None:
    db.update("drafts", {"id": draft_id}, **columns)


def set_private(db: Db, draft_id: str, private: bool) -> None:
    db.run("UPDATE drafts SET private = ? WHERE id = ?", private, draft_id)


def is_private(db: Db, draft: Draft) -> bool:
    stored = db.value("SELECT private FROM drafts WHERE id = ?", draft.id)
    return draft.private if stored is None else bool(stored)


def title_for(draft: Draft, text: str) -> str:
    return draft.name or draft_title(text) or draft_title(draft.goal) or draft_title(draft.notes)


def with_unchecked_titles(db: Db) -> list[Draft]:
    """Those added since `note_titles_checked`. An earlier release may have titled them."""
    checked = int(meta.get(db, _TITLED_UP_TO) or 0)
    return db.records(Draft, "SELECT * FROM drafts WHERE rowid > ? ORDER BY rowid", checked)


def note_titles_checked(db: Db, last: Draft) -> None:
    meta.put(db, _TITLED_UP_TO, db.value("SELECT rowid FROM drafts WHERE id = ?", last.id))


def get(db: Db, draft_id: str) -> Draft:
    if draft := find(db, draft_id):
        return draft
    raise LimeError("no_such_draft", id=draft_id)


def ids(db: Db) -> set[str]:
    return set(db.column("SELECT id FROM drafts"))


def find(db: Db, draft_id: str | None) -> Draft | None:
    return db.record(Draft, "SELECT * FROM drafts WHERE id = ?", draft_id)


def at_origin(db: Db, origin: str | None) -> Draft | None:
    return find(db, (origin or "").removeprefix("draft "))


def recent(db: Db, space_id: str, limit: int) -> list[Draft]:
    """Latest first, with those in the archive and the bin."""
    return db.records(
        Draft,
        f"SELECT * FROM drafts d WHERE space_id = ? AND {_HAS_WORDS} "
        "ORDER BY touched_seconds DESC, rowid DESC LIMIT ?",
        space_id,
        limit,
    )


def ids_by_age(db: Db, space_id: str) -> list[str]:
    """Oldest first."""
    return db.column("SELECT id FROM drafts WHERE space_id = ? ORDER BY rowid", space_id)


def that_used(db: Db, source_id: str, roles: Sequence[Role] = tuple(Role)) -> list[Draft]:
    return db.records(
        Draft,
        "SELECT DISTINCT d.* FROM line_sources s JOIN brief_lines l ON l.number = s.line "
        "JOIN briefs b ON b.id = l.brief_id JOIN drafts d ON d.id = b.draft_id "
        f"WHERE s.source_id = ? AND l.sent != '' AND l.role IN ({marks(roles)}) "
        "ORDER BY d.touched_seconds DESC",
        source_id,
        *roles,
    )


def that_quoted(db: Db, draft_id: str) -> list[Draft]:
    """The drafts whose briefs quoted an edit of this draft."""
    return db.records(
        Draft,
        "SELECT DISTINCT d.* FROM brief_lines l JOIN briefs b ON b.id = l.brief_id "
        "JOIN drafts d ON d.id = b.draft_id WHERE l.edited_draft = ? AND l.sent != ''",
        draft_id,
    )


def made_from(db: Db, draft_id: str) -> list[Draft]:
    """A draft's versions for other channels."""
    return db.records(Draft, "SELECT * FROM drafts WHERE original_id = ?", draft_id)


def family(db: Db, draft: Draft) -> list[Draft]:
    """A draft, its versions for other channels, and theirs."""
    return [draft, *(one for version in made_from(db, draft.id) for one in family(db, version))]


def delete_if_empty(db: Db, draft_id: str) -> bool:
    attached = "EXISTS (SELECT 1 FROM attachments WHERE draft_id = d.id)"
    sql = f"DELETE FROM drafts AS d WHERE id = ? AND NOT ({_HAS_WORDS} OR {attached})"
    return bool(db.run(sql, draft_id))


def delete(db: Db, draft_id: str) -> None:
    db.run("DELETE FROM drafts WHERE id = ?", draft_id)
