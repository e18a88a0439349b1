"""Fits the story router to the development sets, and writes resources/story_router.toml.

It prints how each narrator's fragments are placed by a router that was fitted to the others'.
"""

import pickle
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from benchmarks.corpus import Bench, cached, grouped, labelled, scratch_vault
from benchmarks.stories import DEVELOPMENT, interleaved, pairwise_f1
from lime_desktop import bundled
from lime_desktop.app.library import library
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.stories.dictation_tidying import tidied
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.routing import SEQUEL, Parts, weigh
from lime_desktop.stories.told import FragmentText, Told

CATEGORIES = list(Category)
EVEN = dict.fromkeys(Category, 1 / 6)
FOLDS = 6
CATEGORY_PENALTY, SEQUEL_PENALTY = 0.15, 0.3
# By how a part's name starts.
PENALTIES = {"meaning": 0.05, "words": 0.05, "new_at": 0.05, "barely_begun": 30, "": 1}
# Rules that the sets seldom put to the test, and so cannot fit.
FIXED = {"other_turn": -4.0, "other_value": -6.0}


@dataclass
class Sample:
    writer: str
    story: str
    category: Category
    fragment: FragmentText
    is_sequel: bool = False
    likely: dict[Category, float] | None = None
    sequel: float = 0
    """This and `likely` come from a fit that did not see its writer."""


def embedded(setting: Bench, texts: list[str]) -> dict[str, list[bytes]]:
    file = setting.places.home / "story_vectors.pickle"
    known = pickle.loads(file.read_bytes()) if file.exists() else {}
    with scratch_vault(setting) as lime:
        filing = library.Filing("personal", Authorship.MINE, Kind.STORY)
        for text in set(texts) - set(known):
            packed = library.pack(normalise(Item(text)), filing, lime.clock())
            known[text] = lime.models.embed([packed.text[slice(*c.span)] for c in packed.cells])
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(pickle.dumps(known))
    return known


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def descend(gradient, size: int, steps: int = 500) -> np.ndarray:
    """Adam, with a falling rate."""
    weights, mean, square = np.zeros((3, size))
    for step in range(steps):
        slope = gradient(weights)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights = weights - 0.3 * (1 - step / steps) * mean / (np.sqrt(square) + 1e-8)
    return weights


def rows_of(samples: list[Sample]) -> np.ndarray:
    return np.array([s.fragment.direction if s.fragment.vectors else [] for s in samples])


def cues_of(samples: list[Sample]) -> np.ndarray:
    return np.array([[s.fragment.features.cues[c] for c in CATEGORIES] for s in samples])


def fit_categories(samples: list[Sample]) -> tuple[np.ndarray, np.ndarray, float]:
    """Each category's direction and its constant, and the weight of the cue words."""
    rows, cues = rows_of(samples), cues_of(samples)
    true = np.array([[one.category is c for c in CATEGORIES] for one in samples])

    def apart(weights):
        return weights[7:].reshape(6, -1), weights[:6], weights[6]

    def gradient(weights):
        directions, constants, cue = apart(weights)
        error = softmax(rows @ directions.T + constants + cue * cues) - true
        along = error.T @ rows + CATEGORY_PENALTY * directions
        return np.r_[error.sum(0) + constants, (error * cues).sum(), along.ravel()]

    return apart(descend(gradient, 7 + 6 * rows.shape[1]))


def fit_sequel(samples: list[Sample]) -> np.ndarray:
    rows, true = rows_of(samples), np.array([one.is_sequel for one in samples])
    return descend(
        lambda w: (1 / (1 + np.exp(-rows @ w)) - true) @ rows + SEQUEL_PENALTY * w, rows.shape[1]
    )


def in_runs(samples: list[Sample], seed: int) -> list[Sample]:
    """The same narrator, who now goes on with a story more often than not."""
    random, left, order = Random(seed), list(samples), []
    while left:
        same = [one for one in left if order and one.story == order[-1].story]
        order.append(same[0] if same and random.random() < 0.6 else left[0])
        left.remove(order[-1])
    return order


def cut_short(samples: list[Sample]) -> list[Sample]:
    """Nearly every story in the sets has a second fragment. In life, many have none."""
    brief = list(dict.fromkeys(one.story for one in samples))[::2]
    return [one for one in samples if not (one.is_sequel and one.story in brief)]


def choices(samples: list[Sample], is_given: bool = False) -> Iterator[tuple[list[Parts], int]]:
    """For each fragment, its options and the right one's place, or -1 if that is not among them."""
    told = Told()
    for one in samples:
        given = one.category if is_given else None
        options = weigh(one.fragment, told, one.likely or EVEN, one.sequel, given)
        home = told.stories.get(one.story)
        yield list(options.values()), list(options).index(home) if home in options else -1
        told.add(one.story, one.category, one.fragment)


def fit_parts(cases: list[tuple[list[Parts], int]]) -> Parts:
    """A conditional logit."""
    cases = [case for case in cases if case[1] >= 0]
    names = list(dict.fromkeys(n for options, _ in cases for parts in options for n in parts))
    table = np.array([[p.get(n, 0) for n in names] for options, _ in cases for p in options], float)
    sizes = [len(options) for options, _ in cases]
    starts = np.cumsum([0, *sizes[:-1]])
    right, weights = table[starts + [at for _, at in cases]].sum(0), np.zeros(len(names))
    penalty = np.array(
        [next(p for start, p in PENALTIES.items() if n.startswith(start)) for n in names]
    )
    prior = np.array([FIXED.get(name, 0) for name in names])
    penalty += 1e4 * (prior != 0)
    for step in range(25):
        odds = np.exp(table @ weights)
        weighted = table * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
        means = np.add.reduceat(weighted, starts)
        curve = weighted.T @ table - means.T @ means + np.diag(penalty)
        slope = means.sum(0) - right + penalty * (weights - prior)
        weights -= min(0.2 * (step + 1), 1) * np.linalg.solve(curve, slope)
    return dict(zip(names, weights, strict=True))


