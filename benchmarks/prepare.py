"""How long `prepare` takes at 10,000 cells, beside embedding the query and scanning, bare."""

import random
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

from benchmarks.corpus import Bench, bench, p95, report
from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, providers
from lime_desktop.app.vault import health
from lime_desktop.core.vocabulary import FOR_DRAFTING, Authorship, Mode
from lime_desktop.importers.intake import Item
from support.hub import running
from support.provider import FakeProvider, Turn


def requests(setting: Bench) -> list[str]:
    """A third are Chinese. A third name no kind of writing, so the embedder tells it."""
    pick = random.Random(0).sample
    english = [row["query"] for row in pick(setting.rows("recall/locomo-*/questions.jsonl"), 160)]
    chinese = [
        row["text"][:20] for row in pick(setting.rows("recall/madial-zh/memories.jsonl"), 80)
    ]
    return [
        *(f"Write a newsletter about this: {topic}" for topic in english[:80]),
        *english[80:],
        *(f"写一篇文章：{topic}" for topic in chinese),
    ]


def write_for_a_while(lime: Lime, setting: Bench) -> None:
    """A provider's brief is the longer one, most of all with whole blog posts and edited drafts."""
    for name in ("blogs-en", "blogs-zh"):
        for post in setting.rows(f"writers/{name}.jsonl")[:24]:
            library.add(lime, Item(post["text"]), library.Filing("personal", Authorship.MINE))
    with running(FakeProvider()) as server:
        provider = providers.save(lime, providers.Setup("Benchmark", server.url, "a-model"))
        consent.grant(lime, provider, FOR_DRAFTING)
        edits = setting.rows("edits.jsonl")
        for first in range(0, 48, 4):
            before, after = (
                "\n\n".join(e[half] for e in edits[first : first + 4])
                for half in ("before", "after")
            )
            server.usual, draft = Turn(before), OpenDraft.new(lime, "personal")
            generation.write(lime, draft, Ask("A newsletter"))
            draft.save(after)


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def bare(setting: Bench, texts: list[str], cells: int) -> list[float]:
    import numpy as np
    from llama_cpp import Llama

    model = Llama(
        str(setting.places.models / "embedder.gguf"), embedding=True, flash_attn=True, verbose=False
    )
    rows = np.random.default_rng(0).standard_normal((cells, 384), np.float32)

    def search(text: str) -> None:
        np.einsum("ij,j->i", rows, np.float32(model.embed(text))).argpartition(-100)

    return [milliseconds(partial(search, text)) for text in texts]


def main() -> None:
    with bench(__doc__) as setting, closing(setting.open()) as lime:
        texts, cells = requests(setting), health.stats(lime, "personal").cells

        def timed(text: str, mode: Mode = Mode.ECONOMY) -> float:
            return milliseconds(
                lambda: prepare(lime, OpenDraft.new(lime, "personal"), Ask(text, mode=mode))
            )

        def after_a_change(text: str) -> float:
            library.add(lime, Item(text), library.Filing("personal", Authorship.NOTE))
            return timed(text)

        first = timed("Tell everyone the good news")
        runs = {"economy, for the local model": [timed(text) for text in texts]}
        write_for_a_while(lime, setting)
        runs |= {
            "economy": [timed(text) for text in texts],
            "premium": [timed(text, Mode.PREMIUM) for text in texts],
            "economy, just after a note is saved": [after_a_change(text) for text in texts[::4]],
        }
        floor = bare(setting, texts, cells)
        baseline = f"{statistics.median(floor):.0f} / {p95(floor):.0f} ms to embed and scan"
        print(f"{cells:,} cells, {len(texts)} requests; median / p95")
        for name, times in runs.items():
            report(
                f"prepare, {name}",
                f"{statistics.median(times):.0f} / {p95(times):.0f} ms",
                baseline,
            )
        report("prepare, the first of a run (starts the embedder)", f"{first:.0f} ms", "-")


if __name__ == "__main__":
    main()
