"""Stories and their fragments in the vault."""

import json
from collections.abc import Mapping, Sequence

from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.memory.store import sources
from lime_desktop.stories import chapters, summarising
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import NAMED_FROM, Fragment, Ground, Reason, Story, WordedBy
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db, Row
from lime_desktop.vault.records import record_of

_STORIES = (
    "SELECT t.*, count(*) AS versions, max(v.rowid) AS touch, v.at AS updated FROM stories t "
    "JOIN story_versions v ON story_id = t.id WHERE {} GROUP BY t.id ORDER BY touch DESC"
)
# A model's wording directly follows a copy of the wording that it was made from.
_APPROVED = (
    "SELECT number, hand, text FROM fragments JOIN wordings USING (source_id) "
    "WHERE source_id = ? AND number <= wording AND hand != 'model' ORDER BY number DESC LIMIT 1"
)


def every(db: Db, space_id: str) -> list[Story]:
    """Most recently changed first. Empty stories, which are kept only for undo, are left out."""
    found = (_story(db, row) for row in db.rows(_STORIES.format("space_id = ?"), space_id))
    return [story for story in found if story.fragments]


def in_order_begun(db: Db, stories: Sequence[Story]) -> list[Story]:
    order = dict(map(tuple, db.rows("SELECT id, rowid FROM stories")))
    return sorted(stories, key=lambda story: order[story.id])


def find(db: Db, story_id: str) -> Story | None:
    row = db.row(_STORIES.format("t.id = ?"), story_id)
    return _story(db, row) if row else None


def get(db: Db, story_id: str) -> Story:
    if story := find(db, story_id):
        return story
    raise LimeError("no_such_story", id=story_id)


def space_of(db: Db, story_id: str) -> str | None:
    space_id: str | None = db.value("SELECT space_id FROM stories WHERE id = ?", story_id)
    return space_id


def story_id_of(db: Db, source_id: str) -> str | None:
    story_id: str | None = db.value("SELECT story_id FROM fragments WHERE source_id = ?", source_id)
    return story_id


def story_of(db: Db, source_id: str) -> Story | None:
    return find(db, story_id) if (story_id := story_id_of(db, source_id)) else None


def in_order_told(db: Db, space_id: str) -> list[str]:
    """The ids of the space's fragments."""
    sql = "SELECT source_id FROM fragments f JOIN stories ON id = story_id WHERE space_id = ?"
    return db.column(f"{sql} ORDER BY f.rowid", space_id)


def holding(db: Db, source_id: str) -> Story:
    if story := story_of(db, source_id):
        return story
    raise LimeError("no_such_fragment", id=source_id)


def latest_fragment(db: Db, space_id: str) -> str | None:
    sql = "SELECT source_id FROM fragments f JOIN stories ON id = story_id WHERE space_id = ?"
    source_id: str | None = db.value(f"{sql} ORDER BY f.rowid DESC LIMIT 1", space_id)
    return source_id


def note_repeat(db: Db, space_id: str, source_id: str) -> None:
    db.insert("repeats", source_id=source_id, latest=latest_fragment(db, space_id))


def take_repeat(db: Db, latest: str) -> str | None:
    """Remove the newest duplicate that was noted after fragment `latest`, and return its id."""
    sql = "SELECT rowid, source_id FROM repeats WHERE latest = ? ORDER BY rowid DESC LIMIT 1"
    if (row := db.row(sql, latest)) is None:
        return None
    db.run("DELETE FROM repeats WHERE rowid = ?", row[0])
    return str(row[1])


def has_writers_wording(db: Db, source_id: str) -> bool:
    """Whether the writer has reworded the fragment in any version."""
    sql = "SELECT 1 FROM wordings WHERE source_id = ? AND hand = ?"
    return db.row(sql, source_id, WordedBy.WRITER) is not None


def reworded_by_writer(db: Db) -> frozenset[str]:
    """The ids of the fragments that the writer has reworded, in any version."""
    rows = db.rows("SELECT source_id FROM wordings WHERE hand = ?", WordedBy.WRITER)
    return frozenset(row[0] for row in rows)


def approved_wording(db: Db, source_id: str) -> str | None:
    """A fragment's current wording, ignoring a model's tidying. None if that is the original."""
    approved = db.row(_APPROVED, source_id)
    return approved["text"] if approved and approved["hand"] != WordedBy.VERBATIM else None


def drop_tidying(db: Db, source_id: str) -> None:
    """Put back the writer's own wording of a fragment, if a model has tidied that."""
    if (approved := db.row(_APPROVED, source_id)) and approved["hand"] == WordedBy.WRITER:
        db.update("fragments", {"source_id": source_id}, wording=approved["number"])


