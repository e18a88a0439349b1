"""Finding, for each character of a picture card, a font that has it, and drawing emoji."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

from lime_desktop.publishing.channel_limits import EMOJI
from lime_desktop.publishing.font_files import installed_fonts
from lime_desktop.text.markdown.document import Style


class Face(NamedTuple):
    file: str
    place: int = 0
    """Which font of a collection it is."""


# Regular and bold, on Linux, macOS and Windows.
_CHINESE = (
    (Face("notosanscjk-regular.ttc", 2), Face("notosanscjk-bold.ttc", 2)),
    (Face("hiragino sans gb.ttc"), Face("hiragino sans gb.ttc", 2)),
    (Face("msyh.ttc"), Face("msyhbd.ttc")),
    *((Face(file),) for file in ("stheiti light.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc")),
    *((Face(file),) for file in ("simsun.ttc", "droidsansfallbackfull.ttf")),
)
_LATIN = (
    (Face("inter-regular.otf"), Face("inter-bold.otf")),
    (Face("notosans-regular.ttf"), Face("notosans-bold.ttf")),
    (Face("helveticaneue.ttc"), Face("helveticaneue.ttc", 1)),
    (Face("segoeui.ttf"), Face("segoeuib.ttf")),
    (Face("dejavusans.ttf"), Face("dejavusans-bold.ttf")),
    *((Face(file),) for file in ("seguisym.ttf", "apple symbols.ttf", "arial unicode.ttf")),
)
_CODE = tuple((Face(file),) for file in ("dejavusansmono.ttf", "menlo.ttc", "consola.ttf"))
# The first two hold bitmaps, which load only at their own size.
_EMOJI = {"notocoloremoji.ttf": 109, "apple color emoji.ttc": 160, "seguiemj.ttf": 128}
_SAMPLE_SIZE = 100
_NO_CHARACTER = "\U0010ffff"
_BOXES = "☐☑"
_BESIDE_AN_EMOJI = 0.16


@cache
def width_of(character: str, style: Style, is_chinese: bool) -> float | None:
    """In ems."""
    if picture := emoji(character):
        return picture.width / picture.height * 1.1 + _BESIDE_AN_EMOJI
    face = face_of(character[0], style, is_chinese)
    return font(face, _SAMPLE_SIZE).getlength(character[0]) / _SAMPLE_SIZE if face else None


@cache
def face_of(character: str, style: Style, is_chinese: bool) -> Face | None:
    is_wide = is_chinese and character not in _BOXES  # Chinese fonts have only one of the two.
    families = (*_CHINESE, *_LATIN) if is_wide else (*_LATIN, *_CHINESE)
    for family in (*(_CODE if Style.CODE in style else ()), *families):
        for face in family[::-1] if Style.BOLD in style else family[:1]:
            with suppress(KeyError, OSError):  # It is not installed, or is damaged.
                drawn, absent = (stencil(face, 20, one) for one in (character, _NO_CHARACTER))
                if drawn != absent or character == " ":
                    return face
    return None


@cache
def font(face: Face, size: float) -> FreeTypeFont:
    return ImageFont.truetype(installed_fonts()[face.file], size, face.place)


@lru_cache(4096)
def stencil(face: Face, size: float, character: str) -> tuple[Image.Image, int, int]:
    """The character's shape, and where its corner is from the start of its baseline."""
    left, top, right, bottom = map(round, font(face, size).getbbox(character, anchor="ls"))
    shape = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(shape).text((-left, -top), character, 255, font(face, size), anchor="ls")
    return shape, left, top


@lru_cache(256)
def emoji(character: str) -> Image.Image | None:
    """In colour, if it is an emoji and a font here has it."""
    if character in _BOXES or not EMOJI.fullmatch(character):
        return None
    for file, size in _EMOJI.items():
        with suppress(KeyError, OSError):
            drawn, absent = (
                _drawn(font(Face(file), size), one) for one in (character, _NO_CHARACTER)
            )
            if drawn.getbbox() and drawn != absent:
                return drawn
    return None


def _drawn(colours: FreeTypeFont, text: str) -> Image.Image:
    size = (max(round(colours.getlength(text)), 1), sum(colours.getmetrics()))
    picture = Image.new("RGBA", size)
    ImageDraw.Draw(picture).text((0, 0), text, "black", colours, embedded_color=True)
    return picture
