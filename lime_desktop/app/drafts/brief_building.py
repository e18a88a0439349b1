"""Building the brief for one request: gathering what may enter it, and fitting it to the model."""

from dataclasses import replace

from lime_desktop.app.drafts.context import (
    draft_material,
    earlier_turns,
    gathering,
    outside_results,
)
from lime_desktop.app.drafts.context.kind_of_writing import classify
from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.library import searching
from lime_desktop.app.lime import Lime
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.brief import history
from lime_desktop.brief.budget import budget_for, for_action
from lime_desktop.brief.compiling import Compiled
from lime_desktop.brief.intent import topic_of
from lime_desktop.brief.privacy_fence import Fence
from lime_desktop.brief.task import ModelLimits, Task
from lime_desktop.brief.values import Brief, Role, Verdict
from lime_desktop.core.vocabulary import FOR_DRAFTING, Action, DataKind, Why
from lime_desktop.drafts import brief_store
from lime_desktop.drafts.store import Draft
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.inference.routing import Route
from lime_desktop.memory.search.queries import Query
from lime_desktop.memory.store import spaces
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.declarations import Condition, Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.text.measure import estimate_tokens

_USUAL_CONTEXT = 8192


def build_brief(
    lime: Lime,
    draft: OpenDraft,
    ask: Ask,
    task: Task,
    route: Route,
    squeeze: float,
    habits: bool = False,
) -> tuple[Brief, Compiled]:
    topic = topic_of(
        _subject(replace(task, request=draft.inputs.new_in(task.request)), draft.draft)
    )
    is_change = task.action is not Action.DRAFT
    # "Mention the email" is a change to this piece, not a request for an email.
    chosen = ask.kind or (draft.draft.kind if is_change or draft.draft.original_id else None)
    conditions = {
        Condition.PLAIN: ask.plain,
        Condition.NO_TOPIC: not topic,
        Condition.KIND_SETTLED: chosen or is_change,
    }
    router = PromptletRouter(Trigger.DRAFT, conditions, ask.mode)
    is_recalling = router.picks(catalogue.RELEVANCE)
    space_id = draft.draft.space_id
    query = searching.query_for_request(lime, space_id, topic) if is_recalling else None
    kind, basis = classify(lime, task.request, chosen, router)
    model = route.model
    fence = Fence(_allowed(ask, route), task.language) if route.leaves else None
    context = int((model.context if model else _USUAL_CONTEXT) * squeeze)
    limits = ModelLimits(
        context, model.tokens if model else estimate_tokens, not isinstance(model, CloudModel)
    )
    budget = for_action(budget_for(ask.mode, limits.embedded), task.action, limits.embedded)
    budget = replace(budget, lists_habits=budget.lists_habits or habits)

    with lime.vault.read() as db:
        space = spaces.get(db, space_id)
        muted = spaces.muted(db, space.id)
        # A stand-in for a provider is given nothing private, or the draft could never go back.
        is_stand_in = route.passed_over is not None and route.why is not Why.PRIVATE
        cleared = Clearance(lime, db, space.id, leaves=route.leaves or is_stand_in)
        past = tuple(history.summaries(task, budget, limits))
        if query and is_change and not task.action.is_talk:
            query = replace(query, primed=brief_store.working_set(db, draft.draft.id))
        scope = BriefScope(
            space, kind, task.language, budget, topic, query, past, muted, cleared, fence, router
        )
        attached = tuple(draft_material.attached(db, draft.draft, ask.given))
        influences = [
            *draft_material.influences(db, scope, task, draft.draft, ask.given),
            *earlier_turns.influences(db, scope, task, draft.draft.id, limits),
            *map(scope.screen, past),
        ]
        influences += gathering.influences(lime, db, scope, task, attached, draft.draft)
        influences += outside_results.influences(lime, db, scope, draft.draft, ask)
    influences = [
        replace(i, verdict=Verdict.SWITCHED_OFF) if i.switch in muted else i for i in influences
    ]

    compiled = scope.compile(task, influences, limits)
    if Role.SAMPLE in compiled.crowded_out and not budget.lists_habits:
        # The measured habits stand in for the samples that do not fit.
        return build_brief(lime, draft, ask, task, route, squeeze, habits=True)
    may_react = router.run(
        catalogue.PERSONALITY_BOUNDARY, f"{task.goal} {task.request}", not space.is_personal
    )
    trace: dict[str, int | str] = {
        "recall: by": _channels(query),
        **dict(sorted(scope.tally.items())),
        **router.trace,
    }
    return Brief(
        ask.mode, kind, basis, may_react, compiled.lines, trace, task.action.is_aside
    ), compiled


def _subject(task: Task, draft: Draft) -> str:
    """The words to recall by. Saying the same thing another way needs no new facts."""
    is_a_version = draft.original_id and task.action is Action.DRAFT
    if task.action.is_polish or task.action is Action.SHORTER or is_a_version:
        return ""
    if task.action is Action.DRAFT:
        return f"{task.request} {draft.notes[:300]}".rstrip()
    if task.action.is_talk:
        return task.request
    if task.place and task.action is Action.SECTION:
        return f"{task.request} {task.place.heading} {task.passage[:300]}"
    at_hand = task.passage or task.page or task.before[-300:]
    return f"{task.request} {task.goal or at_hand[:300]}"


def _allowed(ask: Ask, route: Route) -> frozenset[DataKind]:
    """The kinds of data that may be sent. With no grant, those that the writer is asked for."""
    assert isinstance(route.model, CloudModel)
    granted = route.model.provider.kinds
    return granted if DataKind.REQUEST in granted else ask.kinds or FOR_DRAFTING


def _channels(query: Query | None) -> str:
    return "nothing" if query is None else "words and meaning" if query.vector else "words"
