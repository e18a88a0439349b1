"""Commands for drafts."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app import drafting, drafts
from lime_desktop.app.drafts import OpenDraft
from lime_desktop.app.preparing import Ask, Prepared, prepare
from lime_desktop.cli.terminal import Json, KindName, SpaceName, Terminal, Yes, terminal_of
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, Mode

commands = typer.Typer()
drafts_commands = typer.Typer()

DraftId = Annotated[str, typer.Argument(metavar="DRAFT_ID")]


@commands.command()
def write(
    context: typer.Context,
    task: str,
    mode: Annotated[Mode | None, typer.Option(help="Default: economy.")] = None,
    kind: KindName = None,
    provider: Annotated[str | None, typer.Option(help="Who drafts: local.")] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Without my voice.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only print the brief.")] = False,
    given: Annotated[
        list[str] | None, typer.Option("--from", metavar="ID", help="An item to write from.")
    ] = None,
    revise: Annotated[
        str | None, typer.Option("--draft", metavar="DRAFT_ID", help="Change this draft instead.")
    ] = None,
    space: SpaceName = None,
    _json: Json = False,
) -> None:
    """Draft a piece in your voice."""
    terminal = terminal_of(context)
    lime = terminal.lime
    draft = (
        _open(terminal, revise, space) if revise else OpenDraft.new(lime, terminal.space_id(space))
    )
    ask = Ask(
        task,
        Action.REVISE if revise else Action.DRAFT,
        mode or (Mode.MINIMAL if lime.preferences.current.minimal else Mode.ECONOMY),
        kind,
        given=tuple(given or ()),
        plain=plain,
        provider=provider,
    )
    if dry_run:
        prepared = prepare(lime, draft, ask)
        messages = prepared.request.messages
        terminal.answer(
            {"messages": [asdict(message) for message in messages], **_shaping(prepared)},
            "\n\n".join(f"[{message.role}]\n{message.content}" for message in messages),
        )
    else:
        _stream(terminal, draft, ask)


def _stream(terminal: Terminal, draft: OpenDraft, ask: Ask) -> None:
    def listen(event: Prepared | str) -> None:
        if isinstance(event, str):
            if not terminal.as_json:
                print(event, end="", flush=True)
        elif event.warning:
            terminal.tell(str(event.warning))

    with terminal.interruptible() as cancel:
        outcome = drafting.write(terminal.lime, draft, ask, listen, cancel)
    if not terminal.as_json:
        print()
    trouble = outcome.trouble
    terminal.answer(
        {"id": draft.draft.id, "text": outcome.answer, "complete": outcome.complete}
        | {"ending": outcome.ending, "saved": draft.head is not None and draft.is_saved}
        | _shaping(outcome.prepared)
        | ({"error": {"code": trouble.code, "message": str(trouble)}} if trouble else {}),
        "",
    )
    if trouble:
        terminal.tell(f"lime: {trouble}")
    if not terminal.as_json and draft.head and draft.is_saved:
        terminal.tell(f"Saved as draft {draft.draft.id}.")
    raise typer.Exit(not outcome.complete)


@commands.command()
def edit(
    context: typer.Context,
    draft_id: DraftId,
    file: Path,
    space: SpaceName = None,
    _json: Json = False,
) -> None:
    """Save FILE as your version of a draft."""
    terminal = terminal_of(context)
    draft = _open(terminal, draft_id, space)
    drafts.save_from_file(draft, file)
    number = draft.head.number if draft.head else 0
    terminal.answer({"id": draft_id, "version": number}, f"Saved as version {number}.")


@drafts_commands.command("list")
def list_(context: typer.Context, space: SpaceName = None, _json: Json = False) -> None:
    """List a space's drafts, latest first."""
    terminal = terminal_of(context)
    found = drafts.recent(terminal.lime, terminal.space_id(space))
    terminal.answer(
        [{"id": draft.id, "title": draft.title, "kind": draft.kind} for draft in found],
        "\n".join(f"{draft.id}  {draft.title}" for draft in found),
    )


@drafts_commands.command()
def show(
    context: typer.Context, draft_id: DraftId, space: SpaceName = None, _json: Json = False
) -> None:
    """Print a draft; with --json, who wrote each span too."""
    terminal = terminal_of(context)
    draft = _open(terminal, draft_id, space)
    spans = [{"author": by.name.lower(), "text": text} for by, text in draft.content.spans()]
    complete = draft.head is not None and draft.head.complete
    terminal.answer(
        {"id": draft_id, "text": draft.text, "complete": complete, "spans": spans}, draft.text
    )


@drafts_commands.command()
def keep(
    context: typer.Context, draft_id: DraftId, space: SpaceName = None, _json: Json = False
) -> None:
    """Put a draft in the Library."""
    terminal = terminal_of(context)
    kept = drafts.keep(terminal.lime, _open(terminal, draft_id, space))
    terminal.answer({"id": kept.id, "authorship": kept.authorship}, kept.id)


@drafts_commands.command()
def delete(
    context: typer.Context,
    draft_id: DraftId,
    yes: Yes = False,
    space: SpaceName = None,
    _json: Json = False,
) -> None:
    """Erase a draft and all its versions."""
    if not yes:
        raise LimeError("needs_yes")
    terminal = terminal_of(context)
    drafts.delete(terminal.lime, _open(terminal, draft_id, space).draft.id)
    terminal.answer({"id": draft_id}, "Deleted.")


def _open(terminal: Terminal, draft_id: str, space: str | None) -> OpenDraft:
    draft = OpenDraft.load(terminal.lime, draft_id)
    if space and draft.draft.space_id != terminal.space_id(space):
        raise LimeError("item_elsewhere", id=draft_id)
    return draft


def _shaping(prepared: Prepared) -> dict[str, object]:
    brief = prepared.brief
    return {
        "provider": prepared.provider,
        "model": prepared.model.name if prepared.model else None,
        "mode": brief.mode,
        "kind": brief.kind,
        "kind_basis": brief.kind_basis,
        "evidence": [{"id": i.switch, "role": i.role, "text": i.text} for i in brief.evidence],
        "influences": [
            {"role": i.role, "text": i.text, "sources": i.sources}
            | {"verdict": i.verdict, "beaten_by": i.beaten_by}
            for i in brief.influences
        ],
    }
