"""Commands for the Inbox, and for how drafts have fared."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from lime_desktop.app.inbox import learning, note_reading, queue, subtler_rules
from lime_desktop.app.inbox.card import Acceptance, Card
from lime_desktop.app.voice import progress
from lime_desktop.claims.rulings import Ruling
from lime_desktop.cli.commands import (
    Commands,
    Id,
    KindName,
    ProviderName,
    SpaceName,
    Yes,
    require_yes,
)
from lime_desktop.cli.terminal import Terminal
from lime_desktop.core.errors import Cancelled
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.text.measure import estimate_tokens

commands = Commands()
inbox_commands = Commands()


@inbox_commands.command("list")
def list_(terminal: Terminal, space: SpaceName = None) -> None:
    """List what Lime proposes. None of it has any effect until it is accepted."""
    learning.refresh(terminal.lime, terminal.space_id(space))
    show_inbox(terminal, space)


@inbox_commands.command()
def accept(
    terminal: Terminal,
    card_id: Id,
    text: Annotated[str | None, typer.Option(help="The rule or insight in your own words.")] = None,
    kind: KindName = None,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="For every kind.")] = False,
    keep: Annotated[Ruling, typer.Option(help="For a conflict: which is so.")] = Ruling.LATER,
    yes: Yes = False,
    space: SpaceName = None,
) -> None:
    """Accept a proposal, as it is or reworded, narrowed or widened, or settle a conflict."""
    if kind and everywhere:
        raise typer.BadParameter("give either --kind or --everywhere.")
    card = _find(terminal, card_id, space)
    if card.erases:
        require_yes(yes)
    rule_id = queue.accept(terminal.lime, card_id, Acceptance(text, kind, everywhere, keep))
    if card.erases:
        terminal.tell_of_backups()
    terminal.answer(card.receipt() | {"rule_id": rule_id}, rule_id or "")


@inbox_commands.command()
def reject(terminal: Terminal, card_id: Id, space: SpaceName = None) -> None:
    """Decline a proposal for good. For a conflict, both memories stand."""
    card = _find(terminal, card_id, space)
    queue.decline(terminal.lime, card_id)
    terminal.answer(card.receipt(), "")


@inbox_commands.command()
def undo(terminal: Terminal, card_id: Id, space: SpaceName = None) -> None:
    """Take back your answer to a proposal or a conflict."""
    card = _find(terminal, card_id, space)
    queue.undo(terminal.lime, card_id)
    terminal.answer(card.receipt(), "")


@inbox_commands.command()
def suggest(terminal: Terminal, space: SpaceName = None) -> None:
    """Have your helper model look for rules in your edits, references and kept drafts."""
    inquiry = subtler_rules.prepare(terminal.lime, terminal.space_id(space))
    with terminal.interruptible() as cancel:
        subtler_rules.ask(terminal.lime, inquiry, cancel)
    show_inbox(terminal, space)


@inbox_commands.command()
def read(
    terminal: Terminal, provider: ProviderName = None, yes: Yes = False, space: SpaceName = None
) -> None:
    """Have a capable model read your new notes. Without --yes, it only says what would be sent."""
    call = note_reading.prepare(terminal.lime, terminal.space_id(space), provider=provider)
    batch, more = call.given, note_reading.requests_after(call)
    if not yes:
        what = f"{len(batch.new)} new passages beside {len(batch.earlier)} earlier ones"
        rest = f" About {more} more such requests would read the other {batch.left}."
        terminal.tell(preview(terminal, call, what) + rest * bool(more))
    require_yes(yes)
    with terminal.interruptible() as cancel:
        note_reading.read(
            terminal.lime, call, cancel, progress=lambda left: terminal.status(f"{left} to go")
        )
    if cancel.is_set():
        raise Cancelled
    show_inbox(terminal, space)


@commands.command("progress")
def show_progress(terminal: Terminal, space: SpaceName = None) -> None:
    """Show, week by week, how much you changed drafts and how many you kept."""
    space_id = terminal.space_id(space)
    weeks, tally = progress.weeks(terminal.lime, space_id), progress.tally(terminal.lime, space_id)
    lines = (
        f"{w.monday}  drafts {w.drafts}  changed {'-' if w.changed is None else f'{w.changed:.0%}'}"
        f"  kept {w.kept}  broke a rule {w.broke} of {w.checked}"
        for w in weeks
    )
    terminal.answer(
        {"weeks": [asdict(week) for week in weeks], "blind_tests": asdict(tally)},
        "\n".join(lines) or "There are no drafts yet.",
    )


def preview(terminal: Terminal, call: PreparedCall[Any, Any], what: str) -> str:
    tokens = sum(estimate_tokens(message.content) for message in call.request.messages)
    likely = call.cloud_request.estimate.likely if call.cloud_request else None
    cost = "" if likely is None else f", for about {terminal.lime.currency.show(likely)}"
    return f"{what}, about {tokens:,} tokens, would go to {call.model.title}{cost}."


def _find(terminal: Terminal, card_id: str, space: str | None) -> Card:
    card = queue.find(terminal.lime, card_id)
    terminal.check_space(space, card.space_id, card_id)
    return card


def show_inbox(terminal: Terminal, space: str | None) -> None:
    waiting = queue.waiting(terminal.lime, terminal.space_id(space))
    terminal.answer(
        [card.as_json() for card in waiting.cards],
        "\n".join(f"{card.id}  {card.as_line()}" for card in waiting.cards)
        or "Nothing is waiting.",
    )
    if not terminal.as_json and (more := waiting.total - len(waiting.cards)):
        terminal.tell(f"{more} more will come up as you answer these.")
