"""Drawing a memoir out: asking the next question, and taking its answer or its refusal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Event

from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.app.stories import fragments, model_pass, model_router, stories
from lime_desktop.app.stories.fragments import NewFragment, Placed
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import sources
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.stories import books, chronology, gaps, questions
from lime_desktop.stories import store as story_store
from lime_desktop.stories.questions import State, StoryQuestion
from lime_desktop.stories.values import Ground, Reason, Story
from lime_desktop.text.measure import Language, estimate_tokens, language_of
from lime_desktop.vault.database import Db

_MOST_STORIES, _TOKENS_A_STORY = 30, 1100
_LONGEST_REFUSAL = 40
"""In tokens. A longer answer is kept whatever a model makes of it."""

waiting = vault_read(questions.waiting)
require_waiting = vault_read(questions.require_waiting)


def ask(
    lime: Lime,
    space_id: str,
    story_id: str | None,
    cancel: Event,
    uses_model: bool = True,
    language: Language = "en",
) -> StoryQuestion:
    """One that has not been asked. `language` is for a book with nothing in it yet."""
    with lime.vault.read() as db:
        told, asked = story_store.every(db, space_id), questions.every(db, space_id)
        born = books.narrator(db, space_id).born
    usable = [s for s in gaps.open_to_questions(told, asked) if story_id in (None, s.id)]
    if story_id and not usable:
        raise LimeError("story_closed")
    question = None
    if uses_model:
        with suppress(LimeError):
            question = _by_model(lime, space_id, usable, asked, cancel)
    if question is None:
        whens = {story.id: chronology.when(story, born, lime.clock().year) for story in told}
        spoken = language_of(" ".join(s.summary for s in usable or told)) if told else language
        plain = gaps.unasked(told, whens, asked, spoken)
        question = next((one for one in plain if story_id in (None, one.story_id)), None)
    if question is None:
        raise LimeError("nothing_to_ask")
    with lime.vault.write() as db:
        is_gone = question.story_id and not story_store.find(db, question.story_id)
        if is_gone or not all(sources.find(db, one) for one in question.source_ids):
            raise LimeError("changed_meanwhile")
        questions.add(db, space_id, question)
        return questions.require_waiting(db, space_id)


def settle(lime: Lime, space_id: str, question: StoryQuestion, state: State) -> None:
    with lime.vault.write() as db:
        questions.settle(db, space_id, question.id, state)


def answer(
    lime: Lime, space_id: str, question: StoryQuestion, text: str, private: bool = False
) -> Placed | None:
    """Files the answer in the question's story, if it has one. None for a plain refusal."""
    if gaps.is_a_refusal(text):
        settle(lime, space_id, question, State.DECLINED)
        return None
    with lime.vault.read() as db:
        story = story_store.find(db, question.story_id or "")
    told = NewFragment(
        text, private=private, story_id=story.id if story else None, question_id=question.id
    )
    placed = fragments.add(lime, space_id, told)
    settle(lime, space_id, question, State.ANSWERED)
    return placed


def read_answer(
    lime: Lime, question: StoryQuestion, placed: Placed, cancel: Event
) -> tuple[Placed | None, bool]:
    """Where a model is allowed, it judges the answer. Returns it, and whether it refuses.

    An answer that only refuses is taken out again. One about something else is left to be sorted.
    """
    from lime_desktop.promptlets.model_steps.story_answer import STORY_ANSWER, Answer

    space_id, runner = placed.story.space_id, helper_calls.runner(lime)
    behind = (placed.source_id, *question.source_ids)
    is_off = model_router.settings(lime).uses_model is False
    if is_off or not model_pass.is_allowed(lime, STORY_ANSWER, space_id, behind):
        return placed, False
    subject = RouteSubject(space_id, None, behind)
    try:
        route = runner.route(STORY_ANSWER, subject)
        with lime.vault.read() as db:
            cleared = Clearance(lime, db, space_id, route.leaves)
            if not _may_be_shown(db, cleared, question):
                return placed, False
            given = Answer(question, placed.source_id, cleared.wording(placed.source_id))
        reading = runner.run(runner.prepare(STORY_ANSWER, given, subject, route), cancel)
    except LimeError:
        return placed, False
    if reading.refuses:
        settle(lime, space_id, question, State.DECLINED)
        if not reading.tells and estimate_tokens(placed.text) <= _LONGEST_REFUSAL:
            stories.undo(lime, space_id, placed.source_id)
            return None, True
    elif reading.tells and not reading.same_story and placed.reason.ground is Ground.ANSWER:
        placed = replace(placed, reason=Reason(Ground.NO_SWITCH))
    return placed, reading.refuses


def _by_model(
    lime: Lime,
    space_id: str,
    usable: Sequence[Story],
    asked: Sequence[StoryQuestion],
    cancel: Event,
) -> StoryQuestion | None:
    from lime_desktop.promptlets.model_steps.story_question import STORY_QUESTION, Interview

    chosen = ([story for story in usable if not story.holds_private] or usable)[:_MOST_STORIES]
    behind = [source_id for story in chosen for source_id in story.source_ids]
    if not (chosen and model_pass.is_allowed(lime, STORY_QUESTION, space_id, behind)):
        return None
    runner, subject = helper_calls.runner(lime), RouteSubject(space_id, None, behind)
    route = runner.route(STORY_QUESTION, subject)
    assert route.model
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)
        shown = [story for story in chosen if model_router.may_be_shown(db, cleared, story)]
        earlier = [one for one in asked if _may_be_shown(db, cleared, one)]
    if not (shown := shown[: route.model.context // _TOKENS_A_STORY]):
        return None
    call = runner.prepare(STORY_QUESTION, Interview(shown, earlier), subject, route)
    question = runner.run(call, cancel)
    return None if any(one.text == question.text for one in asked) else question


def _may_be_shown(db: Db, cleared: Clearance, question: StoryQuestion) -> bool:
    behind = [source for one in question.source_ids if (source := sources.find(db, one))]
    is_whole = question.text and len(behind) == len(question.source_ids)
    return bool(is_whole) and not cleared.text_bar(question.text, behind)
