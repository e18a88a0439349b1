"""The UI thread's longest pause while streaming and importing, and the window's peak memory."""

import time
from collections.abc import Callable
from pathlib import Path

import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.corpus import Bench, bench, report
from benchmarks.startup import probe
from lime_desktop.app.library.library import Filing
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.ui.shell.application import launch

TICK_MS = 2


class Watch:
    """A timer that should tick every 2 ms. The longest gap is the longest pause."""

    def __init__(self) -> None:
        self.peak = 0

    def until(self, start: Callable[[], object], is_done: Callable[[], bool]) -> float:
        loop, timer, process = QEventLoop(), QTimer(), psutil.Process()
        longest, last = 0.0, time.perf_counter()

        def tick() -> None:
            nonlocal longest, last
            now = time.perf_counter()
            longest, last = max(longest, now - last), now
            if is_done():
                self.peak = max(self.peak, process.memory_info().rss)
                loop.quit()

        def sample() -> None:
            self.peak = max(self.peak, process.memory_info().rss)

        memory = QTimer(interval=100, timeout=sample)
        timer.setTimerType(Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        timer.start(TICK_MS)
        memory.start()
        start()
        loop.exec()
        timer.stop()
        memory.stop()
        return 1000 * longest

    def resting(self, seconds: float) -> float:
        end = time.monotonic() + seconds
        return self.until(lambda: None, lambda: time.monotonic() > end)


def posts(setting: Bench) -> Path:
    """A folder of 1,000 Markdown files, half of them Chinese."""
    folder = setting.places.home.parent / "posts"
    folder.mkdir()
    passages = setting.rows("voice/en.jsonl")[:500] + setting.rows("voice/zh.jsonl")[:500]
    for number, passage in enumerate(passages):
        (folder / f"{number}.md").write_text(f"# Post {number}\n\n{passage['text']}", "utf-8")
    return folder


def main() -> None:
    with bench(__doc__) as setting:
        folder, watch = posts(setting), Watch()
        _, window = launch(setting.environment)
        watch.until(lambda: None, lambda: window.session is not None)
        workspace, session = window.centralWidget(), window.session
        page = workspace.write
        watch.resting(5)
        baseline = f"{watch.resting(5):.0f} ms at rest"

        streaming = []
        for topic in ("moving house", "open data", "painting with the kids"):
            page.start()
            watch.resting(0.5)
            page.composer.field.setPlainText(f"Write an article about {topic}")
            streaming.append(
                watch.until(
                    page.composer.field.submitted.emit, lambda: not page.draft_session.is_busy
                )
            )
            assert page.editor.text
        report(
            "longest pause, from Enter to the end of 3 drafts", f"{max(streaming):.0f} ms", baseline
        )

        workspace.go("library")
        watch.resting(1)
        filing, started = Filing("personal", Authorship.MINE), time.monotonic()
        importing = watch.until(
            lambda: session.importer.start_import([folder], filing),
            lambda: not session.importer.running,
        )
        took = time.monotonic() - started
        assert session.importer.result.imported == 1000
        importing = max(importing, watch.resting(1))
        report(
            f"longest pause, importing 1,000 files ({took:.1f} s)", f"{importing:.0f} ms", baseline
        )
        report("longest pause, embedding them afterwards", f"{watch.resting(8):.0f} ms", baseline)

        workspace.pages["library"].search.setText("open data")
        for name in ("library", "voice", "settings"):
            workspace.go(name)
            watch.resting(1)
        window.close()
        watch.resting(1)
        bare = probe(setting, "bare")[1]
        report(
            "peak resident memory, workers aside",
            f"{watch.peak / 1e6:.0f} MB",
            f"{bare:.0f} MB bare",
        )


if __name__ == "__main__":
    main()
