"""Tracing which saved items and earlier drafts each draft's words may have come from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lime_desktop.brief.values import Role
from lime_desktop.drafts import version_store
from lime_desktop.text.terms import content_terms
from lime_desktop.vault.database import Db, Row


@dataclass(frozen=True)
class DraftState:
    id: str
    space_id: str
    private: bool
    holds_forgotten: bool
    binned_at: str | None
    original_id: str | None
    briefs: int


@dataclass(frozen=True)
class ShownLine:
    """A line of a brief that quoted saved items, or an edit of another draft."""

    role: Role
    text: str
    sent: str
    """The text with its caption and, for an edit, with the words that it replaced."""
    source_ids: tuple[str, ...]
    edited_draft: str | None


def state(db: Db, draft_id: str) -> DraftState | None:
    briefs = "(SELECT count(*) FROM briefs WHERE draft_id = d.id) AS briefs"
    return db.record(DraftState, f"SELECT *, {briefs} FROM drafts d WHERE id = ?", draft_id)


def shown_to(db: Db, draft_id: str) -> list[ShownLine]:
    rows = db.rows(
        "SELECT role, text, sent, group_concat(source_id, ' '), edited_draft FROM briefs b "
        "JOIN brief_lines l ON l.brief_id = b.id LEFT JOIN line_sources ON line = number "
        "WHERE b.draft_id = ? AND sent != '' AND (source_id NOT NULL OR edited_draft NOT NULL) "
        "GROUP BY number",
        draft_id,
    )
    return [
        ShownLine(Role(role), text, sent, tuple((ids or "").split()), edited)
        for role, text, sent, ids, edited in dict.fromkeys(map(tuple, rows))
    ]


def borrowers(db: Db, source_id: str) -> Iterator[str]:
    """The ids of the drafts that use a word which they were shown from this item.

    A word can also reach a draft through a chain of examples taken from other drafts' edits.
    """
    rows = db.rows(
        "SELECT DISTINCT b.draft_id, l.sent FROM line_sources s "
        "JOIN brief_lines l ON l.number = s.line JOIN briefs b ON b.id = l.brief_id "
        "WHERE s.source_id = ? AND l.edited_draft IS NULL",
        source_id,
    )
    terms_in = {sent: frozenset(content_terms(sent)) for sent in {row["sent"] for row in rows}}
    waiting = [(draft_id, terms_in[sent]) for draft_id, sent in rows]
    followed: defaultdict[str, set[str]] = defaultdict(set)
    while waiting:
        draft_id, terms = waiting.pop()
        if terms := terms - followed[draft_id]:
            followed[draft_id] |= terms
            waiting += [
                (later, terms.intersection(content_terms(sent)))
                for later, sent in _examples_from(db, draft_id)
            ]
    for draft_id, shown in followed.items():
        versions = version_store.of(db, draft_id, answers=True)
        texts = (version.content.text for version in versions)
        if shown and any(shown.intersection(content_terms(text)) for text in texts):
            yield draft_id


def _examples_from(db: Db, draft_id: str) -> list[Row]:
    """Each draft that was shown an edit of this one, with what it was shown."""
    sql = "SELECT b.draft_id, l.sent FROM brief_lines l JOIN briefs b ON b.id = l.brief_id"
    return db.rows(f"{sql} WHERE l.edited_draft = ?", draft_id)
