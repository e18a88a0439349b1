"""What Lime adds to the wait for a provider's first token, beside a bare HTTP client."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import httpx

from benchmarks.corpus import bench, p95, report
from benchmarks.prepare import requests
from lime_desktop.app.drafts import generation, preparation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, providers, spending
from lime_desktop.core.vocabulary import FOR_DRAFTING
from lime_desktop.inference.cloud.presets import Api
from lime_desktop.inference.cloud.spending_caps import Caps

SERVE = (
    "from support.provider import FakeProvider; "
    "s = FakeProvider(); print(s.url, flush=True); s.serve_forever()"
)


@contextmanager
def server() -> Iterator[str]:
    """In a process of its own, and answering at once, so that all the wait is the client's."""
    with subprocess.Popen(
        [sys.executable, "-c", SERVE], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def through_lime(lime: Lime, request: str, name: str) -> tuple[float, list[dict[str, str]]]:
    arrivals = []

    def listen(event: object) -> None:
        if isinstance(event, str):
            arrivals.append(time.perf_counter())

    started = time.perf_counter()
    outcome = generation.write(
        lime, OpenDraft.new(lime, "personal"), Ask(request, provider=name), listen
    )
    messages = [{"role": m.role, "content": m.content} for m in outcome.prepared.request.messages]
    return 1000 * (arrivals[0] - started), messages


def bare(client: httpx.Client, url: str, messages: list[dict[str, str]]) -> float:
    started = time.perf_counter()
    body = {"model": "gpt-4o", "messages": messages, "stream": True}
    with client.stream("POST", url, json=body) as response:
        lines = response.iter_lines()
        first = next(line for line in lines if '"content": "' in line or "text_delta" in line)
        json.loads(first.removeprefix("data: "))
        waited = 1000 * (time.perf_counter() - started)
        list(lines)
    return waited


def main() -> None:
    with (
        bench(__doc__) as setting,
        closing(setting.open()) as lime,
        server() as address,
        httpx.Client(trust_env=False) as client,
    ):
        spending.set_caps(lime, Caps(1000, 10))
        for api, path in ((Api.OPENAI, "chat/completions"), (Api.ANTHROPIC, "messages")):
            setup = providers.Setup(api, address, "gpt-4o", api, key="sk-benchmark")
            consent.grant(lime, providers.save(lime, setup), FOR_DRAFTING)
            preparation.warm_up(lime, "personal")
            ours, theirs = [], []
            for request in requests(setting):
                waited, messages = through_lime(lime, request, api)
                ours.append(waited)
                theirs.append(bare(client, f"{address}/{path}", messages))
            report(
                f"first token, {api}, median / p95",
                *(f"{statistics.median(t):.0f} / {p95(t):.0f} ms" for t in (ours, theirs)),
            )


if __name__ == "__main__":
    main()
