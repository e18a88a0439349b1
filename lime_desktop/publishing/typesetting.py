"""Setting a document in rows of positioned marks, which a PDF or a picture card then draws."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate

from lime_desktop.publishing import columns, pictures
from lime_desktop.publishing.channel_limits import EMOJI
from lime_desktop.publishing.line_breaks import wrapped
from lime_desktop.publishing.rows import Fill, Glyph, Picture, Row, Words, height_of, side_by_side
from lime_desktop.text.markdown.document import (
    Block,
    Document,
    Run,
    Runs,
    Shape,
    Style,
    led_by,
    lines_of,
)
from lime_desktop.text.measure import language_of

_CHARACTER = re.compile(f"{EMOJI.pattern}|[^\ufe0f]")
_RAISED = 0.68


@dataclass(frozen=True)
class Metrics:
    width: float
    height: float
    sizes: tuple[float, ...]
    """Of the text, and then of each level of heading."""
    small_sizes: tuple[float, ...]
    """The first is for code, captions and footnotes. A wide table goes down through the others."""
    pixel: float
    """The most that one of a picture's pixels may measure."""
    whole_lines: int
    """A paragraph of up to this many lines is never divided between pages."""


@dataclass
class Typesetter:
    document: Document
    metrics: Metrics
    width_of: Callable[[str, Style, bool], float | None]
    """A character's width in ems, given its style and whether the text is Chinese."""
    missing: dict[str, None] = field(default_factory=dict)
    """The characters that had no width, and were left out."""

    def body(self) -> Iterator[Row]:
        depths = [block.depth for block in self.document.blocks[1:]]
        for (block, begins_page), following in zip(
            self.document.paged(), [*depths, 0], strict=False
        ):
            rows = self._block(block, self.metrics.sizes[0])
            rows[0].begins_page = begins_page
            rows[-1].stays |= following > block.depth  # A list stays with what introduces it.
            yield from rows

    def notes(self) -> list[list[Row]]:
        size = self.metrics.small_sizes[1]
        marked = (led_by(Run(f"{n}  "), note) for n, note in enumerate(self.document.notes, 1))
        return [
            [replace(row, gap=row.gap / 3) for block in note for row in self._block(block, size)]
            for note in marked
        ]

    def lines(
        self,
        runs: Runs,
        size: float,
        room: float,
        style: Style,
        role: str = "text",
        align: str = "left",
    ) -> Iterator[Row]:
        """`role` names the colour."""
        is_chinese = language_of("".join(run.text for run in runs)) == "zh"
        height = size * (1.75 if is_chinese and role != "heading" else 1.45)
        for typed in lines_of(runs):
            glyphs = [
                glyph for run in typed for glyph in self._glyphs(run, size, style, is_chinese)
            ]
            # A footnote's mark stays with the word before it, as a closing bracket does.
            text = "".join(")" if glyph.note else glyph.character[0] for glyph in glyphs)
            for line in wrapped(text, [glyph.width for glyph in glyphs], room):
                spare = room - sum(glyph.width for glyph in glyphs[line])
                left = spare * {"left": 0, "center": 0.5, "right": 1}[align]
                words = Words(left, height / 2 + size * 0.35, glyphs[line], role, is_chinese)
                yield Row(height, [words])

    def _glyphs(self, run: Run, size: float, base: Style, is_chinese: bool) -> Iterator[Glyph]:
        text = str(run.note) if run.note else run.text.replace("\t", "    ")
        style, size = run.style | base, size * (_RAISED if run.note else 1)
        known: dict[str, Glyph] = {}
        characters = _CHARACTER.findall(unicodedata.normalize("NFC", text))
        for one in dict.fromkeys(characters):
            if (width := self.width_of(one, style, is_chinese)) is not None:
                room = size * (width + 0.12 * bool(run.note))
                known[one] = Glyph(one, room, size, style, run.link, run.note)
            elif one[0].isprintable():
                self.missing[one] = None
        return (known[one] for one in characters if one in known)

    def _block(self, block: Block, text_size: float) -> list[Row]:
        metrics, indent = self.metrics, text_size * 1.6
        left = min(indent * block.depth + text_size * block.quotes, metrics.width / 2)
        size = metrics.sizes[block.level] if block.level else text_size
        sign = next(
            self.lines((Run(f"{block.sign} "),), size, metrics.width, Style.PLAIN, "accent")
        )
        left = max(left, sign.width) if block.marker else left
        rows = self._content(block, size, metrics.width - left)
        rows = [row.moved(left, 0) for row in rows]
        is_next_item = block.marker and block.is_close
        rows[0].gap = text_size * (0.25 if is_next_item else 0.8) + size * 0.5 * bool(block.level)
        if block.marker:
            centre = 0 if block.rows else (min(rows[0].height, size * 1.75) - sign.height) / 2
            rows[0].marks += sign.moved(left - sign.width, centre).marks
        if block.quotes:
            for row in rows:
                row.marks.append(Fill(0, 0, text_size / 6, row.height, "bar"))
        return rows

    def _content(self, block: Block, size: float, room: float) -> list[Row]:
        small = self.metrics.small_sizes[0]
        if block.shape is Shape.RULE:
            rule = Fill(0, size, room, size / 20, "line")
            return [Row(size * 2, [rule], is_rule=not block.within)]
        if block.shape is Shape.TABLE:
            size = columns.size_for(block, room, self.metrics.small_sizes)
            parts = columns.divided(block, room / size)
            return [row for part in parts for row in self._table(part, size, room)]
        if block.shape is Shape.CODE:
            lines = self.lines(block.runs, small, room - small * 2, Style.CODE)
            rows = [Row(small / 2), *(line.moved(small, 0) for line in lines), Row(small / 2)]
            for row in rows:
                row.marks.insert(0, Fill(0, 0, room, row.height, "wash"))
            return self._kept_together(rows)
        if block.level:
            rows = list(self._text(block.runs, size, room, Style.BOLD, "heading"))
            return [replace(row, stays=True) for row in rows]
        return list(
            self._text(block.runs, size, room, Style.PLAIN, "quiet" if block.quotes else "text")
        )

    def _text(
        self, runs: Runs, size: float, room: float, style: Style, role: str, align: str = "left"
    ) -> Iterator[Row]:
        for piece in pictures.apart(runs):
            if isinstance(piece, Run):
                yield from self._figure(piece, room)
            else:
                yield from self._kept_together(self.lines(piece, size, room, style, role, align))

    def _figure(self, run: Run, room: float) -> Iterator[Row]:
        metrics, content = self.metrics, self.document.pictures[run.picture]
        width, height = pictures.fitted(content, room, metrics.height * 0.55, metrics.pixel)
        margin, words = metrics.sizes[0] / 3, run.text or run.link
        picture = Picture((room - width) / 2, margin, width, height, content)
        yield Row(height + 2 * margin, [picture], stays=bool(words))
        if words:
            caption = (Run(words, link=run.link),)
            yield from self.lines(
                caption, metrics.small_sizes[1], room, Style.PLAIN, "quiet", "center"
            )
            yield Row(margin)

    def _kept_together(self, lines: Iterable[Row]) -> list[Row]:
        """No page begins or ends with one line of a paragraph."""
        rows = list(lines)
        is_short = len(rows) <= self.metrics.whole_lines
        for place, row in enumerate(rows[:-1]):
            row.stays = is_short or place in (0, len(rows) - 2)
        return rows

    def _table(self, table: Block, size: float, room: float) -> Iterator[Row]:
        widths = [width * size for width in columns.widths(table, room / size)]
        lefts, padding, header = [0, *accumulate(widths)], size * 0.4, None
        for place, cells in enumerate(table.rows):
            style = Style.PLAIN if place else Style.BOLD
            stacks = [
                deque(
                    row.moved(left + padding, 0)
                    for row in self._text(cell, size, width - 2 * padding, style, "text", align)
                )
                for cell, left, width, align in zip(
                    cells, lefts, widths, table.aligns, strict=False
                )
            ]
            rows = [
                row.moved(0, padding / 2) for row in side_by_side(stacks, self.metrics.height / 4)
            ]
            for row in rows:
                row.height, row.header = row.height + padding, header
            rows[-1].marks.append(
                Fill(0, rows[-1].height - size / 20, lefts[-1], size / 20, "line")
            )
            rows[-1].stays = place < len(table.rows) - 1 < self.metrics.whole_lines
            if not place:
                for row in rows:
                    row.marks.insert(0, Fill(0, 0, lefts[-1], row.height, "wash"))
                rows[0].gap, rows[-1].stays = size, len(table.rows) > 1
                header = rows[0] if height_of(rows) < self.metrics.height / 5 else None
            yield from rows
