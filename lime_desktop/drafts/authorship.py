"""Tracking who wrote each span of a text, the writer or a model, through edits."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, chain, groupby

from lime_desktop.text.differences import is_unrelated, unlike_parts
from lime_desktop.text.measure import WORD
from lime_desktop.text.passages import Span, sentence_spans, trimmed

# Diff by words, so that changing "cat" to "cart" makes the whole word the writer's.
_TOKEN = re.compile(rf"{WORD}|.", re.DOTALL)
_SENTENCE = re.compile(r"[^.!?。！？\n]+|.", re.DOTALL)
_LEAST_MOVED = 6
_LONG_ADDITION = 2000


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
        if author not in self.authors:
            return False
        return any(by is author and re.search(r"\w", text) for by, text in self.spans())


class Change(StrEnum):
    KEPT = "kept"
    ADDED = "added"
    REMOVED = "removed"


_Step = tuple[Change, slice, slice]


def attribute(text: str, history: Sequence[Authored]) -> Authored:
    """Who wrote each part of an edited text, given the draft's versions, newest first.

    What is new is the writer's. What was undone, or cut and pasted, keeps its first author.
    """
    if not any(Author.MODEL in earlier.authors for earlier in history):
        return Authored.by(Author.WRITER, text)
    base, changes = _nearest(text, history)
    added = [text[new] for change, _, new in changes if change is Change.ADDED]
    sentences = _Sentences(history, is_asked_often=sum(map(len, added)) > _LONG_ADDITION)
    authors = []
    for change, old, new in changes:
        if change is Change.KEPT:
            authors.append(base.authors[old])
        elif change is Change.ADDED:
            authors.append(_provenance(text[new], sentences))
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


def removed_length(old: str, new: str) -> int:
    return sum(was.stop - was.start for c, was, _ in _changes(old, new) if c is Change.REMOVED)


def _nearest(text: str, history: Sequence[Authored]) -> tuple[Authored, list[_Step]]:
    """The version that differs least from the text, and how it differs."""
    best, least = (Authored(), list[_Step]()), math.inf
    for earlier in sorted(history, key=lambda one: one.text != text):
        if abs(len(earlier.text) - len(text)) >= least:
            continue
        steps, cost = [], 0
        for change, was, now in _changes(earlier.text, text):
            steps.append((change, was, now))
            cost += (was.stop - was.start + now.stop - now.start) * (change is Change.ADDED)
            if cost >= least:
                break
        if cost < least:
            best, least = (earlier, steps), cost
    return best


def _changes(old: str, new: str) -> Iterator[_Step]:
    done = 0, 0
    ends = (len(old), len(old)), (len(new), len(new))
    for was, now in chain(unlike_parts(old, new), [ends]):
        if was[0] > done[0]:
            yield Change.KEPT, slice(done[0], was[0]), slice(done[1], now[0])
        if was[0] == was[1] and now[0] == now[1]:
            continue
        if is_unrelated(was, now):
            yield from ((c, slice(*was), slice(*now)) for c in (Change.REMOVED, Change.ADDED))
        else:
            yield from _word_changes(old, new, was, now)
        done = was[1], now[1]


def _word_changes(old: str, new: str, old_part: Span, new_part: Span) -> Iterator[_Step]:
    from rapidfuzz.distance import Indel

    before, after = _TOKEN.findall(old, *old_part), _TOKEN.findall(new, *new_part)
    was = [*accumulate(map(len, before), initial=old_part[0])]
    now = [*accumulate(map(len, after), initial=new_part[0])]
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


class _Sentences:
    """Finds who wrote a sentence in any earlier version."""

    def __init__(self, history: Sequence[Authored], is_asked_often: bool) -> None:
        self._history = history
        self._index = _indexed(history) if is_asked_often else None

    def authors(self, sentence: str) -> str:
        if self._index is not None:
            return self._index.get(sentence, "")
        for earlier in self._history:
            if (found := earlier.text.find(sentence)) >= 0:
                return earlier.authors[found : found + len(sentence)]
        return ""


def _indexed(history: Sequence[Authored]) -> dict[str, str]:
    """Of each older version, only what the newest lacks needs reading."""
    index: dict[str, str] = {}
    for earlier in reversed(history):
        lost = (was for was, _ in unlike_parts(earlier.text, history[0].text))
        for start, end in [(0, len(earlier.text))] if earlier is history[0] else lost:
            for found in _SENTENCE.finditer(earlier.text, max(start - 400, 0), end + 400):
                first, last = trimmed(earlier.text, *found.span())
                index[earlier.text[first:last]] = earlier.authors[first:last]
    return index


def _provenance(added: str, sentences: _Sentences) -> str:
    """The authors of added text: the writer, but for sentences found in an earlier version."""
    authors: list[str] = []
    for piece in _SENTENCE.findall(added):
        core = piece.strip()
        letters = Author.WRITER.value * len(piece)
        if len(_TOKEN.findall(core[:200])) >= _LEAST_MOVED:
            if known := sentences.authors(core):
                letters = (known[0] * piece.index(core) + known).ljust(len(piece), known[-1])
        elif authors and not re.search(r"\w", core):
            letters = authors[-1][-1] * len(piece)  # A full stop goes with its sentence.
        authors.append(letters)
    return "".join(authors)
