"""Commands for the suggested changes that wait on a draft."""

from collections.abc import Sequence
from typing import Annotated

import typer

from lime_desktop.app.drafts import drafts
from lime_desktop.app.inbox import learning
from lime_desktop.cli.commands import Commands, SpaceName
from lime_desktop.cli.draft_arguments import DraftId, open_draft
from lime_desktop.cli.draft_json import changes_json
from lime_desktop.cli.terminal import Terminal
from lime_desktop.drafts.suggestions import Suggestion

commands = Commands()

ChangeIds = Annotated[list[str] | None, typer.Argument(metavar="[CHANGE]...", help="Default: all.")]


@commands.command()
def changes(terminal: Terminal, draft_id: DraftId, space: SpaceName = None) -> None:
    """List the suggested changes that wait."""
    waiting = open_draft(terminal, draft_id, space).waiting
    terminal.answer({"id": draft_id, "changes": changes_json(waiting)}, listed(waiting))


@commands.command()
def accept(
    terminal: Terminal, draft_id: DraftId, named: ChangeIds = None, space: SpaceName = None
) -> None:
    """Make suggested changes."""
    _decide(terminal, draft_id, named or [], space, accept=True)


@commands.command()
def reject(
    terminal: Terminal, draft_id: DraftId, named: ChangeIds = None, space: SpaceName = None
) -> None:
    """Turn suggested changes down. Lime learns from them, as from an edit."""
    _decide(terminal, draft_id, named or [], space, accept=False)


def listed(waiting: Sequence[Suggestion]) -> str:
    lines = (f"{one.id}  {one.why}\n- {one.before}\n+ {one.after}" for one in waiting)
    return "\n\n".join(lines) or "No changes are waiting."


def _decide(
    terminal: Terminal, draft_id: str, named: list[str], space: str | None, accept: bool
) -> None:
    draft = open_draft(terminal, draft_id, space)
    drafts.decide(draft, named, accept)
    learning.learn(terminal.lime, draft)
    terminal.answer(
        {"id": draft_id, "text": draft.text, "changes": changes_json(draft.waiting)}, draft.text
    )
