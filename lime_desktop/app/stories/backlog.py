"""The fragments that code placed while no model was allowed, and having a model go over them."""

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.stories import model_router
from lime_desktop.app.stories.fragments import Placed
from lime_desktop.app.stories.model_pass import ModelPass
from lime_desktop.core.errors import LimeError
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.inference.routing import Route
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.model_steps.fragment_tidying import FRAGMENT_TIDYING
from lime_desktop.stories import gaps, questions
from lime_desktop.stories import store as story_store
from lime_desktop.stories.values import Fragment, Ground, Story, WordedBy


def plan(lime: Lime, space_id: str) -> ModelPass:
    """It needs a capable helper, allowed or not, unless the settings ask for any model."""
    settings = model_router.settings(lime)
    if not (settings.uses_model or isinstance(_route(lime, space_id).model, CloudModel)):
        raise LimeError("needs_a_capable_model")
    found = _placed_by_code(lime, space_id)
    to_sort = [one for one in found if not (one.is_new and _is_built_on(one.story))]
    tidied = {
        f.source.id for one in found for f in one.story.fragments if f.worded_by is WordedBy.MODEL
    }
    to_tidy = [one for one in found if settings.tidies and one.source_id not in tidied]
    return ModelPass(to_sort, to_sort, to_tidy, bool(settings.uses_model))


def takes_offer(lime: Lime, space_id: str) -> bool:
    """True once: when a helper lacks only consent, and there are fragments for it to sort."""
    if model_router.was_offered(lime):
        return False
    try:
        is_due = model_router.settings(lime).uses_model is None
        is_due = is_due and _route(lime, space_id).awaits_consent
    except LimeError:
        return False
    return is_due and len(_placed_by_code(lime, space_id)) > 1 and model_router.note_offer(lime)


def _route(lime: Lime, space_id: str) -> Route:
    return helper_calls.runner(lime).route(FRAGMENT_TIDYING, RouteSubject(space_id))


def _placed_by_code(lime: Lime, space_id: str) -> list[Placed]:
    """In the order told. Stories that are private, switched off or closed are left as they are."""
    with lime.vault.read() as db:
        told, asked = story_store.every(db, space_id), questions.every(db, space_id)
        order = story_store.in_order_told(db, space_id)
    found = {
        one.source.id: Placed(one.source.id, story, one.reason, place == 0, one.text)
        for story in gaps.open_to_questions(told, asked)
        if not story.holds_private
        for place, one in enumerate(story.fragments)
        if _is_by_code(one)
    }
    return [found[source_id] for source_id in order if source_id in found]


def _is_by_code(fragment: Fragment) -> bool:
    return fragment.reason.ground not in (Ground.MODEL, Ground.WRITER, Ground.ANSWER)


def _is_built_on(story: Story) -> bool:
    """Then its first fragment stays, since the rest was put there or named because of it."""
    return bool(story.own & {"title", "summary"}) or not all(map(_is_by_code, story.fragments))
