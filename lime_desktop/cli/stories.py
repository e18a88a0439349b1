"""Commands for adding to stories, reading them and changing them."""

import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.stories import book, fragments, model_edits, model_pass, model_router, stories
from lime_desktop.app.stories.fragments import NewFragment, Placed
from lime_desktop.cli.commands import Commands, SpaceName, Yes, require_yes
from lime_desktop.cli.terminal import Terminal
from lime_desktop.importers.decoding import decode
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import Fragment, Ground, Story

commands = Commands()

StoryId = Annotated[str, typer.Argument(metavar="STORY_ID")]
FragmentId = Annotated[str, typer.Argument(metavar="FRAGMENT_ID")]
CategoryName = Annotated[Category | None, typer.Option("--category", help="Default: inferred.")]
UsesModel = Annotated[
    bool | None,
    typer.Option(help="Ask the helper model too. Default: if a capable one is allowed."),
]
Size = Annotated[int | None, typer.Option(min=1, help="In characters.")]


@commands.command()
def add(
    terminal: Terminal,
    text: Annotated[str, typer.Argument(help="A lone - reads standard input.")],
    category: CategoryName = None,
    split: Annotated[bool, typer.Option("--split", help="A fragment a paragraph.")] = False,
    to: Annotated[str | None, typer.Option(metavar="STORY_ID", help="Join this story.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Begin a story.")] = False,
    private: Annotated[bool, typer.Option("--private", help="Keep it on this computer.")] = False,
    model: UsesModel = None,
    space: SpaceName = None,
) -> None:
    """Add a fragment to the story that it belongs to, or begin a story with it."""
    if to and new:
        raise typer.BadParameter("give either --to or --new.")
    lime, space_id = terminal.lime, terminal.space_id(space)
    text = typed_or_piped(text)
    placed = fragments.add_all(lime, space_id, NewFragment(text, category, private, to, new), split)
    answer_placed(terminal, with_model(terminal, placed, model))


def answer_placed(terminal: Terminal, placed: list[Placed], **more: object) -> None:
    rows = [_placed(one) for one in placed]
    lines = (f"{row['story_id']}  {row['action']}  {row['title']}\n{row['why']}" for row in rows)
    terminal.answer(rows[0] | {"fragments": rows} | more, "\n".join(lines))


@commands.command("list")
def list_(terminal: Terminal, space: SpaceName = None) -> None:
    """List the stories, the latest to change first."""
    found = stories.every(terminal.lime, terminal.space_id(space))
    lines = (f"{s.id}  {s.category:<9}  {len(s.fragments):>3}  {s.title}" for s in found)
    terminal.answer([story_json(story) for story in found], "\n".join(lines))


@commands.command()
def show(terminal: Terminal, story_id: StoryId, space: SpaceName = None) -> None:
    """Print a story."""
    _show(terminal, _story(terminal, story_id, space))


@commands.command("set")
def set_(
    terminal: Terminal,
    story_id: StoryId,
    title: Annotated[str | None, typer.Option(help="Empty hands it back to Lime.")] = None,
    summary: Annotated[str | None, typer.Option(help="Likewise.")] = None,
    category: CategoryName = None,
    chapter: Annotated[list[str] | None, typer.Option(help="A new name makes one.")] = None,
    private: Annotated[bool | None, typer.Option(help="Keep it on this computer.")] = None,
    place: Annotated[int | None, typer.Option(min=1, help="In its chapter, from 1.")] = None,
    space: SpaceName = None,
) -> None:
    """Change a story's title, summary, category, chapters, place or privacy."""
    lime, story = terminal.lime, _story(terminal, story_id, space)
    if chapter:
        book.file_under(lime, story.id, chapter)
    if private is not None:
        stories.set_private(lime, story.id, private)
    story = stories.describe(lime, story.id, title, summary, category)
    if place:
        book.move_story(lime, story.id, place - 1)
    _show(terminal, story)


@commands.command()
def move(
    terminal: Terminal,
    fragment_id: FragmentId,
    story_id: Annotated[str | None, typer.Argument(help="Default: a new story.")] = None,
) -> None:
    """Move a fragment to another story."""
    _show(terminal, stories.move(terminal.lime, fragment_id, story_id))


@commands.command()
def undo(terminal: Terminal, space: SpaceName = None) -> None:
    """Take back the latest fragment, and print it."""
    text = stories.undo(terminal.lime, terminal.space_id(space))
    terminal.answer({"text": text}, text)


@commands.command()
def reword(
    terminal: Terminal,
    fragment_id: FragmentId,
    text: Annotated[str | None, typer.Argument(help="Default: as it was jotted.")] = None,
) -> None:
    """Change how a fragment reads in its story. What you jotted is kept."""
    _show(terminal, stories.reword(terminal.lime, fragment_id, text))


@commands.command()
def tidy(terminal: Terminal, fragment_id: FragmentId) -> None:
    """Have your helper model tidy a fragment. A name or number that it adds is flagged."""
    prepared_call = model_edits.prepare_tidying(terminal.lime, fragment_id)
    with terminal.interruptible() as cancel:
        _show(terminal, model_edits.tidy(terminal.lime, prepared_call, cancel))


