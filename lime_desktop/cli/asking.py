"""Commands that put a request to a model: writing, suggesting changes, talking and reading."""

from dataclasses import asdict, replace
from enum import StrEnum
from typing import Annotated

import typer

from lime_desktop.app.companion import hatching, reactions
from lime_desktop.app.drafts import channel_versions, conversation, draft_check, drafts, generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask, selection_of
from lime_desktop.app.drafts.results import Outcome
from lime_desktop.app.stories import stories
from lime_desktop.cli import draft_export
from lime_desktop.cli.commands import Commands, KindName, ProviderName, SpaceName
from lime_desktop.cli.draft_arguments import DraftId, open_draft, tell_companion
from lime_desktop.cli.draft_json import brief_json, changes_json, error_json, review_json
from lime_desktop.cli.draft_suggestions import listed
from lime_desktop.cli.streaming import Printer, tell_left_out
from lime_desktop.cli.terminal import Terminal
from lime_desktop.companion.events import Occasion
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, Mode
from lime_desktop.drafts.store import Draft
from lime_desktop.inference.request import Cost, Estimate, InputCut, LowQuota, RateLimited
from lime_desktop.text.measure import language_of

commands = Commands()
drafts_commands = Commands()

ModeName = Annotated[Mode | None, typer.Option("--mode", help="Default: economy.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only print the brief.")]

_EVENTS = {
    Estimate: "estimate",
    RateLimited: "rate_limit",
    LowQuota: "low_quota",
    InputCut: "input_cut",
    Cost: "cost",
}


class Polish(StrEnum):
    PROOFREAD = "proofread"
    TIGHTEN = "tighten"
    LIKE_ME = "like-me"
    NO_AI_TONE = "no-ai-tone"


@commands.command()
def write(
    terminal: Terminal,
    task: str,
    mode: ModeName = None,
    kind: KindName = None,
    provider: ProviderName = None,
    plain: Annotated[bool, typer.Option("--plain", help="Without my voice.")] = False,
    dry_run: DryRun = False,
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
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Leave the draft alone, and suggest the changes.")
    ] = False,
    select: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Change only the passage with these words.")
    ] = None,
    space: SpaceName = None,
) -> None:
    """Draft a piece in your voice."""
    if not revise and (suggest or select is not None):
        raise typer.BadParameter("name the draft to change, with --draft.")
    lime = terminal.lime
    draft = _open_or_new(terminal, revise, space)
    if reactions.is_addressed(hatching.companion(lime), task):
        _answer_as_companion(terminal, task, None if dry_run else draft.draft)
        return
    if audience is not None:
        draft.set_audience(audience, store=not dry_run)
    ask = Ask(
        task,
        Action.REVISE if revise else Action.DRAFT,
        _mode(terminal, mode),
        kind,
        given=stories.material(lime, given or ()),
        plain=plain,
        provider=provider,
        suggest=suggest,
    )
    if select is not None:
        ask = replace(ask, action=Action.ASK, selection=selection_of(draft.text, select))
    if dry_run:
        _preview(terminal, draft, ask)
    elif suggest:
        _suggest(terminal, draft, ask)
    else:
        _stream(terminal, draft, ask)


@commands.command("ask")
def ask_(
    terminal: Terminal,
    text: str,
    draft_id: Annotated[
        str | None, typer.Option("--draft", metavar="DRAFT_ID", help="Talk about this draft.")
    ] = None,
    mode: ModeName = None,
    provider: ProviderName = None,
    dry_run: DryRun = False,
    space: SpaceName = None,
) -> None:
    """Talk about a draft, or about your Library. The page stays as it is."""
    lime = terminal.lime
    draft = _open_or_new(terminal, draft_id, space)
    question = conversation.open_question(conversation.turns(lime, draft, 1))
    action = Action.INTERVIEW if question else Action.TALK
    ask = Ask(text, action, _mode(terminal, mode), provider=provider)
    if dry_run:
        _preview(terminal, draft, ask)
        return
    if question:
        conversation.note_answer(draft, question, text)
    outcome, common = _run(terminal, draft, ask)
    assert outcome.turn
    shown = conversation.shown(lime, draft, outcome.turn)
    if not draft_id:
        drafts.drop(lime, draft.draft.id)
    cited = [{"id": s.id, "title": s.title, "at": s.at.isoformat()} for s in shown.cited]
    choices = [{"kind": one.kind, "text": one.text} for one in shown.reply.choices]
    lines = (f"{source.at.date()}  {source.id}  {source.title}" for source in shown.cited)
    terminal.answer(
        common | {"id": draft_id, "text": shown.reply.text, "choices": choices, "sources": cited},
        "\n\n".join(filter(None, (shown.reply.text, "\n".join(lines)))),
    )
    _finish(terminal, outcome)


@drafts_commands.command()
def read(
    terminal: Terminal,
    draft_id: DraftId,
    mode: ModeName = None,
    provider: ProviderName = None,
    dry_run: DryRun = False,
    space: SpaceName = None,
) -> None:
    """Have a model read a draft as an editor would, and give notes."""
    draft = open_draft(terminal, draft_id, space)
    ask = Ask("", Action.READ, _mode(terminal, mode), provider=provider)
    if dry_run:
        _preview(terminal, draft, ask)
        return
    outcome, common = _run(terminal, draft, ask)
    assert outcome.turn
    found = conversation.shown(terminal.lime, draft, outcome.turn).read
    assert found
    notes = [{"quote": n.quote, "text": n.text, "kind": n.concern} for n in found.notes]
    lines = (f"{note.concern}: “{note.quote}”\n{note.text}" for note in found.notes)
    terminal.answer(
        common | {"notes": notes, "text": found.remark, "dropped": found.unfound},
        "\n\n".join(filter(None, (found.remark, *lines))),
    )
    _finish(terminal, outcome)


