"""Finding tables among a paragraph's lines. Unlike GitHub's, a long row loses no cell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_PIPE = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r":?-+:?")
_ALIGNS = {(True, True): "center", (False, True): "right"}


@dataclass(frozen=True)
class TypedTable:
    rows: list[list[str]]
    aligns: tuple[str, ...]


def tables_apart(paragraph: str) -> Iterator[str | TypedTable]:
    """The paragraph's tables, and the text around them."""
    lines = [line.strip() for line in paragraph.split("\n")]
    taken = place = 0
    while (place := place + 1) < len(lines):
        if not (_PIPE.search(lines[place - 1]) and _is_delimiter(lines[place])):
            continue
        end = place + 1
        while end < len(lines) and _PIPE.search(lines[end]):
            end += 1
        if table := _table(lines[place - 1 : end]):
            if before := "\n".join(lines[taken : place - 1]):
                yield before
            yield table
            taken = end
        place = end
    if rest := "\n".join(lines[taken:]) if taken else paragraph:
        yield rest


def _is_delimiter(line: str) -> bool:
    return "|" in line and "-" in line and all(map(_DASHES.fullmatch, _cells(line)))


def _cells(line: str) -> list[str]:
    cells = _PIPE.split(line.removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] else cells[:-1])]


def _table(lines: list[str]) -> TypedTable | None:
    head, dashes, *body = map(_cells, lines)
    width = max(map(len, (head, *body)))
    # Filling out many short rows to the length of one long row would take quadratic time.
    if not 0 < width * len(lines) <= 4 * sum(map(len, lines)):
        return None
    head, dashes, *body = (row[:width] + [""] * (width - len(row)) for row in (head, dashes, *body))
    aligns = (_ALIGNS.get((one[:1] == ":", one[-1:] == ":"), "left") for one in dashes)
    return TypedTable([head, *body], tuple(aligns))
