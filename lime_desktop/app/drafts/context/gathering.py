"""Collecting the influences that may enter a brief. Only here does anything cross spaces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lime_desktop.app.drafts.context import (
    edit_examples,
    identity_and_insights,
    recalled_memories,
    rules_in_force,
)
from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import guide, measurements, samples
from lime_desktop.brief.task import Task
from lime_desktop.brief.template import OwnShape, template
from lime_desktop.brief.values import (
    AUDIENCE_SWITCH,
    GUIDE_SWITCH,
    HABITS_SWITCH,
    Influence,
    Role,
    Verdict,
)
from lime_desktop.core.vocabulary import Action, Kind
from lime_desktop.drafts.store import Draft
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.promptlets import catalogue
from lime_desktop.vault.database import Db
from lime_desktop.voice.traits import TraitState


def influences(
    lime: Lime,
    db: Db,
    scope: BriefScope,
    task: Task,
    given: Sequence[str] = (),
    draft: Draft | None = None,
) -> list[Influence]:
    """Every influence that the vault has for a task. `given` are the ids of items to write from."""
    if not scope.router.picks(catalogue.VOICE):
        return _shape(scope, task, draft)
    shown = samples.select(lime, db, scope)
    seen = identity_and_insights.view(lime, db, scope)
    # A sample's facts may not be used, so a passage of one can be recalled as well.
    said = [task.request, *(influence.text for influence in seen)]
    left = replace(
        scope.budget, memory_tokens=scope.budget.memory_tokens - identity_and_insights.cost(seen)
    )
    has_samples = any(influence.verdict.is_sent for influence in shown.influences)
    # A change to a draft sends no more of it than the writer selected.
    except_draft = draft.id if draft and task.action is not Action.DRAFT else None
    return [
        *_instructions(lime, db, scope),
        *_habits(lime, db, scope, has_samples and not scope.budget.lists_habits),
        *(guide_traits(db, scope) if uses_guide(task) else ()),
        *shown.influences,
        *edit_examples.influences(lime, db, scope, except_draft),
        *seen,
        *recalled_memories.memories(lime, db, replace(scope, budget=left), given, said),
        *_shape(scope, task, draft, shown.shape),
    ]


def uses_guide(task: Task) -> bool:
    return task.action is Action.READ


def guide_traits(db: Db, scope: BriefScope) -> list[Influence]:
    """Those of the guide for this kind, or else of the guide for all kinds."""
    for kind in (scope.kind, None):
        traits = guide.standing(db, scope.clearance, scope.space.id, kind)
        if kept := [trait for trait in traits if trait.state is not TraitState.STRUCK]:
            said = "\n".join(f"{t.text} ({len(t.quotations)}/{t.studied})" for t in kept)
            source_ids = tuple(dict.fromkeys(one for trait in kept for one in trait.source_ids))
            return [scope.screen(Influence(Role.GUIDE, said, source_ids, GUIDE_SWITCH))]
    return []


def _shape(
    scope: BriefScope, task: Task, draft: Draft | None, own: OwnShape | None = None
) -> list[Influence]:
    """Who the piece is for, and for a first draft what is left of its template."""
    said = Influence(Role.AUDIENCE, scope.space.audience, switch=AUDIENCE_SWITCH)
    if draft and draft.audience:
        said = Influence(Role.AUDIENCE, draft.audience, switch=f"{AUDIENCE_SWITCH}:{draft.id}")
    audience = [scope.screen(said)] if said.text else []
    # A version for a channel has its length from its request.
    is_for_a_channel = draft and draft.original_id and draft.channel and scope.kind is Kind.POST
    if task.action is not Action.DRAFT or is_for_a_channel:
        return audience
    has_audience = any(i.verdict.is_sent and i.switch not in scope.muted for i in audience)
    return audience + template(scope.kind, task, own, has_audience)


def _habits(lime: Lime, db: Db, scope: BriefScope, are_shown: bool) -> list[Influence]:
    """A capable model overdoes habits that it is both told and shown, so samples overrule them.

    A habit that the writer has reworded stays.
    """
    seen = measurements.habit_summary(
        lime, db, scope.space.id, scope.language, scope.kind, _barred_from_habits(lime, db, scope)
    )
    if seen is None:
        return []
    found = []
    for trait in (trait for trait in seen.traits if trait.wording[scope.language]):
        if scope.clearance.text_bar(trait.wording[scope.language]):  # It quotes a sign-off.
            continue
        habit = Influence(Role.HABITS, trait.wording[scope.language], seen.sources, HABITS_SWITCH)
        if are_shown and not trait.is_reworded:
            habit = replace(habit, verdict=Verdict.OVERRULED, beaten_by=Role.SAMPLE)
        found.append(scope.screen(habit))
    return found


def _instructions(lime: Lime, db: Db, scope: BriefScope) -> Iterator[Influence]:
    for stated, role in rules_in_force.instructions(lime, db, scope.space, scope.kind, scope.muted):
        source = stated.source
        yield scope.screen(Influence(role, stated.text, (source.id,), source.id), source)


def _barred_from_habits(lime: Lime, db: Db, scope: BriefScope) -> frozenset[str]:
    """The ids of the pieces that habits may not come from, since a habit can quote a phrase."""
    profiles = [lime.profiles.of(db, space_id) for space_id in {PERSONAL, scope.space.id}]
    cleared = scope.clearance
    pieces = (piece for profile in profiles for piece in profile.pieces.values())
    measured = (stretch for profile in profiles for stretch in profile.stretches)
    return frozenset(
        {piece.id for piece in pieces if cleared.item_bar(piece, Role.HABITS)}
        | {stretch.source_id for stretch in measured if cleared.text_bar(stretch.text)}
    )
