"""Commands for the book that the stories make."""

from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.stories import book
from lime_desktop.cli.commands import Commands, SpaceName
from lime_desktop.cli.draft_export import tell_missing
from lime_desktop.cli.stories import story_json
from lime_desktop.cli.terminal import Terminal
from lime_desktop.publishing.files import Format

commands = Commands()

Chapter = Annotated[str | None, typer.Option(help="Its title or its id.")]


@commands.command()
def export(
    terminal: Terminal,
    path: Annotated[Path | None, typer.Argument(help="Default: print it as Markdown.")] = None,
    form: Annotated[Format | None, typer.Option("--format", help="Default: by the name.")] = None,
    chapter: Chapter = None,
    with_private: Annotated[bool, typer.Option("--include-private")] = False,
    space: SpaceName = None,
) -> None:
    """Save the stories by chapter: in one file or, given a folder, in a file for each chapter."""
    if path is None and form not in (None, Format.MARKDOWN):
        raise typer.BadParameter("give a file or a folder to save to.")
    made = book.compile_book(terminal.lime, terminal.space_id(space), chapter, with_private)
    text, files = made.markdown, []
    if path:
        is_folder = path.is_dir() or not path.suffix
        form = form or (Format.MARKDOWN if is_folder else Format.of(path))
        saved = book.save(made, path, form, by_chapter=is_folder)
        files = [str(file) for file in saved.files]
        tell_missing(terminal, saved.missing)
    if made.left_out:
        terminal.tell(f"Private stories left out: {made.left_out}. See --include-private.")
    chapters = [
        {"title": part.chapter.title, "stories": [story_json(story) for story in part.stories]}
        for part in made.parts
    ]
    terminal.answer(
        {"chapters": chapters, "markdown": text, "files": files, "left_out": made.left_out},
        "\n".join(files) or text.rstrip("\n"),
    )


@commands.command()
def chapters(
    terminal: Terminal,
    chapter: Annotated[str | None, typer.Argument(help="One to change.")] = None,
    title: Annotated[str | None, typer.Option(help="Its new title.")] = None,
    place: Annotated[int | None, typer.Option(min=1, help="Its new place, from 1.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Its stories stay.")] = False,
    space: SpaceName = None,
) -> None:
    """List the chapters, after renaming, moving or removing one."""
    if chapter is None and (title is not None or place or remove):
        raise typer.BadParameter("name the chapter to change.")
    lime, space_id = terminal.lime, terminal.space_id(space)
    if chapter and place:
        book.move_chapter(lime, space_id, chapter, place - 1)
    if chapter and remove:
        book.remove_chapter(lime, space_id, chapter)
    elif chapter and title is not None:
        book.rename_chapter(lime, space_id, chapter, title)
    parts = book.contents(lime, space_id)
    terminal.answer(
        [
            {"id": p.chapter.id, "title": p.chapter.title, "stories": [s.id for s in p.stories]}
            for p in parts
        ],
        "\n".join(f"{len(part.stories):>4}  {part.chapter.title}" for part in parts),
    )
