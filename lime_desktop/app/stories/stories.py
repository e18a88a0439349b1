"""Stories as the writer arranges them: moving, rewording, describing, hiding and forgetting."""

from collections.abc import Sequence
from datetime import datetime

from lime_desktop.app.library import library, privacy
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.app.stories import book
from lime_desktop.core.errors import LimeError
from lime_desktop.importers.intake import Item, normalise, storable
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import FRAGMENT
from lime_desktop.stories import chapters, questions, summarising, versions
from lime_desktop.stories import store as story_store
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import Ground, Reason, Story, StoryChange, StoryVersion, WordedBy
from lime_desktop.text.terms import content_terms
from lime_desktop.vault.database import Db

every = vault_read(story_store.every)
find = vault_read(story_store.find)
get = vault_read(story_store.get)
holding = vault_read(story_store.story_of)


def history(lime: Lime, story_id: str) -> list[StoryVersion]:
    with lime.vault.read() as db:
        return versions.every(db, story_store.get(db, story_id).id)


def material(lime: Lime, ids: Sequence[str]) -> tuple[str, ...]:
    """The same ids, with each story's replaced by those of its fragments that are switched on."""
    with lime.vault.read() as db:
        found = {one: story_store.find(db, one) for one in ids}
    expanded: list[str] = []
    for one, story in found.items():
        usable = [f.source.id for f in story.fragments if not f.source.disabled] if story else [one]
        if story and not usable:
            raise LimeError("item_switched_off", title=story.title)
        expanded += usable
    return tuple(expanded)


def move(lime: Lime, source_id: str, story_id: str | None) -> Story:
    """Moves a fragment to the end of a story or, with None, to a new one of the same category."""
    with lime.vault.write() as db:
        was = story_store.holding(db, source_id)
        if story_id and story_store.get(db, story_id).space_id != was.space_id:
            raise LimeError("item_elsewhere", id=story_id)
        if story_id == was.id or (story_id is None and len(was.fragments) == 1):
            return was
        target = story_id or story_store.begin(db, was.space_id, was.category, is_chosen=False)
        return put(db, source_id, target, Reason(Ground.WRITER), lime.clock())


def put(db: Db, source_id: str, story_id: str, reason: Reason, now: datetime) -> Story:
    """Moves a fragment. One that joins a private story becomes private."""
    was, joined = story_store.story_of(db, source_id), story_store.find(db, story_id)
    story_store.place(db, source_id, story_id, reason)
    if was and len(was.fragments) == 1:
        questions.follow_fragment(db, was.id, story_id)
    if was and versions.drop_latest(db, was.id):
        _describe_afresh(db, story_store.get(db, was.id))
    elif was:
        note_change(db, was.id, StoryChange.REMOVED, now)
    if joined and joined.fragments and joined.private:
        privacy.set_private_in(db, source_id, True, now)
    return note_change(db, story_id, StoryChange.ADDED if joined else StoryChange.BEGUN, now)


def note_change(db: Db, story_id: str, change: StoryChange, now: datetime) -> Story:
    """Make a version, and bring up to date what the writer has not set."""
    versions.note(db, story_id, change, now)
    _describe_afresh(db, story_store.get(db, story_id))
    return story_store.get(db, story_id)


def undo(lime: Lime, space_id: str, source_id: str | None = None) -> str:
    """Take back a fragment, by default the latest jotted, as if never added. Returns its text."""
    with lime.vault.write() as db:
        if source_id is None:
            if (source_id := story_store.latest_fragment(db, space_id)) is None:
                raise LimeError("no_stories")
            if repeated := story_store.take_repeat(db, source_id):
                return sources.text_of(db, repeated)  # A repeat added nothing.
        story, text = story_store.holding(db, source_id), sources.text_of(db, source_id)
        if story_store.has_writers_wording(db, source_id):
            raise LimeError("fragment_reworded")
        is_latest = versions.came_with_latest(db, story.id, source_id)
        _discard(db, source_id, lime.clock())
        if story.named_from and source_id not in story.named_from:  # Erasing cleared the title.
            story_store.describe(db, story.id, {"title": story.title}, story.own)
        if story_store.find(db, story.id) and not (versions.drop_latest(db, story.id) or is_latest):
            note_change(db, story.id, StoryChange.REMOVED, lime.clock())
    lime.vault.wipe_log()
    return text


