"""What the commands for drafts share."""

from contextlib import suppress
from typing import Annotated

import typer

from lime_desktop.app.companion import reactions
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.cli.terminal import Terminal
from lime_desktop.companion.events import Occasion
from lime_desktop.core.errors import LimeError

DraftId = Annotated[str, typer.Argument(metavar="DRAFT_ID")]


def open_draft(terminal: Terminal, draft_id: str, space: str | None) -> OpenDraft:
    draft = OpenDraft.load(terminal.lime, draft_id)
    terminal.check_space(space, draft.draft.space_id, draft_id)
    return draft


def tell_companion(terminal: Terminal, occasion: Occasion, draft: OpenDraft) -> None:
    with suppress(LimeError):
        reactions.tell(terminal.lime, occasion, draft, language=None)
