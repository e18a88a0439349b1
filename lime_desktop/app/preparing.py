"""Prepare: from what the writer asked to a frozen request with its destination and evidence.

It opens no connection and changes nothing that the writer made.
"""

from dataclasses import dataclass, replace

from lime_desktop.app import gathering
from lime_desktop.app.classifying import classify
from lime_desktop.app.drafts import OpenDraft
from lime_desktop.app.indexing import query_vector
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import LOCAL, current_writer
from lime_desktop.brief import boundary
from lime_desktop.brief.budget import budget_for
from lime_desktop.brief.compiling import compile_brief
from lime_desktop.brief.intent import topic_of
from lime_desktop.brief.task import Room, Task, template
from lime_desktop.brief.values import Basis, Brief, Verdict
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, Kind, Mode
from lime_desktop.inference.request import Request
from lime_desktop.inference.shelf import Card
from lime_desktop.library.intake import storable
from lime_desktop.memory import spaces
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import Span, trimmed

_USUAL_CONTEXT = 8192
_NEEDS_WORDS = (Action.DRAFT, Action.REVISE, Action.ASK)


@dataclass(frozen=True)
class Ask:
    request: str = ""
    action: Action = Action.DRAFT
    mode: Mode = Mode.ECONOMY
    kind: Kind | None = None
    selection: Span = (0, 0)
    given: tuple[str, ...] = ()
    """The ids of items to write from."""
    plain: bool = False
    """Without my voice: nothing remembered enters the brief."""
    provider: str | None = None


@dataclass(frozen=True)
class Prepared:
    task: Task
    brief: Brief
    request: Request
    provider: str
    model: Card | None
    """None when no local model is installed; the brief can still be read."""
    span: Span
    """The part of the draft that the answer replaces."""

    @property
    def warning(self) -> LimeError | None:
        if self.model and self.task.language not in self.model.languages:
            return LimeError("model_lacks_language", model=self.model.title)
        return None


def prepare(lime: Lime, draft: OpenDraft, ask: Ask, squeeze: float = 1.0) -> Prepared:
    """`squeeze` is the share of the model's context to count on."""
    if ask.provider not in (None, LOCAL):
        raise LimeError("no_such_provider", name=ask.provider)
    span, task = _task(draft, ask)
    kind, basis = _kind(lime, draft, ask, task)
    topic = topic_of(_subject(task))
    vector = None if ask.plain else query_vector(lime, topic)
    budget = budget_for(ask.mode)

    with lime.vault.read() as db:
        space = spaces.get(db, draft.draft.space_id)
        muted = spaces.muted(db, space.id)
        influences = gathering.given(db, space, ask.given, task.language)
        if not ask.plain:
            need = gathering.Need(space, kind, task.language, budget, topic, vector, muted)
            influences += gathering.remembered(lime, db, need, ask.given)
    if task.action is Action.DRAFT:
        influences += template(kind, task.language)
    influences = [
        replace(i, verdict=Verdict.SWITCHED_OFF) if i.switch in muted else i for i in influences
    ]

    model = current_writer(lime.models.shelf, lime.preferences.current)
    context = int((model.context if model else _USUAL_CONTEXT) * squeeze)
    room = Room(context, model.tokens if model else estimate_tokens)
    compiled = compile_brief(task, influences, budget, room)
    may_react = boundary.companion_may_react(f"{task.goal} {task.request}", not space.is_personal)
    brief = Brief(ask.mode, kind, basis, may_react, compiled.lines)
    request = Request(
        brief.messages,
        compiled.max_tokens,
        lime.random.randrange(1 << 31),
        brief.not_to_copy + task.not_to_copy,
    )
    return Prepared(task, brief, request, LOCAL, model, span)


def warm_up(lime: Lime, space_id: str) -> None:
    """Start the embedder and fill the caches, which would otherwise hold up the first draft."""
    prepare(lime, OpenDraft.new(lime, space_id), Ask("the weather"))


def _task(draft: OpenDraft, ask: Ask) -> tuple[Span, Task]:
    text, request = draft.text, storable(ask.request).strip()
    if ask.action in _NEEDS_WORDS and not request:
        raise LimeError("empty_task")
    if ask.action is Action.DRAFT:
        return (0, len(text)), Task(ask.action, request)
    start, end = trimmed(text, *ask.selection) if ask.action.on_selection else (0, len(text))
    if not text[start:end].strip():
        raise LimeError("nothing_to_rework")
    goal = draft.draft.goal
    if ask.action is Action.CONTINUE:
        return (end, end), Task(ask.action, request, goal, before=text + _gap_after(text))
    return (start, end), Task(ask.action, request, goal, passage=text[start:end])


def _gap_after(text: str) -> str:
    """What goes between a draft and its continuation: a new paragraph, unless mid-sentence."""
    if text.endswith("\n") or text.rstrip().endswith(tuple('.!?…。！？"”」')):
        return "\n" * (2 - text[-2:].count("\n"))
    return ""


def _kind(lime: Lime, draft: OpenDraft, ask: Ask, task: Task) -> tuple[Kind, Basis]:
    if task.action is Action.DRAFT:
        return classify(lime, task.request, ask.kind)
    # "Mention the email" is a change to this piece, not a request for an email.
    return classify(lime, "", ask.kind or draft.draft.kind)


def _subject(task: Task) -> str:
    """The words to recall by. Saying the same thing another way needs no new facts."""
    if task.action in (Action.LIKE_ME, Action.SHORTER):
        return ""
    if task.action is Action.DRAFT:
        return task.request
    return f"{task.request} {task.goal or (task.passage or task.before[-300:])[:300]}"
