"""Commands that list drafts and keep them in order. Each answers with a list of drafts."""

from typing import Annotated

import typer

from lime_desktop.app.drafts import listing, organising
from lime_desktop.app.drafts.listing import Shelf, Wanted
from lime_desktop.cli.commands import Commands, SpaceName, Yes, require_yes
from lime_desktop.cli.draft_arguments import DraftId, open_draft
from lime_desktop.cli.draft_json import draft_json
from lime_desktop.cli.terminal import Terminal
from lime_desktop.drafts.store import Draft, Status

commands = Commands()

Off = Annotated[bool, typer.Option("--off", help="Undo it.")]


@commands.command("list")
def list_(
    terminal: Terminal,
    query: Annotated[str, typer.Option(help="Only those with all these words.")] = "",
    status: Annotated[Status | None, typer.Option(help="Only those with this status.")] = None,
    shelf: Annotated[Shelf, typer.Option("--in", help="Where to look.")] = Shelf.CURRENT,
    space: SpaceName = None,
) -> None:
    """List a space's drafts, latest first."""
    wanted = Wanted(shelf, status, query)
    found = listing.latest_first(terminal.lime, terminal.space_id(space), wanted).items()
    terminal.answer(
        [draft_json(draft) | {"line": line or None} for draft, line in found],
        "\n".join(_named(draft) + (line and f"\n    {line}") for draft, line in found),
    )


@commands.command()
def rename(terminal: Terminal, draft_id: DraftId, title: str, space: SpaceName = None) -> None:
    """Give a draft a title. An empty one goes back to the automatic title."""
    open_draft(terminal, draft_id, space)
    _answer(terminal, organising.rename(terminal.lime, draft_id, title))


@commands.command()
def pin(terminal: Terminal, draft_id: DraftId, off: Off = False, space: SpaceName = None) -> None:
    """Keep a draft at the top of the window's lists."""
    open_draft(terminal, draft_id, space)
    _answer(terminal, organising.pin(terminal.lime, draft_id, not off))


@commands.command("status")
def set_status(
    terminal: Terminal, draft_id: DraftId, status: Status, space: SpaceName = None
) -> None:
    """Say how far a draft has got."""
    open_draft(terminal, draft_id, space)
    _answer(terminal, organising.set_status(terminal.lime, draft_id, status))


@commands.command()
def duplicate(terminal: Terminal, draft_id: DraftId, space: SpaceName = None) -> None:
    """Make a second draft with the same text, notes and settings."""
    open_draft(terminal, draft_id, space)
    _answer(terminal, organising.duplicate(terminal.lime, draft_id))


@commands.command()
def archive(
    terminal: Terminal, draft_id: DraftId, off: Off = False, space: SpaceName = None
) -> None:
    """Take a draft and its linked versions off the list. A search still finds them."""
    open_draft(terminal, draft_id, space)
    _answer(terminal, *organising.archive(terminal.lime, draft_id, not off))


@commands.command("bin")
def bin_(terminal: Terminal, draft_id: DraftId, off: Off = False, space: SpaceName = None) -> None:
    """Move a draft and its linked versions to the bin."""
    open_draft(terminal, draft_id, space)
    move = organising.restore if off else organising.move_to_bin
    _answer(terminal, *move(terminal.lime, draft_id))


@commands.command("empty-bin")
def empty_bin(terminal: Terminal, yes: Yes = False, space: SpaceName = None) -> None:
    """Erase every draft in a space's bin."""
    require_yes(yes)
    _answer(terminal, *organising.empty_bin(terminal.lime, terminal.space_id(space)))


def _answer(terminal: Terminal, *drafts: Draft) -> None:
    terminal.answer([draft_json(draft) for draft in drafts], "\n".join(map(_named, drafts)))


def _named(draft: Draft) -> str:
    return f"{draft.id}  {draft.title}"
