"""Breaking styled text into lines for a PDF, by the rules of both English and Chinese."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from lime_desktop.publishing import typefaces
from lime_desktop.publishing.typefaces import Face
from lime_desktop.text.markdown.document import Runs, Style, lines_of

_OPENS, _CLOSES = "“‘（《〈「『【(", "，。、；：！？”’）》〉」』】…—,.;:!?)%"
_WIDE = "\u2e80-\uffff"
# A word or a Chinese character, with the marks that may not be parted from it.
_UNBROKEN = re.compile(rf"[{_OPENS}]*(?:[^ {_WIDE}-]+-*|.)[{_CLOSES}]* *")


class Glyph(NamedTuple):
    character: str
    face: Face
    width: float
    is_struck: bool
    link: str


Line = list[Glyph]


def lines(
    runs: Runs, size: float, max_width: float, base_style: Style, is_chinese: bool
) -> list[Line]:
    typed = (list(_glyphs(line, size, base_style, is_chinese)) for line in lines_of(runs))
    return [line for glyphs in typed for line in _wrapped(glyphs, max_width)]


def width_of(line: Line) -> float:
    return sum(glyph.width for glyph in line)


def _glyphs(runs: Runs, size: float, base_style: Style, is_chinese: bool) -> Iterator[Glyph]:
    for run in runs:
        style, text = run.style | base_style, run.text.replace("\t", "    ")
        known = {
            one: Glyph(
                one, face, stringWidth(one, face.name, size), Style.STRUCK in style, run.link
            )
            for one in set(text)
            if (face := typefaces.face_of(one, style, is_chinese))
        }
        yield from (known[one] for one in text if one in known)


def _wrapped(glyphs: Line, max_width: float) -> Iterator[Line]:
    line, used = Line(), 0.0
    for unit in _UNBROKEN.finditer("".join(glyph.character for glyph in glyphs)):
        piece = glyphs[unit.start() : unit.end()]
        needed = width_of(piece[: len(unit[0].rstrip(" "))])
        # A word wider than the line, such as a URL, is broken at any character.
        for part in [piece] if needed <= max_width else ([glyph] for glyph in piece):
            if line and used + min(needed, width_of(part)) > max_width:
                yield line
                line, used = [], 0.0
            line += part
            used += width_of(part)
    yield line
