"""Taking in fragments: each is saved as it was jotted, and joins a story or begins one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from lime_desktop.app.jobs import indexing
from lime_desktop.app.library import library, privacy
from lime_desktop.app.lime import Lime
from lime_desktop.app.stories import narrator, stories
from lime_desktop.app.stories.category_examples import category_examples
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Kind
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import cells, saving
from lime_desktop.memory.store.saving import Packed
from lime_desktop.memory.store.sources import FRAGMENT
from lime_desktop.memory.upkeep import embedding_queue
from lime_desktop.stories import dictation_tidying
from lime_desktop.stories import store as story_store
from lime_desktop.stories.books import Narrator
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import JUDGED, Ground, Reason, Story, StoryChange, WordedBy
from lime_desktop.text.markdown.document import paragraphs
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.stories.routing import Decision
    from lime_desktop.stories.told import FragmentText, ToldStory

LONGEST = 20_000
"""In characters. A longer text belongs in the Library."""
_EMBEDDED_AT_ONCE = 8
_TELL_THE_CATEGORY = 6
"""A story's category is judged by this many of its first fragments."""


@dataclass(frozen=True)
class NewFragment:
    """A fragment's text, and the writer's choices about it."""

    text: str
    category: Category | None = None
    private: bool = False
    story_id: str | None = None
    is_new: bool = False
    """It begins a story, wherever the rules would have put it."""
    question_id: str | None = None
    """The question that it answers. The same words in answer to another are no repeat."""


@dataclass(frozen=True)
class Placed:
    source_id: str
    story: Story
    reason: Reason
    is_new: bool
    text: str


def add(lime: Lime, space_id: str, fragment: NewFragment) -> Placed:
    return add_all(lime, space_id, fragment)[0]


def add_all(lime: Lime, space_id: str, fragment: NewFragment, apart: bool = False) -> list[Placed]:
    """With `apart`, each of its `parts` is a fragment. All are added, or none.

    Each story that grows gets one version.
    """
    who, texts = narrator.of(lime, space_id), parts(fragment.text) if apart else [fragment.text]
    packed = [_packed(lime, space_id, replace(fragment, text=text), who) for text in texts]
    if fragment.story_id and stories.get(lime, fragment.story_id).space_id != space_id:
        raise LimeError("item_elsewhere", id=fragment.story_id)
    intake = _Intake(lime, space_id, packed)
    with lime.vault.write() as db:
        filed = list(intake.file(db, fragment))
        now = {story_id: story_store.get(db, story_id) for story_id in {one[1] for one in filed}}
    return [Placed(one, now[story], why, is_new, text) for one, story, why, is_new, text in filed]


def reloaded(lime: Lime, placed: Sequence[Placed]) -> list[Placed]:
    with lime.vault.read() as db:
        find = cache(lambda story_id: story_store.find(db, story_id or ""))
        return [
            replace(one, story=find(story_store.story_id_of(db, one.source_id)) or one.story)
            for one in placed
        ]


def parts(text: str) -> list[str]:
    """Its paragraphs or, where there is no blank line, its lines."""
    whole = normalise(Item(text)).text
    found = [block.text for block in paragraphs(whole)]
    return found if len(found) > 1 else [line for line in whole.split("\n") if line.strip()]