def note_rewording(db: Db) -> None:
    """Invalidate caches and prepared requests that hold a fragment's earlier wording."""
    meta.raise_by_one(db, meta.REVISION)
    meta.raise_by_one(db, meta.WITHDRAWALS)


def begin(db: Db, space_id: str, category: Category, is_chosen: bool) -> str:
    story_id, own = new_id(), "category" * is_chosen
    db.insert("stories", id=story_id, space_id=space_id, category=category, own=own)
    return story_id


def place(db: Db, source_id: str, story_id: str, reason: Reason) -> None:
    """Append a fragment to a story. If it moves from another story, it keeps its wording."""
    last = db.value("SELECT coalesce(max(place), 0) FROM fragments WHERE story_id = ?", story_id)
    db.run(
        "INSERT INTO fragments VALUES (?1, ?2, ?3, NULL, ?4, ?5) "
        "ON CONFLICT DO UPDATE SET (story_id, place, ground, words) = (?2, ?3, ?4, ?5)",
        *(source_id, story_id, last + 1, reason.ground, _words_of(reason)),
    )


def explain(db: Db, source_id: str, reason: Reason) -> None:
    db.update("fragments", {"source_id": source_id}, ground=reason.ground, words=_words_of(reason))


def take_out(db: Db, source_id: str) -> None:
    db.run("DELETE FROM fragments WHERE source_id = ?", source_id)
    db.run("DELETE FROM wordings WHERE source_id = ?", source_id)
    note_rewording(db)


def reword(db: Db, source_id: str, text: str, worded_by: WordedBy) -> None:
    if worded_by is WordedBy.MODEL:
        approved = db.row(_APPROVED, source_id)
        by, words = (approved["hand"], approved["text"]) if approved else (WordedBy.VERBATIM, "")
        db.insert("wordings", source_id=source_id, hand=by, text=words)
    elif worded_by is WordedBy.WRITER:
        note_rewording(db)
    number = None
    if text != sources.text_of(db, source_id):
        number = db.insert("wordings", source_id=source_id, hand=worded_by, text=text)
    db.run("UPDATE fragments SET wording = ? WHERE source_id = ?", number, source_id)


def reorder(db: Db, source_ids: Sequence[str]) -> None:
    db.run_many("UPDATE fragments SET place = ? WHERE source_id = ?", enumerate(source_ids, 1))


def describe(db: Db, story_id: str, values: Mapping[str, str | None], own: frozenset[str]) -> None:
    """`values` are by column: a category, a title or a summary."""
    db.update("stories", {"id": story_id}, **values, own=" ".join(sorted(own)))


def note_naming(db: Db, story: Story, source_ids: Sequence[str]) -> None:
    """Records the fragments that a model made the story's title from. None: it is not a model's."""
    marks = {NAMED_FROM + source_id for source_id in source_ids}
    describe(db, story.id, {}, _unnamed(story.own) | marks)


def _unnamed(own: frozenset[str]) -> frozenset[str]:
    return frozenset(one for one in own if not one.startswith(NAMED_FROM))


def _words_of(reason: Reason) -> str:
    return json.dumps(reason.words, ensure_ascii=False)


def _story(db: Db, row: Row) -> Story:
    fragments = _fragments(db, row["id"])
    texts = [fragment.text for fragment in fragments]
    own = frozenset(row["own"].split())
    return record_of(
        Story,
        row,
        own=own if row["title"] else _unnamed(own),  # Forgetting and editing erase a title.
        title=row["title"] or summarising.title(texts),
        summary=row["summary"] or summarising.summary(texts),
        chapters=tuple(chapters.of_story(db, row["id"])),
        fragments=fragments,
    )


def _fragments(db: Db, story_id: str) -> tuple[Fragment, ...]:
    rows = db.rows(
        "SELECT f.*, hand, text FROM fragments f LEFT JOIN wordings ON number = wording "
        "WHERE story_id = ? ORDER BY place",
        story_id,
    )
    saved = sources.find_all(db, [row["source_id"] for row in rows])
    return tuple(_fragment(db, row, *saved[row["source_id"]]) for row in rows)


def _fragment(db: Db, row: Row, source: sources.Source, verbatim: str) -> Fragment:
    worded_by = WordedBy(row["hand"] or WordedBy.VERBATIM)
    reason = Reason(Ground(row["ground"]), tuple(json.loads(row["words"])))
    tidied_from = approved_wording(db, source.id) if worded_by is WordedBy.MODEL else None
    return Fragment(source, verbatim, row["text"] or verbatim, worded_by, reason, tidied_from)
