"""A document to be saved. Its text is only ever text, in every format."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from lime_desktop.core.errors import LimeError

# XML cannot hold these at all.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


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


@dataclass(frozen=True)
class Block:
    text: str
    level: int = 0
    """Of a heading; 0 for a paragraph."""

    @property
    def lines(self) -> list[str]:
        return _CONTROLS.sub(" ", self.text).split("\n")


@dataclass(frozen=True)
class Document:
    title: str
    blocks: tuple[Block, ...]
    """A heading of level 1 is the title, and one of level 2 begins a page."""


def paragraphs(text: str) -> list[Block]:
    return [Block(one.strip("\n")) for one in re.split(r"\n\s*\n", text) if one.strip()]
