"""What a model does for fragments once they are saved: sorting, tidying and titling."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.stories import model_edits, model_router, stories
from lime_desktop.app.stories.fragments import Placed, reloaded
from lime_desktop.app.stories.model_router import SortingCall
from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.model_steps.fragment_tidying import FRAGMENT_TIDYING
from lime_desktop.promptlets.questions import ModelStep
from lime_desktop.stories import summarising
from lime_desktop.stories.values import Ground, Story
from lime_desktop.text.measure import estimate_tokens

_MOST_AT_ONCE, _TOKENS_AT_ONCE, _MOST_TITLED = 20, 2000, 12


@dataclass(frozen=True)
class ModelPass:
    """The work that a model is to do for some fragments, which code has placed."""

    placed: Sequence[Placed]
    to_sort: Sequence[Placed] = ()
    to_tidy: Sequence[Placed] = ()
    insists: bool = False
    """The writer wants a model even if it is the local one, or must first be allowed."""

    def __bool__(self) -> bool:
        return bool(self.to_sort or self.to_tidy)


def is_allowed(
    lime: Lime, step: ModelStep[Any, Any], space_id: str, source_ids: Collection[str]
) -> bool:
    """Whether a capable model may do this now, with nothing to ask of the writer."""
    try:
        route = helper_calls.runner(lime).route(step, RouteSubject(space_id, None, source_ids))
    except LimeError:
        return False
    return isinstance(route.model, CloudModel) and route.refusal is None


def plan(lime: Lime, placed: Sequence[Placed], uses_model: bool | None = None) -> ModelPass:
    """`uses_model` overrules the settings. False rules out tidying too."""
    settings = model_router.settings(lime)
    sorts = settings.uses_model if uses_model is None else uses_model
    distinct = {one.story.id: one.story for one in placed}.values()
    allowed = {story.id for story in distinct if _has_a_helper(lime, story)}
    fresh = [one for one in placed if one.reason.ground is not Ground.REPEAT]
    to_tidy = [one for one in fresh if one.story.id in allowed]
    to_sort = [] if sorts is False else fresh if sorts else to_tidy
    to_sort = list(filter(model_router.may_move, to_sort))
    if len(to_sort) == 1 and not _earlier(lime, to_sort):  # There is only one place for it.
        to_sort = []
    tidies = settings.tidies and uses_model is not False
    return ModelPass(placed, to_sort, to_tidy if tidies else (), bool(sorts))


def prepare(lime: Lime, work: ModelPass, done: int = 0) -> SortingCall:
    """The request that sorts the next batch, after `done` fragments."""
    waiting = work.to_sort[done:]
    return model_router.prepare(lime, _earlier(lime, waiting), next(_batches(waiting)))


def run(
    lime: Lime, work: ModelPass, cancel: Event, first: "SortingCall | None" = None
) -> tuple[list[Placed], LimeError | None]:
    """Where the fragments are now, and what stopped the work early. `first` is from `prepare`."""
    results, done, trouble = {one.source_id: one for one in work.placed}, 0, None
    try:
        for batch in _batches(work.to_sort):
            call = first if first and not done else prepare(lime, work, done)
            results |= {one.source_id: one for one in model_router.sort(lime, batch, call, cancel)}
            done += len(batch)
        for batch in _batches(work.to_tidy):
            if _has_a_helper(lime, batch[0].story):  # "Send once" covers only the sorting.
                model_edits.tidy_new(lime, batch, cancel)
    except LimeError as error:
        trouble = error
    except Cancelled:  # What was sorted until then stays sorted.
        trouble = LimeError("stopped")
    if done and not trouble:
        _describe(lime, reloaded(lime, work.to_sort), work.insists, cancel)
    now = [
        one if one.reason.ground is Ground.REPEAT else results[one.source_id] for one in work.placed
    ]
    return reloaded(lime, now), trouble


def _describe(lime: Lime, placed: Sequence[Placed], insists: bool, cancel: Event) -> None:
    """Without consent, a story keeps the title and the summary that code made."""
    for story in list({one.story.id: one.story for one in placed}.values())[-_MOST_TITLED:]:
        if not {"title", "summary"} <= story.own and (insists or _has_a_helper(lime, story)):
            with suppress(LimeError):
                model_edits.describe(lime, model_edits.prepare_description(lime, story.id), cancel)


def _has_a_helper(lime: Lime, story: Story) -> bool:
    return is_allowed(lime, FRAGMENT_TIDYING, story.space_id, story.source_ids)


def _earlier(lime: Lime, waiting: Sequence[Placed]) -> list[Story]:
    """The stories without the fragments that are still to be sorted."""
    ids, found = {one.source_id for one in waiting}, []
    for story in stories.every(lime, waiting[0].story.space_id):
        kept = tuple(one for one in story.fragments if one.source.id not in ids)
        if kept == story.fragments:
            found.append(story)
        elif texts := [one.text for one in kept]:
            fresh = {"title": summarising.title(texts), "summary": summarising.summary(texts)}
            title, summary = (getattr(story, n) if n in story.own else fresh[n] for n in fresh)
            found.append(replace(story, fragments=kept, title=title, summary=summary))
    return found


def _batches(placed: Sequence[Placed]) -> Iterator[list[Placed]]:
    batch: list[Placed] = []
    tokens = 0
    for one in placed:
        size = estimate_tokens(one.text)
        if batch and (len(batch) == _MOST_AT_ONCE or tokens + size > _TOKENS_AT_ONCE):
            yield batch
            batch, tokens = [], 0
        batch.append(one)
        tokens += size
    if batch:
        yield batch
