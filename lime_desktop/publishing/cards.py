"""A note as 3:4 picture cards: a cover, and as many pages as it takes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import accumulate

from PIL import Image, ImageDraw, ImageOps

from lime_desktop.core.errors import LimeError
from lime_desktop.publishing import card_fonts, pictures
from lime_desktop.publishing.looks import Look, mixed
from lime_desktop.publishing.paragraphs import block_of, paragraphed
from lime_desktop.publishing.rows import Fill, Glyph, Mark, Row, Words, height_of, paginate, stacked
from lime_desktop.publishing.titles import title_apart
from lime_desktop.publishing.typesetting import Metrics, Typesetter
from lime_desktop.text.markdown.document import (
    Document,
    Run,
    Runs,
    Shape,
    Style,
    lines_of,
    words_of,
)
from lime_desktop.text.measure import count_han

SIZE = (1080, 1440)
_LEFT, _TOP, _FRAME, _COVER_PICTURE = 108, 120, 36, 860
_METRICS = Metrics(
    width=SIZE[0] - 2 * _LEFT,
    height=1150,
    sizes=(40, 58, 52, 44, 40, 40, 40),
    small_sizes=(34, 30, 26),
    pixel=2,
    whole_lines=6,
)
_TITLE_SIZES = (132, 120, 108, 96, 84, 72, 60, 48, 36)
_AFTER_A_PHRASE = re.compile(r"(?<=[，：！？｜；])(?=\w)")
_ONLY_TOPICS = re.compile(r"\s*(?:#[^\s#]+#?\s*)+")
_STICKER = re.compile(r"\[\w{1,8}R\]|\[话题\]#?")
_PAPER, _TEXT, _QUIET = "#fffefb", "#26241f", "#67635a"


class Cards:
    """Laying them out is quick. Each is drawn only when it is asked for."""

    def __init__(self, document: Document, look: Look) -> None:
        title, body = title_apart(document)
        self._title, self._palette = title or document.title, look.palette(_PAPER)
        self._picture, body = _cover_picture_apart(_for_a_picture(paragraphed(body)))
        self._setter = Typesetter(body, _METRICS, card_fonts.width_of)
        rows = _turning_at_rules(self._setter.body())
        pages = paginate(rows, self._setter.notes(), _METRICS.width, _METRICS.height)
        self._pages = [marks for marks in pages if marks]
        self._title_rows = self._fitted_title(360 if self._picture else 760)
        if count_han(self.missing) > 20:
            raise LimeError("no_chinese_font")

    def __len__(self) -> int:
        return 1 + len(self._pages)

    @property
    def missing(self) -> str:
        """The characters that no font here has."""
        return "".join(self._setter.missing)

    def png(self, place: int, shrink: int = 1) -> bytes:
        """The cover's place is 0."""
        card = self._page(place) if place else self._cover()
        card.reduce(shrink).save(file := BytesIO(), "PNG", compress_level=3)
        return file.getvalue()

    def _fitted_title(self, height: int) -> list[Row]:
        """As large as fits, with a line for each phrase, or else even lines of whole words."""
        full, phrases = _METRICS.width, _AFTER_A_PHRASE.sub("\n", self._title)

        def lines(text: str, size: int, room: float = full) -> list[Row]:
            return list(self._setter.lines((Run(text),), size, room, Style.BOLD, "heading"))

        for size in _TITLE_SIZES[:4]:
            rows = lines(phrases, size)
            if len(rows) == phrases.count("\n") + 1 and height_of(rows) <= height:
                return rows
        sizes = [s for s in _TITLE_SIZES if height_of(lines(phrases, s)) <= height * 0.8]
        tries = [
            rows
            for size, least in ((size, len(lines(phrases, size))) for size in sizes[:3])
            for room in range(round(full / 2), round(full) + 1, 24)
            if len(rows := lines(phrases, size, room)) == least
        ]
        word_ends = _word_ends(self._title)
        whole = (rows for rows in tries if word_ends.issuperset(accumulate(map(_length, rows))))
        return next(whole, tries[0] if tries else lines(self._title, _TITLE_SIZES[-1]))

    def _cover(self) -> Image.Image:
        palette, (width, height) = self._palette, SIZE
        card, top = Image.new("RGB", SIZE, palette.solid), 0
        if self._picture:
            picture = pictures.opened(self._picture).convert("RGBA")
            picture = ImageOps.fit(picture, (width, top := _COVER_PICTURE))
            card.paste(_PAPER, (0, 0, width, top))
            card.paste(picture, mask=picture)
        else:
            inset = (_FRAME, _FRAME, width - _FRAME, height - _FRAME)
            faint = mixed(palette.solid, palette.on_solid, 0.4)
            ImageDraw.Draw(card).rounded_rectangle(inset, 36, outline=faint, width=3)
        top += round((height - top - height_of(self._title_rows)) * 0.5)
        bar = Fill(0, top - 44, 120, 12, "heading")
        self._draw(card, [bar, *stacked(self._title_rows, top)], 0, heading=palette.on_solid)
        return card

    def _page(self, place: int) -> Image.Image:
        card, (width, height) = Image.new("RGB", SIZE, self._palette.tint), SIZE
        inset = (_FRAME, _FRAME, width - _FRAME, height - _FRAME)
        ImageDraw.Draw(card).rounded_rectangle(inset, 36, _PAPER)
        count = (Run(f"{place + 1} / {len(self)}"),)
        foot = self._setter.lines(count, 26, _METRICS.width, Style.PLAIN, "quiet", "right")
        below = _METRICS.height + 40
        marks = [*self._pages[place - 1], Fill(0, below + 15, 56, 8, "bar"), *stacked(foot, below)]
        self._draw(card, marks, _TOP, heading=self._palette.ink)
        return card

    def _draw(self, card: Image.Image, marks: Iterable[Mark], down: int, heading: str) -> None:
        palette = self._palette
        colours = {"text": _TEXT, "quiet": _QUIET, "heading": heading, "accent": palette.ink}
        colours |= {"bar": palette.solid, "line": palette.tint, "wash": palette.wash}
        for mark in marks:
            left, top = _LEFT + mark.left, down + mark.top
            if isinstance(mark, Words):
                for glyph in mark.glyphs:
                    is_stressed = mark.role == "text" and (glyph.note or Style.BOLD in glyph.style)
                    colour = colours["accent" if is_stressed else mark.role]
                    _write(card, glyph, left, top, colour, mark.is_chinese)
                    left += glyph.width
                continue
            box = (round(left), round(top), round(left + mark.width), round(top + mark.height))
            if isinstance(mark, Fill):
                card.paste(colours[mark.role], box)
            else:
                size = (max(box[2] - box[0], 1), max(box[3] - box[1], 1))
                picture = pictures.opened(mark.content).convert("RGBA").resize(size)
                card.paste(picture, box[:2], picture)


