"""Finding, for each character of a PDF, a typeface that has it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

# The first is the text's face, and the others fill its gaps. Each is embedded.
_FILES = (
    *("georgia.ttf", "notoserif-regular.ttf", "liberationserif-regular.ttf", "dejavuserif.ttf"),
    *("simsun.ttc", "songti.ttc", "msyh.ttc", "uming.ttc", "wqy-zenhei.ttc", "wqy-microhei.ttc"),
    *("droidsansfallbackfull.ttf", "dejavusans.ttf", "seguisym.ttf", "arial unicode.ttf"),
)
# Every reader of PDF has these, or a stand-in, so they need no file.
_LATIN, _CHINESE = "Times-Roman", "STSong-Light"
_WIDE = "\u2e80"
_SHARED_MARKS = "“”‘’—…·"


def runs(text: str, is_chinese: bool) -> Iterator[tuple[str | None, str]]:
    """Stretches of the text, each with its face's name; None where no face has the characters."""

    def face(character: str) -> str | None:
        return _face_of(character, is_chinese and character in _SHARED_MARKS)

    return ((name, "".join(run)) for name, run in groupby(text, face))


@cache
def _face_of(character: str, is_wide: bool) -> str | None:
    if is_wide:
        return _face_of("中", False)
    for path in _installed():
        font = _loaded(path)
        if font and ord(character) in font.face.charToGlyph and ord(character) <= 0xFFFF:
            return path.name
    if character.encode("cp1252", "ignore"):
        return _LATIN
    if character >= _WIDE and character.encode("gbk", "ignore"):
        return _built_in_chinese()
    return None


@cache
def _built_in_chinese() -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(_CHINESE))
    return _CHINESE


@cache
def _loaded(path: Path) -> TTFont | None:
    with suppress(TTFError, OSError):  # It is damaged, or forbids embedding.
        pdfmetrics.registerFont(font := TTFont(path.name, str(path)))
        return font
    return None


@cache
def _installed() -> list[Path]:
    folders = [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), Path("/usr/share/fonts")]
    folders += [Path("/System/Library/Fonts"), Path("/Library/Fonts")]
    found = {path.name.lower(): path for folder in folders for path in folder.rglob("*.[tT][tT]?")}
    return [found[name] for name in _FILES if name in found]
