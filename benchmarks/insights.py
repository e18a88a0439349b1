"""Insights: reading views and contradictions, the stability of themes, and clustering 5,000."""

import threading
import time
from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean, median

import numpy as np

from benchmarks.corpus import Bench, cached, grouped, labelled, report, scratch_vault
from lime_desktop.app.jobs import distilling
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import insights, themes
from lime_desktop.claims import passing_state_store, vectors
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.themes import themes_in
from lime_desktop.claims.values import Label
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store.vectors import unit_rows
from lime_desktop.text.passages import opening
from support.inbox import waiting_contradictions

SUBSETS = 5
MANY = 5000


def noted(lime: Lime, *texts: str) -> list[str]:
    filing = library.Filing("personal", Authorship.NOTE)
    ids = [library.add(lime, Item(text), filing).id for text in texts]
    distilling.distil(lime)
    return ids


def read_as(lime: Lime, row: dict) -> str:
    texts = [row["text"]] if "text" in row else [row["earlier"], row["later"]]
    ids, found = noted(lime, *texts), insights.every(lime, "personal")
    if len(texts) == 2:
        is_merged = any(len(one.quotations) == 2 for one in found)
        label = (
            "opposed"
            if waiting_contradictions(lime, "personal")
            else "same"
            if is_merged
            else "compatible"
        )
    else:
        with lime.vault.read() as db:
            states = passing_state_store.current(db, "personal", lime.clock().date(), 1)
        label = found[0].label if found else "state" if states else "none"
    for source_id in ids:
        library.forget(lime, source_id)
    return label


def show_reading(setting: Bench, name: str) -> None:
    print(f"\nmodel-labelled, {name}: what each label's rows were read as")
    with scratch_vault(setting) as lime:
        for label, rows in grouped(labelled(f"insights_{name}.jsonl"), "label").items():
            counts = Counter(read_as(lime, row) for row in rows).most_common()
            print(f"  {label:<12}{len(rows):>3}:", ", ".join(f"{n} {read}" for read, n in counts))


def adjusted_rand(one: dict[int, int], other: dict[int, int]) -> float:
    """Over the items that both have."""

    def pairs(labels) -> float:
        return sum(count * (count - 1) / 2 for count in Counter(labels).values())

    shared = [(one[item], other[item]) for item in one if item in other]
    left, right = (pairs(side) for side in zip(*shared, strict=True))
    chance = left * right / pairs([0] * len(shared))
    return (pairs(shared) - chance) / ((left + right) / 2 - chance)


def leiden(texts: list[str], made: list[bytes | None]) -> list[list[int]]:
    return [list(theme.members) for theme in themes_in(texts, made).themes]


def k_means(count: int):
    def cluster(_: list[str], made: list[bytes]) -> list[list[int]]:
        rows = unit_rows(made)
        centres = rows[:count]
        for _ in range(20):
            nearest = (rows @ centres.T).argmax(1)
            centres = np.array([rows[nearest == n].sum(0) for n in range(count)])
            centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
        return [np.flatnonzero(nearest == n).tolist() for n in range(count)]

    return cluster


def agreement(cluster, texts: list[str], made: list) -> float:
    found = []
    for seed in range(SUBSETS):
        some = Random(seed).sample(range(len(texts)), round(0.9 * len(texts)))
        groups = cluster([texts[i] for i in some], [made[i] for i in some])
        found.append({some[place]: n for n, group in enumerate(groups) for place in group})
    return mean(adjusted_rand(one, other) for one, other in combinations(found, 2))


def show_stability(lime: Lime, setting: Bench) -> dict[str, bytes]:
    """Returns every turn with its vector."""
    known, scores, counts = {}, {"Lime": [], "Lime, no model": [], "k-means": []}, []
    for folder in sorted(setting.data.glob("recall/locomo-*")):
        for rows in grouped(
            setting.rows(f"recall/{folder.name}/memories.jsonl"), "speaker"
        ).values():
            texts = [row["text"] for row in rows]
            made = [lime.models.embed([text])[0] for text in texts]
            known |= zip(texts, made, strict=True)
            counts.append(len(leiden(texts, made)))
            scores["Lime"].append(agreement(leiden, texts, made))
            scores["Lime, no model"].append(agreement(leiden, texts, [None] * len(texts)))
            scores["k-means"].append(agreement(k_means(counts[-1]), texts, made))
    print(f"\nthemes of {len(counts)} speakers, {min(counts)} to {max(counts)} each")
    for name, each in scores.items():
        print(f"  {name:<16}mean ARI {mean(each):.2f}   ", *(f"{score:.2f}" for score in each))
    return known


def show_speed(lime: Lime, turns: dict[str, bytes]) -> None:
    """An insight is the openings of two turns, and its vector the mean of theirs."""
    chance, texts, embedder, made = Random(0), list(turns), lime.models.embedder_name(), []
    (note,) = noted(lime, "What they all quote.")
    with lime.vault.write() as db:
        for _ in range(MANY):
            pair = chance.sample(texts, 2)
            text = " ".join(opening(one, 15) for one in pair)
            made.append(
                (unit_rows([turns[one] for one in pair]).sum(0) * 200).astype("i1").tobytes()
            )
            insight_id = insight_store.add(db, "personal", text, Label.EXTRACTED)
            insight_store.quote(db, insight_id, note, text)
            vectors.put(db, embedder, insight_id, text, made[-1])
        for insight in insight_store.every(db, "personal"):
            insights.confirm_in(lime, db, insight)
    runs = [timed(lambda: themes.overview(lime, "personal")) for _ in range(3)]
    plain = timed(lambda: k_means(20)([], made))[0]
    figure = f"\n{MANY:,} insights from the vault to named themes"
    report(figure, f"{median(run[0] for run in runs):.2f} s", f"k-means alone, {plain:.2f} s")
    report("  the first time", f"{runs[0][0]:.2f} s", "-")
    rest = timed(lambda: time.sleep(1))[1]
    report(
        "  longest pause of another thread", f"{max(r[1] for r in runs):.0f} ms", f"{rest:.0f} ms"
    )


def timed(work) -> tuple[float, float]:
    """Its seconds on a thread of its own, and this thread's longest pause in milliseconds."""
    thread, started, pause = threading.Thread(target=work), time.perf_counter(), 0.0
    thread.start()
    while thread.is_alive():
        before = time.perf_counter()
        time.sleep(0.002)
        pause = max(pause, time.perf_counter() - before)
    return time.perf_counter() - started, 1000 * pause


def main() -> None:
    setting = cached(__doc__)
    for name in ("development", "held_out"):
        show_reading(setting, name)
    with scratch_vault(setting) as lime:
        show_speed(lime, show_stability(lime, setting))


if __name__ == "__main__":
    main()