@commands.command()
def describe(terminal: Terminal, story_id: StoryId) -> None:
    """Have your helper model write a story's title and summary."""
    lime, story = terminal.lime, stories.get(terminal.lime, story_id)
    with terminal.interruptible() as cancel:
        model_edits.describe(lime, model_edits.prepare_description(lime, story.id), cancel)
    _show(terminal, stories.get(lime, story_id))


@commands.command()
def versions(
    terminal: Terminal,
    story_id: StoryId,
    restore: Annotated[int | None, typer.Option(metavar="N", help="Go back to this one.")] = None,
) -> None:
    """List a story's versions, newest first."""
    if restore is not None:
        stories.restore(terminal.lime, story_id, restore)
    found = stories.history(terminal.lime, story_id)
    rows = [asdict(version) | {"at": version.at.isoformat()} for version in found]
    terminal.answer(rows, "\n".join(f"{v.number:>3}  {v.at:%Y-%m-%d}  {v.change}" for v in found))


@commands.command()
def forget(terminal: Terminal, story_id: StoryId, yes: Yes = False) -> None:
    """Erase a story and its fragments. Items that were in the Library first stay there."""
    require_yes(yes)
    stories.forget(terminal.lime, story_id)
    terminal.tell_of_backups()
    terminal.answer({"id": story_id}, "")


@commands.command()
def settings(
    terminal: Terminal,
    model: UsesModel = None,
    auto: Annotated[bool, typer.Option("--auto", help="A model sorts if one is allowed.")] = False,
    tidy: Annotated[bool | None, typer.Option(help="An allowed model tidies speech.")] = None,
    least_summary: Size = None,
    whole_body: Size = None,
    each_end: Size = None,
    in_all: Size = None,
) -> None:
    """Show or change whether a model sorts and tidies fragments, and how much it is shown."""
    was = model_router.settings(terminal.lime)
    given = {"least_summary": least_summary, "whole_body": whole_body}
    given |= {"each_end": each_end, "in_all": in_all}
    limits = replace(was.limits, **{name: size for name, size in given.items() if size})
    uses_model = None if auto else was.uses_model if model is None else model
    now = model_router.Settings(uses_model, limits, was.tidies if tidy is None else tidy)
    model_router.save_settings(terminal.lime, now)
    shown: dict[str, object] = {
        "model": uses_model is not False,
        "auto": uses_model is None,
        "tidy": now.tidies,
    }
    shown |= asdict(limits)
    terminal.answer(shown, "\n".join(f"{name}: {value}" for name, value in shown.items()))


def story_json(story: Story) -> dict[str, object]:
    return {
        "id": story.id,
        "title": story.title,
        "summary": story.summary,
        "category": story.category,
        "chapters": [chapter.title for chapter in story.chapters],
        "private": story.holds_private,
        "versions": story.versions,
        "updated": story.updated.isoformat(),
        "text": story.text,
        "fragments": [_fragment(fragment) for fragment in story.fragments],
    }


def typed_or_piped(text: str) -> str:
    if text != "-":
        return text
    return decode(sys.stdin.buffer.read(), Path("stdin")).replace("\r\n", "\n")


def with_model(terminal: Terminal, placed: list[Placed], wanted: bool | None) -> list[Placed]:
    """Reports a model's failure without raising it, as the fragments are already saved."""
    if work := model_pass.plan(terminal.lime, placed, wanted):
        with terminal.interruptible() as cancel:
            placed, trouble = model_pass.run(terminal.lime, work, cancel)
        if trouble:
            by_model = any(one.reason.ground is Ground.MODEL for one in placed)
            terminal.tell(str(trouble) if by_model else f"Sorted by Lime's own rules. {trouble}")
    return placed


def _story(terminal: Terminal, story_id: str, space: str | None) -> Story:
    story = stories.get(terminal.lime, story_id)
    terminal.check_space(space, story.space_id, story_id)
    return story


def _show(terminal: Terminal, story: Story) -> None:
    for fragment in story.fragments:
        if fragment.invented:
            terminal.tell(f"Not in what you jotted: {', '.join(fragment.invented)}")
    terminal.answer(story_json(story), f"{story.title}\n\n{story.text}")


def _placed(placed: Placed) -> dict[str, object]:
    return {
        "story_id": placed.story.id,
        "action": "new" if placed.is_new else "append",
        "fragment_id": placed.source_id,
        "category": placed.story.category,
        "title": placed.story.title,
        "ground": placed.reason.ground,
        "why": placed.reason.explain("en"),
    }


def _fragment(fragment: Fragment) -> dict[str, object]:
    return {
        "id": fragment.source.id,
        "verbatim": fragment.verbatim,
        "text": fragment.text,
        "worded_by": fragment.worded_by,
        "flagged": fragment.invented,
        "why": fragment.reason.explain("en"),
    }
