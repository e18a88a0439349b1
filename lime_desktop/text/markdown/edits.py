"""What a formatting key does to a text: some replacements, and where the selection then is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lime_desktop.text.passages import Span
from lime_desktop.text.replacements import Replacement


@dataclass(frozen=True)
class Edit:
    changes: tuple[Replacement, ...]
    selection: Span
    """In the changed text."""

    @classmethod
    def keeping(cls, changes: Iterable[Replacement], selection: Span) -> "Edit":
        """The selection stays on its words, inside anything that is put around them."""
        made = tuple(sorted((c for c in changes if c.before != c.after), key=lambda c: c.span))
        start = _moved(selection[0], made, passes_new_text=True)
        return cls(made, (start, max(start, _moved(selection[1], made, passes_new_text=False))))

    @classmethod
    def typing(cls, text: str, span: Span, new: str, caret: int | None = None) -> "Edit":
        """`caret` is its place in `new`, if not at the end."""
        place = span[0] + (len(new) if caret is None else caret)
        return cls((replacing(text, span, new),), (place, place))


def replacing(text: str, span: Span, new: str) -> Replacement:
    return Replacement(span[0], text[slice(*span)], new)


def line_at(text: str, place: int) -> Span:
    end = text.find("\n", place)
    return text.rfind("\n", 0, place) + 1, end if end >= 0 else len(text)


def lines_over(text: str, span: Span) -> Iterator[Span]:
    """The whole lines that it touches. One that it only reaches the start of is left out."""
    line = line_at(text, span[0])
    yield line
    while line[1] + 1 < span[1]:
        yield (line := line_at(text, line[1] + 1))


def _moved(place: int, changes: tuple[Replacement, ...], passes_new_text: bool) -> int:
    shift = 0
    for one in changes:
        if one.start > place or (one.start == place and not passes_new_text):
            break
        shift += len(one.after) - (min(one.end, place) - one.start)
    return place + shift
