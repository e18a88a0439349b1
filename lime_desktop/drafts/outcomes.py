"""Draft outcomes: what the writer changed in each, and whether they kept it."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import groupby

from lime_desktop.brief.values import Basis
from lime_desktop.core.vocabulary import Action, Kind
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts import suggestion_store, version_store
from lime_desktop.drafts.authorship import Author
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.taste.edit_alignment import Pair
from lime_desktop.vault.database import Db, marks

_TEACHES = "binned_at IS NULL AND NOT has_another_narrator"
_USABLE_AS_EXAMPLE = f"NOT private AND NOT holds_forgotten AND {_TEACHES}"
_HAS_REJECTED = "EXISTS (SELECT 1 FROM rejected_changes WHERE draft_id = d.id)"


class Complaint(StrEnum):
    """Why a draft was "not like me"."""

    TASTE = "taste"
    VOICE = "voice"
    FACT = "fact"
    TASK = "task"


@dataclass(frozen=True)
class DraftResult:
    at: datetime
    changed: float | None
    """None for a draft that the writer neither edited nor kept."""
    kept: bool
    checked: int
    broke: int
    """`checked` answers could be checked against a rule, and `broke` of them broke one."""


def note(db: Db, draft_id: str, changed: float, kept: bool, pasted: bool) -> None:
    sql = "UPDATE drafts SET changed = ?, kept = kept OR ?, pasted = pasted OR ? WHERE id = ?"
    db.run(sql, changed, kept, pasted, draft_id)


def complain(db: Db, draft_id: str, complaint: Complaint) -> None:
    latest = "SELECT max(rowid) FROM briefs WHERE draft_id = ? AND NOT is_aside"
    db.run(f"UPDATE briefs SET complaint = ? WHERE rowid = ({latest})", complaint, draft_id)


def finished(db: Db, space_id: str, limit: int, since: datetime | None = None) -> list[str]:
    """The ids of the drafts that the writer is done with, latest first."""
    rows = db.rows(
        "SELECT id, (SELECT min(at) FROM briefs WHERE draft_id = d.id) FROM drafts d "
        f"WHERE space_id = ? AND {_TEACHES} AND (changed IS NOT NULL OR {_HAS_REJECTED}) "
        "ORDER BY touched_seconds DESC, rowid DESC LIMIT ?",
        *(space_id, limit),
    )
    return [i for i, at in rows if since is None or (at and datetime.fromisoformat(at) >= since)]


def edited(db: Db, space_id: str, kind: Kind, limit: int) -> list[str]:
    """The ids of the edited drafts that may give examples for a kind of writing, latest first.

    A draft whose kind Lime could not tell serves every kind.
    """
    return db.column(
        f"SELECT id FROM drafts d WHERE space_id = ?1 AND {_USABLE_AS_EXAMPLE} "
        "AND EXISTS (SELECT 1 FROM briefs b WHERE draft_id = d.id "
        "AND (coalesce(d.kind, ?2) = ?2 OR (kind_basis = ?3 AND b.kind = d.kind))) "
        "AND (EXISTS (SELECT 1 FROM versions WHERE draft_id = d.id AND action = ?4) "
        f"OR {_HAS_REJECTED}) "
        "ORDER BY touched_seconds DESC, rowid DESC LIMIT ?5",
        *(space_id, kind, Basis.DEFAULT, Action.EDIT, limit),
    )


def may_teach(db: Db, draft_ids: Set[str]) -> bool:
    """Whether all these drafts still exist, and may be used as edit examples."""
    sql = f"SELECT count(*) FROM drafts WHERE id IN ({marks(draft_ids)}) AND {_USABLE_AS_EXAMPLE}"
    return bool(db.value(sql, *draft_ids) == len(draft_ids))


def may_be_quoted(db: Db, draft_id: str) -> bool:
    """Whether the edit examples taken from this draft are still stored."""
    return bool(db.value("SELECT NOT holds_forgotten FROM drafts WHERE id = ?", draft_id))


def teaching(db: Db, space_id: str) -> list[str]:
    """The ids of the drafts that can supply edit examples, latest first.

    Personal items reach other spaces, so for Personal these are the drafts of every space.
    """
    return db.column(
        "SELECT id FROM drafts d WHERE ?1 IN (space_id, ?2) AND NOT holds_forgotten "
        "AND EXISTS (SELECT 1 FROM briefs WHERE draft_id = d.id) ORDER BY touched_seconds DESC",
        *(space_id, PERSONAL),
    )


def note_forgotten_words(db: Db, draft_id: str) -> None:
    """Mark a draft as holding forgotten words, and erase the edit examples taken from it."""
    db.run("UPDATE drafts SET holds_forgotten = 1 WHERE id = ?", draft_id)
    db.run("DELETE FROM brief_lines WHERE edited_draft = ?", draft_id)


def pairs(db: Db, draft_id: str) -> Iterator[Pair]:
    """Each model answer, paired with the text that the writer ended with; latest first."""
    rows = db.rows("SELECT * FROM briefs WHERE draft_id = ? AND NOT is_aside", draft_id)
    briefs = {row["id"]: row for row in rows}
    if not rows:
        return
    draft = db.row("SELECT kind, pasted FROM drafts WHERE id = ?", draft_id)
    assert draft
    is_unsure = rows[0]["kind_basis"] == Basis.DEFAULT and rows[0]["kind"] == draft["kind"]
    kind = None if is_unsure or not draft["kind"] else Kind(draft["kind"])
    corrects = any(brief["complaint"] == Complaint.FACT for brief in briefs.values())
    final = None
    runs = groupby(version_store.of(db, draft_id), lambda one: one.action is Action.EDIT)
    for place, (is_edit, run) in enumerate(runs):
        latest = next(run)
        if is_edit:
            final = latest
            continue
        brief, given = briefs.get(latest.brief_id), latest.content
        is_misread = brief is not None and brief["complaint"] == Complaint.TASK
        after = (final or latest).content.text
        if given.words_by(Author.MODEL) and after.strip() and not is_misread:
            by_model = tuple(given.spans_by(Author.MODEL))
            is_pasted = bool(draft["pasted"]) and place <= 1
            yield Pair(draft_id, kind, given.text, after, by_model, corrects, is_pasted)


def rejections(db: Db, draft_id: str, only_own: bool = False) -> Iterator[Pair]:
    """The rejected suggestions as one edit: from the text that was offered to the one that stayed.

    With `only_own`, just those where the words that stayed are the writer's.
    """
    changes = [c for c in suggestion_store.rejected(db, draft_id) if c.is_own or not only_own]
    if changes:
        offered = "\n\n".join(change.offered for change in changes)
        kept = "\n\n".join(change.kept for change in changes)
        yield Pair(
            draft_id, draft_store.get(db, draft_id).kind, offered, kept, ((0, len(offered)),)
        )


def results(db: Db, space_id: str) -> list[DraftResult]:
    return db.records(
        DraftResult,
        "SELECT min(b.at) AS at, d.changed, d.kept, "
        "count(b.broken) AS checked, count(nullif(b.broken, 0)) AS broke "
        "FROM drafts d JOIN briefs b ON b.draft_id = d.id "
        "WHERE d.space_id = ? AND d.binned_at IS NULL AND NOT is_aside GROUP BY d.id",
        space_id,
    )


def add_trial(db: Db, space_id: str, at: datetime, chose_voice: bool | None) -> None:
    db.insert("trials", space_id=space_id, at=at.isoformat(), chose_voice=chose_voice)


def trials(db: Db, space_id: str) -> list[bool | None]:
    rows = db.rows("SELECT chose_voice FROM trials WHERE space_id = ?", space_id)
    return [None if chose is None else bool(chose) for (chose,) in rows]
