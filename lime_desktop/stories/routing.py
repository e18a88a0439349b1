"""The story that a fragment belongs to, by its meaning, what was said just before, and its time.

Each story's score, and that of a new one, is a sum of named parts, so the reason that is given is
the one that decided. benchmarks/stories_fitting.py fits the weights.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from lime_desktop import bundled
from lime_desktop.memory.store.vectors import Floats
from lime_desktop.stories.fragment_features import Category, FragmentFeatures, words_giving
from lime_desktop.stories.told import FragmentText, Likeness, Told, ToldStory
from lime_desktop.stories.values import Ground, Reason

Parts = dict[str, float]
Directions = Mapping[str, Floats]
"""Where each category lies among the embedder's vectors, and under SEQUEL, where follow-ups do."""

SEQUEL = "sequel"
_MOST_WORDS, _INERTIA = 3, 4
_A_SITTING = timedelta(hours=3)
_FIRST_YEAR = 1800


@dataclass(frozen=True)
class Decision:
    story_id: str | None
    """None for a new one."""
    category: Category
    reason: Reason


def directions_for(embedder: str | None) -> dict[str, Floats]:
    """There are none for another embedder than the one that they were fitted to."""
    fitted = bundled.table("story_router")
    found = fitted["directions"] if (embedder or "").startswith(fitted["embedder"]) else {}
    return {
        name: np.array(numbers.split(), np.float32) / np.float32(100)
        for name, numbers in found.items()
    }


def categories_of(
    fragments: Sequence[FragmentText], directions: Directions
) -> dict[Category, float]:
    """The probability of each category. Earlier fragments weigh more."""
    scores = dict.fromkeys(Category, 0.0)
    for place, fragment in enumerate(fragments):
        weights = _fitted(fragment, directions)["categories"]
        for category in Category:
            score = weights[category] + weights["cues"] * fragment.features.cues[category]
            scores[category] += (score + _along(fragment, directions, category)) / (1 + place)
    top = max(scores.values())
    odds = {category: math.exp(score - top) for category, score in scores.items()}
    return {category: odd / sum(odds.values()) for category, odd in odds.items()}


def category_of(
    fragments: Sequence[FragmentText], directions: Directions, was: Category | None = None
) -> Category:
    """A story keeps the category that it `was`, unless another is far likelier."""
    likely = categories_of(fragments, directions)
    return max(likely, key=lambda one: likely[one] * (_INERTIA if one is was else 1))


def route(
    fragment: FragmentText, told: Told, directions: Directions, category: Category | None = None
) -> Decision:
    """A `category` that the writer gave rules out the others."""
    likely, weights = categories_of([fragment], directions), _fitted(fragment, directions)["parts"]
    options = weigh(fragment, told, likely, _along(fragment, directions, SEQUEL), category)
    counted = {
        story: {name: weights[name] * part for name, part in parts.items()}
        for story, parts in options.items()
    }
    if best := max(counted, key=lambda story: sum(counted[story].values())):
        return Decision(best.id, best.category, _why_joined(fragment, best, counted[best]))
    own = category or max(likely, key=lambda one: likely[one])
    alike = [story for story in options if story and story.category is own]
    return Decision(None, own, _why_new(fragment.features, own, alike))


def weigh(
    fragment: FragmentText,
    told: Told,
    likely: Mapping[Category, float],
    sequel: float,
    category: Category | None,
) -> dict[ToldStory | None, Parts]:
    """The unweighted score parts of each likely story, and of a new story under the key None."""
    features, near = fragment.features, told.like(fragment, category)
    latest = {story.category: story for story in sorted(near, key=lambda story: story.last)}
    options: dict[ToldStory | None, Parts] = {}
    for story, likeness in near.items():
        fit = 1 if category else likely[story.category]
        parts = {"meaning": likeness.nearest, "meaning_of_whole": likeness.whole}
        parts["words"] = likeness.words
        parts["latest_of_kind"] = fit * (latest[story.category] is story)
        parts |= _theme(features, story, fit) | _event(features, story)
        if parts["other_value"]:  # Texts about values all have similar vectors and words.
            parts |= {"meaning": 0, "words": 0}
        # A follow-up that names nothing says little about its category.
        parts["category_of_sequel"] = parts["category"] / (1 + math.exp(-sequel))
        parts |= _just_before(fragment, story, told, sequel)
        options[story] = _blend(fragment, parts, _at_length(likeness))
    fresh = {
        "new": 1,
        "category_given": category is not None,
        "sequel": sequel,
        "reflects": not category and likely[Category.BELIEFS] + likely[Category.SUMMARY],
        "new_relative": bool(features.relatives.difference(*(s.pooled["relatives"] for s in near))),
        "dated": bool(features.times),
        "opens": features.opens,
        "leans": features.follows or features.refers,
    }
    options[None] = _blend(fragment, fresh, {"new": 1})
    return options


