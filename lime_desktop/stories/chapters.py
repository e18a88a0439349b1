"""The chapters of a space's book, and which stories are in each."""

from collections.abc import Sequence

from lime_desktop import bundled
from lime_desktop.core.ids import new_id
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import Chapter
from lime_desktop.text.measure import Language
from lime_desktop.vault.database import Db, marks


def every(db: Db, space_id: str) -> list[Chapter]:
    sql = "SELECT * FROM chapters WHERE space_id = ? ORDER BY place, rowid"
    return db.records(Chapter, sql, space_id)


def of_story(db: Db, story_id: str) -> list[Chapter]:
    sql = "SELECT c.* FROM story_chapters JOIN chapters c ON id = chapter_id WHERE story_id = ?"
    return db.records(Chapter, f"{sql} ORDER BY place, c.rowid", story_id)


def for_category(db: Db, space_id: str, category: Category, language: Language) -> Chapter:
    """The category's chapter, created on first use with a title in `language`."""
    known = next((one for one in every(db, space_id) if one.category is category), None)
    title = bundled.table("stories")["chapters"][category][language]
    return known or add(db, space_id, title, category)


def add(db: Db, space_id: str, title: str, category: Category | None = None) -> Chapter:
    """A category's chapter is inserted in category order. Any other is added last."""
    chapter, order = Chapter(new_id(), title, category), every(db, space_id)
    later = list(Category)[list(Category).index(category) :] if category else []
    place = next((n for n, one in enumerate(order) if one.category in later), len(order))
    db.insert("chapters", id=chapter.id, space_id=space_id, title=title, category=category, place=0)
    reorder(db, [one.id for one in (*order[:place], chapter, *order[place:])])
    return chapter


def rename(db: Db, chapter_id: str, title: str) -> None:
    db.run("UPDATE chapters SET title = ? WHERE id = ?", title, chapter_id)


def reorder(db: Db, chapter_ids: Sequence[str]) -> None:
    db.run_many("UPDATE chapters SET place = ? WHERE id = ?", enumerate(chapter_ids))


def remove(db: Db, chapter_id: str) -> None:
    db.run("DELETE FROM chapters WHERE id = ?", chapter_id)


def file(db: Db, story_id: str, chapters: Sequence[Chapter]) -> None:
    """It keeps its place in a chapter that it is in already."""
    ids = [chapter.id for chapter in chapters]
    sql = f"DELETE FROM story_chapters WHERE story_id = ? AND chapter_id NOT IN ({marks(ids)})"
    db.run(sql, story_id, *ids)
    rows = ((story_id, chapter_id) for chapter_id in ids)
    db.run_many("INSERT OR IGNORE INTO story_chapters VALUES (?, ?, NULL)", rows)


def places(db: Db, chapter_id: str) -> dict[str, int]:
    """Where the writer has put stories in the chapter, by their ids."""
    sql = "SELECT story_id, place FROM story_chapters WHERE chapter_id = ? AND place NOT NULL"
    return dict(map(tuple, db.rows(sql, chapter_id)))


def arrange(db: Db, chapter_id: str, story_ids: Sequence[str]) -> None:
    """Any other story is placed by its year."""
    db.update("story_chapters", {"chapter_id": chapter_id}, place=None)
    rows = ((place, story_id, chapter_id) for place, story_id in enumerate(story_ids))
    db.run_many("UPDATE story_chapters SET place = ? WHERE story_id = ? AND chapter_id = ?", rows)
