"""When each story happened, and the order that this gives to stories and chapters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low

from lime_desktop.stories.dictation_tidying import corrected, cut_at_retractions
from lime_desktop.stories.values import Chapter, Fragment, Story, WordedBy
from lime_desktop.text.passages import sentences
from lime_desktop.text.years import ages_in, years_in


@dataclass(frozen=True)
class When:
    year: int | None = None
    age: int | None = None
    """The narrator's, where no year is known."""


def when(story: Story, born: int | None, this_year: int) -> When:
    """By the first fragment that says. A later year is usually what came of it."""
    if story.category.is_reflective:
        return When()
    age = None
    for fragment in story.fragments:
        text = corrected(fragment.text)
        if years := years_in(text, this_year):
            return When(_year_meant(fragment, years[0], this_year))
        age = next(iter(ages_in(text)), None) if age is None else age
        if born and age is not None:
            return When(born + age)
    return When(age=age)


def stories_in_order(
    told: Sequence[Story], whens: Mapping[str, When], places: Mapping[str, int]
) -> list[Story]:
    """`told` is a chapter's stories as they were begun. `places` are those the writer gave.

    An undated story follows the one told before it. Ages count where no story has a year.
    """
    years = {story.id: whens[story.id].year for story in told}
    if not any(years.values()):
        years = {story.id: whens[story.id].age for story in told}
    keys, key = {}, next(filter(None, years.values()), 0)
    for story in told:
        keys[story.id] = key = years[story.id] or key
    by_time = sorted(told, key=lambda story: keys[story.id])
    order = sorted((story for story in told if story.id in places), key=lambda s: places[s.id])
    if not order:
        return by_time
    ids = [story.id for story in order]
    for before, story in zip([None, *by_time], by_time, strict=False):
        if story.id not in places:
            ids.insert(ids.index(before.id) + 1 if before else 0, story.id)
    rank = {story_id: place for place, story_id in enumerate(ids)}
    return sorted(told, key=lambda story: rank[story.id])


def chapters_in_order(years: Mapping[Chapter, Sequence[int]]) -> list[Chapter]:
    """Dated chapters change places by their middle years. The others stay where they are."""
    dated = iter(sorted((c for c in years if years[c]), key=lambda c: median_low(years[c])))
    return [next(dated) if years[chapter] else chapter for chapter in years]


def _year_meant(fragment: Fragment, year: int, this_year: int) -> int:
    """`year`, unless its sentence goes on to take it back and give another."""
    # Code's tidying drops "I mean" as a filler.
    said = fragment.verbatim if fragment.worded_by is WordedBy.RULES else fragment.text
    if len(cut_at_retractions(said)) == 1:
        return year
    for sentence in sentences(said):
        is_taken_back = False
        for part in cut_at_retractions(sentence):
            if years := years_in(part, this_year):
                year = years[0] if is_taken_back else year
                is_taken_back = years[-1] == year
    return year