def _theme(features: FragmentFeatures, story: ToldStory, fit: float) -> Parts:
    is_family, is_belief = story.category is Category.FAMILY, story.category is Category.BELIEFS
    return {
        "category": math.log(max(fit, 0.01)),
        "reflection": story.category.is_reflective * fit,
        "looking_back": (story.category is Category.SUMMARY) * fit,
        "same_value": is_belief and _shares(features, story, "values"),
        "other_value": is_belief and _differs(features, story, "values"),
        "same_relative": is_family and _shares(features, story, "relatives"),
        "other_relative": is_family and _differs(features, story, "relatives"),
    }


def _event(features: FragmentFeatures, story: ToldStory) -> Parts:
    is_event = not story.category.is_reflective
    return {
        "same_name": bool(_shared_names(features, story)),
        "other_name": is_event and _differs(features, story, "names"),
        "other_time": is_event and _differs(features, story, "times"),
        "other_turn": is_event and features.turns and story.fragments[0].features.turns,
    }


def _just_before(fragment: FragmentText, story: ToldStory, told: Told, sequel: float) -> Parts:
    before, features = story.fragments[-1].at, fragment.features
    is_a_new_sitting = bool(fragment.at and before and fragment.at - before > _A_SITTING)
    is_previous = story.last == told.count - 1 and not is_a_new_sitting
    return {
        "distance": math.log(min(told.count - story.last, 20)),
        "barely_begun": len(story.fragments) == 1 and not story.category.is_reflective,
        "previous": is_previous,
        "previous_by_habit": is_previous * math.log(told.staying),
        "previous_of_sequel": is_previous * sequel,
        "previous_leant_on": is_previous and (features.follows or features.refers),
    }


def _at_length(likeness: Likeness) -> Parts:
    """A long passage has cues for everything, so only its meaning and its rare words count."""
    return {
        "meaning": likeness.nearest,
        "meaning_of_all": likeness.mean,
        "meaning_of_whole": likeness.whole,
        "words": 10 * likeness.words,
    }


def _blend(fragment: FragmentText, short: Mapping[str, float], long: Parts) -> Parts:
    brevity, language = fragment.features.brevity, fragment.features.language
    at_length = {f"{name}_at_length_{language}": (1 - brevity) * p for name, p in long.items()}
    return {name: brevity * part for name, part in short.items()} | at_length


def _why_joined(fragment: FragmentText, story: ToldStory, parts: Parts) -> Reason:
    features = fragment.features
    if names := sorted(_shared_names(features, story)):
        return Reason(Ground.SAME_NAMES, tuple(names[:_MOST_WORDS]))
    if story.category.is_reflective:
        return Reason(Ground.SAME_REFLECTION)
    if parts["same_relative"]:
        return Reason(Ground.SAME_RELATIVE)
    by_words, by_meaning = (
        sum(part for name, part in parts.items() if name.startswith(by))
        for by in ("words", "meaning")
    )
    words = words_giving(fragment.text, features.terms & story.terms)
    if words and by_words > max(by_meaning, 0):
        return Reason(Ground.SAME_WORDS, tuple(words[:_MOST_WORDS]))
    if features.follows or features.refers:
        return Reason(Ground.FOLLOWS)
    return Reason(Ground.SAME_SUBJECT if by_meaning > 0 else Ground.NO_SWITCH)


def _why_new(features: FragmentFeatures, category: Category, alike: Sequence[ToldStory]) -> Reason:
    if not alike:
        return Reason(Ground.FIRST)
    if category.is_reflective:
        return Reason(Ground.OTHER_REFLECTION)
    if times := features.times.difference(*(story.pooled["times"] for story in alike)):
        years = [str(time) for time in sorted(times) if time >= _FIRST_YEAR]
        return Reason(Ground.NEW_TIME, tuple(years[:_MOST_WORDS]))
    if names := features.names.difference(*(story.pooled["names"] for story in alike)):
        return Reason(Ground.NEW_NAMES, tuple(sorted(names)[:_MOST_WORDS]))
    return Reason(Ground.NEW_EVENT)


def _shares(features: FragmentFeatures, story: ToldStory, name: str) -> bool:
    return not story.pooled[name].isdisjoint(getattr(features, name))


def _differs(features: FragmentFeatures, story: ToldStory, name: str) -> bool:
    return bool(getattr(features, name) and story.pooled[name]) and not _shares(
        features, story, name
    )


def _shared_names(features: FragmentFeatures, story: ToldStory) -> frozenset[str]:
    named = (features.names | features.capitalised) & story.pooled["names"]
    return named | features.names & story.pooled["capitalised"]


def _along(fragment: FragmentText, directions: Directions, name: str) -> float:
    is_placed = directions and fragment.direction is not None
    return float(directions[name] @ fragment.direction) if is_placed else 0  # type: ignore[operator]


def _fitted(fragment: FragmentText, directions: Directions) -> dict[str, Parts]:
    way = "by_meaning" if directions and fragment.vectors else "by_words"
    return dict(bundled.table("story_router")[way])
