"""The book that a space's stories make: its chapters, and saving it for others to read."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from lime_desktop import bundled
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.importers.intake import storable
from lime_desktop.publishing.files import Format, file_name
from lime_desktop.stories import chapters
from lime_desktop.stories import store as story_store
from lime_desktop.stories.values import Chapter, Story
from lime_desktop.text.markdown.document import Block, Document, paragraphs
from lime_desktop.text.measure import language_of
from lime_desktop.vault.atomic_files import write_whole
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class BookPart:
    chapter: Chapter
    stories: tuple[Story, ...]
    """In the order in which they were begun."""


@dataclass(frozen=True)
class Book:
    parts: tuple[BookPart, ...]
    left_out: int
    """The number of private stories that are not in it."""

    @property
    def document(self) -> Document:
        blocks = [block for part in self.parts for block in _blocks(part)]
        if len(self.parts) == 1:
            return Document(self.parts[0].chapter.title, tuple(blocks))
        title = bundled.table("stories")["book"][language_of(" ".join(b.text for b in blocks[:9]))]
        return Document(title, (Block(title, 1), *blocks), has_chapters=True)

    @property
    def markdown(self) -> str:
        from lime_desktop.publishing import markdown

        return markdown.text_of(self.document) if self.parts else ""


@dataclass(frozen=True)
class SavedBook:
    files: tuple[Path, ...]
    missing: str
    """Characters that a PDF could not show."""


def contents(lime: Lime, space_id: str) -> list[BookPart]:
    """Every chapter, empty ones too."""
    with lime.vault.read() as db:
        stories = story_store.in_order_begun(db, story_store.every(db, space_id))
        return [
            BookPart(chapter, tuple(story for story in stories if chapter in story.chapters))
            for chapter in chapters.every(db, space_id)
        ]


def compile_book(lime: Lime, space_id: str, chapter: str | None, with_private: bool) -> Book:
    """A `chapter` is given by its id or its title."""
    parts = contents(lime, space_id)
    if chapter is not None:
        wanted = _named([part.chapter for part in parts], chapter)
        parts = [part for part in parts if part.chapter == wanted]
    private_ids = {s.id for p in parts for s in p.stories if s.holds_private and not with_private}
    shown = (
        BookPart(p.chapter, tuple(s for s in p.stories if s.id not in private_ids)) for p in parts
    )
    return Book(tuple(part for part in shown if part.stories), len(private_ids))


def save(book: Book, path: Path, form: Format, by_chapter: bool = False) -> SavedBook:
    """With `by_chapter`, `path` is a folder, which gets a file for each chapter."""
    if not book.parts:
        raise LimeError("only_private_stories" if book.left_out else "no_stories")
    # Each is slow to import.
    writer = import_module(f"lime_desktop.publishing.{form.name.lower()}")
    files = {path: book}
    if by_chapter:
        names = (file_name(part.chapter.title) for part in book.parts)
        paths = (path / f"{number:02} {name}.{form}" for number, name in enumerate(names, 1))
        files = {file: Book((part,), 0) for file, part in zip(paths, book.parts, strict=True)}
    for file, held in files.items():
        write_whole(file, writer.rendered(held.document))
    return SavedBook(tuple(files), writer.missing(book.document) if form is Format.PDF else "")


def file_under(lime: Lime, story_id: str, names: Sequence[str]) -> None:
    """Files a story under chapters, by id or title, or with none under its category's.

    A new title makes a chapter.
    """
    with lime.vault.write() as db:
        story, found = story_store.get(db, story_id), list[Chapter]()
        for name in map(_title, names):
            known = _find(chapters.every(db, story.space_id), name)
            found.append(known or chapters.add(db, story.space_id, name))
        chapters.file(db, story_id, found or [usual_chapter(db, story)])


def usual_chapter(db: Db, story: Story) -> Chapter:
    return chapters.for_category(db, story.space_id, story.category, language_of(story.text))


def rename_chapter(lime: Lime, space_id: str, name: str, title: str) -> None:
    with lime.vault.write() as db:
        every = chapters.every(db, space_id)
        chapter, namesake = _named(every, name), _find(every, _title(title))
        if namesake not in (None, chapter):
            raise LimeError("chapter_exists", name=_title(title))
        chapters.rename(db, chapter.id, _title(title))


def move_chapter(lime: Lime, space_id: str, name: str, place: int) -> None:
    """Places count from 0."""
    with lime.vault.write() as db:
        every = chapters.every(db, space_id)
        chapter = _named(every, name)
        order = [one.id for one in every if one != chapter]
        order.insert(max(place, 0), chapter.id)
        chapters.reorder(db, order)


def remove_chapter(lime: Lime, space_id: str, name: str) -> None:
    """A story that is in no other chapter moves to its category's chapter."""
    with lime.vault.write() as db:
        chapters.remove(db, _named(chapters.every(db, space_id), name).id)
        for story in story_store.every(db, space_id):
            chapters.file(db, story.id, story.chapters or [usual_chapter(db, story)])


def _blocks(part: BookPart) -> list[Block]:
    by_story = ([Block(story.title, 3), *paragraphs(story.text)] for story in part.stories)
    return [Block(part.chapter.title, 2), *(block for blocks in by_story for block in blocks)]


def _title(text: str) -> str:
    if title := " ".join(storable(text).split()):
        return title
    raise LimeError("empty_name")


def _find(among: Sequence[Chapter], name: str) -> Chapter | None:
    return next((one for one in among if name.casefold() in (one.id, one.title.casefold())), None)


def _named(among: Sequence[Chapter], name: str) -> Chapter:
    if chapter := _find(among, name):
        return chapter
    raise LimeError("no_such_chapter", name=name, names=", ".join(one.title for one in among))