def _for_a_picture(body: Document) -> Document:
    """Without what works only in a note's own text: topics at its end, stickers and links."""

    def bare(runs: Runs) -> Runs:
        return tuple(replace(run, text=_STICKER.sub("", run.text), link="") for run in runs)

    blocks = list(body.blocks)
    if blocks and blocks[-1].shape is Shape.TEXT:
        lines = lines_of(blocks[-1].runs)
        kept = [line for line in lines if not _ONLY_TOPICS.fullmatch(words_of(line))]
        if len(kept) < len(lines):
            blocks[-1:] = [block_of(kept, blocks[-1])] if kept else []
    return replace(body, blocks=tuple(blocks)).with_runs(bare)


def _cover_picture_apart(body: Document) -> tuple[bytes, Document]:
    """The picture on the first line. The cover may crop it, so one with a caption stays too."""
    first, *others = body.blocks
    line, *rest = lines_of(first.runs)
    if len(line) != 1 or not line[0].picture or first.within:
        return b"", body
    blocks = (block_of(rest, first), *others) if rest else tuple(others)
    return body.pictures[line[0].picture], body if line[0].text else replace(body, blocks=blocks)


def _word_ends(title: str) -> set[int]:
    if not count_han(title):
        return set(range(len(title) + 1))  # Other text is only ever broken between words.
    import rjieba  # Its dictionary is slow to load.

    return set(accumulate(map(len, rjieba.cut(title))))


def _length(row: Row) -> int:
    return sum(len(glyph.character) for glyph in row.glyphs)


def _turning_at_rules(rows: Iterable[Row]) -> Iterator[Row]:
    """A line of dashes is how the writer asks for the next card."""
    follows_a_rule = False
    for row in rows:
        if not row.is_rule:
            yield replace(row, begins_page=follows_a_rule)
        follows_a_rule = row.is_rule


def _write(
    card: Image.Image, glyph: Glyph, left: float, base: float, colour: str, is_chinese: bool
) -> None:
    size, pen = glyph.size, ImageDraw.Draw(card)
    if picture := card_fonts.emoji(glyph.character):
        picture = ImageOps.contain(picture, (round(glyph.width), round(size * 1.1)))
        corner = (round(left + (glyph.width - picture.width) / 2), round(base - size * 0.92))
        card.paste(picture, corner, picture)
    elif face := card_fonts.face_of(glyph.character[0], glyph.style, is_chinese):
        shape, across, down = card_fonts.stencil(face, size, glyph.character[0])
        corner = (round(left) + across, round(base - size * 0.55 * bool(glyph.note)) + down)
        pen.bitmap(corner, shape, colour)
    # Chinese has no italics, so a card underlines them.
    for style, rise in ((Style.STRUCK, 0.33), (Style.ITALIC, -0.2)):
        if style in glyph.style:
            pen.line((left, base - size * rise, left + glyph.width, base - size * rise), colour, 2)
