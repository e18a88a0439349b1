"""Sorting fragments into stories: model-labelled memoirs, and works of several authors.

With --relay a model sorts and composes too. Run it again after each round of answers at the relay,
until none is waiting. With --data it sorts the works instead. With --growth it
 only times `story add --split`.
"""

import argparse
import json
import os
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

from benchmarks import stories_growth, stories_relayed
from benchmarks.corpus import Bench, grouped, labelled, scratch_vault
from lime_desktop.app.jobs import indexing
from lime_desktop.app.stories import fragments, stories
from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.app.vault.places import Places
from lime_desktop.memory.store.vectors import unit_rows
from lime_desktop.stories.fragment_features import Category

THRESHOLDS = np.arange(0.3, 0.95, 0.01)
DEVELOPMENT = ("stories_development.jsonl", "stories_spoken.jsonl")


def pairwise_f1(found: Sequence[Hashable], true: Sequence[Hashable]) -> float:
    def pairs(labels) -> int:
        return sum(count * (count - 1) for count in Counter(labels).values())

    return 2 * pairs(zip(found, true, strict=True)) / (pairs(found) + pairs(true))


def interleaved(rows: list[dict], seed: int | None) -> list[dict]:
    """Each work keeps its own order. With no seed, the works take turns."""
    works = grouped(rows, "work")
    if seed is None:
        return [row for turn in zip_longest(*works.values()) for row in turn if row]
    order = [row["work"] for row in rows]
    Random(seed).shuffle(order)
    return [works[work].pop(0) for work in order]


def by_threshold(vectors: np.ndarray, threshold: float) -> list[int]:
    """Append to the story whose mean vector is nearest, if it is near enough."""
    sums, labels = [], []
    for vector in vectors:
        near = [total @ vector / np.linalg.norm(total) for total in sums]
        labels.append(int(np.argmax(near)) if near and max(near) >= threshold else len(sums))
        sums += [0] * (labels[-1] == len(sums))
        sums[labels[-1]] = sums[labels[-1]] + vector
    return labels


def show_works(setting: Bench, language: str, seed: int | None) -> None:
    scores, swept = {}, []
    for author, own in grouped(setting.rows(f"voice/{language}.jsonl"), "author").items():
        rows = interleaved(own, seed)
        true = [row["work"] for row in rows]
        if len(set(true)) == len(true):  # With no two passages of one work, F1 has no value.
            continue
        scores[author] = {}
        for name, models in (("Lime, no model", False), ("Lime", True)):
            with scratch_vault(setting, models) as lime:
                texts = "\n\n".join(" ".join(row["text"].split()) for row in rows)
                placed = fragments.add_all(lime, "personal", NewFragment(texts), apart=True)
                scores[author][name] = pairwise_f1([one.story.id for one in placed], true)
                vectors = indexing.vectors_now(lime, [one.source_id for one in placed])
        means = np.array([unit_rows(vectors[one.source_id]).mean(0) for one in placed])
        means /= np.linalg.norm(means, axis=1, keepdims=True)
        swept.append([pairwise_f1(by_threshold(means, t), true) for t in THRESHOLDS])
        scores[author]["always new"] = pairwise_f1(range(len(rows)), true)
        scores[author]["always append"] = pairwise_f1([0] * len(rows), true)
    best = int(np.argmax(np.mean(swept, 0)))
    for own, sweep in zip(scores.values(), swept, strict=True):
        own[f"the best cosine threshold, {THRESHOLDS[best]:.2f}"] = sweep[best]
    order = "in turns" if seed is None else "shuffled"
    print(f"\n{language}, works {order}: mean pairwise F1, then each author's", flush=True)
    for name in next(iter(scores.values())):
        each = [own[name] for own in scores.values()]
        print(f"  {name:<34}{mean(each):.3f}   ", *(f"{score:.2f}" for score in each), flush=True)


def follow(setting: Bench, rows: list[dict], is_told: bool, models: bool) -> Counter:
    """A fragment that goes astray is counted, and moved as its writer would move it."""
    counts, story_of, last = Counter(), {}, None
    with scratch_vault(setting, models) as lime:
        for row in rows:
            category, home = Category(row["category"]), story_of.get(row["story"])
            placed = fragments.add(
                lime, "personal", NewFragment(row["text"], category if is_told else None)
            )
            counts["placed"] += placed.story.id == home if home else placed.is_new
            counts["always new"] += home is None
            counts["always the last"] += home is not None and row["story"] == last
            last = row["story"]
            counts["named"] += placed.story.category is category
            story_of[row["story"]] = stories.move(lime, placed.source_id, home).id
            if stories.get(lime, story_of[row["story"]]).category is not category:
                stories.describe(lime, story_of[row["story"]], category=category)
    return counts


def show_memoirs(setting: Bench, rows: list[dict]) -> None:
    for is_told, models in ((True, True), (False, True), (True, False), (False, False)):
        each = (follow(setting, own, is_told, models) for own in grouped(rows, "writer").values())
        counts = sum(each, Counter())
        way = f"category {'given' if is_told else 'inferred'}{'' if models else ', no model'}"
        shares = {figure: f"{count / len(rows):.1%}" for figure, count in counts.items()}
        named = "" if is_told else f", category right {shares['named']}"
        print(f"  {way:<34}placed right {shares['placed']}{named}", flush=True)
    for baseline in ("always new", "always the last"):
        print(f"  {baseline:<34}placed right {shares[baseline]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", type=Path, default=Path(__file__).with_name(DEVELOPMENT[1]))
    parser.add_argument("--data", type=Path, help="the folder of public data, for the works")
    parser.add_argument("--relay", type=Path, metavar="FOLDER")
    parser.add_argument("--growth", action="store_true")
    options = parser.parse_args()
    setting = Bench(options.data, Places.from_environment(os.environ))
    rows = [json.loads(line) for line in options.set.read_bytes().splitlines() if line.strip()]
    print(f"model-labelled, {options.set.name}: {len(rows)} fragments", flush=True)
    if options.growth:
        stories_growth.show(setting, [row for name in DEVELOPMENT for row in labelled(name)])
    elif options.relay:
        stories_relayed.show(setting, rows, options.relay)
    elif options.data:
        for language, seed in (("zh", None), ("zh", 7), ("en", 7)):
            show_works(setting, language, seed)
    else:
        show_memoirs(setting, rows)


if __name__ == "__main__":
    main()
