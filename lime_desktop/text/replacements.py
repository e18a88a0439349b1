"""The difference between two texts as replacements, by word or by sentence, in both languages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lime_desktop.text.differences import shared_runs
from lime_desktop.text.measure import HAN, WORD, count_words
from lime_desktop.text.passages import Span, sentence_spans

_TOKEN = re.compile(rf"([{HAN}]+)|{WORD}|\n+|.", re.DOTALL)
# Two different sentences share this many words in a row only by design.
_A_PHRASE = 3


@dataclass(frozen=True)
class Replacement:
    start: int
    before: str
    after: str

    @property
    def end(self) -> int:
        return self.start + len(self.before)

    @property
    def span(self) -> Span:
        return self.start, self.end

    def overlaps(self, other: "Replacement") -> bool:
        return self.start == other.start or (self.start < other.end and other.start < self.end)


def applied(text: str, replacements: Iterable[Replacement]) -> str:
    parts, done = [], 0
    for one in sorted(replacements, key=lambda one: one.span):
        parts += [text[done : one.start], one.after]
        done = one.end
    return "".join([*parts, text[done:]])


def by_word(old: str, new: str) -> list[Replacement]:
    """Whole words. What a rewritten passage shares with the old one by chance does not count."""
    kept = list(kept_runs(old, new))
    sizes = [count_words(one.before + one.after) for one in _between(old, new, kept, every=True)]

    def is_by_design(place: int) -> bool:
        was, now = kept[place]
        words, text = count_words(old[slice(*was)]), old[slice(*was)]
        is_at_an_end = was[0] == now[0] == 0 or (was[1], now[1]) == (len(old), len(new))
        is_short = words < _A_PHRASE and words * 4 < max(sizes[place : place + 2]) + 1
        return is_at_an_end or "\n" in text or not is_short

    found = _between(old, new, [run for place, run in enumerate(kept) if is_by_design(place)])
    return [*map(_without_shared_spaces, found)]


def by_sentence(old: str, new: str) -> list[Replacement]:
    """Replacements that each make sense without the others.

    The changes in a sentence go together, and so do the two ends of a passage that has moved.
    """
    ends = [end for _, end in sentence_spans(old)]
    groups: list[list[Replacement]] = []
    for one in by_word(old, new):
        if groups and not _has_boundary(old, ends, groups[-1][-1], one):
            groups[-1].append(one)
        else:
            groups.append([one])
    return [_joined(old, group) for group in _with_moves_joined(groups)]


def narrowed(whole: Replacement) -> Replacement | None:
    """Without the words at each end that stay the same. None if nothing changes."""
    if not (changed := by_word(whole.before, whole.after)):
        return None
    inner = _joined(whole.before, changed)
    return replace(inner, start=whole.start + inner.start)


def kept_runs(old: str, new: str) -> Iterator[tuple[Span, Span]]:
    """The runs of words that both texts have, each with its place in the old and in the new."""
    return shared_runs(old, new, _tokens)


def _tokens(text: str) -> list[str]:
    tokens = []
    for found in _TOKEN.finditer(text):
        if found[1]:
            import rjieba  # Its dictionary takes 33 MB, which English never needs.

            tokens += rjieba.cut(found[1], False)
        else:
            tokens.append(found[0])
    return tokens


def _between(
    old: str, new: str, kept: Sequence[tuple[Span, Span]], every: bool = False
) -> Iterator[Replacement]:
    """What lies around the kept runs. With `every`, the empty stretches too."""
    ends = ((len(old), len(old)), (len(new), len(new)))
    for (was, now), (next_was, next_now) in pairwise([((0, 0), (0, 0)), *kept, ends]):
        one = Replacement(was[1], old[was[1] : next_was[0]], new[now[1] : next_now[0]])
        if every or one.before != one.after:
            yield one


def _without_shared_spaces(one: Replacement) -> Replacement:
    start, before, after = one.start, one.before, one.after
    if before[-1:] == after[-1:] == " ":
        before, after = before[:-1], after[:-1]
    if before[:1] == after[:1] == " ":
        start, before, after = start + 1, before[1:], after[1:]
    return Replacement(start, before, after)


def _has_boundary(old: str, ends: Sequence[int], first: Replacement, second: Replacement) -> bool:
    """Whether a sentence ends in the words that stay between two changes."""
    kept = old[first.end : second.start]
    has_end = any(first.end < end <= second.start for end in ends)
    return "\n" in kept or (has_end and count_words(kept) > 0)


def _with_moves_joined(groups: list[list[Replacement]]) -> Iterator[list[Replacement]]:
    from rapidfuzz import fuzz

    def is_moved(source: list[Replacement], target: list[Replacement]) -> bool:
        cut, put = "".join(one.before for one in source), "".join(one.after for one in target)
        return count_words(cut) > _A_PHRASE and bool(fuzz.ratio(cut, put, score_cutoff=80))

    place = 0
    while place < len(groups):
        joined, last = list[Replacement](), place
        while place <= last:
            one = groups[place]
            later = range(place + 1, len(groups))
            moves = (n for n in later if is_moved(one, groups[n]) or is_moved(groups[n], one))
            joined, last, place = joined + one, max(last, next(moves, last)), place + 1
        yield joined


def _joined(old: str, group: Sequence[Replacement]) -> Replacement:
    start, end = group[0].start, group[-1].end
    inner = (replace(one, start=one.start - start) for one in group)
    return Replacement(start, old[start:end], applied(old[start:end], inner))
