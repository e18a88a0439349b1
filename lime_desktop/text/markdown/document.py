"""The document model that every export format renders. Its text is never treated as markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, Flag, auto
from itertools import groupby

# XML cannot hold most of these at all, and a terminal would obey the rest.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
BULLET = "•"


class Style(Flag):
    PLAIN = 0
    BOLD = auto()
    ITALIC = auto()
    STRUCK = auto()
    CODE = auto()


class Shape(Enum):
    TEXT = auto()
    CODE = auto()
    RULE = auto()
    TABLE = auto()


@dataclass(frozen=True)
class Run:
    text: str
    style: Style = Style.PLAIN
    link: str = ""
    """A web or mail address, and never anything else."""


Runs = tuple[Run, ...]


@dataclass(frozen=True)
class Nest:
    """An enclosing quotation, list or list item. `tag` is its HTML element."""

    tag: str
    serial: int
    marker: str = ""
    """An item's bullet, or its number as the writer typed it."""


@dataclass(frozen=True)
class Block:
    text: str
    level: int = 0
    """The heading level, or 0 for a paragraph."""
    shape: Shape = Shape.TEXT
    styled: Runs = ()
    """The same text, if any of it has a style or a link."""
    rows: tuple[tuple[Runs, ...], ...] = ()
    """A table's cells, header first. All rows have the same length."""
    language: str = ""
    """A code block's language."""
    within: tuple[Nest, ...] = ()
    marker: str = ""
    """The bullet or number, if this block begins a list item."""
    is_close: bool = False
    """No blank line came before it."""

    @property
    def runs(self) -> Runs:
        return self.styled or (Run(printable(self.text)),)

    @property
    def depth(self) -> int:
        return sum(nest.tag == "li" for nest in self.within)

    @property
    def quotes(self) -> int:
        return sum(nest.tag == "blockquote" for nest in self.within)


@dataclass(frozen=True)
class Document:
    title: str
    blocks: tuple[Block, ...]
    """A heading of level 1 is the title."""
    has_chapters: bool = False
    """Whether each level 2 heading begins a chapter."""

    def paged(self) -> Iterator[tuple[Block, bool]]:
        """Each block, and whether it begins a new page."""
        chapters = 0
        for block in self.blocks:
            chapters += block.level == 2
            yield block, self.has_chapters and block.level == 2 and chapters > 1


def paragraphs(text: str) -> list[Block]:
    """Literal text: nothing in it is read as Markdown."""
    return [Block(one.strip("\n")) for one in re.split(r"\n\s*\n", text) if one.strip()]


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def words_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def merged(runs: Iterable[Run]) -> Runs:
    alike = groupby((run for run in runs if run.text), lambda run: (run.style, run.link))
    return tuple(Run(words_of(group), style, link) for (style, link), group in alike)


def lines_of(runs: Runs) -> list[Runs]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = (replace(run, text=text) for text in run.text.split("\n"))
        lines[-1].append(first)
        lines += [[other] for other in others]
    return [merged(line) for line in lines]


def spelt_out(runs: Runs) -> Runs:
    """Replace each link with its text followed by its address in brackets."""
    result: list[Run] = []
    for link, group in groupby(runs, lambda run: run.link):
        words = [replace(run, link="") for run in group]
        address = link.removeprefix("mailto:")
        result += words + [Run(f" ({address})")] * (address not in words_of(words))
    return merged(result)
