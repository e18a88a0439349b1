"""Typing, saving and streaming in very long drafts, beside a bare QTextEdit with the same text."""

import itertools
import json
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextEdit

from benchmarks.corpus import Bench, cached, report
from benchmarks.window import Watch
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault import opening
from lime_desktop.app.vault.places import Places
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.drafts.version_store import Version
from lime_desktop.text.measure import count_words
from lime_desktop.ui.shell.application import launch
from support.hub import running
from support.provider import FakeProvider, Turn
from support.writer import add_provider

VERSIONS = 20
TYPED = "and then we went down to the water to wait for the morning boat "
# Its name, language and words, and whether it is one paragraph.
CASES = (
    ("10,000 words", "en", 10_000, False),
    ("100,000 words", "en", 100_000, False),
    ("100,000 Chinese characters", "zh", 100_000, False),
    ("one paragraph of 3,000", "en", 3_000, True),
    ("one paragraph of 30,000", "en", 30_000, True),
)


def text_of(setting: Bench, language: str, words: int, is_one_paragraph: bool = False) -> str:
    """Public passages, each with a phrase in bold, and now and then a heading and a list."""
    parts, count = [], 0
    for number, row in enumerate(itertools.cycle(setting.rows(f"voice/{language}.jsonl"))):
        if count >= words:
            break
        passage = f"**Part {number}.** " + " ".join(row["text"].split())
        extras = [f"## Chapter {number}", "- one thing\n- and [another](https://example.com)"]
        parts += [passage, *(extras if number % 10 == 9 and not is_one_paragraph else ())]
        count += count_words(passage)
    return (" " if is_one_paragraph else "\n\n").join(parts)


def with_versions(lime: Lime, text: str) -> OpenDraft:
    """A model wrote the first. Each other differs from the last at both ends and between."""
    draft, places = OpenDraft.new(lime, "personal"), random.Random(0)
    draft.hold(Version(new_id(), Action.DRAFT, lime.clock(), Authored.by(Author.MODEL, text)))
    draft.store()
    for number in range(VERSIONS - 1):
        at = places.randrange(len(text))
        text = f"Start {number}. {text[:at]} middle {number} {text[at:]} End {number}."
        OpenDraft.load(lime, draft.draft.id).save(text)
    return OpenDraft.load(lime, draft.draft.id)


def saving(lime: Lime, draft: OpenDraft) -> tuple[float, float]:
    """The slowest of five saves of a typed word, in seconds, and the most kilobytes written."""
    times, written, log = [], [], lime.places.home / "vault.db-wal"
    for number in range(5):
        text, middle = draft.text, len(draft.text) // 2
        lime.vault.pragma("wal_checkpoint(TRUNCATE)")
        started = time.perf_counter()
        draft.save(f"{text[:middle]} word{number} {text[middle:]}")
        times.append(time.perf_counter() - started)
        written.append(log.stat().st_size / 1000)
    return max(times), max(written)


def typing(editor: QTextEdit, watch: Watch) -> tuple[float, float]:
    """In the middle: the median milliseconds from a key to its painting, and the longest pause."""
    cursor, times = QTextCursor(editor.document()), []
    cursor.setPosition(editor.document().characterCount() // 2)
    editor.setTextCursor(cursor)
    editor.setFocus()
    watch.resting(0.5)

    def press(key: str) -> None:
        started = time.perf_counter()
        QTest.keyClicks(editor, key)
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - started))

    longest = max(during(watch, lambda key=key: press(key), 0.12) for key in TYPED)
    return statistics.median(times), longest


def during(watch: Watch, start: Callable[[], object], seconds: float) -> float:
    end = time.monotonic() + seconds
    return watch.until(start, lambda: time.monotonic() > end)


def bare_editor(like: QTextEdit) -> QTextEdit:
    bare = QTextEdit()
    bare.setFont(like.font())
    bare.resize(like.viewport().width() + 24, like.viewport().height())
    bare.show()
    return bare


def measure(name: str, text: str, window, watch: Watch) -> None:
    lime, page = window.session.lime, window.centralWidget().write
    draft = with_versions(lime, text)
    seconds, kilobytes = saving(lime, draft)
    print(f"\n{name}")
    whole = f"{len(draft.text.encode()) / 1000:,.0f} kB of text"
    report("  an autosave, and what it writes", f"{seconds:.3f} s, {kilobytes:.0f} kB", whole)
    bare = bare_editor(page.editor)
    bare_opening = during(watch, lambda: bare.setPlainText(draft.text), 3)
    bare_key, bare_pause = typing(bare, watch)
    bare.close()
    opened = during(watch, lambda: page.open(draft.draft.id), 3)
    key, pause = typing(page.editor, watch)
    assert TYPED in page.editor.text
    bar = page.editor.verticalScrollBar()
    resting = watch.resting(15)
    scrolling = max(
        during(watch, lambda n=n: bar.setValue(bar.maximum() * n // 9), 0.2) for n in range(10)
    )
    leaving = during(watch, page.start, 6)
    report("  a keystroke, median", f"{key:.1f} ms", f"{bare_key:.1f} ms bare")
    report("  longest pause: opening", f"{opened:.0f} ms", f"{bare_opening:.0f} ms bare")
    report(
        "  longest pause: typing, with its autosaves",
        f"{pause:.0f} ms",
        f"{bare_pause:.0f} ms bare",
    )
    others = f"{resting:.0f}, {scrolling:.0f}, {leaving:.0f} ms"
    report("  longest pause: checking, scrolling, leaving", others, "")


def burst(words: int, text: str, window, watch: Watch, server: FakeProvider) -> None:
    page = window.centralWidget().write
    during(watch, page.start, 1)
    deltas = [{"delta": {"content": word}} for word in re.findall(r"\S+\s*", text)]
    events = ({"choices": [one]} for one in (*deltas, {"delta": {}, "finish_reason": "stop"}))
    body = "".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n"
    server.script = [Turn(raw=body.encode(), headers={"Content-Type": "text/event-stream"})]
    page.composer.field.setPlainText("Write a long piece about anything")
    watch.resting(1)
    started = time.perf_counter()
    pause = watch.until(page.composer.field.submitted.emit, lambda: not page.draft_session.is_busy)
    took = time.perf_counter() - started
    pause = max(pause, watch.resting(10))
    assert count_words(page.editor.text) >= words * 0.99
    bare = bare_editor(page.editor)
    baseline = during(watch, lambda: bare.insertPlainText(text), 3)
    bare.close()
    name = f"a burst of {words:,} words ({took:.1f} s): longest pause"
    report(name, f"{pause:.0f} ms", f"{baseline:.0f} ms bare")


def main() -> None:
    cache, watch = cached(__doc__), Watch()
    with tempfile.TemporaryDirectory() as scratch, running(FakeProvider()) as server:
        setting = Bench(cache.data, Places(Path(scratch, "home"), cache.places.models))
        lime = setting.open()
        opening.note_recovery_key_seen(lime)
        lime.preferences.change(welcomed=True, language="en")
        add_provider(lime, server)
        lime.close()
        _, window = launch(setting.environment)
        watch.until(lambda: None, lambda: window.session is not None)
        watch.resting(5)
        for name, *shape in CASES:
            measure(name, text_of(setting, *shape), window, watch)
        print()
        for words in (5_000, 50_000):
            burst(words, text_of(setting, "en", words), window, watch, server)
        window.close()
        watch.resting(1)


if __name__ == "__main__":
    main()
