"""The font files on this computer."""

import os
from functools import cache
from pathlib import Path


@cache
def installed_fonts() -> dict[str, Path]:
    """By the file's name, in lower case."""
    folders = [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), Path("/usr/share/fonts")]
    folders += [Path("/System/Library/Fonts"), Path("/Library/Fonts")]
    found = (path for folder in folders for path in folder.rglob("*.[tToO][tT]?"))
    return {path.name.lower(): path for path in found}
