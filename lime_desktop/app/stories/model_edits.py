"""Having a model describe a story or tidy a fragment, where the writer allows one."""

from collections.abc import Sequence
from threading import Event
from typing import TYPE_CHECKING

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.app.stories import stories
from lime_desktop.app.stories.fragments import Placed
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.model_steps.fragment_tidying import FRAGMENT_TIDYING, UntidyFragment
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.stories import store as story_store
from lime_desktop.stories.values import Story, WordedBy

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.story_title import Description


def prepare_description(lime: Lime, story_id: str) -> "PreparedCall[Story, Description]":
    from lime_desktop.promptlets.model_steps.story_title import STORY_TITLE

    story = stories.get(lime, story_id)
    subject = RouteSubject(story.space_id, None, story.source_ids)
    return helper_calls.runner(lime).prepare(STORY_TITLE, story, subject)


def describe(lime: Lime, call: "PreparedCall[Story, Description]", cancel: Event) -> None:
    """It never replaces what the writer set. The summary stands until the story next changes."""
    found = helper_calls.runner(lime).run(call, cancel)
    with lime.vault.write() as db:
        now = story_store.get(db, call.given.id)
        if now.text == call.given.text:
            story_store.describe(db, now.id, found.model_dump(exclude=set(now.own)), now.own)
            story_store.note_naming(db, now, now.source_ids)


def prepare_tidying(lime: Lime, source_id: str) -> PreparedCall[UntidyFragment, str]:
    with lime.vault.read() as db:
        space_id = story_store.holding(db, source_id).space_id
        text = Clearance(lime, db, space_id, leaves=True).wording(source_id)
    fragment, subject = UntidyFragment(source_id, text), RouteSubject(space_id, None, [source_id])
    return helper_calls.runner(lime).prepare(FRAGMENT_TIDYING, fragment, subject)


def tidy(lime: Lime, call: PreparedCall[UntidyFragment, str], cancel: Event) -> Story:
    text = helper_calls.runner(lime).run(call, cancel)
    return stories.reword(lime, call.given.source_id, text, WordedBy.MODEL)


def tidy_new(lime: Lime, placed: Sequence[Placed], cancel: Event) -> None:
    """Leaves alone a fragment that the writer has reworded or taken back meanwhile."""
    from lime_desktop.promptlets.model_steps.fragments_tidying import FRAGMENTS_TIDYING

    def untouched() -> list[UntidyFragment]:
        with lime.vault.read() as db:
            cleared = Clearance(lime, db, space_id, leaves=True)
            ids = [one.source_id for one in placed if story_store.story_id_of(db, one.source_id)]
            ids = [one for one in ids if not story_store.has_writers_wording(db, one)]
            return [UntidyFragment(one, cleared.wording(one)) for one in ids]

    space_id, runner = placed[0].story.space_id, helper_calls.runner(lime)
    if given := untouched():
        subject = RouteSubject(space_id, None, [one.source_id for one in given])
        tidied = runner.run(runner.prepare(FRAGMENTS_TIDYING, given, subject), cancel)
        for one in untouched():
            if one in tidied:
                stories.reword(lime, one.source_id, tidied[one], WordedBy.MODEL)
