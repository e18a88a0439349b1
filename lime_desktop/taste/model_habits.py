"""The sentence-level habits of model prose, marked only where this writer has them less."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lime_desktop.taste import features
from lime_desktop.taste.features import Finder
from lime_desktop.taste.layout import Layout
from lime_desktop.text.measure import HAN
from lime_desktop.text.passages import Span

_BE = r"(?:['’](?:s|re|m)| (?:is|are|was|were|am))"
_X = r"[^.!?。！？\n]{1,60}?"
_CONTRAST = re.compile(
    rf"(?i)(?:\b\w+{_BE} not|\b(?:is|are|was|were)n['’]t) {_X} ?[,;:.—]+ ?"
    rf"(?:it|they|this|that|we|you|she|he){_BE}\b"
    rf"|(?:{_BE} not|\b(?:is|are|was|were)n['’]t|\bnot (?:just|only|merely|because|about))"
    rf" {_X},? but (?!(?:I|we|you|it|they|he|she|that|there)\b)"
    rf"|(?:(?<!是)不是|并非|不在于|不只是|不仅仅?是){_X}[。]?(?:而是|而在于|更是|，是)"
)
_ITEM = r"[a-z][\w'’-]*(?: [a-z][\w'’-]*){0,2}"
_TRIPLET = re.compile(
    rf"(?<![\w,])(?<!, )[A-Za-z][\w'’-]*, (?!(?:and|but|or|so|which|i|we|you|it)\b)"
    rf"{_ITEM},? and {_ITEM}(?=[.!?])"
    rf"|(?<![{HAN}、])(?P<head>[{HAN}]{{1,2}})[{HAN}]{{2,10}}[，；、]"
    rf"(?P=head)[{HAN}]{{2,10}}"
    rf"[，；、][也更还]?(?P=head)[{HAN}]{{2,12}}"
)


def contrasts(layout: Layout) -> Iterator[Span]:
    """ "It's not X, it's Y", and 不是……而是."""
    return _by_line(_CONTRAST, layout)


def triplets(layout: Layout) -> Iterator[Span]:
    return _by_line(_TRIPLET, layout)


_HABITS: dict[str, Finder] = {
    "contrasts": contrasts,
    "triplets": triplets,
    "closing_moral": lambda layout: features.find("closing_moral", layout),
}


class OwnHabits:
    """How often the writer has each habit themselves."""

    def __init__(self, pieces: Sequence[str]) -> None:
        layouts = [Layout(piece) for piece in pieces]
        self._pieces = max(len(layouts), 1)
        self._words = max(sum(layout.words for layout in layouts), 1)
        self._counts = Counter(name for layout in layouts for name, _ in _found(layout))

    def overdone_in(self, layout: Layout) -> list[tuple[str, Span]]:
        """Each with its habit's name. Anyone makes one list of three."""
        found = list(_found(layout))
        counts = Counter(name for name, _ in found)

        def is_overdone(name: str) -> bool:
            if name == "closing_moral":
                return self._counts[name] / self._pieces < 0.25
            usual = self._counts[name] / self._words * layout.words
            return counts[name] > 2 * usual + (name == "triplets" or usual > 0.25)

        return [(name, span) for name, span in found if is_overdone(name)]


def _found(layout: Layout) -> Iterator[tuple[str, Span]]:
    for name, find in _HABITS.items():
        for span in find(layout):
            if not (layout.code.touches(span) or layout.quotations.holds(span)):
                yield name, span


def _by_line(pattern: re.Pattern[str], layout: Layout) -> Iterator[Span]:
    for line in re.finditer(".+", layout.text):
        yield from (match.span() for match in pattern.finditer(layout.text, *line.span()))
