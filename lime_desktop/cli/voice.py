"""Commands for how a space sounds."""

from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.voice import guide, samples, studying, voice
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
from lime_desktop.core.vocabulary import Kind
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.voice.traits import TraitState

commands = Commands()


@commands.command("show")
def show_voice(terminal: Terminal, kind: KindName = None, space: SpaceName = None) -> None:
    """Print the stated voice, the measured habits and the taste."""
    overview = voice.overview(terminal.lime, terminal.space_id(space), "en", kind)
    measures = [
        {
            "language": summary.language,
            "name": g.name,
            "value": round(g.value, 3),
            "typical": g.typical,
        }
        | {"example": g.example and g.example.text}
        for summary in overview.habit_summaries
        for g in summary.gauges
    ]
    stated = overview.stated.text if overview.stated else None
    terminal.answer(
        {"pieces": overview.pieces, "stated": stated, "habits": overview.traits}
        | {"taste": overview.taste, "measures": measures},
        "\n".join(filter(None, [stated, *overview.traits, overview.taste]))
        or "Too little of your writing to tell.",
    )


@commands.command()
def study(
    terminal: Terminal,
    provider: ProviderName = None,
    yes: Yes = False,
    kind: KindName = None,
    space: SpaceName = None,
) -> None:
    """Have a capable model describe your voice. Without --yes, it only says what would be sent."""
    call = studying.prepare(terminal.lime, terminal.space_id(space), kind, provider)
    if (request := call.cloud_request) and not yes:
        tokens = sum(estimate_tokens(message.content) for message in request.request.messages)
        likely = request.estimate.likely
        cost = "" if likely is None else f", for about {terminal.lime.currency.show(likely)}"
        terminal.tell(
            f"Parts of {len(call.given.pieces)} pieces, about {tokens:,} tokens, would go to"
            f" {call.model.title}{cost}."
        )
    require_yes(yes)
    with terminal.interruptible() as cancel:
        studying.study(terminal.lime, call, cancel)
    show_guide(terminal, kind, space)


@commands.command("guide")
def show_guide(terminal: Terminal, kind: KindName = None, space: SpaceName = None) -> None:
    """Print the guide to your voice."""
    traits = guide.of(terminal.lime, terminal.space_id(space), kind).traits
    lines = (
        f"{t.id}  {t.text} ({len(t.quotations)} of {t.studied})\n    “{t.quotations[0].text}”"
        for t in traits
    )
    described = [
        {"id": t.id, "text": t.text, "quotations": [one.text for one in t.quotations]}
        | {"sources": t.source_ids, "aspect": t.aspect, "state": t.state, "studied": t.studied}
        for t in traits
    ]
    terminal.answer(
        {"traits": described}, "\n".join(lines) or "There is no guide yet. Run “lime voice study”."
    )


@commands.command()
def trait(
    terminal: Terminal,
    trait_id: Id,
    text: Annotated[str | None, typer.Option(help="The trait in your own words.")] = None,
    strike: Annotated[bool, typer.Option("--strike", help="It is not you.")] = False,
) -> None:
    """Confirm a trait of the guide, reword it or strike it."""
    state = (
        TraitState.STRUCK
        if strike
        else TraitState.CONFIRMED
        if text is None
        else TraitState.REWORDED
    )
    guide.answer(terminal.lime, trait_id, state, text)
    terminal.answer({"id": trait_id, "state": state}, "")


@commands.command("score")
def score_voice(terminal: Terminal, files: list[Path], space: SpaceName = None) -> None:
    """Say how like your writing each file is. A higher score is closer."""
    space_id = terminal.space_id(space)
    judged = [(f, draft_check.score(terminal.lime, space_id, drafts.read_file(f))) for f in files]
    terminal.answer(
        [{"file": str(f), "score": round(j.score, 4), "band": j.band} for f, j in judged],
        "\n".join(f"{j.score:6.2f}  {j.band:<10}  {file}" for file, j in judged),
    )


@commands.command("set")
def set_voice(terminal: Terminal, text: str, space: SpaceName = None) -> None:
    """Say in your own words how a space should sound. Empty text takes it back."""
    voice.set_stated_voice(terminal.lime, terminal.space_id(space), text)
    terminal.answer({"stated": text.strip() or None}, "")


@commands.command("samples")
def list_samples(terminal: Terminal, kind: KindName = None, space: SpaceName = None) -> None:
    """List the pieces that an Economy draft of a kind is shown. The default kind is article."""
    lime, space_id = terminal.lime, terminal.space_id(space)
    found = (
        samples.list_samples(lime, space_id, kind or Kind.ARTICLE, one) for one in ("en", "zh")
    )
    pieces = dict.fromkeys(piece for listing in found for piece in listing.chosen)
    terminal.answer(
        [{"id": piece.id, "title": piece.title, "language": piece.language} for piece in pieces],
        "\n".join(f"{piece.id}  {piece.title}" for piece in pieces),
    )


@commands.command()
def swap(
    terminal: Terminal,
    out: Id,
    into: Annotated[str | None, typer.Argument(metavar="[OTHER_ID]")] = None,
    kind: KindName = None,
    space: SpaceName = None,
) -> None:
    """Swap a sample for another piece, or for Lime's next choice. The default kind is article."""
    samples.swap(terminal.lime, terminal.space_id(space), kind or Kind.ARTICLE, out, into)
    terminal.answer({"out": out, "in": into}, "")