def score(weights: Parts, parts: Parts) -> float:
    return sum(weights[name] * part for name, part in parts.items())


def is_right(weights: Parts, options: list[Parts], right: int) -> bool:
    return np.argmax([score(weights, parts) for parts in options]) == right


def unaided_f1(weights: Parts, samples: list[Sample]) -> float:
    """The logit assumes that every stray is moved. This is how it does when none is."""
    told, found = Told(), []
    for number, one in enumerate(samples):
        options = weigh(one.fragment, told, EVEN, 0, None)
        best = max(options, key=lambda story: score(weights, options[story]))
        found.append(told.add(best.id if best else str(number), one.category, one.fragment).id)
    return pairwise_f1(found, [one.story for one in samples])


def tuned_unaided(parts: Parts, works: list[list[Sample]], language: str) -> Parts:
    own = [one for one in works if one[0].fragment.features.language == language]
    new = f"new_at_length_{language}"
    tried = [parts | {new: parts[new] + shift} for shift in np.arange(-1.5, 1.1, 0.5)]
    return max(tried, key=lambda weights: sum(unaided_f1(weights, one) for one in own))


def fit(
    memoirs: list[Sample], examples: list[Sample], works: list[list[Sample]]
) -> tuple[Parts, Parts, dict]:
    writers = list(dict.fromkeys(one.writer for one in memoirs))
    folds, cases, extra = [writers[n::FOLDS] for n in range(FOLDS)], {}, {}
    for fold in folds:
        own, others = ([s for s in memoirs if (s.writer in fold) is side] for side in (True, False))
        directions, constants, cue = fit_categories(others + examples)
        likely = softmax(rows_of(own) @ directions.T + constants + cue * cues_of(own))
        for one, odds, sequel in zip(own, likely, rows_of(own) @ fit_sequel(others), strict=True):
            one.likely, one.sequel = dict(zip(CATEGORIES, odds, strict=True)), sequel
    for writer in writers:
        own = [one for one in memoirs if one.writer == writer]
        cases[writer] = [*choices(own), *choices(in_runs(own, 1)), *choices(own, is_given=True)]
        extra[writer] = list(choices(cut_short(own)))
    counts = {way: Counter() for way in ("spoken", "written")}
    for fold in folds:
        weights = fit_parts(
            [case for w in writers if w not in fold for case in cases[w] + extra[w]]
        )
        for writer in fold:
            own = [one for one in memoirs if one.writer == writer]
            count = counts["spoken" if "-s" in writer else "written"]
            for number, case in enumerate(cases[writer]):
                count[("placed", "in runs", "category given")[number // len(own)]] += is_right(
                    weights, *case
                )
            count["category"] += sum(max(s.likely, key=s.likely.get) is s.category for s in own)
            count["all"] += len(own)
    for way, count in counts.items():
        total = count.pop("all")
        print(f"  {way:<10}", *(f"{name} {n / total:.1%}  " for name, n in count.items()))
    long = [case for own in works for case in choices(own)]
    parts = fit_parts([*(case for w in writers for case in cases[w] + extra[w]), *long])
    for language in ("en", "zh"):
        parts = tuned_unaided(parts, works, language)
    directions, constants, cue = fit_categories(memoirs + examples)
    named = dict(zip(CATEGORIES, directions, strict=True)) | {SEQUEL: fit_sequel(memoirs)}
    return parts, dict(zip(CATEGORIES, constants, strict=True)) | {"cues": cue}, named


def samples_of(rows: list[dict], vectors: dict[str, list[bytes]]) -> list[Sample]:
    samples, seen = [], set()
    for row in rows:
        writer, story = row.get("writer", ""), row.get("story") or row.get("work")
        fragment = FragmentText(tidied(row["text"]), tuple(vectors.get(row["text"], ())))
        category = Category(row.get("category", "career"))
        samples.append(Sample(writer, story, category, fragment, (writer, story) in seen))
        seen.add((writer, story))
    return samples


def main() -> None:
    setting = cached(__doc__)
    rows = [row for name in DEVELOPMENT for row in labelled(name)]
    examples = labelled("stories_categories.jsonl")
    authors = (grouped(setting.rows(f"voice/{n}.jsonl"), "author").values() for n in ("en", "zh"))
    works = [interleaved(own, 1) for some in authors for own in list(some)[::2]]
    vectors = embedded(setting, [row["text"] for own in (rows, examples, *works) for row in own])
    lines = [
        "# The story router's weights. benchmarks/stories_fitting.py writes this file.",
        f'embedder = "{bundled.table("models")["embedder"]["title"]}"',
    ]
    for way, known in (("by_words", {}), ("by_meaning", vectors)):
        print(way)
        *tables, directions = fit(
            samples_of(rows, known),
            samples_of(examples, known),
            [samples_of(w, known) for w in works],
        )
        for name, weights in zip(("parts", "categories"), tables, strict=True):
            lines += ["", f"[{way}.{name}]", *(f"{n} = {w:.2f}" for n, w in weights.items())]
    lines += ["", "# In hundredths.", "[directions]"]
    for name, direction in directions.items():
        numbers = " ".join(str(round(100 * number)) for number in direction)
        lines.append(f'{name} = """\n{textwrap.fill(numbers, 100, break_on_hyphens=False)}"""')
    bundled.path("story_router.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
