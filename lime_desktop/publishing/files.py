"""The kinds of file that a book is saved as, and a title as a file's name."""

import re
from enum import StrEnum
from pathlib import Path

from lime_desktop.core.errors import LimeError

_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')


class Format(StrEnum):
    MARKDOWN = "md"
    WORD = "docx"
    PDF = "pdf"

    @classmethod
    def of(cls, path: Path) -> "Format":
        suffix = path.suffix.lower().removeprefix(".").replace("markdown", "md")
        if suffix not in set(cls):
            raise LimeError("unknown_export_format", path=path)
        return cls(suffix)


def file_name(title: str) -> str:
    return " ".join(_NOT_IN_A_NAME.sub(" ", title).split())[:60].strip(" .")
