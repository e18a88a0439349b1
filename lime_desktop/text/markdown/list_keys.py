"""Enter, Tab and Backspace in a list or a quotation. Each gives None where it is ordinary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lime_desktop.text.markdown.edits import Edit, line_at, lines_over, replacing
from lime_desktop.text.passages import Span
from lime_desktop.text.replacements import Replacement

_QUOTES = re.compile(r"(?:> ?)+")
_ITEM = re.compile(r"((?:> ?)*)([ \t]*)([-*+]|\d{1,9}[.)]) +(\[[ xX]\] +)?")
_BELONGS = re.compile(r"(?:> ?)*(?:[ \t]|$)")


@dataclass(frozen=True)
class _Item:
    lead: Span
    """Where its indent and marker stand."""
    indent: int
    marker: str
    is_moved: bool = False

    @property
    def written(self) -> str:
        return " " * self.indent + self.marker

    @property
    def inner_indent(self) -> int:
        return len(self.written) + 1


def enter(text: str, caret: int) -> Edit | None:
    """Begin the next item, or end the list at an empty one."""
    start, end = line_at(text, caret)
    lead = _ITEM.match(text, start, end) or _QUOTES.match(text, start, end)
    if not lead or caret < lead.end():
        return None
    if not text[lead.end() : end].strip():
        is_nested = lead.re is _ITEM and lead[2]
        return nest(text, (caret, caret), False) if is_nested else _ended(text, (start, end))
    rest = text[caret:end]
    split = caret, end - len(rest.lstrip(" "))
    if lead.re is _QUOTES:
        return Edit.typing(text, split, f"\n{lead[0]}")
    items = _items_around(text, (start, end))
    place = next(n for n, item in enumerate(items) if item.lead[0] == lead.start(2)) + 1
    items.insert(place, replace(items[place - 1], lead=split))
    numbered = _numbered(items)
    added = f"\n{lead[1]}{numbered[place].written} " + "[ ] " * bool(lead[4])
    typed = Edit.typing(text, split, added)
    return replace(typed, changes=(*typed.changes, *_rewritten(text, numbered[place + 1 :])))


def nest(text: str, selection: Span, deeper: bool) -> Edit | None:
    """Move the selected items, with those under them, a level in or out."""
    lines = [*lines_over(text, selection)]
    if not (lead := _ITEM.match(text, *lines[0])):
        return None
    items = _items_around(text, lines[0])
    first = next(n for n, item in enumerate(items) if item.lead[0] == lead.start(2))
    indent, above = items[first].indent, reversed(items[:first])
    if deeper:
        sibling = next((item for item in above if item.indent <= indent), None)
        new = sibling.inner_indent if sibling and sibling.indent == indent else indent
    else:
        new = next((item.indent for item in above if item.indent < indent), 0)
    for place, item in enumerate(items[first:], first):
        if item.lead[0] > lines[-1][1] and item.indent <= indent:
            break
        moved = max(item.indent + new - indent, 0)
        items[place] = replace(item, indent=moved, is_moved=new != indent)
    return Edit.keeping(_rewritten(text, _numbered(items)), selection)


def backspace(text: str, caret: int) -> Edit | None:
    """Just after a marker, which is not shown as typed, take all of it away."""
    line = line_at(text, caret)
    if (item := _ITEM.match(text, *line)) and item.end() == caret:
        if item[2]:
            return nest(text, (caret, caret), False)
        return Edit.typing(text, (item.start(3), caret), "")
    if (quotes := _QUOTES.match(text, *line)) and quotes.end() == caret:
        return Edit.typing(text, (text.rindex(">", 0, caret), caret), "")
    return None


def _ended(text: str, line: Span) -> Edit:
    """A blank line keeps the next paragraph out of the list."""
    return Edit.typing(text, line, "\n" * bool(text[max(line[0] - 2, 0) : line[0]].strip()))


def _items_around(text: str, line: Span) -> list[_Item]:
    def belongs(span: Span) -> bool:
        return bool(_ITEM.match(text, *span) or _BELONGS.match(text, *span))

    start, end = line
    while start and belongs(above := line_at(text, start - 1)):
        start = above[0]
    while end < len(text) and belongs(below := line_at(text, end + 1)):
        end = below[1]
    found = (_ITEM.match(text, *one) for one in lines_over(text, (start, end)))
    return [_Item((m.start(2), m.end(3)), len(m[2].expandtabs(4)), m[3]) for m in found if m]


def _numbered(items: list[_Item]) -> list[_Item]:
    """Each numbered item follows the one before it. An outermost list keeps its first number."""
    done: list[_Item] = []
    open_items: list[_Item] = []
    for item in items:
        sibling = None
        while open_items and open_items[-1].indent >= item.indent:
            sibling = open_items.pop()
        before = sibling.marker if sibling and sibling.indent == item.indent else ""
        if before and item.is_moved and before[0].isdigit() != item.marker[0].isdigit():
            item = replace(item, marker=before)  # It joins a list of the other sort.
        if item.marker[0].isdigit() and (before[:1].isdigit() or open_items):
            number = int(before[:-1]) + 1 if before[:1].isdigit() else 1
            item = replace(item, marker=f"{number}{item.marker[-1]}")
        open_items.append(item)
        done.append(item)
    return done


def _rewritten(text: str, items: list[_Item]) -> Iterator[Replacement]:
    for item in items:
        if text[slice(*item.lead)].expandtabs(4) != item.written:
            yield replacing(text, item.lead, item.written)
