"""Recall at 10,000, 100,000 and a million cells in a real vault, beside a float32 scan.

The cells are made from the 10,000 real ones. Each joins the first half of one real passage to the
second half of another in its language; its vector is the sum of theirs, with a third of noise.
"""

import multiprocessing
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import accumulate

import numpy as np
import psutil

from benchmarks.corpus import Bench, build, cached, p95, report
from benchmarks.prepare import milliseconds
from lime_desktop.app.drafts.context.later_notes import LaterNotes
from lime_desktop.app.jobs import comparing
from lime_desktop.app.library import library, searching
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault import health
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.search.queries import EVERYTHING, Query
from lime_desktop.memory.store import cells, saving
from lime_desktop.memory.store.vectors import unit_rows
from lime_desktop.memory.upkeep import embedding_queue

SIZES = (10_000, 100_000, 1_000_000)
NOISE = 0.33
QUERIES, CHECKED = 200, 50


class Stock:
    def __init__(self, lime: Lime) -> None:
        with lime.vault.read() as db:
            numbers = [number for number, _ in cells.after(db, 0, SIZES[0])]
            hits = lime.lattice.fetch(db, "personal", numbers, EVERYTHING)
            self.vectors = unit_rows([embedding_queue.vector_of(db, hit.cell) for hit in hits])
        self.texts = [" ".join(hit.passage.split()) for hit in hits]
        self.rows = {
            language: [row for row, hit in enumerate(hits) if hit.source.language == language]
            for language in ("en", "zh")
        }

    def items(self, seed: int) -> Iterator[tuple[saving.Packed, list[bytes]]]:
        """Half are notes of one paragraph, and half are pieces of twenty."""
        chance, noise = random.Random(seed), np.random.default_rng(seed)
        while True:
            rows = self.rows["zh" if chance.random() < 0.15 else "en"]
            pairs = [chance.sample(rows, 2) for _ in range(chance.choice((1, 20)))]
            paragraphs = [self._half(one, 0) + " " + self._half(other, 1) for one, other in pairs]
            at = datetime(2016, 1, 1, tzinfo=UTC) + timedelta(chance.random() * 3650)
            filing = library.Filing("personal", Authorship.MINE if pairs[1:] else Authorship.NOTE)
            packed = library.pack(normalise(Item("\n\n".join(paragraphs), at=at)), filing, at)
            ends = list(accumulate(len(paragraph) + 2 for paragraph in paragraphs))
            middles = np.searchsorted(ends, [sum(cell.span) // 2 for cell in packed.cells])
            mixed = self.vectors[np.array(pairs)[middles]].sum(axis=1)
            mixed /= np.linalg.norm(mixed, axis=1, keepdims=True)
            mixed += NOISE * noise.standard_normal(mixed.shape) / np.sqrt(mixed.shape[1])
            scaled = (mixed * 127 / np.abs(mixed).max(axis=1, keepdims=True)).astype(np.int8)
            yield packed, [row.tobytes() for row in scaled]

    def _half(self, row: int, which: int) -> str:
        text = self.texts[row]
        middle = max(text.rfind(" ", 0, len(text) // 2), len(text) // 3)
        return (text[:middle], text[middle:])[which].strip()


def grow(lime: Lime, stock: Stock, size: int) -> None:
    """By the code that saves an import, with the derived vectors in the embedder's place."""
    held, name = health.stats(lime, "personal").cells, lime.models.embedder_name()
    items = stock.items(seed=held)
    while held < size:
        with lime.vault.write() as db:
            embedding_queue.adopt(db, name)
            for _ in range(min(500, (size - held) // 20 + 1)):
                packed, vectors = next(items)
                saving.add(db, packed, lime.clock())
                embedding_queue.put_vectors(
                    db, name, cells.of_source(db, packed.source.id), vectors
                )
                held += len(vectors)
        print(f"\rbuilding: {held:,} of {size:,} ", end="", file=sys.stderr)
    lime.vault.wipe_log()


def questions(setting: Bench, lime: Lime) -> list[Query]:
    pick = random.Random(0).sample
    english = [row["query"] for row in pick(setting.rows("recall/locomo-*/questions.jsonl"), 160)]
    chinese = [
        row["text"][4:24] for row in pick(setting.rows("recall/madial-zh/memories.jsonl"), 40)
    ]
    return [
        searching.query_for(lime, "personal", text) for text in pick(english + chinese, QUERIES)
    ]


def search(lime: Lime, asked: Query) -> set[str]:
    """The public search, less the embedding."""
    query = searching.query_for(lime, "personal", asked.text, by_meaning=False)
    hits = searching.answer(lime, replace(query, vector=asked.vector, exact=asked.exact), 10)
    return {hit.source.id for hit in hits}


def later_notes(lime: Lime, queries: list[Query]) -> list[float]:
    """The time to find those of each query's best four passages, as for an economy brief."""
    times = []
    for query in queries:
        hits = searching.answer(lime, query, 4)
        with lime.vault.read() as db:
            later = LaterNotes(lime, db, query)
            times.append(
                milliseconds(lambda h=hits, of=later: [list(of.nearest(one)) for one in h])
            )
    return times


def in_a_new_process(setting: Bench, queries: list[Query]) -> tuple[float, list[float], float]:
    before, started = psutil.Process().memory_info().rss, time.perf_counter()
    with closing(setting.open()) as lime:
        search(lime, queries[0])
        first, times, most = time.perf_counter() - started, [], 0
        for query in queries:
            times.append(milliseconds(lambda query=query: search(lime, query)))
            most = max(most, psutil.Process().memory_info().rss)
        return first, times, (most - before) / 1e6


def float_scan(size: int) -> list[float]:
    rows = np.random.default_rng(0).standard_normal((size, 384), np.float32)
    return [milliseconds(lambda q=row: (rows @ q).argpartition(-10)) for row in rows[:40]]


def measure(setting: Bench, stock: Stock, size: int) -> None:
    with closing(setting.open()) as lime:
        grow(lime, stock, size)
        comparing.catch_up(lime.vault)  # As an import does.
        queries, stats = questions(setting, lime), health.stats(lime, "personal")
        shared = [
            len(search(lime, query) & search(lime, replace(query, exact=True))) / 10
            for query in queries[:CHECKED]
        ]
        saves, forgets, following = [], [], later_notes(lime, queries[:CHECKED])
        for packed, _ in (pair for pair in stock.items(seed=1) if len(pair[1]) == 1):
            saved, filing = [], library.Filing("personal", Authorship.NOTE)
            saves.append(
                milliseconds(
                    lambda p=packed, f=filing, s=saved: s.append(library.add(lime, Item(p.text), f))
                )
            )
            forgets.append(milliseconds(lambda s=saved: library.forget(lime, s[0].id)))
            if len(saves) == 100:
                break
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        first, times, memory = pool.apply(in_a_new_process, (setting, queries))
    floor = float_scan(stats.cells)
    print(f"\n{stats.cells:,} cells, {stats.sources:,} items, {stats.vault_bytes / 1e6:,.0f} MB")
    scan = f"{statistics.median(floor):.1f} / {p95(floor):.1f} ms, a float32 scan"
    report("search, median / p95", f"{statistics.median(times):.1f} / {p95(times):.1f} ms", scan)
    report("top 10 shared with an exact search", f"{statistics.mean(shared):.3f}", "-")
    report("unlocking, opening and the first search", f"{first:.2f} s", "-")
    report(
        "more resident memory", f"{memory:.0f} MB", f"{stats.cells * 1536 / 1e6:.0f} MB of float32"
    )
    timed = {"later notes of four": following, "saving a note": saves, "forgetting it": forgets}
    for figure, taken in timed.items():
        report(
            f"{figure}, median / p95", f"{statistics.median(taken):.1f} / {p95(taken):.1f} ms", "-"
        )


def main() -> None:
    cache = cached(__doc__)
    with closing(build(cache).open()) as lime:
        stock = Stock(lime)
    for size in SIZES:
        measure(cache.at(f"scale-{size}"), stock, size)


if __name__ == "__main__":
    main()
