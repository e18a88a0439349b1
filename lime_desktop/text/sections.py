"""A draft's sections: each is a Markdown heading and the text under it."""

import re
from dataclasses import dataclass

from lime_desktop.text.passages import Span, trimmed

_HEADING_OR_CODE = re.compile(r"^(?:(```|~~~)(?s:.*?)(?:^\1|\Z)|(#{1,6}) +(\S.*))", re.MULTILINE)


@dataclass(frozen=True)
class DraftSection:
    level: int
    title: str
    heading: Span
    body: Span
    """Up to the next heading, without the blank lines at its ends."""
    end: int


def sections_in(text: str) -> list[DraftSection]:
    found = [match for match in _HEADING_OR_CODE.finditer(text) if match[2]]
    ends = [*(match.start() for match in found[1:]), len(text)]
    return [
        DraftSection(len(match[2]), match[3].strip(), match.span(), _body(text, match, end), end)
        for match, end in zip(found, ends, strict=False)
    ]


def section_at(text: str, place: int) -> DraftSection | None:
    return next((one for one in reversed(sections_in(text)) if one.heading[0] <= place), None)


def _body(text: str, heading: re.Match[str], end: int) -> Span:
    start, stop = trimmed(text, heading.end(), end)
    return (start, stop) if start < stop else (heading.end(), heading.end())
