"""Narrowing two long texts to the short parts that differ, before they are compared by word.

Comparing by word takes time in the square of the length. This takes time in the length.
"""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from lime_desktop.text.passages import Span

_COMPARED_WHOLE = 6000
_CONTEXT = 40
_PROBE_SIZES = (120, 16)
_PROBE_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)
_BREAK = re.compile(r"\W")

_Tokens = Callable[[str], list[str]]


def unlike_parts(old: str, new: str) -> Iterator[tuple[Span, Span]]:
    """In order, each with its place in the old text and in the new. All between them is alike."""
    waiting = [((0, len(old)), (0, len(new)))] if old != new else []
    while waiting:
        was, now = waiting.pop()
        if _is_long(was, now):
            if old[slice(*was)] == new[slice(*now)]:
                continue
            was, now = _trimmed(old, new, was, now)
        if _is_long(was, now) and (anchor := _anchor(old, new, was, now)):
            waiting.append(((anchor[0], was[1]), (anchor[1], now[1])))
            waiting.append(((was[0], anchor[0]), (now[0], anchor[1])))
        else:
            yield was, now


def shared_runs(old: str, new: str, tokens: _Tokens = list) -> Iterator[tuple[Span, Span]]:
    """The runs of tokens that both texts have, each with its place in the old and in the new."""
    runs: list[tuple[Span, Span]] = []
    for was, now in _shared_by_part(old, new, tokens):
        if runs and (runs[-1][0][1], runs[-1][1][1]) == (was[0], now[0]):
            (start, _), (first, _) = runs.pop()
            was, now = (start, was[1]), (first, now[1])
        runs.append((was, now))
    return (run for run in runs if run[0][0] < run[0][1])


def is_unrelated(was: Span, now: Span) -> bool:
    """Whether a part has nothing in common worth looking for: a side is empty, or both are long."""
    return not 0 < min(was[1] - was[0], now[1] - now[0]) <= 5 * _COMPARED_WHOLE


def _shared_by_part(old: str, new: str, tokens: _Tokens) -> Iterator[tuple[Span, Span]]:
    from rapidfuzz.distance import Indel

    done = 0, 0
    for old_part, new_part in unlike_parts(old, new):
        yield (done[0], old_part[0]), (done[1], new_part[0])
        done = old_part[1], new_part[1]
        if is_unrelated(old_part, new_part):
            continue
        before, after = tokens(old[slice(*old_part)]), tokens(new[slice(*new_part)])
        was = [*accumulate(map(len, before), initial=old_part[0])]
        now = [*accumulate(map(len, after), initial=new_part[0])]
        for run in Indel.opcodes(before, after).as_matching_blocks():
            if run.size:
                yield (was[run.a], was[run.a + run.size]), (now[run.b], now[run.b + run.size])
    yield (done[0], len(old)), (done[1], len(new))


def _is_long(was: Span, now: Span) -> bool:
    return was[1] - was[0] + now[1] - now[0] > _COMPARED_WHOLE


def _trimmed(old: str, new: str, was: Span, now: Span) -> tuple[Span, Span]:
    """Without most of what they share at each end, and cut between words."""
    from rapidfuzz.distance import Postfix, Prefix

    before, after = old[slice(*was)], new[slice(*now)]
    head = Prefix.similarity(before, after)
    tail = Postfix.similarity(before[head:], after[head:])
    head = _break_in(before, head - 2 * _CONTEXT, head - _CONTEXT) if head > 2 * _CONTEXT else 0
    end = len(before) - tail + _CONTEXT
    tail = len(before) - _break_in(before, end, end + _CONTEXT) if tail > 2 * _CONTEXT else 0
    return (was[0] + head, was[1] - tail), (now[0] + head, now[1] - tail)


def _anchor(old: str, new: str, was: Span, now: Span) -> tuple[int, int] | None:
    """A place near the middle of each where both have the same words."""
    old_size, new_size = was[1] - was[0], now[1] - now[0]
    for size in (size for size in _PROBE_SIZES if old_size > 4 * size):
        for share in _PROBE_PLACES:
            start = was[0] + int((old_size - size) * share)
            probe, expected = old[start : start + size], now[0] + int((new_size - size) * share)
            found = (
                new.find(probe, max(expected, now[0]), now[1]),
                new.rfind(probe, now[0], min(expected + size, now[1])),
            )
            if places := [place for place in found if place >= 0]:
                inside = _break_in(probe, size // 2, size)
                return start + inside, min(places, key=lambda at: abs(at - expected)) + inside
    return None


def _break_in(text: str, start: int, end: int) -> int:
    return found.start() if (found := _BREAK.search(text, start, end)) else start
