"""Finding, for each character of a PDF, a typeface that has it."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from lime_desktop.publishing.font_files import installed_fonts
from lime_desktop.text.markdown.document import Style

# The first is the text's face, and the others fill its gaps. Each is embedded.
_FILES = (
    *("georgia.ttf", "notoserif-regular.ttf", "liberationserif-regular.ttf", "dejavuserif.ttf"),
    *("simsun.ttc", "songti.ttc", "msyh.ttc", "uming.ttc", "wqy-zenhei.ttc", "wqy-microhei.ttc"),
    *("droidsansfallbackfull.ttf", "dejavusans.ttf", "seguisym.ttf", "arial unicode.ttf"),
)
# How the files of a family's other styles end, on Linux, macOS and Windows.
_STYLE_SUFFIXES = {
    Style.BOLD: ("-bold", " bold", "b"),
    Style.ITALIC: ("-italic", " italic", "i"),
    Style.BOLD | Style.ITALIC: ("-bolditalic", " bold italic", "z"),
}
# PDF's standard fonts. Every viewer has them or a substitute, so they are not embedded.
_LATIN, _CODE, _CHINESE = "Times-Roman", "Courier", "STSong-Light"
_WIDE = "\u2e80"
_SHARED_MARKS = "“”‘’—…·"


class Face(NamedTuple):
    name: str
    is_thickened: bool = False
    is_slanted: bool = False
    """These two flags imitate a bold or an italic that the family lacks."""


@cache
def face_of(character: str, style: Style, is_chinese: bool) -> Face | None:
    # A viewer's substitute for the built-in font may draw these marks off centre.
    wide = face_of("中", style, False) if is_chinese and character in _SHARED_MARKS else None
    if wide and wide.name != _CHINESE:
        return wide
    imitated = (Style.BOLD in style, Style.ITALIC in style)
    if Style.CODE in style and character.isascii():
        return Face(_CODE, *imitated)
    if file := next((file for file in _FILES if _has(file, character)), None):
        family = Path(file).stem.removesuffix("-regular")
        endings = _STYLE_SUFFIXES.get(style & (Style.BOLD | Style.ITALIC), ())
        exact = next((f for end in endings if _has(f := f"{family}{end}.ttf", character)), None)
        return Face(exact) if exact else Face(file, *imitated)
    if character.encode("cp1252", "ignore"):
        return Face(_LATIN, *imitated)
    if character >= _WIDE and character.encode("gbk", "ignore"):
        return Face(_built_in_chinese(), *imitated)
    return None


def width_of(character: str, style: Style, is_chinese: bool) -> float | None:
    """In ems. Of an emoji that is several characters, only the first is drawn."""
    face = face_of(character[0], style, is_chinese)
    return pdfmetrics.stringWidth(character[0], face.name, 1) if face else None


def is_borrowed(character: str) -> bool:
    return face_of(character, Style.PLAIN, False) == Face(_CHINESE)


def _has(file: str, character: str) -> bool:
    font = _loaded(file)
    return bool(font and ord(character) in font.face.charToGlyph and ord(character) <= 0xFFFF)


@cache
def _built_in_chinese() -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(_CHINESE))
    return _CHINESE


@cache
def _loaded(file: str) -> TTFont | None:
    if path := installed_fonts().get(file):
        with suppress(TTFError, OSError):  # It is damaged, or forbids embedding.
            pdfmetrics.registerFont(font := TTFont(file, str(path)))
            return font
    return None
