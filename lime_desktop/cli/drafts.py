"""Commands for drafts."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.companion import hatching, reactions
from lime_desktop.app.drafts import draft_check, drafts, generation
from lime_desktop.app.drafts.draft_check import Review
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared, prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.inbox import learning
from lime_desktop.app.stories import stories
from lime_desktop.cli import draft_export, draft_versions
from lime_desktop.cli.commands import Commands, KindName, SpaceName, Yes, require_yes
from lime_desktop.cli.draft_arguments import DraftId, open_draft, tell_companion
from lime_desktop.cli.streaming import Printer, tell_left_out
from lime_desktop.cli.terminal import Terminal
from lime_desktop.companion.events import Occasion
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, Mode
from lime_desktop.inference.request import Cost, Estimate, InputCut, LowQuota, RateLimited
from lime_desktop.text.measure import language_of

commands = Commands()
drafts_commands = Commands()
drafts_commands.add_typer(draft_export.commands)
drafts_commands.add_typer(draft_versions.commands)

_EVENTS = {
    Estimate: "estimate",
    RateLimited: "rate_limit",
    LowQuota: "low_quota",
    InputCut: "input_cut",
    Cost: "cost",
}


@commands.command()
def write(
    terminal: Terminal,
    task: str,
    mode: Annotated[Mode | None, typer.Option(help="Default: economy.")] = None,
    kind: KindName = None,
    provider: Annotated[str | None, typer.Option(help="Only this one may draft.")] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Without my voice.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only print the brief.")] = False,
    given: Annotated[
        list[str] | None,
        typer.Option("--from", metavar="ID", help="An item or a story to write from."),
    ] = None,
    revise: Annotated[
        str | None, typer.Option("--draft", metavar="DRAFT_ID", help="Change this draft instead.")
    ] = None,
    audience: Annotated[
        str | None, typer.Option("--for", metavar="READERS", help="Who this draft is for.")
    ] = None,
    space: SpaceName = None,
) -> None:
    """Draft a piece in your voice."""
    lime = terminal.lime
    if reactions.is_addressed(hatching.companion(lime), task):
        _answer_as_companion(terminal, task)
        return
    draft = (
        open_draft(terminal, revise, space)
        if revise
        else OpenDraft.new(lime, terminal.space_id(space))
    )
    if audience is not None:
        draft.set_audience(audience, store=not dry_run)
    ask = Ask(
        task,
        Action.REVISE if revise else Action.DRAFT,
        mode or (Mode.MINIMAL if lime.preferences.current.minimal else Mode.ECONOMY),
        kind,
        given=stories.material(lime, given or ()),
        plain=plain,
        provider=provider,
    )
    if dry_run:
        prepared = prepare(lime, draft, ask)
        messages, refusal = prepared.request.messages, prepared.route.refusal
        for told in filter(None, [*prepared.notices, *prepared.warnings, refusal]):
            terminal.tell(str(told))
        tell_left_out(terminal, prepared)
        terminal.answer(
            {"messages": [asdict(message) for message in messages], **_brief_json(prepared)}
            | {"refusal": refusal and _error_json(refusal)},
            "\n\n".join(f"[{message.role}]\n{message.content}" for message in messages),
        )
    else:
        _stream(terminal, draft, ask)


def _answer_as_companion(terminal: Terminal, task: str) -> None:
    line = reactions.answer(terminal.lime, task, language_of(task))
    nothing: dict[str, object] = {
        "id": None,
        "text": "",
        "complete": True,
        "provider": None,
        "evidence": [],
        "messages": [],
    }
    terminal.answer(nothing | {"companion": line and line.text}, line.text if line else "")


def _stream(terminal: Terminal, draft: OpenDraft, ask: Ask) -> None:
    printer = Printer(terminal, draft)
    with terminal.interruptible() as cancel:
        outcome = generation.write(terminal.lime, draft, ask, printer.on_event, cancel)
    printer.finish(outcome.answer)
    review = draft_check.review(terminal.lime, draft)
    trouble, best = outcome.trouble, outcome.answers[0]
    if trouble or outcome.complete:
        tell_companion(terminal, Occasion.FAILED if trouble else Occasion.DRAFTED, draft)
    terminal.answer(
        {"id": draft.draft.id, "text": outcome.answer, "complete": outcome.complete}
        | {"ending": outcome.ending, "saved": draft.head is not None and draft.is_saved}
        | _brief_json(outcome.prepared, *printer.warnings)
        | {"events": [{"event": _EVENTS[type(event)], **asdict(event)} for event in printer.news]}
        | {"cost": outcome.cost, "others": outcome.others, "reply": best.reply}
        | {"repairs": [asdict(repair) for repair in best.repairs]}
        | _review_json(review)
        | ({"error": _error_json(trouble)} if trouble else {}),
        "",
    )
    if trouble or outcome.cut_short:
        terminal.tell(f"lime: {trouble or outcome.cut_short}")
    for cut in best.cuts:
        terminal.tell(f"Took off “{cut.before.strip()}”")
    for repair in best.repairs:
        terminal.tell(f"Repaired “{repair.before}” to “{repair.after}”, for: {repair.rule}")
    if not best.is_as_it_came:
        terminal.tell(f"The reply as it came is in `lime draft versions {draft.draft.id}`.")
    draft_export.tell_gaps(terminal, draft.text)
    for rule in sorted(review.broken):
        terminal.tell(f"It breaks: {rule}")
    if not terminal.as_json and draft.head and draft.is_saved:
        cost, currency = outcome.cost, terminal.lime.currency
        paid = " Its price is unknown." if cost is None else f" It cost {currency.show(cost)}."
        terminal.tell(f"Saved as draft {draft.draft.id}.{'' if cost == 0 else paid}")
    raise typer.Exit(not outcome.complete)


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


@drafts_commands.command("list")
def list_(terminal: Terminal, space: SpaceName = None) -> None:
    """List a space's drafts, latest first."""
    found = drafts.recent(terminal.lime, terminal.space_id(space))
    terminal.answer(
        [{"id": draft.id, "title": draft.title, "kind": draft.kind} for draft in found],
        "\n".join(f"{draft.id}  {draft.title}" for draft in found),
    )


