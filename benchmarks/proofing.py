"""Proofing as the writer types: planted mistakes found, underlines on edited writing, and cost.

The baseline is the speller of an earlier commit, read from git. Rules were chosen on the
development set: every other author. proofing.tsv has each mistake as [wrong|right].
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lime_desktop.app.drafts.proofing import Proofreader
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store import cells
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.text.markdown.source_lines import SourceLines
from lime_desktop.text.measure import count_words
from lime_desktop.text.passages import Span
from support.writer import MemoryKeychain

Checker = Callable[[str], list[Span]]

_PLANTED = Path(__file__).with_suffix(".tsv")
_WRITING = ("voice/en", "writers/blogs-en", "writers/blogs-zh")
_CELLS = 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--set", choices=("development", "held-out"), default="held-out")
    parser.add_argument("--baseline", default="d304ccd", metavar="COMMIT")
    options = parser.parse_args()
    before = _earlier(options.baseline)
    with _vault([]) as lime:
        for name, check in (("before", before), ("now", _checker(lime))):
            found = _found(check)
            print(f"{name}: {found.total()} planted mistakes found: {dict(found)}")
    for name in _WRITING:
        authors = list(_by_author(options.data, name).values())
        counts = _underlines(before, authors[options.set == "held-out" :: 2])
        words = counts.pop("words")
        rates = ", ".join(f"{arm} {1000 * n / words:.2f}" for arm, n in counts.items())
        print(f"{name}, underlines in 1,000 of {words:,} words: {rates}")
    _time_a_screen([t for a in _by_author(options.data, "writers/blogs-en").values() for t in a])


def _earlier(commit: str) -> Checker:
    command = ["git", "show", f"{commit}:lime_desktop/text/spelling.py"]
    module: dict[str, Any] = {}
    exec(subprocess.check_output(command, encoding="utf-8"), module)
    return lambda text: list(module["misspelt"](text, set()))


@contextmanager
def _vault(pieces: list[str]) -> Iterator[Lime]:
    with tempfile.TemporaryDirectory() as home:
        places = Places(Path(home), Path(home, "models"))
        with closing(VaultAccess(places, MemoryKeychain()).open()) as lime:
            for piece in pieces:
                library.add(lime, Item(piece), library.Filing(PERSONAL, Authorship.MINE))
            yield lime


def _checker(lime: Lime) -> Checker:
    """Spans are within their lines."""
    proofreader = Proofreader(lime)

    def check(text: str) -> list[Span]:
        source = SourceLines(text.split("\n"))
        prose = (
            line for n, line in enumerate(source.lines) if not source.shape(n).kind.is_verbatim
        )
        return [slip.span for line in proofreader.read(PERSONAL, prose).slips for slip in line]

    return check


def _found(check: Checker) -> Counter[str]:
    """A mistake is found if an underline touches it, and the corrected sentence has none."""
    found = Counter[str]()
    for row in _PLANTED.read_text(encoding="utf-8").splitlines():
        kind, head, wrong, right, tail = re.split(r"[\t\[|\]]", row)
        first, last = len(head), len(head + wrong)
        is_hit = any(start <= last and first <= end for start, end in check(head + wrong + tail))
        found[kind] += is_hit and not check(head + right + tail)
    return found


def _by_author(data: Path, name: str) -> dict[str, list[str]]:
    texts: dict[str, list[str]] = {}
    with (data / f"{name}.jsonl").open(encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            texts.setdefault(row["author"], []).append(row["text"])
    return dict(sorted(texts.items()))


def _underlines(before: Checker, authors: list[list[str]]) -> Counter[str]:
    """Half of each author's texts are checked. The other half are their own pieces."""
    counts = Counter[str]()
    for texts in authors:
        own, checked = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        counts["words"] += sum(map(count_words, checked))
        counts["before"] += sum(len(before(text)) for text in checked)
        for arm, pieces in (("now", []), ("with their own pieces", own)):
            with _vault(pieces) as lime:
                counts[arm] += sum(map(len, map(_checker(lime), checked)))
    return counts


def _time_a_screen(posts: list[str]) -> None:
    """The misspellings share their stems with common words, which is the index's worst case."""
    screen = ["We were begining to see it, and were realy writting less. " * 5, posts[0]]
    lines = "\n".join(screen)[:6000].splitlines()
    with _vault([]) as lime:
        for number in range(_CELLS):
            piece = Item(f"{number}\n\n{posts[number % len(posts)]}")
            library.add(lime, piece, library.Filing(PERSONAL, Authorship.MINE))
            with lime.vault.read() as db:
                if cells.count(db) >= _CELLS:
                    break
        proofreader = Proofreader(lime)
        for name in ("first", "again"):
            start = time.thread_time()
            proofreader.read(PERSONAL, lines)
            spent = 1000 * (time.thread_time() - start)
            print(f"A screen beside {_CELLS:,} passages, {name}: {spent:.1f} ms")


if __name__ == "__main__":
    main()
