"""Commands for the book that the stories make: its narrator, its questions and its chapters."""

from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.drafts import drafts
from lime_desktop.app.stories import book, composing, interview, narrator, stories
from lime_desktop.cli.commands import Commands, SpaceName
from lime_desktop.cli.draft_export import tell_missing
from lime_desktop.cli.stories import answer_placed, story_json, typed_or_piped, with_model
from lime_desktop.cli.terminal import Terminal
from lime_desktop.core.errors import LimeError
from lime_desktop.publishing.files import Format
from lime_desktop.stories import composed
from lime_desktop.stories.books import Narrator
from lime_desktop.stories.questions import State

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
    if made.uncited:
        terminal.tell(f"Fragments that the composed chapters do not draw on: {made.uncited}.")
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
    draft: Annotated[
        str | None, typer.Option(metavar="ID", help="The draft for the book. Empty: its stories.")
    ] = None,
    by_years: Annotated[bool, typer.Option("--by-years", help="Undo your own order.")] = False,
    space: SpaceName = None,
) -> None:
    """List the chapters, after renaming, moving or removing one."""
    if chapter is None and (title is not None or place or remove or draft is not None):
        raise typer.BadParameter("name the chapter to change.")
    lime, space_id = terminal.lime, terminal.space_id(space)
    if by_years:
        book.order_by_years(lime, space_id)
    if chapter and draft is not None:
        composing.choose(lime, book.part_named(lime, space_id, chapter).chapter.id, draft or None)
    if chapter and place:
        book.move_chapter(lime, space_id, chapter, place - 1)
    if chapter and remove:
        book.remove_chapter(lime, space_id, chapter)
    elif chapter and title is not None:
        book.rename_chapter(lime, space_id, chapter, title)
    parts = book.contents(lime, space_id)
    terminal.answer(
        [
            {
                "id": p.chapter.id,
                "title": p.chapter.title,
                "stories": [s.id for s in p.stories],
                "years": p.years,
                "draft_id": p.in_book and p.in_book.draft_id,
                "drafts": [one.draft_id for one in p.drafts],
            }
            for p in parts
        ],
        "\n".join(f"{len(part.stories):>4}  {part.chapter.title}" for part in parts),
    )


@commands.command("narrator")
def narrator_(
    terminal: Terminal,
    name: Annotated[str | None, typer.Argument(help="Whose life it is, if not yours.")] = None,
    me: Annotated[bool, typer.Option("--me", help="It is your own.")] = False,
    born: Annotated[int | None, typer.Option(metavar="YEAR", help="0 if unknown.")] = None,
    space: SpaceName = None,
) -> None:
    """Show or change the book's narrator. The fragments are re-filed as that person's."""
    if name and me:
        raise typer.BadParameter("give either a name or --me.")
    lime, space_id = terminal.lime, terminal.space_id(space)
    who = narrator.of(lime, space_id)
    if me or name is not None or born is not None:
        name = "" if me else who.name if name is None else name
        who = narrator.change(
            lime, space_id, Narrator(name, who.born if born is None else born or None)
        )
    told = (who.name or "You") + f", born in {who.born}" * bool(who.born)
    terminal.answer({"name": who.name or None, "born": who.born}, told)


@commands.command()
def ask(
    terminal: Terminal,
    story_id: Annotated[str | None, typer.Argument(metavar="[STORY_ID]")] = None,
    model: Annotated[bool, typer.Option(help="A model asks, if one is allowed.")] = True,
    space: SpaceName = None,
) -> None:
    """Ask a new question that draws more out, about one story or about any gap."""
    lime, space_id = terminal.lime, terminal.space_id(space)
    if story_id is not None:
        space_id = stories.get(lime, story_id).space_id
        terminal.check_space(space, space_id, story_id)
    with terminal.interruptible() as cancel:
        question = interview.ask(lime, space_id, story_id, cancel, model)
    terminal.answer({"text": question.text, "story_id": question.story_id}, question.text)


@commands.command()
def answer(
    terminal: Terminal,
    text: Annotated[str | None, typer.Argument(help="A lone - reads standard input.")] = None,
    decline: Annotated[bool, typer.Option("--decline", help="Never ask about it again.")] = False,
    private: Annotated[bool, typer.Option("--private", help="Keep it on this computer.")] = False,
    space: SpaceName = None,
) -> None:
    """Answer the latest question, or close its subject for good."""
    if decline == (text is not None):
        raise typer.BadParameter("give either an answer or --decline.")
    lime, space_id = terminal.lime, terminal.space_id(space)
    question, placed, refuses = interview.require_waiting(lime, space_id), None, True
    if text is None:
        interview.settle(lime, space_id, question, State.DECLINED)
    elif placed := interview.answer(lime, space_id, question, typed_or_piped(text), private):
        with terminal.interruptible() as cancel:
            placed, refuses = interview.read_answer(lime, question, placed, cancel)
    if placed:
        answer_placed(terminal, with_model(terminal, [placed], None), declined=refuses)
    else:
        closed = {"story_id": question.story_id, "declined": True}
        terminal.answer(closed, "Lime will not ask about that again.")


@commands.command()
def compose(
    terminal: Terminal,
    chapter: Annotated[str, typer.Argument(help="Its title or its id.")],
    space: SpaceName = None,
) -> None:
    """Have your drafting model compose a chapter from its stories, as a new draft."""
    call = composing.prepare(terminal.lime, terminal.space_id(space), chapter)
    with terminal.interruptible() as cancel:
        sources(terminal, composing.compose(terminal.lime, call, cancel).id)


@commands.command()
def sources(
    terminal: Terminal, draft_id: Annotated[str, typer.Argument(metavar="DRAFT_ID")]
) -> None:
    """Print a composed chapter, and what its fragments lack. JSON has each paragraph's ids."""
    made, text = (
        composing.sources_of(terminal.lime, draft_id),
        drafts.text_of(terminal.lime, draft_id),
    )
    if not made.paragraphs:
        raise LimeError("not_a_chapter", id=draft_id)
    lines, rows = [line for line in text.splitlines() if line.strip()], []
    for number, around in enumerate(zip(lines, ["", *lines], [*lines[1:], ""], strict=False), 1):
        found = composed.behind(made.paragraphs, *around)
        cited = list(dict.fromkeys(i for one in found for i in one.source_ids))
        flagged = [word for one in found for word in one.unsupported if word in around[0]]
        rows.append({"text": around[0], "fragments": cited, "flagged": flagged})
        if flagged or (found and not cited):
            lacking = ", ".join(flagged) if cited else "the whole paragraph"
            terminal.tell(f"Paragraph {number}, not in the fragments: {lacking}")
    terminal.answer({"draft_id": draft_id, "text": text, "paragraphs": rows}, text)
