"""Commands for drafts."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.inbox import learning
from lime_desktop.cli import (
    asking,
    draft_export,
    draft_list,
    draft_notes,
    draft_suggestions,
    draft_versions,
)
from lime_desktop.cli.commands import Commands, SpaceName, Yes, require_yes
from lime_desktop.cli.draft_arguments import DraftId, open_draft, tell_companion
from lime_desktop.cli.draft_json import changes_json, review_json
from lime_desktop.cli.terminal import Terminal
from lime_desktop.companion.events import Occasion

commands = Commands()
drafts_commands = Commands()
commands.add_typer(asking.commands)
drafts_commands.add_typer(asking.drafts_commands)
drafts_commands.add_typer(draft_export.commands)
drafts_commands.add_typer(draft_list.commands)
drafts_commands.add_typer(draft_notes.commands)
drafts_commands.add_typer(draft_suggestions.commands)
drafts_commands.add_typer(draft_versions.commands)


@commands.command()
def edit(
    terminal: Terminal,
    draft_id: DraftId,
    file: Path,
    published: Annotated[
        bool, typer.Option("--published", help="It was copied from a page, and lost its Markdown.")
    ] = False,
    space: SpaceName = None,
) -> None:
    """Save FILE as your final version of a draft, and learn from it."""
    draft = open_draft(terminal, draft_id, space)
    learning.take_final(terminal.lime, draft, drafts.read_file(file), published)
    number = draft.head.number if draft.head else 0
    terminal.answer({"id": draft_id, "version": number}, f"Saved as version {number}.")


@drafts_commands.command()
def new(
    terminal: Terminal,
    file: Annotated[Path | None, typer.Argument()] = None,
    space: SpaceName = None,
) -> None:
    """Start a draft in your own words."""
    text = drafts.read_file(file) if file else ""
    draft_id = drafts.start(terminal.lime, terminal.space_id(space), text).draft.id
    terminal.answer({"id": draft_id}, draft_id)


@drafts_commands.command()
def show(terminal: Terminal, draft_id: DraftId, space: SpaceName = None) -> None:
    """Print a draft; with --json, who wrote each span too."""
    draft = open_draft(terminal, draft_id, space)
    spans = [{"author": by.name.lower(), "text": text} for by, text in draft.content.spans()]
    complete = draft.head is not None and draft.head.complete
    terminal.answer(
        {"id": draft_id, "text": draft.text, "complete": complete, "spans": spans}
        | {"changes": changes_json(draft.waiting)},
        draft.text,
    )


@drafts_commands.command()
def check(
    terminal: Terminal,
    draft_id: DraftId,
    own_too: Annotated[
        bool, typer.Option("--all", help="Hold your own words to the rules too.")
    ] = False,
    space: SpaceName = None,
) -> None:
    """Hold a draft against your voice and your rules."""
    review = draft_check.review(terminal.lime, open_draft(terminal, draft_id, space), own_too)
    lines = (
        f"{mark.doubt}: {review.text[slice(*mark.span)] if mark.span else ''}  "
        + (f"“{mark.said.words}” ({mark.said.source.at.date()})" if mark.said else mark.about)
        for mark in review.marks
    )
    terminal.answer(review_json(review), "\n".join([f"voice: {review.likeness.band}", *lines]))


@drafts_commands.command()
def briefs(terminal: Terminal, draft_id: DraftId, space: SpaceName = None) -> None:
    """Replay every brief of a draft as it was sent, less whatever you have forgotten since."""
    records = drafts.past_briefs(terminal.lime, open_draft(terminal, draft_id, space).draft.id)
    terminal.answer(
        [
            {"id": r.id, "at": r.at.isoformat(), **asdict(r.routed), "mode": r.brief.mode}
            | {"messages": [asdict(m) for m in r.brief.messages], "trace": r.brief.trace}
            for r in records
        ],
        "\n\n".join(f"[{m.role}]\n{m.content}" for r in records for m in r.brief.messages),
    )


@drafts_commands.command()
def keep(terminal: Terminal, draft_id: DraftId, space: SpaceName = None) -> None:
    """Put a draft in the Library."""
    draft = open_draft(terminal, draft_id, space)
    kept = drafts.keep(terminal.lime, draft)
    learning.learn(terminal.lime, draft, kept=True)
    tell_companion(terminal, Occasion.KEPT, draft)
    terminal.answer({"id": kept.id, "authorship": kept.authorship}, kept.id)


@drafts_commands.command()
def private(
    terminal: Terminal,
    draft_id: DraftId,
    off: Annotated[bool, typer.Option("--off", help="Let it be sent again.")] = False,
    space: SpaceName = None,
) -> None:
    """Keep a draft on this computer."""
    open_draft(terminal, draft_id, space).set_private(not off)
    terminal.answer({"id": draft_id, "private": not off}, "")


@drafts_commands.command()
def delete(
    terminal: Terminal, draft_id: DraftId, yes: Yes = False, space: SpaceName = None
) -> None:
    """Erase a draft and all its versions."""
    require_yes(yes)
    drafts.delete(terminal.lime, open_draft(terminal, draft_id, space).draft.id)
    terminal.answer({"id": draft_id}, "Deleted.")
