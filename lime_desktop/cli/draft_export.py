"""Commands that take a draft out."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.drafts import copy_and_export
from lime_desktop.app.drafts.copy_and_export import Output
from lime_desktop.app.inbox import learning
from lime_desktop.app.vault import spaces
from lime_desktop.brief.gaps import gaps_in
from lime_desktop.cli.commands import Commands, SpaceName
from lime_desktop.cli.draft_arguments import DraftId, open_draft, tell_companion
from lime_desktop.cli.terminal import Terminal
from lime_desktop.companion.events import Occasion
from lime_desktop.core.errors import LimeError
from lime_desktop.publishing import channel_limits, looks
from lime_desktop.publishing.channel_limits import ChannelLength

commands = Commands()

_FORMATS = f"{', '.join(Output)}. Default: by the file's name, else by the kind of writing."
_THEMES = f"For WeChat: {', '.join(looks.themes())}. Default: the space's."
_ACCENTS = "For WeChat and cards, such as 2f7a55. Default: the space's."


@commands.command()
def export(
    terminal: Terminal,
    draft_id: DraftId,
    name: Annotated[str | None, typer.Option("--as", metavar="FORMAT", help=_FORMATS)] = None,
    path: Annotated[
        Path | None,
        typer.Option("--to", metavar="FILE", help="For cards, a folder. Default: print it."),
    ] = None,
    theme: Annotated[str | None, typer.Option(metavar="NAME", help=_THEMES)] = None,
    accent: Annotated[str | None, typer.Option(metavar="COLOUR", help=_ACCENTS)] = None,
    remember: Annotated[
        bool, typer.Option("--remember", help="Keep the theme and accent for this space.")
    ] = False,
    space: SpaceName = None,
) -> None:
    """Print a draft ready to paste, or save it as a file."""
    name = name or (path.suffix[1:] if path else "")
    output = Output.named(name) if name else None
    if output and not (output.is_text or path):
        raise typer.BadParameter("give a file to save to, with --to.")
    lime, draft = terminal.lime, open_draft(terminal, draft_id, space)
    usual = copy_and_export.usual_output(draft.draft.kind, copy_and_export.channel_of(draft.draft))
    output = output or usual
    piece = copy_and_export.piece_of(lime, draft.draft.space_id, draft.text)
    piece = replace(piece, look=piece.look.changed(theme, accent))
    saved = copy_and_export.save(piece, path, output) if path else None
    made = copy_and_export.clipping(piece, output) if output.is_text else None
    if remember:
        spaces.set_look(lime, draft.draft.space_id, piece.look)
    with suppress(LimeError):  # A vault that cannot be written is no reason to keep the text in.
        learning.learn(lime, draft, kept=True)
    tell_companion(terminal, Occasion.KEPT, draft)
    missing, files = (saved.missing, saved.files) if saved else ("", [])
    tell_missing(terminal, missing)
    if title := made.title if made else "":
        terminal.tell(f"The title is not in the body. Paste it into its own field: {title}")
    omitted = saved.omissions if saved else piece.omissions(output)
    for omission in omitted:
        terminal.tell(omission.explain())
    gaps = tell_gaps(terminal, draft.text)
    if waiting := len(draft.waiting):
        terminal.tell(f"This is the text without the suggested changes that still wait: {waiting}")
    terminal.answer(
        {"id": draft_id, "format": output, "file": path, "missing": missing, "gaps": gaps}
        | {"changes_left_out": waiting, "title": title or None, "files": files}
        | {"omissions": [{"code": one.code, "message": one.explain()} for one in omitted]}
        | {"text": made and made.text, "html": (made and made.html) or None},
        "\n".join(map(str, files)) or (made.html or made.text if made else ""),
    )


@commands.command()
def length(
    terminal: Terminal,
    draft_id: DraftId,
    channel: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the draft's, else all of them.")
    ] = None,
    space: SpaceName = None,
) -> None:
    """Count a draft as a channel counts it, against that channel's limits."""
    draft = open_draft(terminal, draft_id, space)
    chosen = channel_limits.known(channel) if channel else copy_and_export.channel_of(draft.draft)
    measured = copy_and_export.measure(
        draft.text, [chosen] if chosen else list(channel_limits.channels())
    )
    terminal.answer(
        [
            {"channel": name, "fits": not any(part.over for part in parts)}
            | {"parts": [asdict(part) | {"over": part.over} for part in parts]}
            for name, parts in measured.items()
        ],
        "\n".join(
            f"{name:<12} {'; '.join(map(_counted, parts)) or 'no subject line'}"
            for name, parts in measured.items()
        ),
    )


def tell_gaps(terminal: Terminal, text: str) -> list[str]:
    gaps = [text[start:end] for start, end in gaps_in(text)]
    for gap in gaps:
        terminal.tell(f"It has a gap for you to fill: {gap}")
    return gaps


def tell_missing(terminal: Terminal, characters: str) -> None:
    if characters:
        terminal.tell(f"No typeface here has these, so the PDF lacks them: {characters}")


def _counted(length: ChannelLength) -> str:
    over = f", {length.over:,} over" if length.over else ""
    return f"{length.part} {length.count:,} of {length.limit:,}{over}"
