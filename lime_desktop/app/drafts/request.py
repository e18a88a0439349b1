"""A request for a draft, and converting it into a task for the brief."""

from dataclasses import dataclass

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.brief.outside_quotations import Findings
from lime_desktop.brief.task import Task
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, DataKind, Kind, Mode
from lime_desktop.importers.intake import storable
from lime_desktop.text.passages import Span, trimmed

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
    """If set, only this provider may be used. Otherwise Lime can fall back to a local model."""
    kinds: frozenset[DataKind] | None = None
    """The kinds of data that are ticked in the consent dialog, while it is open."""
    outside: Findings | None = None
    """The results from the outside memory source, once it has been searched."""


def task_of(draft: OpenDraft, ask: Ask) -> tuple[Span, Task]:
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
