"""The book that a space's stories make: its chapters, and saving it for others to read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

from lime_desktop import bundled
from lime_desktop.app.drafts import copy_and_export, drafts
from lime_desktop.app.drafts.copy_and_export import Piece
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.importers.intake import storable
from lime_desktop.publishing.files import Format, file_name
from lime_desktop.stories import books, chapters, chronology, composed
from lime_desktop.stories import store as story_store
from lime_desktop.stories.composed import ChapterDraft
from lime_desktop.stories.values import Chapter, Story
from lime_desktop.text.markdown.document import Block, Document, Run, paragraphs
from lime_desktop.text.measure import language_of
from lime_desktop.vault.atomic_files import write_whole
from lime_desktop.vault.database import Db

_TOP_HEADING = re.compile(r"^##?(?= )", re.MULTILINE)
_FOOTNOTE_LABEL = re.compile(r"(?<=\[\^)(?=[^\s\]]+\])")


@dataclass(frozen=True)
class BookPart:
    chapter: Chapter
    stories: tuple[Story, ...]
    """By their years, or as the writer arranged them."""
    years: Mapping[str, int] = field(default_factory=dict)
    """Those of the dated stories, by id."""
    drafts: tuple[ChapterDraft, ...] = ()
    uncited: int = 0
    """How many of its fragments the draft in the book was not composed from."""
    composed: Piece | None = None
    """That draft, once the book is compiled. It stands in place of the stories."""

    @property
    def in_book(self) -> ChapterDraft | None:
        return next((one for one in self.drafts if one.in_book), None)


@dataclass(frozen=True)
class Book:
    parts: tuple[BookPart, ...]
    left_out: int
    """The number of private stories that are not in it."""
    narrator: str = ""

    @property
    def uncited(self) -> int:
        return sum(part.uncited for part in self.parts if part.composed)

    @property
    def document(self) -> Document:
        whole = Document(self.parts[0].chapter.title, ())
        for part in self.parts:
            own = _document(part, notes_before=len(whole.notes))
            blocks = (*whole.blocks, Block(part.chapter.title, 2), *own.blocks)
            pictures = {**whole.pictures, **own.pictures}
            whole = replace(whole, blocks=blocks, notes=whole.notes + own.notes, pictures=pictures)
        if len(self.parts) == 1:
            return whole
        title = self._title
        return replace(whole, title=title, blocks=(Block(title, 1), *blocks), has_chapters=True)

    @property
    def markdown(self) -> str:
        """A composed chapter is Markdown already. All else is literal text, and is escaped."""
        from lime_desktop.publishing.markdown import text_of

        def literal(*blocks: Block) -> str:
            return text_of(Document("", blocks))

        texts = [literal(Block(self._title, 1))] if len(self.parts) > 1 else []
        for number, part in enumerate(self.parts, 1):
            texts.append(literal(Block(part.chapter.title, 2)))
            if part.composed:
                text = _TOP_HEADING.sub("###", part.composed.text.strip())
                texts.append(_FOOTNOTE_LABEL.sub(f"{number}-", text) + "\n")
            else:
                texts.append(literal(*_document(part, 0).blocks))
        return "\n".join(texts)

    @property
    def _title(self) -> str:
        told = " ".join(story.title for part in self.parts for story in part.stories)
        words = bundled.table("stories")["book"][language_of(told)]
        return str(words["theirs" if self.narrator else "mine"].format(name=self.narrator))


@dataclass(frozen=True)
class SavedBook:
    files: tuple[Path, ...]
    missing: str
    """Characters that a PDF could not show."""


def contents(lime: Lime, space_id: str) -> list[BookPart]:
    """Every chapter, empty ones too."""
    with lime.vault.read() as db:
        return _contents(db, space_id, lime.clock().year)


def part_named(lime: Lime, space_id: str, name: str) -> BookPart:
    """A chapter is given by its id or its title."""
    parts = {part.chapter: part for part in contents(lime, space_id)}
    return parts[_named(list(parts), name)]


def compile_book(lime: Lime, space_id: str, chapter: str | None, with_private: bool) -> Book:
    """A chapter whose draft is private, and so left out, has its other stories as told."""
    parts = contents(lime, space_id) if chapter is None else [part_named(lime, space_id, chapter)]
    private_ids = {s.id for p in parts for s in p.stories if s.holds_private and not with_private}

    def shown(part: BookPart) -> BookPart:
        part = replace(part, stories=tuple(s for s in part.stories if s.id not in private_ids))
        if (draft := part.in_book) is None or (draft.private and not with_private):
            return part
        piece = copy_and_export.piece_of(lime, space_id, drafts.text_of(lime, draft.draft_id))
        return replace(part, composed=piece if piece.text.strip() else None)

    with lime.vault.read() as db:
        narrator = books.narrator(db, space_id).name
    kept = tuple(part for part in map(shown, parts) if part.stories or part.composed)
    return Book(kept, len(private_ids), narrator)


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
        is_markdown = form is Format.MARKDOWN
        write_whole(file, held.markdown.encode() if is_markdown else writer.rendered(held.document))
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
        every = [part.chapter for part in _contents(db, space_id, lime.clock().year)]
        chapter = _named(every, name)
        order = [one.id for one in every if one != chapter]
        order.insert(min(max(place, 0), len(order)), chapter.id)
        chapters.reorder(db, order)
        books.set_arranged(db, space_id, True)


def move_story(lime: Lime, story_id: str, place: int, is_relative: bool = False) -> None:
    """Within each of its chapters. Places count from 0 or, if `is_relative`, from where it is."""
    with lime.vault.write() as db:
        story = story_store.get(db, story_id)
        for part in _contents(db, story.space_id, lime.clock().year):
            if story_id in (order := [one.id for one in part.stories]):
                wanted = place + order.index(story_id) * is_relative
                order.remove(story_id)
                order.insert(min(max(wanted, 0), len(order)), story_id)
                chapters.arrange(db, part.chapter.id, order)


def order_by_years(lime: Lime, space_id: str) -> bool:
    """Gives up the writer's own arrangement of chapters and stories. True if anything moved."""
    with lime.vault.write() as db:
        was = _contents(db, space_id, lime.clock().year)
        books.set_arranged(db, space_id, False)
        for chapter in chapters.every(db, space_id):
            chapters.arrange(db, chapter.id, ())
        return _contents(db, space_id, lime.clock().year) != was


