"""A story's versions. They hold fragment ids, so a forgotten fragment leaves every version."""

import json
from datetime import datetime

from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import sources
from lime_desktop.stories import store as story_store
from lime_desktop.stories.values import StoryChange, StoryVersion
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import record_of


def note(db: Db, story_id: str, change: StoryChange, now: datetime) -> None:
    """Record the story's current state as a new version."""
    sql = "SELECT coalesce(max(number), 0) FROM story_versions WHERE story_id = ?"
    number, parts = db.value(sql, story_id) + 1, json.dumps(_parts(db, story_id))
    values = (story_id, number, now.isoformat(), change, parts)
    db.run("INSERT INTO story_versions VALUES (?, ?, ?, ?, ?)", *values)


def drop_latest(db: Db, story_id: str) -> bool:
    """Delete the latest version if the story now matches the one before it."""
    sql = "SELECT rowid, parts FROM story_versions WHERE story_id = ? ORDER BY number DESC LIMIT 2"
    match db.rows(sql, story_id):
        case [latest, before] if json.loads(before["parts"]) == _parts(db, story_id):
            return bool(db.run("DELETE FROM story_versions WHERE rowid = ?", latest[0]))
    return False


def came_with_latest(db: Db, story_id: str, source_id: str) -> bool:
    """Whether the latest version is the only one to have this fragment."""
    sql = "SELECT parts FROM story_versions WHERE story_id = ? ORDER BY number DESC LIMIT 2"
    latest, *before = (source_id in parts for parts in db.column(sql, story_id))
    return latest and not any(before)


def every(db: Db, story_id: str) -> list[StoryVersion]:
    """Newest first."""
    rows = db.rows("SELECT * FROM story_versions WHERE story_id = ? ORDER BY -number", story_id)
    parts = [json.loads(row["parts"]) for row in rows]
    saved = sources.find_all(db, {source_id for some in parts for source_id, _ in some})
    sql = "SELECT number, text FROM wordings WHERE source_id = ?"
    worded = {number: text for source_id in saved for number, text in db.rows(sql, source_id)}
    texts = (
        "\n\n".join(worded.get(wording, saved[i][1]) for i, wording in some if i in saved)
        for some in parts
    )
    return [record_of(StoryVersion, row, text=text) for row, text in zip(rows, texts, strict=True)]


def restore(db: Db, story_id: str, number: int) -> None:
    """Restore a version's wordings and order. Fragments added since stay, at the end."""
    rows = db.rows("SELECT number, parts FROM story_versions WHERE story_id = ?", story_id)
    if (stored := dict(map(tuple, rows)).get(number)) is None:  # SQLite takes only 64 bits.
        raise LimeError("no_such_story_version", number=number)
    then, now = dict(json.loads(stored)), [source_id for source_id, _ in _parts(db, story_id)]
    kept = [source_id for source_id in then if source_id in now]
    db.run_many(
        "UPDATE fragments SET wording = (SELECT number FROM wordings WHERE number = ?) "
        "WHERE source_id = ?",
        ((then[source_id], source_id) for source_id in kept),
    )
    story_store.note_rewording(db)
    story_store.reorder(db, list(dict.fromkeys([*kept, *now])))


def _parts(db: Db, story_id: str) -> list[list[str]]:
    sql = "SELECT source_id, wording FROM fragments WHERE story_id = ? ORDER BY place"
    return [list(row) for row in db.rows(sql, story_id)]
