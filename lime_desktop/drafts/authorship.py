"""Tracking who wrote each span of a text, the writer or a model, through edits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, groupby

from lime_desktop.text.measure import WORD
from lime_desktop.text.passages import Span, sentence_spans

# Diff by words, so that changing "cat" to "cart" makes the whole word the writer's.
_TOKEN = re.compile(rf"{WORD}|.", re.DOTALL)
_LEAST_MOVED = 6


class Author(StrEnum):
    WRITER = "w"
    MODEL = "m"


@dataclass(frozen=True)
class Authored:
    text: str = ""
    authors: str = ""
    """An Author's letter for each character of the text."""

    @classmethod
    def by(cls, author: Author, text: str) -> "Authored":
        return cls(text, author.value * len(text))

    def __add__(self, other: "Authored") -> "Authored":
        return Authored(self.text + other.text, self.authors + other.authors)

    def __getitem__(self, span: slice) -> "Authored":
        return Authored(self.text[span], self.authors[span])

    def spans(self) -> Iterator[tuple[Author, str]]:
        for run in re.finditer("w+|m+", self.authors):
            yield Author(run[0][0]), self.text[run.start() : run.end()]

    def spans_by(self, author: Author) -> list[Span]:
        return [match.span() for match in re.finditer(f"{author.value}+", self.authors)]

    def own_sentences(self) -> str:
        """The sentences that are at least 90% the writer's. Adjacent ones form one paragraph."""
        runs = groupby(
            sentence_spans(self.text),
            key=lambda span: (
                self.authors[span[0] : span[1]].count(Author.WRITER) >= 0.9 * (span[1] - span[0])
            ),
        )
        own = (list(spans) for is_own, spans in runs if is_own)
        return "\n\n".join(self.text[spans[0][0] : spans[-1][1]] for spans in own)

    def words_by(self, author: Author) -> bool:
        return any(by is author and re.search(r"\w", text) for by, text in self.spans())


class Change(StrEnum):
    KEPT = "kept"
    ADDED = "added"
    REMOVED = "removed"


def attribute(text: str, history: Sequence[Authored]) -> Authored:
    """Who wrote each part of an edited text, given the draft's versions, newest first.

    What is new is the writer's. What was undone, or cut and pasted, keeps its first author.
    """
    from rapidfuzz.distance import Indel

    tokens = _TOKEN.findall(text)
    base = min(
        history,
        key=lambda earlier: Indel.distance(_TOKEN.findall(earlier.text), tokens),
        default=Authored(),
    )
    authors = []
    for change, old, new in _changes(base.text, text):
        if change is Change.KEPT:
            authors.append(base.authors[old])
        elif change is Change.ADDED:
            authors.append(_provenance(text[new], history))
    return Authored(text, "".join(authors))


def reworked(old: Authored, answer: str) -> Authored:
    """A model's answer in place of `old`. Whole phrases that it left alone keep their authors."""
    result = Authored()
    for change, was, now in _changes(old.text, answer):
        is_phrase = answer == old.text or len(_TOKEN.findall(answer[now].strip())) >= _LEAST_MOVED
        if change is Change.KEPT and is_phrase:
            result += old[was]
        elif change is not Change.REMOVED:
            result += Authored.by(Author.MODEL, answer[now])
    return result


def compare(old: Authored, new: Authored) -> list[tuple[Change, Author, str]]:
    """The difference between two versions in reading order, with each span's author."""
    return [
        (change, author, text)
        for change, was, now in _changes(old.text, new.text)
        for author, text in (old[was] if change is Change.REMOVED else new[now]).spans()
    ]


def _changes(old: str, new: str) -> Iterator[tuple[Change, slice, slice]]:
    from rapidfuzz.distance import Indel

    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    was = [0, *accumulate(map(len, before))]
    now = [0, *accumulate(map(len, after))]
    steps = list(Indel.opcodes(before, after))

    def is_kept(index: int) -> bool:
        # A space, comma or "the" that two different sentences happen to share was not kept.
        step = steps[index]
        shared = "".join(after[step.dest_start : step.dest_end]).strip()
        at_edge = index in (0, len(steps) - 1)
        return step.tag == "equal" and (at_edge or len(shared.encode()) > 3)

    for kept, run in groupby(range(len(steps)), key=is_kept):
        indexes = list(run)
        first, last = steps[indexes[0]], steps[indexes[-1]]
        spans = (
            slice(was[first.src_start], was[last.src_end]),
            slice(now[first.dest_start], now[last.dest_end]),
        )
        for change in (Change.KEPT,) if kept else (Change.REMOVED, Change.ADDED):
            yield change, *spans


def _provenance(added: str, history: Sequence[Authored]) -> str:
    """The authors of added text: the writer, but for sentences found in an earlier version."""
    authors: list[str] = []
    for piece in re.findall(r"[^.!?。！？\n]+|.", added, re.DOTALL):
        core = piece.strip()
        letters = Author.WRITER.value * len(piece)
        if len(_TOKEN.findall(core)) >= _LEAST_MOVED:
            for earlier in history:
                if (found := earlier.text.find(core)) >= 0:
                    start = piece.index(core)
                    known = earlier.authors[found : found + len(core)]
                    letters = (known[0] * start + known).ljust(len(piece), known[-1])
                    break
        elif authors and not re.search(r"\w", core):
            letters = authors[-1][-1] * len(piece)  # A full stop goes with its sentence.
        authors.append(letters)
    return "".join(authors)
