"""Composing a chapter from its stories, as a draft that belongs to the book."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Event

from lime_desktop import bundled
from lime_desktop.app.library import privacy
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.app.stories import book
from lime_desktop.brief.values import Basis, Brief, Influence, Line, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action, Kind
from lime_desktop.drafts import brief_store, version_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.drafts.brief_store import Routed
from lime_desktop.drafts.store import Draft
from lime_desktop.drafts.version_store import Version
from lime_desktop.importers.intake import storable
from lime_desktop.inference.request import Ending, Finished
from lime_desktop.inference.request import Event as ModelEvent
from lime_desktop.memory.store import sources
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.model_steps.chapter_composing import (
    CHAPTER_COMPOSING,
    ChapterMaterial,
    Composition,
)
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.stories import books, chapters, composed
from lime_desktop.stories import store as story_store
from lime_desktop.stories.composed import ComposedParagraph
from lime_desktop.stories.dictation_tidying import invented
from lime_desktop.stories.values import Fragment, Story
from lime_desktop.text.measure import language_of

ComposingCall = PreparedCall[ChapterMaterial, Composition]


@dataclass(frozen=True)
class ChapterSources:
    """What a draft was composed from. Empty for a draft that is no chapter."""

    paragraphs: Sequence[ComposedParagraph]
    fragments: Mapping[str, Fragment]


def prepare(lime: Lime, space_id: str, chapter: str) -> ComposingCall:
    """The model gets the chapter's fragments and nothing else, so they alone set the voice.

    Private stories are left out unless the model is on this computer.
    """
    part, runner = book.part_named(lime, space_id, chapter), helper_calls.runner(lime)
    if not part.stories:
        raise LimeError("nothing_to_compose", title=part.chapter.title)
    public = [story for story in part.stories if not story.holds_private]
    ids = [source_id for story in public or part.stories for source_id in story.source_ids]
    subject = RouteSubject(space_id, None, ids)
    route = runner.route(CHAPTER_COMPOSING, subject)
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)
        worded = [dict(_wordings(cleared, s)) for s in (public if route.leaves else part.stories)]
    if not any(worded):
        raise LimeError("nothing_to_compose", title=part.chapter.title)
    material = ChapterMaterial(space_id, part.chapter, list(filter(None, worded)))
    return runner.prepare(CHAPTER_COMPOSING, material, subject, route)


def compose(lime: Lime, call: ComposingCall, cancel: Event) -> Draft:
    """Always a new draft. It goes into the book unless the writer has edited the one there."""
    events: list[ModelEvent] = []
    made, material = helper_calls.runner(lime).run(call, cancel, events.append), call.given
    is_whole = all(one.ending is Ending.DONE for one in events if isinstance(one, Finished))
    paragraphs = [replace(one, text=storable(one.text)) for one in made.paragraphs]
    text, now, brief = "\n\n".join(one.text for one in paragraphs), lime.clock(), _brief(lime, call)
    with lime.vault.write() as db:
        is_there = any(c.id == material.chapter.id for c in chapters.every(db, material.space_id))
        if not (is_there and sources.all_enabled(db, brief.cited)):
            raise LimeError("changed_meanwhile")
        narrator, earlier = (
            books.narrator(db, material.space_id),
            composed.drafts_of(db, material.chapter.id),
        )
        words = bundled.table("stories")["book"][language_of(text)]
        draft = Draft(
            new_id(),
            material.space_id,
            kind=Kind.STORY,
            has_another_narrator=bool(narrator.name),
            name=material.chapter.title + f" ({len(earlier) + 1})" * bool(earlier),
            instructions=words["instruction"].format(name=narrator.name) * bool(narrator.name),
        )
        draft = replace(draft, private=privacy.inherits(db, draft, brief))
        draft_store.put(db, draft, now)
        routed = Routed(call.route.provider, call.model.title, call.route.why)
        brief_id = brief_store.add(db, draft.id, brief, routed, bool(narrator.name), now)
        for action, said in ((Action.ANSWER, storable(made.answer)), (Action.DRAFT, text)):
            content = Authored.by(Author.MODEL, said)
            version = Version(new_id(), action, now, content, "", is_whole, brief_id)
            draft, _ = version_store.put(db, draft, version, now)
        composed.add(db, material.chapter.id, draft.id, paragraphs)
        heads = [v for one in earlier if one.in_book for v in version_store.of(db, one.draft_id, 1)]
        if is_whole and all(head.number <= 2 for head in heads):  # The answer, then the draft.
            composed.choose(db, material.chapter.id, draft.id)
        return draft


def choose(lime: Lime, chapter_id: str, draft_id: str | None) -> None:
    """Which of its drafts the book has for a chapter. With None, it has the stories as told."""
    with lime.vault.write() as db:
        if draft_id and all(one.draft_id != draft_id for one in composed.drafts_of(db, chapter_id)):
            raise LimeError("not_this_chapters_draft", id=draft_id)
        composed.choose(db, chapter_id, draft_id)


def sources_of(lime: Lime, draft_id: str) -> ChapterSources:
    """Each paragraph's names and numbers are checked against the stories that it cites."""
    story_of: dict[str, Story] = {}
    with lime.vault.read() as db:
        paragraphs = composed.paragraphs_of(db, draft_id)
        for source_id in (one for paragraph in paragraphs for one in paragraph.source_ids):
            if source_id not in story_of and (story := story_store.story_of(db, source_id)):
                story_of |= dict.fromkeys(story.source_ids, story)
    told = {story.id: story for story in story_of.values()}.values()

    def checked(paragraph: ComposedParagraph) -> ComposedParagraph:
        cited = tuple(one for one in paragraph.source_ids if one in story_of)
        own = (
            one
            for story in {story_of[i].id: story_of[i] for i in cited}.values()
            for one in story.fragments
        )
        known = "\n".join(one.approved for one in own)
        return ComposedParagraph(paragraph.text, cited, tuple(invented(paragraph.text, known)))

    fragments = {one.source.id: one for story in told for one in story.fragments}
    return ChapterSources(list(map(checked, paragraphs)), fragments)


def _wordings(cleared: Clearance, story: Story) -> Iterator[tuple[str, str]]:
    for source in (fragment.source for fragment in story.fragments):
        if not cleared.text_bar(text := cleared.wording(source.id), (source,)):
            yield source.id, text


def _brief(lime: Lime, call: ComposingCall) -> Brief:
    """The request, recorded as a brief, through which privacy and forgetting reach the draft."""
    assert call.cloud_request
    wordings, lines = call.given.wordings, []
    for part in call.cloud_request.sent_texts:
        influence = Influence(Role.FRAME, part.text or "")
        for source_id in part.sources:
            influence = Influence(Role.GIVEN, wordings[source_id], (source_id,), source_id)
        lines.append(
            Line(influence, "system" if part.speaker == "system" else "user", part.text or "")
        )
    mode = lime.preferences.current.drafting_mode
    return Brief(mode, Kind.STORY, Basis.CHOSEN, False, tuple(lines))