class _Intake:
    """Does the slow work before the transaction. Without an embedder, it routes by words alone."""

    def __init__(self, lime: Lime, space_id: str, packed: Sequence[Packed]) -> None:
        from lime_desktop.stories.told import FragmentText, Told  # numpy is slow to import.

        self._lime, self._space_id, self._told = lime, space_id, Told()
        self._embedder, self._directions = lime.models.embedder_name(), category_examples(lime)
        with lime.vault.read() as db:
            self._known = {story.id: story for story in story_store.every(db, space_id)}
            order = story_store.in_order_told(db, space_id)
        earlier: dict[str, list[bytes]] = {}
        own: list[tuple[bytes, ...]] = [()] * len(packed)
        with suppress(LimeError):
            earlier, own = indexing.vectors_now(lime, order), _embedded(lime, packed)
        homes = {f.source.id: (story, f) for story in self._known.values() for f in story.fragments}
        for story, one in map(homes.__getitem__, order):
            vectors = tuple(earlier.get(one.source.id, ()))
            self._told.add(story.id, story.category, FragmentText(one.text, vectors, one.source.at))
        self._new = [
            (one, FragmentText(dictation_tidying.tidied(one.text), vectors, one.source.at))
            for one, vectors in zip(packed, own, strict=True)
        ]

    def file(self, db: Db, wish: NewFragment) -> Iterator[tuple[str, str, Reason, bool, str]]:
        """Yields each fragment's id, its story's id, why, whether it began that, and its text."""
        now, grown = self._lime.clock(), dict[str, "ToldStory"]()
        changes, private = dict[str, StoryChange](), dict[str, bool]()
        for packed, text in self._new:
            source_id = self._saved(db, packed, text)
            if home := story_store.story_id_of(db, source_id):
                story_store.note_repeat(db, self._space_id, source_id)
                story_id, reason, is_new = home, Reason(Ground.REPEAT), False
            else:
                decision = self._decide(text, wish)
                story_id, reason = decision.story_id or "", decision.reason
                # The story may have been forgotten meanwhile.
                if is_new := story_store.space_of(db, story_id) is None:
                    is_chosen = wish.category is not None
                    story_id = story_store.begin(db, self._space_id, decision.category, is_chosen)
                if story_id not in changes:
                    was = story_store.find(db, story_id)
                    private[story_id] = bool(was and was.fragments and was.private)
                    changes[story_id] = StoryChange.BEGUN if is_new else StoryChange.ADDED
                story_store.place(db, source_id, story_id, reason)
                story_store.reword(db, source_id, text.text, WordedBy.RULES)
                if private[story_id]:
                    privacy.set_private_in(db, source_id, True, now)
                grown.pop(story_id, None)
                grown[story_id] = self._told.add(story_id, decision.category, text)
                self._recategorise(grown[story_id], wish)
            if wish.is_new:  # The other parts join the story that the first began.
                wish = replace(wish, is_new=False, story_id=story_id)
            yield source_id, story_id, reason, is_new, text.text
        for told in grown.values():
            story = stories.note_change(db, told.id, changes[told.id], now)
            if told.category is not story.category and "category" not in story.own:
                story_store.describe(db, story.id, {"category": told.category}, story.own)
                stories.refile(db, story)

    def _decide(self, text: "FragmentText", wish: NewFragment) -> "Decision":
        from lime_desktop.stories.routing import Decision, category_of, route

        if not (wish.story_id or wish.is_new):
            return route(text, self._told, self._directions, wish.category)
        category = wish.category or category_of([text], self._directions)
        ground = Ground.ANSWER if wish.question_id else Ground.WRITER
        return Decision(wish.story_id, category, Reason(ground))

    def _recategorise(self, told: "ToldStory", wish: NewFragment) -> None:
        from lime_desktop.stories.routing import category_of

        known = self._known.get(told.id)
        is_chosen = known.own & {"category", JUDGED} if known else wish.category is not None
        if not is_chosen and 1 < len(told.fragments) <= _TELL_THE_CATEGORY:
            told.category = category_of(told.fragments, self._directions, told.category)

    def _saved(self, db: Db, packed: Packed, text: "FragmentText") -> str:
        """The source's id. If the Library has these words already, that item is the fragment."""
        if duplicate := saving.find_duplicate(db, packed):
            if packed.source.private:
                privacy.set_private_in(db, duplicate.id, True, self._lime.clock())
            return duplicate.id
        saving.add(db, packed, self._lime.clock())
        if self._embedder and text.vectors:
            own = sorted(cells.of_source(db, packed.source.id))
            embedding_queue.put_vectors(db, self._embedder, own, text.vectors)
        return packed.source.id


def _packed(lime: Lime, space_id: str, fragment: NewFragment, who: Narrator) -> Packed:
    item = normalise(
        Item(
            fragment.text, origin=FRAGMENT, origin_id=fragment.question_id, speaker=who.name or None
        )
    )
    if len(item.text) > LONGEST:
        raise LimeError("fragment_too_long", most=f"{LONGEST:,}")
    whose = narrator.authorship_of(item.text, who)
    filing = library.Filing(space_id, whose, Kind.STORY, private=fragment.private)
    return library.pack(item, filing, lime.clock())


def _embedded(lime: Lime, packed: Sequence[Packed]) -> list[tuple[bytes, ...]]:
    passages = [one.text[slice(*cell.span)] for one in packed for cell in one.cells]
    starts = range(0, len(passages), _EMBEDDED_AT_ONCE)
    made = (v for at in starts for v in lime.models.embed(passages[at : at + _EMBEDDED_AT_ONCE]))
    return [tuple(islice(made, len(one.cells))) for one in packed]