def remove_chapter(lime: Lime, space_id: str, name: str) -> None:
    """A story that is in no other chapter moves to its category's chapter."""
    with lime.vault.write() as db:
        chapters.remove(db, _named(chapters.every(db, space_id), name).id)
        for story in story_store.every(db, space_id):
            chapters.file(db, story.id, story.chapters or [usual_chapter(db, story)])


def _contents(db: Db, space_id: str, this_year: int) -> list[BookPart]:
    told = story_store.in_order_begun(db, story_store.every(db, space_id))
    born, parts = books.narrator(db, space_id).born, {}
    whens = {story.id: chronology.when(story, born, this_year) for story in told}
    for chapter in chapters.every(db, space_id):
        own = [story for story in told if chapter in story.chapters]
        ordered = chronology.stories_in_order(own, whens, chapters.places(db, chapter.id))
        years = {story.id: year for story in own if (year := whens[story.id].year)}
        part = BookPart(chapter, tuple(ordered), years, tuple(composed.drafts_of(db, chapter.id)))
        if draft := part.in_book:
            cited = (one.source_ids for one in composed.paragraphs_of(db, draft.draft_id))
            left = {one for story in own for one in story.source_ids}.difference(*cited)
            part = replace(part, uncited=len(left))
        parts[chapter] = part
    if books.is_arranged(db, space_id):
        return list(parts.values())
    dated = {chapter: list(part.years.values()) for chapter, part in parts.items()}
    return [parts[chapter] for chapter in chronology.chapters_in_order(dated)]


def _document(part: BookPart, notes_before: int) -> Document:
    """A draft's headings go under its chapter's, and its footnotes number on from the last."""
    if part.composed is None:
        by_story = ([Block(story.title, 3), *paragraphs(story.text)] for story in part.stories)
        return Document("", tuple(block for blocks in by_story for block in blocks))

    def renumbered(run: Run) -> Run:
        note = run.note + notes_before
        return replace(run, note=note, label=str(note), text=f"[{note}]") if run.note else run

    own = part.composed.document.with_runs(lambda runs: tuple(map(renumbered, runs)))
    blocks = (
        replace(block, level=max(block.level, 3)) if block.level else block for block in own.blocks
    )
    return replace(own, blocks=tuple(blocks))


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