def reword(
    lime: Lime, source_id: str, text: str | None, worded_by: WordedBy = WordedBy.WRITER
) -> Story:
    """Sets a fragment's wording in its story. None restores the original."""
    with lime.vault.write() as db:
        story = story_store.holding(db, source_id)
        (fragment,) = (one for one in story.fragments if one.source.id == source_id)
        wording = fragment.verbatim if text is None else normalise(Item(text)).text
        if wording == fragment.text:
            return story
        story_store.reword(db, source_id, wording, worded_by)
        _release_title(db, story)
        return note_change(db, story.id, StoryChange.REWORDED, lime.clock())


def shift(lime: Lime, source_id: str, by: int) -> None:
    """Moves a fragment earlier or later in its story."""
    with lime.vault.write() as db:
        story = story_store.holding(db, source_id)
        order = [one for one in story.source_ids if one != source_id]
        order.insert(max(story.source_ids.index(source_id) + by, 0), source_id)
        if tuple(order) != story.source_ids:
            story_store.reorder(db, order)
            note_change(db, story.id, StoryChange.REORDERED, lime.clock())


def restore(lime: Lime, story_id: str, number: int) -> Story:
    with lime.vault.write() as db:
        story = story_store.get(db, story_id)
        versions.restore(db, story.id, number)
        _release_title(db, story)
        return note_change(db, story_id, StoryChange.RESTORED, lime.clock())


def describe(
    lime: Lime,
    story_id: str,
    title: str | None = None,
    summary: str | None = None,
    category: Category | None = None,
) -> Story:
    """Lime leaves alone what the writer sets. An empty title or summary is Lime's again."""
    given = {"title": title, "summary": summary, "category": category}
    values = {
        name: " ".join(storable(v).split()) or None for name, v in given.items() if v is not None
    }
    with lime.vault.write() as db:
        story = story_store.get(db, story_id)
        own = story.own - values.keys() | {name for name, value in values.items() if value}
        story_store.describe(db, story_id, values, own)
        refile(db, story)
        return story_store.get(db, story_id)


def refile(db: Db, was: Story) -> None:
    """Moves a story to its new category's chapter, unless the writer chose its chapters."""
    if [chapter.category for chapter in was.chapters] in ([], [was.category]):
        chapters.file(db, was.id, [book.usual_chapter(db, story_store.get(db, was.id))])


def set_private(lime: Lime, story_id: str, private: bool) -> None:
    with lime.vault.write() as db:
        for source_id in story_store.get(db, story_id).source_ids:
            privacy.set_private_in(db, source_id, private, lime.clock())


def forget(lime: Lime, story_id: str) -> None:
    """Forgets the story and its fragments, except those that were in the Library first."""
    with lime.vault.write() as db:
        for source_id in story_store.get(db, story_id).source_ids:
            _discard(db, source_id, lime.clock())
    lime.vault.wipe_log()


def _discard(db: Db, source_id: str, now: datetime) -> None:
    story_store.take_out(db, source_id)
    if sources.get(db, source_id).origin == FRAGMENT:  # Otherwise it was a Library item first.
        library.forget_in(db, source_id, now)


def _release_title(db: Db, was: Story) -> None:
    """A model's title must not keep a word, such as a name, that was taken out of the story."""
    if was.named_from:
        gone = set(content_terms(was.text)) - set(content_terms(story_store.get(db, was.id).text))
        if not gone.isdisjoint(content_terms(was.title)):
            story_store.note_naming(db, was, ())


def _describe_afresh(db: Db, story: Story) -> None:
    texts = [fragment.text for fragment in story.fragments]
    fresh = {"title": summarising.title(texts), "summary": summarising.summary(texts)}
    keeps_title = bool(story.named_from) and story.named_from <= set(story.source_ids)
    stale = fresh.keys() - story.own - ({"title"} if keeps_title else set())
    story_store.describe(db, story.id, {n: fresh[n] or None for n in stale}, story.own)
    if story.named_from and not keeps_title:
        story_store.note_naming(db, story, ())
    if texts and not story.chapters:
        refile(db, story)
