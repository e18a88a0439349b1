"""The document model that every export format renders. Its text is never treated as markup."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, auto
from itertools import groupby

# XML cannot hold most of these at all, and a terminal would obey the rest.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s<>\\]+", re.IGNORECASE)
"""What a link may lead to."""
BULLET, TO_DO, DONE = "•", "☐", "☑"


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
    picture: str = ""
    """A picture's address, as typed. `text` is then its description, which may be empty."""
    label: str = ""
    """The label of the footnote that `text` marks."""
    note: int = 0
    """That footnote's number. It is 0, and `text` is as typed, if it is uncited or undefined."""

    @property
    def is_prose(self) -> bool:
        return not (self.picture or self.label)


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
    """Its prose, without the marks of footnotes and the descriptions of pictures."""
    level: int = 0
    """The heading level, or 0 for a paragraph."""
    shape: Shape = Shape.TEXT
    styled: Runs = ()
    """All that it shows, if that is more than unstyled prose."""
    rows: tuple[tuple[Runs, ...], ...] = ()
    """A table's cells, header first. All rows have the same length."""
    aligns: tuple[str, ...] = ()
    """Each column's alignment: left, center or right."""
    language: str = ""
    """A code block's language."""
    within: tuple[Nest, ...] = ()
    marker: str = ""
    """The bullet or number, if this block begins a list item."""
    box: str = ""
    """`TO_DO` or `DONE`, if that item is a task."""
    is_close: bool = False
    """No blank line came before it."""
    hard_breaks: frozenset[int] = frozenset()
    """The lines, counted from 0, that end in two spaces or a backslash."""

    @property
    def runs(self) -> Runs:
        return self.styled or (Run(printable(self.text)),)

    @property
    def every_run(self) -> Runs:
        return tuple(run for row in self.rows for cell in row for run in cell) or self.runs

    @property
    def sign(self) -> str:
        """What stands before an item. A box takes the place of a bullet."""
        return f"{self.marker.strip(BULLET)} {self.box}".strip() if self.box else self.marker

    def with_runs(self, change: Callable[[Runs], Runs]) -> "Block":
        if self.rows:
            return replace(self, rows=tuple(tuple(map(change, row)) for row in self.rows))
        if not self.styled:
            return self
        runs = change(self.styled)
        return replace(self, text=prose_of(runs), styled=runs)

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
    notes: tuple[tuple[Block, ...], ...] = ()
    """The footnotes, in the order in which they are first cited."""
    front_matter: str = ""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """The pictures that can be shown, by address. Parsing finds none: they are in the vault."""

    @property
    def end_notes(self) -> list[Block]:
        """The footnotes, each led by its number, for a format that has no pages."""
        marked = (led_by(Run(f"[{n}] "), note) for n, note in enumerate(self.notes, 1))
        return [replace(block, is_close=True) for note in marked for block in note]

    @property
    def every_block(self) -> tuple[Block, ...]:
        return (*self.blocks, *(block for note in self.notes for block in note))

    def with_runs(self, change: Callable[[Runs], Runs]) -> "Document":
        blocks, *notes = (
            tuple(block.with_runs(change) for block in part) for part in (self.blocks, *self.notes)
        )
        return replace(self, blocks=blocks, notes=tuple(notes))

    def paged(self) -> Iterator[tuple[Block, bool]]:
        """Each block, and whether it begins a new page."""
        chapters = 0
        for block in self.blocks:
            chapters += block.level == 2
            yield block, self.has_chapters and block.level == 2 and chapters > 1


def paragraphs(text: str) -> list[Block]:
    """Literal text: nothing in it is read as Markdown."""
    return [Block(one.strip("\n")) for one in re.split(r"\n\s*\n", text) if one.strip()]


def led_by(mark: Run, note: Sequence[Block]) -> list[Block]:
    """A footnote, which begins with a paragraph or a table, with `mark` before its words."""
    first, *rest = [Block(""), *note] if note[0].rows else note
    return [replace(first, styled=merged((mark, *first.runs))), *rest]


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def words_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def prose_of(runs: Iterable[Run]) -> str:
    return words_of(run for run in runs if run.is_prose)


def merged(runs: Iterable[Run]) -> Runs:
    result: list[Run] = []
    shown = (run for run in runs if run.text or run.picture)
    for (is_prose, style, link), group in groupby(shown, lambda r: (r.is_prose, r.style, r.link)):
        alike = list(group)
        result += [Run(words_of(alike), style, link)] if is_prose else alike
    return tuple(result)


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
