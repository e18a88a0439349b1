"""What has been told so far, indexed so that a new fragment is compared with few stories."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from statistics import fmean

import numpy as np

from lime_desktop.memory.store.vectors import Floats, unit_rows
from lime_desktop.stories.fragment_features import Category, FragmentFeatures, features_of

_NEAREST, _LATEST, _RARE, _COMPARED = 10, 8, 5, 6
_POOLED = ("names", "capitalised", "relatives", "values", "times")
# Priors, which matter while there are few fragments.
_USUAL_COSINE, _USUAL_WORDS, _USUAL_STAYING, _PRIOR_WEIGHT = 0.25, 0.02, 0.3, 3


@dataclass(frozen=True)
class FragmentText:
    """A fragment, as the router sees it."""

    text: str
    vectors: tuple[bytes, ...] = ()
    """One for each of its passages."""
    at: datetime | None = None

    @cached_property
    def features(self) -> FragmentFeatures:
        return features_of(self.text)

    @cached_property
    def direction(self) -> Floats | None:
        return _unit(unit_rows(self.vectors).sum(0)) if self.vectors else None


@dataclass(eq=False)
class ToldStory:
    id: str
    category: Category
    fragments: list[FragmentText] = field(default_factory=list)
    last: int = 0
    """How many fragments had been told before its latest."""
    terms: set[str] = field(default_factory=set)
    pooled: defaultdict[str, set[object]] = field(default_factory=lambda: defaultdict(set))
    """The names, relatives, values and times of all its fragments."""
    rows: list[int] = field(default_factory=list)
    total: Floats | None = None
    """The sum of its fragments' directions."""


@dataclass(frozen=True)
class Likeness:
    """How like a story a fragment is. Any two texts by one narrator are somewhat alike."""

    nearest: float = 0
    """The cosine to the story's nearest fragment, less the usual cosine."""
    whole: float = 0
    """The cosine to the story's mean."""
    mean: float = 0
    """The mean cosine to its fragments, less the usual cosine."""
    words: float = 0
    """How alike their words are, the rare ones counting most, less how alike words usually are."""


class Told:
    def __init__(self) -> None:
        self.stories: dict[str, ToldStory] = {}
        """The one that grew last comes last."""
        self.count = 0
        self._stays = 0
        self._uses: Counter[str] = Counter()
        self._with_term: defaultdict[str, list[ToldStory]] = defaultdict(list)
        self._of_row: list[ToldStory] = []
        self._rows: Floats = np.zeros((0, 0), np.float32)

    @property
    def staying(self) -> float:
        """How often this narrator goes straight on with the same story."""
        return (self._stays + _PRIOR_WEIGHT * _USUAL_STAYING) / (self.count + _PRIOR_WEIGHT)

    def add(self, story_id: str, category: Category, fragment: FragmentText) -> ToldStory:
        """Fragments are added in the order told. `category` is for a story that is new."""
        self._stays += story_id == next(reversed(self.stories), None)
        story = self.stories.pop(story_id, None) or ToldStory(story_id, category)
        self.stories[story_id], story.last, self.count = story, self.count, self.count + 1
        story.fragments.append(fragment)
        for term in fragment.features.terms - story.terms:
            self._with_term[term].append(story)
        self._uses.update(fragment.features.terms)
        story.terms |= fragment.features.terms
        for name in _POOLED:
            story.pooled[name] |= getattr(fragment.features, name)
        if (direction := fragment.direction) is not None:
            if (row := len(self._of_row)) == len(self._rows):
                self._rows = np.resize(self._rows, (2 * row + 16, len(direction)))
            self._rows[row] = direction
            self._of_row.append(story)
            story.rows.append(row)
            story.total = direction if story.total is None else story.total + direction
        return story

    def like(self, fragment: FragmentText, category: Category | None) -> dict[ToldStory, Likeness]:
        """The latest stories, and the nearest by meaning and by words; of `category`, if given."""
        newest = [s for s in reversed(self.stories.values()) if category in (None, s.category)]
        by_words: Counter[ToldStory] = Counter()
        for term in sorted(fragment.features.terms):
            by_words.update(having if len(having := self._with_term[term]) <= _RARE else ())
        cosines = self._cosines(fragment)
        usual = (cosines.sum() + _PRIOR_WEIGHT * _USUAL_COSINE) / (len(cosines) + _PRIOR_WEIGHT)
        near = [
            *newest[:_LATEST],
            *{story.category: story for story in reversed(newest)}.values(),
            *(story for story, _ in by_words.most_common(_NEAREST)),
            *(self._of_row[row] for row in np.argsort(-cosines)[: 2 * _NEAREST]),
        ]

        words = self._by_words(
            fragment, [s for s in dict.fromkeys(near) if category in (None, s.category)]
        )

        def likeness(story: ToldStory) -> Likeness:
            if story.total is None or fragment.direction is None:
                return Likeness(words=words[story])
            whole, own = _unit(story.total) @ fragment.direction, cosines[story.rows] - usual
            return Likeness(float(own.max()), float(whole), float(own.mean()), words[story])

        return {story: likeness(story) for story in words}

    def _by_words(self, fragment: FragmentText, near: list[ToldStory]) -> dict[ToldStory, float]:
        @cache
        def rarity(term: str) -> float:
            return math.log((self.count + 1 + _PRIOR_WEIGHT) / (self._uses[term] + 1)) ** 2

        def weight(terms: frozenset[str]) -> float:
            return math.fsum(map(rarity, terms))

        def alike(other: FragmentText) -> float:
            shared = weight(own & other.features.terms)
            return shared and shared / math.sqrt(whole * weight(other.features.terms))

        whole = weight(own := fragment.features.terms)
        each = {story: list(map(alike, story.fragments[-_COMPARED:])) for story in near}
        every = [one for some in each.values() for one in some]
        usual = (sum(every) + _PRIOR_WEIGHT * _USUAL_WORDS) / (len(every) + _PRIOR_WEIGHT)
        return {story: (max(some) + fmean(some)) / 2 - usual for story, some in each.items()}

    def _cosines(self, fragment: FragmentText) -> Floats:
        if fragment.direction is None or not self._of_row:
            return np.zeros(0, np.float32)
        found: Floats = np.einsum("ij,j->i", self._rows[: len(self._of_row)], fragment.direction)
        return found


def _unit(vector: Floats) -> Floats:
    return vector / np.float32(np.linalg.norm(vector) or 1)