@drafts_commands.command()
def polish(
    terminal: Terminal,
    draft_id: DraftId,
    how: Polish,
    mode: ModeName = None,
    provider: ProviderName = None,
    dry_run: DryRun = False,
    space: SpaceName = None,
) -> None:
    """Suggest the least changes that do one job."""
    draft = open_draft(terminal, draft_id, space)
    ask = Ask("", Action[how.name], _mode(terminal, mode), provider=provider, suggest=True)
    (_preview if dry_run else _suggest)(terminal, draft, ask)


@drafts_commands.command()
def derive(
    terminal: Terminal,
    draft_id: DraftId,
    kind: Annotated[str, typer.Option(help="A kind of writing, or linkedin or thread.")],
    mode: ModeName = None,
    provider: ProviderName = None,
    dry_run: DryRun = False,
    space: SpaceName = None,
) -> None:
    """Write a version of a draft for another channel, as a new, linked draft."""
    draft = channel_versions.start(terminal.lime, open_draft(terminal, draft_id, space), kind)
    ask = Ask(draft.draft.goal, Action.DRAFT, _mode(terminal, mode), provider=provider)
    (_preview if dry_run else _stream)(terminal, draft, ask)


def _mode(terminal: Terminal, mode: Mode | None) -> Mode:
    return mode or (Mode.MINIMAL if terminal.lime.preferences.current.minimal else Mode.ECONOMY)


def _open_or_new(terminal: Terminal, draft_id: str | None, space: str | None) -> OpenDraft:
    if draft_id:
        return open_draft(terminal, draft_id, space)
    return OpenDraft.new(terminal.lime, terminal.space_id(space))


def _preview(terminal: Terminal, draft: OpenDraft, ask: Ask) -> None:
    prepared = prepare(terminal.lime, draft, ask)
    messages, refusal = prepared.request.messages, prepared.route.refusal
    for told in filter(None, [*prepared.notices, *prepared.warnings, refusal]):
        terminal.tell(str(told))
    tell_left_out(terminal, prepared)
    terminal.answer(
        {"messages": [asdict(message) for message in messages], **brief_json(prepared)}
        | {"refusal": refusal and error_json(refusal)},
        "\n\n".join(f"[{message.role}]\n{message.content}" for message in messages),
    )


def _run(terminal: Terminal, draft: OpenDraft, ask: Ask) -> tuple[Outcome, dict[str, object]]:
    """The outcome, and the JSON that every request gives."""
    printer = Printer(terminal)
    with terminal.interruptible() as cancel:
        outcome = generation.write(terminal.lime, draft, ask, printer.on_event, cancel)
    printer.finish(outcome.answer if outcome.prepared.writes_on_the_page else None)
    if not (outcome.turn or outcome.prepared.writes_on_the_page):
        raise LimeError("stopped")
    return outcome, (
        {"id": draft.draft.id, "complete": outcome.complete, "ending": outcome.ending}
        | brief_json(outcome.prepared, *printer.warnings)
        | {"events": [{"event": _EVENTS[type(event)], **asdict(event)} for event in printer.news]}
        | {
            "cost": outcome.cost,
            "reply": outcome.answers[0].reply if outcome.answers else outcome.answer,
        }
        | ({"error": error_json(outcome.trouble)} if outcome.trouble else {})
    )


def _finish(terminal: Terminal, outcome: Outcome) -> None:
    if outcome.trouble or outcome.cut_short:
        terminal.tell(f"lime: {outcome.trouble or outcome.cut_short}")
    raise typer.Exit(not outcome.complete)


def _suggest(terminal: Terminal, draft: OpenDraft, ask: Ask) -> None:
    outcome, common = _run(terminal, draft, ask)
    assert outcome.turn
    remark, changes = outcome.turn.reply, draft.waiting
    terminal.answer(
        common | {"text": draft.text, "changes": changes_json(changes), "remark": remark or None},
        "\n\n".join(filter(None, (remark, listed(changes)))),
    )
    if outcome.turn.unfound:
        terminal.tell(f"Left out, because the draft lacks their words: {outcome.turn.unfound}")
    _finish(terminal, outcome)


def _answer_as_companion(terminal: Terminal, task: str, beside: Draft | None) -> None:
    line = reactions.answer(terminal.lime, task, language_of(task), beside)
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
    outcome, common = _run(terminal, draft, ask)
    review = draft_check.review(terminal.lime, draft)
    trouble, best = outcome.trouble, outcome.answers[0]
    if trouble or outcome.complete:
        tell_companion(terminal, Occasion.FAILED if trouble else Occasion.DRAFTED, draft)
    terminal.answer(
        common
        | {"text": draft.text if ask.action is Action.ASK else outcome.answer}
        | {"saved": draft.head is not None and draft.is_saved, "others": outcome.others}
        | {"repairs": [asdict(repair) for repair in best.repairs]}
        | {"changes": changes_json(draft.waiting)}
        | review_json(review),
        "",
    )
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
    _finish(terminal, outcome)