@drafts_commands.command()
def show(terminal: Terminal, draft_id: DraftId, space: SpaceName = None) -> None:
    """Print a draft; with --json, who wrote each span too."""
    draft = open_draft(terminal, draft_id, space)
    spans = [{"author": by.name.lower(), "text": text} for by, text in draft.content.spans()]
    complete = draft.head is not None and draft.head.complete
    terminal.answer(
        {"id": draft_id, "text": draft.text, "complete": complete, "spans": spans}, draft.text
    )


@drafts_commands.command()
def check(terminal: Terminal, draft_id: DraftId, space: SpaceName = None) -> None:
    """Hold a draft against your voice and your rules."""
    review = draft_check.review(terminal.lime, open_draft(terminal, draft_id, space))
    lines = (
        f"{mark.doubt}: {review.text[slice(*mark.span)] if mark.span else ''}  "
        + (f"“{mark.said.words}” ({mark.said.source.at.date()})" if mark.said else mark.about)
        for mark in review.marks
    )
    terminal.answer(_review_json(review), "\n".join([f"voice: {review.likeness.band}", *lines]))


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


def _review_json(review: Review) -> dict[str, object]:
    marks = [
        {"kind": mark.doubt, "span": mark.span, "rule": mark.about or None}
        | {"text": mark.span and review.text[mark.span[0] : mark.span[1]]}
        | {"said": mark.said and mark.said.as_json()}
        for mark in review.marks
    ]
    voice = {"score": round(review.likeness.score, 4), "band": review.likeness.band}
    return {"voice": voice, "marks": marks, "adjustment": review.adjustment or None}


def _error_json(error: LimeError) -> dict[str, str]:
    return {"code": error.code, "message": str(error)}


def _brief_json(prepared: Prepared, *later: LimeError) -> dict[str, object]:
    brief, route = prepared.brief, prepared.route
    return {
        "provider": route.provider,
        "model": route.model.name if route.model else None,
        "why": route.why,
        "estimate": asdict(prepared.cloud_request.estimate) if prepared.cloud_request else None,
        "follow_ups": {"candidates": prepared.candidates - 1, "repair": prepared.may_repair},
        "notices": [_error_json(told) for told in (*prepared.notices, *prepared.warnings, *later)],
        "mode": brief.mode,
        "kind": brief.kind,
        "kind_basis": brief.kind_basis,
        "evidence": [
            {"id": i.switch, "role": i.role, "text": i.text}
            | ({"before": i.replaced} if i.replaced else {})
            for i in brief.evidence
        ],
        "influences": [
            {"role": i.role, "text": i.text, "sources": i.sources}
            | {"verdict": i.verdict, "beaten_by": i.beaten_by, "held_back": i.held_back}
            | {"why": i.grounds and asdict(i.grounds)}
            for i in brief.influences
        ],
    }
