"""A draft's outline: its headings with their lengths, and moving a section among the others."""

from dataclasses import dataclass
from itertools import accumulate

from lime_desktop.text.markdown.counting import WordCounter, visible_words
from lime_desktop.text.markdown.edits import Edit, replacing
from lime_desktop.text.markdown.source_lines import LineKind, SourceLines
from lime_desktop.text.passages import Span

_LONGEST_TITLE = 300


@dataclass(frozen=True)
class Heading:
    level: int
    title: str
    span: Span
    """Its section, with the sections under it."""
    words: int


@dataclass(frozen=True)
class Outline:
    text: str = ""
    words: int = 0
    headings: tuple[Heading, ...] = ()

    def neighbour(self, place: int, upwards: bool) -> int | None:
        """The heading before which a section goes, to pass the next one of its own level."""
        own = self.headings[place]
        others = range(place - 1, -1, -1) if upwards else range(place + 1, len(self.headings))
        found = next((n for n in others if self.headings[n].level <= own.level), None)
        if found is None or self.headings[found].level < own.level:
            return None
        return (
            found
            if upwards
            else sum(h.span[0] < self.headings[found].span[1] for h in self.headings)
        )

    def move(self, place: int, before: int) -> Edit | None:
        """Put a section before another heading or, past the last, at the end. The caret follows."""
        text, (start, end) = self.text, self.headings[place].span
        last = self.headings[-1].span[1]
        target = self.headings[before].span[0] if before < len(self.headings) else last
        if start <= target <= end:
            return None
        words = text[start:end].rstrip("\n")
        if end == last:  # The text keeps its own ending.
            start, end = len(text[:start].rstrip("\n")), start + len(words)
        if target == last:
            target, words = len(text[:last].rstrip("\n")), f"\n\n{words}"
        else:
            words += "\n\n"
        changes = replacing(text, (start, end), ""), replacing(text, (target, target), words)
        caret = target - (end - start) * (target > start) + words.index("#")
        return Edit(tuple(sorted(changes, key=lambda one: one.span)), (caret, caret))


def outline_of(text: str, counter: WordCounter) -> Outline:
    source = SourceLines(text.split("\n"))
    lines, words = source.lines, [0, *accumulate(counter.by_line(source))]
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    shapes = ((n, source.shape(n)) for n, line in enumerate(lines) if line.startswith("#"))
    headings: list[Heading] = []
    ends = [_end_of_body(source)] * 7  # Where a section of each level would end.
    for number, shape in reversed([(n, shape) for n, shape in shapes if shape.level]):
        end, title = ends[shape.level], lines[number][shape.prefix : _LONGEST_TITLE]
        span = starts[number], min(starts[end], len(text))
        headings.append(
            Heading(shape.level, visible_words(title).strip(), span, words[end] - words[number])
        )
        ends[shape.level :] = [number] * (7 - shape.level)
    return Outline(text, words[-1], tuple(reversed(headings)))


def _end_of_body(source: SourceLines) -> int:
    """Footnotes at the end belong to no section."""
    end = len(source.lines)
    for number in reversed(range(end)):
        kind = source.shape(number).kind
        if kind not in (LineKind.BLANK, LineKind.FOOTNOTE):
            break
        end = number if kind is LineKind.FOOTNOTE else end
    return end
