"""The plain questions that code is sure of: an undated story, empty years, a story barely begun."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from lime_desktop import bundled
from lime_desktop.stories.chronology import When
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.questions import State, StoryQuestion
from lime_desktop.stories.values import Story
from lime_desktop.text.cues import word_pattern
from lime_desktop.text.measure import Language

_LEAST_EMPTY_YEARS = 6
_YEARS = "years"


def open_to_questions(stories: Sequence[Story], asked: Sequence[StoryQuestion]) -> list[Story]:
    closed = {question.story_id for question in asked if question.state is State.DECLINED}
    return [
        story
        for story in stories
        if story.id not in closed and not any(one.source.disabled for one in story.fragments)
    ]


def unasked(
    stories: Sequence[Story],
    whens: Mapping[str, When],
    asked: Sequence[StoryQuestion],
    language: Language,
) -> Iterator[StoryQuestion]:
    """Best first. `stories` come newest first."""
    wordings = {gap: w[language] for gap, w in bundled.table("stories")["questions"].items()}
    done = {(question.story_id, question.gap) for question in asked}
    usable = open_to_questions(stories, asked)
    events = [story for story in usable if not story.category.is_reflective]

    def about(gap: str, some: Sequence[Story]) -> Iterator[StoryQuestion]:
        for story in (story for story in some if (story.id, gap) not in done):
            text = wordings[gap].format(title=story.title)
            yield StoryQuestion(text, story.id, story.source_ids, gap)

    yield from about("when", [story for story in events if whens[story.id] == When()])
    yield from _empty_years(stories, whens, asked, wordings[_YEARS])
    yield from about("next", [story for story in events if len(story.fragments) == 1])
    yield from about("example", [story for story in usable if story.category.is_reflective])
    told = {story.category for story in stories}
    for category in Category:
        if category not in told and (None, category) not in done:
            yield StoryQuestion(wordings[category], None, gap=category)
    yield from about("picture", events)


def is_a_refusal(answer: str) -> bool:
    """True only if the whole answer plainly is one. A model judges any other."""
    refusal = word_pattern("words/stories", "refusal")
    return bool(refusal.fullmatch(answer.replace("’", "'").strip(" \n.!。！")))


def _empty_years(
    stories: Sequence[Story],
    whens: Mapping[str, When],
    asked: Sequence[StoryQuestion],
    wording: str,
) -> Iterator[StoryQuestion]:
    """The longest stretch first, less those inside one that was asked about."""
    by_year = {year: story for story in stories if (year := whens[story.id].year)}
    spans = [tuple(map(int, one.gap.split()[1:])) for one in asked if one.gap.startswith(_YEARS)]
    for first, last in sorted(pairwise(sorted(by_year)), key=lambda pair: pair[0] - pair[1]):
        if last - first > _LEAST_EMPTY_YEARS and not any(a < last and first < b for a, b in spans):
            behind = by_year[first].source_ids + by_year[last].source_ids
            text = wording.format(first=first, last=last)
            yield StoryQuestion(text, None, behind, f"{_YEARS} {first} {last}")
