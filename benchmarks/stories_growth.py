"""The processor time and peak memory of `story add --split`, for 50 fragments and for 500."""

import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.corpus import Bench
from lime_desktop.app.vault.places import Places


def measured(setting: Bench, text: str, *options: str) -> tuple[float, float]:
    """Seconds and megabytes, for the command and the embedder that it starts."""
    command = [sys.executable, "-m", "lime_desktop", "story", "add", "-", "--split", *options]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=setting.environment, **pipes) as process:
        process.stdin.write(text.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def show(setting: Bench, rows: list[dict]) -> None:
    rows = sorted(rows, key=lambda row: row["text"][::-1])  # So that the languages are mixed.
    texts = [f"{row['text']} ({n})" for n, row in enumerate(islice(cycle(rows), 500))]
    for has_embedder in (False, True):
        for way, options in (("sorted", ()), ("into one story", ("--new",))):
            figures = []
            for step in (10, 1):
                with tempfile.TemporaryDirectory() as scratch:
                    models = setting.places.models if has_embedder else Path(scratch)
                    own = Bench(setting.data, Places(Path(scratch, "home"), models))
                    own.open().close()
                    figures.append(measured(own, "\n\n".join(texts[::step]), *options))
            (few, _), (many, _) = figures
            each = (f"{seconds:.1f} s, {megabytes:.0f} MB" for seconds, megabytes in figures)
            name = f"{way}{'' if has_embedder else ', no embedder'}"
            print(f"  {name:<30}{' → '.join(each)}   {many / few:.1f} times (aim 12)", flush=True)
