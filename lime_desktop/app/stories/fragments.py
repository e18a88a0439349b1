"""Taking in fragments: each is saved as it was jotted, and joins a story or begins one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lime_desktop.app.jobs import indexing
from lime_desktop.app.library import library, privacy
from lime_desktop.app.lime import Lime
from lime_desktop.app.stories import stories
from lime_desktop.app.stories.category_examples import category_examples
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import cells, saving
from lime_desktop.memory.store.saving import Packed
from lime_desktop.memory.store.sources import FRAGMENT
from lime_desktop.memory.upkeep import embedding_queue
from lime_desktop.stories import dictation_tidying
from lime_desktop.stories import store as story_store
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import Ground, Reason, Story
from lime_desktop.text.markdown.document import paragraphs
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.memory.store.vectors import Floats
    from lime_desktop.stories.routing import CandidateStory, FragmentText

LONGEST = 20_000
"""In characters. A longer text belongs in the Library."""


@dataclass(frozen=True)
class NewFragment:
    """A fragment's text, and the writer's choices about it."""

    text: str
    category: Category | None = None
    private: bool = False
    story_id: str | None = None
    is_new: bool = False
    """It begins a story, wherever the rules would have put it."""


@dataclass(frozen=True)
class Placed:
    source_id: str
    story: Story
    reason: Reason
    is_new: bool


def add_all(lime: Lime, space_id: str, fragment: NewFragment, apart: bool = False) -> list[Placed]:
    """With `apart`, each of its `parts` is a fragment. If one is refused, none is added."""
    texts = parts(fragment.text) if apart else [fragment.text]
    for text in texts:
        _checked(text)
    placed = [add(lime, space_id, replace(fragment, text=texts[0]))]
    if fragment.is_new:  # The other parts join the story that the first began.
        fragment = replace(fragment, is_new=False, story_id=placed[0].story.id)
    placed += [add(lime, space_id, replace(fragment, text=text)) for text in texts[1:]]
    return reloaded(lime, placed)


def reloaded(lime: Lime, placed: Sequence[Placed]) -> list[Placed]:
    with lime.vault.read() as db:
        return [
            replace(one, story=story_store.story_of(db, one.source_id) or one.story)
            for one in placed
        ]


def parts(text: str) -> list[str]:
    """Its paragraphs or, where there is no blank line, its lines."""
    whole = normalise(Item(text)).text
    found = [block.text for block in paragraphs(whole)]
    return found if len(found) > 1 else [line for line in whole.split("\n") if line.strip()]


def add(lime: Lime, space_id: str, fragment: NewFragment) -> Placed:
    """Saves the fragment and places it in a story, in one transaction."""
    from lime_desktop.stories.routing import Decision, FragmentText, route  # numpy is slow.

    packed = _packed(lime, space_id, fragment)
    with lime.vault.read() as db:
        known = story_store.every(db, space_id)
        chosen = story_store.get(db, fragment.story_id) if fragment.story_id else None
    if chosen and chosen.space_id != space_id:
        raise LimeError("item_elsewhere", id=chosen.id)
    vectors = _Vectors(lime, packed, known)
    tidied = FragmentText(dictation_tidying.tidied(packed.text), tuple(vectors.own))
    candidates = [] if fragment.is_new else [vectors.candidate(story) for story in known]
    decision = route(tidied, candidates, vectors.examples, fragment.category)
    if chosen or fragment.is_new:
        decision = Decision(fragment.story_id, decision.category, Reason(Ground.WRITER))
    with lime.vault.write() as db:
        source_id = _saved(lime, db, packed, vectors)
        if existing := story_store.story_of(db, source_id):
            story_store.note_repeat(db, space_id, source_id)
            return Placed(source_id, existing, Reason(Ground.REPEAT), is_new=False)
        # The story may have been forgotten meanwhile.
        joined = story_store.find(db, decision.story_id or "")
        is_chosen = fragment.category is not None
        story_id = (
            joined.id if joined else story_store.begin(db, space_id, decision.category, is_chosen)
        )
        story = stories.put(db, source_id, story_id, decision.reason, lime.clock(), tidied.text)
        _recategorise(db, story, vectors, tidied)
        return Placed(source_id, story_store.get(db, story_id), decision.reason, is_new=not joined)


class _Vectors:
    """The vectors that routing needs. Without a working embedder it goes by words alone."""

    def __init__(self, lime: Lime, packed: Packed, known: Sequence[Story]) -> None:
        self.embedder, self.own = lime.models.embedder_name(), list[bytes]()
        self.examples: Mapping[Category, Floats] = {}
        self._of_source: dict[str, list[bytes]] = {}
        with suppress(LimeError):
            self._of_source = indexing.vectors_now(lime, [i for s in known for i in s.source_ids])
            self.own = lime.models.embed([packed.text[slice(*cell.span)] for cell in packed.cells])
            self.examples = category_examples(lime)

    def candidate(self, story: Story) -> "CandidateStory":
        from lime_desktop.stories.routing import CandidateStory, FragmentText

        told = (
            FragmentText(f.text, tuple(self._of_source.get(f.source.id, ())))
            for f in story.fragments
        )
        return CandidateStory(story.id, story.category, tuple(told))


def _checked(text: str) -> Item:
    item = normalise(Item(text, origin=FRAGMENT))
    if len(item.text) > LONGEST:
        raise LimeError("fragment_too_long", most=f"{LONGEST:,}")
    return item


def _packed(lime: Lime, space_id: str, fragment: NewFragment) -> Packed:
    item = _checked(fragment.text)
    # Dictated text is a note, because speech is not a sample of the writer's voice.
    authorship = (
        Authorship.MINE if dictation_tidying.tidied(item.text) == item.text else Authorship.NOTE
    )
    filing = library.Filing(space_id, authorship, Kind.STORY, private=fragment.private)
    return library.pack(item, filing, lime.clock())


def _saved(lime: Lime, db: Db, packed: Packed, vectors: _Vectors) -> str:
    """The source's id. If the Library has these words already, that item is the fragment."""
    if duplicate := saving.find_duplicate(db, packed):
        if packed.source.private:
            privacy.set_private_in(db, duplicate.id, True, lime.clock())
        return duplicate.id
    saving.add(db, packed, lime.clock())
    if vectors.embedder and vectors.own:
        own = sorted(cells.of_source(db, packed.source.id))
        embedding_queue.put_vectors(db, vectors.embedder, own, vectors.own)
    return packed.source.id


def _recategorise(db: Db, story: Story, vectors: _Vectors, newest: "FragmentText") -> None:
    from lime_desktop.stories.routing import categories_of

    if "category" not in story.own and len(story.fragments) > 1:
        texts = (*vectors.candidate(story).fragments[:-1], newest)
        likely = categories_of(texts, vectors.examples)
        best = max(likely, key=lambda category: likely[category])
        if likely[best] > 4 * likely[story.category]:
            story_store.describe(db, story.id, {"category": best}, story.own)
            stories.refile(db, story)
