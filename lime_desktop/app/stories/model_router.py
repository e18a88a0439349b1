"""A model's second opinion on where fragments go, after the rules have placed them."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import takewhile
from threading import Event
from typing import TYPE_CHECKING, Any, TypeAlias

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.app.stories import stories
from lime_desktop.app.stories.fragments import Placed, reloaded
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import sources
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.stories import store as story_store
from lime_desktop.stories.candidates import Limits
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import JUDGED, Ground, Reason, Story
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.story_sorting import PlanStep, Sorting

SortingCall: TypeAlias = "PreparedCall[Sorting, list[PlanStep]]"

_LONGEST_WHY = 160
_LARGEST_LIMIT = 10_000_000


@dataclass(frozen=True)
class Settings:
    uses_model: bool | None = None
    """None: where a capable helper is allowed. True: any helper, asking for consent if need be."""
    limits: Limits = field(default_factory=Limits)
    tidies: bool = True


def settings(lime: Lime) -> Settings:
    with lime.vault.read() as db:
        stored = _stored(db)
    limits = Limits(**stored.get("limits", {}))
    return Settings(stored.get("uses_model"), limits, stored.get("tidies", True))


def save_settings(lime: Lime, wanted: Settings) -> None:
    if not all(1 <= size <= _LARGEST_LIMIT for size in asdict(wanted.limits).values()):
        raise LimeError("bad_story_limit", most=f"{_LARGEST_LIMIT:,}")
    with lime.vault.write() as db:
        meta.put(db, meta.STORY_SETTINGS, json.dumps(_stored(db) | asdict(wanted)))


def was_offered(lime: Lime) -> bool:
    with lime.vault.read() as db:
        return "offered" in _stored(db)


def note_offer(lime: Lime) -> bool:
    """Records that a model has been offered. False if one had been already."""
    with lime.vault.write() as db:
        if is_first := "offered" not in (stored := _stored(db)):
            meta.put(db, meta.STORY_SETTINGS, json.dumps(stored | {"offered": True}))
    return is_first


def _stored(db: Db) -> dict[str, Any]:
    return dict(json.loads(meta.get(db, meta.STORY_SETTINGS) or "{}"))


def prepare(lime: Lime, before: Sequence[Story], placed: Sequence[Placed]) -> SortingCall:
    """`before` are the stories as they stood until these fragments came.

    The model sees the writer's words and those stories, and nothing that is recalled.
    """
    from lime_desktop.promptlets.model_steps import story_sorting

    placed = list(filter(may_move, placed))
    space_id, runner = placed[0].story.space_id, helper_calls.runner(lime)
    # What the rules would put beside something private is likely to be private too.
    subject = RouteSubject(space_id, None, {i for one in placed for i in one.story.source_ids})
    route = runner.route(story_sorting.STORY_SORTING, subject)
    assert route.model
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)
        fragments = [
            story_sorting.UnsortedFragment(
                one.source_id,
                one.story.category if "category" in one.story.own and one.is_new else None,
                cleared.wording(one.source_id),
            )
            for one in placed
        ]
        usable = [story for story in before if may_be_shown(db, cleared, story)]
        order = story_store.in_order_told(db, space_id)
    earlier = list(takewhile(placed[0].source_id.__ne__, order))[-1:]
    previous = next((s.id for s in usable if set(earlier) & set(s.source_ids)), None)
    sorting = story_sorting.fitted(fragments, usable, settings(lime).limits, route.model)
    sorting = replace(sorting, previous=previous)
    return runner.prepare(story_sorting.STORY_SORTING, sorting, subject, route)


def sort(lime: Lime, by_rules: Sequence[Placed], call: SortingCall, cancel: Event) -> list[Placed]:
    """Moves the fragments as the model says. If its plan is rejected, they stay where they are."""
    steps = helper_calls.runner(lime).run(call, cancel)
    begun: dict[str, str] = {}
    results = {one.source_id: one for one in by_rules}
    with lime.vault.write() as db:
        for placed, step in zip(filter(may_move, by_rules), steps, strict=True):
            was = story_store.story_of(db, placed.source_id)
            if was is None or was.id != placed.story.id:  # The writer has moved it meanwhile.
                continue
            is_new = step.is_new and step.story not in begun
            if is_new:
                own = placed.is_new and was.id not in begun.values()
                is_chosen = "category" in was.own and placed.is_new
                begun[step.story] = (
                    was.id if own else story_store.begin(db, was.space_id, was.category, is_chosen)
                )
            target = begun.get(step.story, step.story)
            reason = Reason(Ground.MODEL, (" ".join(step.why.split())[:_LONGEST_WHY],))
            if target == was.id:
                story_store.explain(db, placed.source_id, reason)
            elif is_new or story_store.find(db, target):
                stories.put(db, placed.source_id, target, reason, lime.clock())
            if is_new and step.category:
                _categorise(db, target, step.category)
            results[placed.source_id] = replace(placed, reason=reason, is_new=is_new)
    return reloaded(lime, list(results.values()))


def _categorise(db: Db, story_id: str, category: Category) -> None:
    if "category" not in (story := story_store.get(db, story_id)).own:
        story_store.describe(db, story_id, {"category": category}, story.own | {JUDGED})
        stories.refile(db, story)


def may_move(placed: Placed) -> bool:
    return placed.reason.ground not in (Ground.WRITER, Ground.ANSWER, Ground.REPEAT)


def may_be_shown(db: Db, cleared: Clearance, story: Story) -> bool:
    """The story was read a moment ago, so its fragments are looked up again."""
    behind = [source for source, _ in sources.find_all(db, story.source_ids).values()]
    said = "\n\n".join((story.title, story.summary, story.text))
    return len(behind) == len(story.fragments) and not cleared.text_bar(said, behind)
