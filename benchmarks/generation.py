"""Tokens a second from the compact model: through Lime, and through bare llama-cpp-python."""

import statistics
import time
from contextlib import closing
from dataclasses import asdict

import psutil
from llama_cpp import Llama

from benchmarks.corpus import bench, report
from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.lime import Lime
from lime_desktop.inference.request import Request

TOPICS = ("moving house", "the first frost", "learning to swim", "a bad haircut", "open data")


def through_lime(lime: Lime, topic: str) -> tuple[int, float, Request]:
    """The whole use case: the worker, the pipe, tidying, and saving every second."""
    arrivals: list[float] = []

    def listen(event: object) -> None:
        if isinstance(event, str):
            arrivals.append(time.perf_counter())

    ask = Ask(f"Write an article about {topic}")
    outcome = generation.write(lime, OpenDraft.new(lime, "personal"), ask, listen)
    return outcome.tokens - 1, arrivals[-1] - arrivals[0], outcome.prepared.request


def bare(model: Llama, request: Request, tokens: int) -> tuple[int, float]:
    chunks = model.create_chat_completion(
        [asdict(message) for message in request.messages],
        max_tokens=tokens + 1,
        seed=request.seed,
        temperature=0.7,
        repeat_penalty=1.1,
        stream=True,
    )
    arrivals = [time.perf_counter() for c in chunks if c["choices"][0]["delta"].get("content")]
    return (len(arrivals) - 1, arrivals[-1] - arrivals[0]) if arrivals else (0, 0)


def main() -> None:
    with bench(__doc__) as setting, closing(setting.open()) as lime:
        threads = min(psutil.cpu_count(logical=False) or 1, 8)
        path = str(setting.places.models / "compact.gguf")
        model = Llama(path, n_ctx=8192, n_threads=threads, n_threads_batch=threads, verbose=False)
        lime.random.seed(0)
        ours, theirs = [], []
        for topic in TOPICS * 3:  # In turns, so that both meet the same machine.
            tokens, seconds, request = through_lime(lime, topic)
            ours.append((tokens, seconds))
            theirs.append(bare(model, request, tokens))
        rate, floor = (
            statistics.median(count / seconds for count, seconds in runs if count >= 30)
            for runs in (ours, theirs)
        )
        baseline = f"{floor:.1f} with {threads} threads ({rate / floor:.2f}×)"
        report(f"tokens a second, median of {len(ours)} drafts", f"{rate:.1f}", baseline)


if __name__ == "__main__":
    main()
