"""Aligns a model's draft with the writer's edited version, word by word."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from lime_desktop.core.vocabulary import Kind
from lime_desktop.taste.layout import Layout, Spans
from lime_desktop.text.differences import shared_runs
from lime_desktop.text.measure import HAN, WORD
from lime_desktop.text.passages import Span

_WORD = re.compile(rf"[{HAN}]|{WORD}")
_LONGEST_EXAMPLE = 320


@dataclass(frozen=True)
class Pair:
    draft_id: str
    kind: Kind | None
    """None when Lime could not tell."""
    before: str
    after: str
    by_model: tuple[Span, ...]
    corrects_facts: bool = False
    """The writer said that it had facts wrong, so its changed words teach nothing."""
    lost_formatting: bool = False
    """It was pasted back from a published page, which has no Markdown."""


@dataclass(frozen=True)
class WordChange:
    """A run of words replaced or cut, between words that stayed."""

    was: Span
    now: Span
    words: int
    """In the longer of the two."""


class Edit:
    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.before, self.after = Layout(pair.before), Layout(pair.after)
        self.by_model = Spans(pair.by_model)
        self._was, self._now = (
            [m.span() for m in _WORD.finditer(t)] for t in (pair.before, pair.after)
        )
        old, new = _folded(self.before, self._was), _folded(self.after, self._now)
        letters = {word: chr(0x10000 + n) for n, word in enumerate({*old, *new})}
        spelt = ("".join(map(letters.__getitem__, words)) for words in (old, new))
        blocks = [
            (was[0], now[0], was[1] - was[0]) for was, now in shared_runs(next(spelt), next(spelt))
        ]
        self._blocks = _without_chance_matches(
            blocks, (len(old), len(new)), self.before.language == "zh"
        )
        self._partner = {a + step: b + step for a, b, size in self._blocks for step in range(size)}
        self._origin = {now: was for was, now in self._partner.items()}

    @property
    def words(self) -> int:
        return len(self._was) + len(self._now)

    @property
    def words_changed(self) -> int:
        """Counts the words removed and the words added."""
        return self.words - 2 * len(self._partner)

    def kept_share(self, span: Span) -> float:
        places = self._places(span)
        return sum(place in self._partner for place in places) / len(places) if places else 1

    def old_share(self, span: Span) -> float:
        """How much of a span of the writer's version was in the draft."""
        places = _within(self._now, span)
        return sum(place in self._origin for place in places) / len(places) if places else 1

    def by_the_model(self, breaches: Sequence[Span | None]) -> list[Span]:
        """Keeps the breaches that the model wrote, outside quotations."""
        spans = filter(None, breaches)
        return [
            s for s in spans if self.by_model.touches(s) and not self.before.quotations.touches(s)
        ]

    @cached_property
    def changes(self) -> list[WordChange]:
        found = []
        edges = [(0, 0, 0), *self._blocks, (len(self._was), len(self._now), 0)]
        for (a, b, size), (next_a, next_b, _) in pairwise(edges):
            was, now = self._was[a + size : next_a], self._now[b + size : next_b]
            if was:
                gap = self._now[b + size - 1][1] if b + size else 0
                new = (now[0][0], now[-1][1]) if now else (gap, gap)
                found.append(WordChange((was[0][0], was[-1][1]), new, max(len(was), len(now))))
        return found

    def example(self, span: Span) -> tuple[str, str]:
        """Returns the sentence around a span, before and after. A deleted one adds a neighbour."""
        start = min(self.before.sentence_at(span[0])[0], span[0])
        end = max(self.before.sentence_at(max(span[1] - 1, 0))[1], span[1])
        if self.kept_share((start, end)) < 0.3 or not self._places((start, end)):
            later = [s for s in self.before.sentences if s[0] >= end and self.kept_share(s) > 0.5]
            earlier = [
                s for s in self.before.sentences if s[1] <= start and self.kept_share(s) > 0.5
            ]
            start, end = (
                (start, later[0][1]) if later else (earlier[-1][0] if earlier else start, end)
            )
        partners = [self._partner[p] for p in self._places((start, end)) if p in self._partner]
        if not partners:
            return _clipped(self.before[start, end]), ""
        first, last = (self.after.sentence_at(self._now[p][0]) for p in (partners[0], partners[-1]))
        return _clipped(self.before[start, end]), _clipped(self.after[first[0], last[1]])

    def example_of_new(self, span: Span) -> tuple[str, str]:
        """Like `example`, for a span of the writer's version."""
        start = min(self.after.sentence_at(span[0])[0], span[0])
        end = max(self.after.sentence_at(max(span[1] - 1, 0))[1], span[1])
        first, last = self.origin_of((start, end))
        was = (self.before.sentence_at(first)[0], self.before.sentence_at(last - 1)[1])
        return _clipped(self.before[was]) if last else "", _clipped(self.after[start, end])

    def origin_of(self, span: Span) -> Span:
        """Where the kept words of a span of the writer's version were; empty if it has none."""
        places = _within(self._now, span)
        kept = [self._was[self._origin[place]] for place in places if place in self._origin]
        return (kept[0][0], kept[-1][1]) if kept else (0, 0)

    def _places(self, span: Span) -> range:
        return _within(self._was, span)


def _within(words: list[Span], span: Span) -> range:
    return range(bisect_left(words, (span[0], 0)), bisect_left(words, (span[1], 0)))


def _folded(layout: Layout, spans: list[Span]) -> list[str]:
    words = (layout[span].casefold().replace("’", "'") for span in spans)
    return ["a" if word == "an" else word for word in words]  # It only follows the next word.


def _without_chance_matches(
    blocks: list[tuple[int, int, int]], lengths: tuple[int, int], is_chinese: bool
) -> list[tuple[int, int, int]]:
    """Drop a "the", or the 客 of 顾客 and 客人, which two changes only happen to share."""
    edges = [(0, 0, 0), *blocks, (*lengths, 0)]
    gaps = [max(a2 - a - size, b2 - b - size) for (a, b, size), (a2, b2, _) in pairwise(edges)]
    return [
        block
        for block, left, right in zip(blocks, gaps, gaps[1:], strict=False)
        if not (left and right and block[2] <= is_chinese + (left + right > 4))
    ]


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE]}…"
