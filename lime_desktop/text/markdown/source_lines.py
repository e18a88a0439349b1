"""A draft's source as lines, and what the dialect takes each line for."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

from markdown_it.token import Token

from lime_desktop.text.markdown.dialect import parser
from lime_desktop.text.markdown.front_matter import front_matter_of

_FENCE = re.compile(r"[ \t>]*(?:(?:[-+*]|\d+[.)]) +)?(`{3,})([^`]*)$")
_MAY_BE_SHAPED = re.compile(r"[ \t#>*+_|\[\d-]")
_QUOTES = re.compile(r"(?:[ \t]*>)*[ \t]*")
_ITEM = re.compile(r"([-*+]|\d{1,9}[.)])[ \t]+(?:\[([ xX])\](?:[ \t]+|$))?")
_HEADING = re.compile(r"#{1,6}[ \t]+")
_NOTE = re.compile(r"\[\^([^\]]+)\]:[ \t]*")
_OPENING = 100
_LOOKED_BACK = 60
_LONGEST_FRONT_MATTER = 200


class LineKind(Enum):
    TEXT = auto()
    BLANK = auto()
    CODE = auto()
    FENCE = auto()
    FRONT_MATTER = auto()
    RULE = auto()
    TABLE = auto()
    FOOTNOTE = auto()

    @property
    def is_verbatim(self) -> bool:
        return self in (LineKind.CODE, LineKind.FENCE, LineKind.FRONT_MATTER)


@dataclass(frozen=True)
class LineShape:
    kind: LineKind = LineKind.TEXT
    level: int = 0
    """Of a heading."""
    depth: int = 0
    """How many list items it is in."""
    quotes: int = 0
    marker: str = ""
    """The bullet or number of the item that it begins, or a footnote's label."""
    is_done: bool | None = None
    """None unless it has a task box."""
    prefix: int = 0
    """How many characters at its start say all this."""


class SourceLines:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self._shape_of_last = lru_cache(500)(_shape_of_last)

    def replace(self, changed: slice, new: list[str]) -> None:
        self.lines[changed] = new
        self.__dict__.pop("_verbatim", None)

    def shape(self, number: int) -> LineShape:
        line = self.lines[number]
        starts, kinds = self._verbatim
        if kind := kinds[bisect_right(starts, number) - 1]:
            return LineShape(kind)
        if not line or line.isspace():
            return LineShape(LineKind.BLANK)
        if not _MAY_BE_SHAPED.match(line):
            return LineShape()
        first = number  # An indented line belongs to whatever last began at the margin.
        while first > max(number - _LOOKED_BACK, 0) and self.lines[first][:1] in " \t":
            first -= 1
        return self._shape_of_last(*(one[:_OPENING] for one in self.lines[first : number + 1]))

    @cached_property
    def _verbatim(self) -> tuple[list[int], list[LineKind | None]]:
        """The lines at which code or front matter begins or ends, and what begins at each."""
        opening = self.lines[: _LONGEST_FRONT_MATTER if len(self.lines[0]) < _OPENING else 1]
        matter = front_matter_of("\n".join(opening)).rstrip("\n")
        body = matter.count("\n") + 1 if matter else 0
        starts, fence = [0, body], ""
        kinds: list[LineKind | None] = [LineKind.FRONT_MATTER, None]
        for number in [n for n, line in enumerate(self.lines) if "`" in line]:
            found = _FENCE.match(self.lines[number])
            if found and number >= body and not (fence and _is_code(found, fence)):
                fence = "" if fence else found[1]
                starts += number, number + 1
                kinds += LineKind.FENCE, LineKind.CODE if fence else None
        return starts, kinds


def _is_code(found: re.Match[str], fence: str) -> bool:
    return len(found[1]) < len(fence) or bool(found[2].strip())


def _shape_of_last(*lines: str) -> LineShape:
    line, last, tokens = lines[-1], len(lines) - 1, list[Token]()
    start = _end_of(_QUOTES, line, 0)
    item = _ITEM.match(line, start)
    # An item is one as soon as its marker is typed, though CommonMark waits for a word.
    source = "\n".join(lines) + "x" * bool(item and item.end() == len(line))
    parser().block.parse(source, parser(), {}, tokens)
    around = [token for token in tokens if token.map and token.map[0] <= last < token.map[1]]
    types = [token.type for token in around]
    begun = {token.type: token for token in around if token.map and token.map[0] == last}
    shape = LineShape(depth=types.count("list_item_open"), quotes=types.count("blockquote_open"))
    if "hr" in begun:
        return replace(shape, kind=LineKind.RULE, prefix=len(line))
    if "list_item_open" in begun:
        if not item:  # It may yet become "-5" or "1.5".
            return LineShape()
        is_done = item[2] != " " if item[2] else None
        shape, start = replace(shape, marker=item[1], is_done=is_done), item.end()
    if "heading_open" in begun and (end := _end_of(_HEADING, line, start)) > start:
        return replace(shape, level=int(begun["heading_open"].tag[1]), prefix=end)
    if tokens and tokens[0].type == "footnote_reference_open":
        note = _NOTE.match(line)
        label, start = (note[1], note.end()) if note else ("", start)
        return replace(shape, kind=LineKind.FOOTNOTE, marker=label, prefix=start)
    kind = LineKind.TABLE if line[start : start + 1] == "|" else LineKind.TEXT
    return replace(shape, kind=kind, prefix=start if shape.depth or shape.quotes else 0)


def _end_of(pattern: re.Pattern[str], line: str, start: int) -> int:
    return found.end() if (found := pattern.match(line, start)) else start
