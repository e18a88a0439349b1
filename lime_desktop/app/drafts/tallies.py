"""The numbers behind a broken count: how many the draft has, and how many were asked for."""

import math
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lime_desktop.taste.checks import (
    Breaches,
    Check,
    Length,
    ShortParagraphs,
    ShortSentences,
    Without,
)
from lime_desktop.taste.counts import Counted, Place
from lime_desktop.taste.layout import Layout
from lime_desktop.text.passages import Span
from lime_desktop.text.prose import without_markup


@dataclass(frozen=True)
class Tally:
    count: int
    aim: int
    feature: str
    """What was counted. It is empty when `phrases` were."""
    place: Place = Place.PIECE
    phrases: tuple[str, ...] = ()
    is_rough: bool = False
    """Whether the aim is "about" so many, and so no limit."""


def tallies(check: Check, layout: Layout, breaches: Breaches) -> Sequence[Tally | None]:
    """One for each breach. A check that only bans or requires a thing has no numbers to give."""
    if not breaches:
        return []
    spans = [span for span in breaches if span]
    match check:
        case Length():
            return [_length(check, layout.words)]
        case ShortSentences(most=most):
            return [Tally(layout.words_in(span), most, "words", Place.SENTENCES) for span in spans]
        case ShortParagraphs(most=most):
            sizes = (len(sentences) for sentences in layout.paragraphs)
            return [Tally(n, most, "sentences", Place.PARAGRAPHS) for n in sizes if n > most]
        case Without(feature=feature, allowed=allowed) if allowed:
            return [Tally(allowed + len(spans), allowed, feature)] * len(spans)
        case Counted() if check.most or check.least > 1:
            return _counted(check, layout, breaches)
    return [None] * len(breaches)


def _length(check: Length, words: int) -> Tally:
    is_rough = bool(check.low) and math.isfinite(check.high)
    # "About 300 words" was read as a tenth either way. The writer is shown their own number.
    low, high = (check.low / 0.9, check.high / 1.1) if is_rough else (check.low, check.high)
    return Tally(words, round(low if words < low else high), "words", is_rough=is_rough)


def _counted(check: Counted, layout: Layout, breaches: Breaches) -> list[Tally | None]:
    # Every part breaks a minimum that none can reach, and every find breaks a ban.
    parts = [part for part in replace(check, least=sys.maxsize).breaches(layout) if part]
    finds = sorted(find for find in replace(check, least=0, most=0).breaches(layout) if find)
    start = layout.title[1] if check.place is Place.BODY and layout.title else 0
    if check.place in (Place.PIECE, Place.BODY):
        parts = [(start, len(layout.text))]

    def tally(breach: Span | None) -> Tally | None:
        if not parts:
            return None
        part = parts[bisect_right(parts, (breach[0], sys.maxsize)) - 1 if breach else 0]
        if check.feature == "words":
            count = layout.words_in(part)
        elif check.feature == "characters":
            count = len(without_markup(layout[part]).replace("\n", ""))
        else:
            count = bisect_left(finds, (part[1],)) - bisect_left(finds, (part[0],))
        aim = check.least if count < check.least else check.most or 0
        return Tally(count, aim, check.feature, check.place, check.phrases)

    return [*map(tally, breaches)]
