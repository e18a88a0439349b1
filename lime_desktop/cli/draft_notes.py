"""Commands for what a draft has beside its text: notes, standing instructions and attachments."""

from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.drafts import attaching, drafts
from lime_desktop.cli.commands import Commands, SpaceName
from lime_desktop.cli.draft_arguments import DraftId, open_draft
from lime_desktop.cli.terminal import Terminal
from lime_desktop.drafts.attachment_store import Use

commands = Commands()

NewText = Annotated[Path | None, typer.Argument(help="Default: only show them.")]


@commands.command()
def notes(
    terminal: Terminal, draft_id: DraftId, file: NewText = None, space: SpaceName = None
) -> None:
    """Set or show a draft's notes."""
    draft = open_draft(terminal, draft_id, space)
    if file:
        drafts.set_notes(draft, drafts.read_file(file))
    terminal.answer({"id": draft_id, "text": draft.draft.notes}, draft.draft.notes)


@commands.command()
def instructions(
    terminal: Terminal, draft_id: DraftId, file: NewText = None, space: SpaceName = None
) -> None:
    """Set or show a draft's standing instructions, one to a line."""
    draft = open_draft(terminal, draft_id, space)
    if file:
        draft.amend(instructions=drafts.as_instructions(drafts.read_file(file)))
    terminal.answer(
        {"id": draft_id, "instructions": draft.draft.standing}, draft.draft.instructions
    )


@commands.command()
def attach(
    terminal: Terminal,
    draft_id: DraftId,
    items: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None,
    file: Annotated[Path | None, typer.Option(help="Add it to the Library too.")] = None,
    shape: Annotated[bool, typer.Option("--shape", help="Borrow only its shape.")] = False,
    off: Annotated[bool, typer.Option("--off", help="Take the items off instead.")] = False,
    space: SpaceName = None,
) -> None:
    """Attach Library items or a file to a draft, and list what is attached."""
    lime, draft = terminal.lime, open_draft(terminal, draft_id, space)
    use = Use.SHAPE if shape else Use.FACTS
    if off:
        attaching.detach(lime, draft, items or [])
    elif items:
        attaching.attach(lime, draft, items, use)
    if file:
        attaching.attach_file(lime, draft, file, use)
    found = attaching.attachments(lime, draft_id)
    terminal.answer(
        [{"id": one.source_id, "use": one.use} for one in found],
        "\n".join(f"{one.source_id}  {one.use}" for one in found),
    )
