"""A chapter's composed drafts, and the fragments behind each of their paragraphs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lime_desktop.text.terms import content_terms
from lime_desktop.vault.database import Db

_ALIKE, _MERGED = 0.4, 0.75
_LEAST_TERMS = 4


@dataclass(frozen=True)
class ComposedParagraph:
    text: str
    source_ids: tuple[str, ...]
    """The fragments that it cites."""
    unsupported: tuple[str, ...] = ()
    """Its names and numbers that their stories lack."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(content_terms(self.text))


@dataclass(frozen=True)
class ChapterDraft:
    draft_id: str
    in_book: bool
    private: bool


def add(db: Db, chapter_id: str, draft_id: str, paragraphs: Sequence[ComposedParagraph]) -> None:
    db.insert("chapter_drafts", draft_id=draft_id, chapter_id=chapter_id, in_book=False)
    rows = (
        (draft_id, place, paragraph.text, source_id)
        for place, paragraph in enumerate(paragraphs)
        for source_id in paragraph.source_ids or (None,)
    )
    db.run_many("INSERT INTO chapter_paragraphs VALUES (?, ?, ?, ?)", rows)


def choose(db: Db, chapter_id: str, draft_id: str | None) -> None:
    sql = "UPDATE chapter_drafts SET in_book = (draft_id IS ?) WHERE chapter_id = ?"
    db.run(sql, draft_id, chapter_id)


def drafts_of(db: Db, chapter_id: str) -> list[ChapterDraft]:
    """Oldest first, less those in the bin."""
    return db.records(
        ChapterDraft,
        "SELECT draft_id, in_book, private FROM chapter_drafts c JOIN drafts ON id = draft_id "
        "WHERE chapter_id = ? AND binned_at IS NULL ORDER BY c.rowid",
        chapter_id,
    )


def paragraphs_of(db: Db, draft_id: str) -> list[ComposedParagraph]:
    sql = "SELECT * FROM chapter_paragraphs WHERE draft_id = ? ORDER BY place, rowid"
    by_place = groupby(db.rows(sql, draft_id), key=lambda row: (row["place"], row["text"]))
    return [
        ComposedParagraph(text, tuple(row["source_id"] for row in rows if row["source_id"]))
        for (_, text), rows in by_place
    ]


def behind(
    composed: Sequence[ComposedParagraph], paragraph: str, before: str = "", after: str = ""
) -> list[ComposedParagraph]:
    """What a paragraph on the page was made from, though it be edited, moved, split or merged.

    One that was rewritten outright is known by the paragraphs `before` and `after` it.
    """
    if places := _places(composed, paragraph):
        return [composed[place] for place in places]
    last = _places(composed, before)[-1:] if before else [-1]
    following = _places(composed, after)[:1] if after else [len(composed)]
    is_between = paragraph.strip() and last and following and following[0] - last[0] == 2
    return [composed[last[0] + 1]] if is_between else []


def _places(composed: Sequence[ComposedParagraph], paragraph: str) -> list[int]:
    if same := [place for place, one in enumerate(composed) if one.text == paragraph.strip()]:
        return same[:1]
    terms = frozenset(content_terms(paragraph))
    shared = [len(terms & one.terms) for one in composed]
    best = max(range(len(composed)), key=shared.__getitem__, default=None)
    return [
        place
        for place, one in enumerate(composed)
        if shared[place] >= max(_MERGED * len(one.terms), _LEAST_TERMS)
        or (place == best and shared[place] >= max(_ALIKE * min(len(terms), len(one.terms)), 2))
    ]
