"""Telling where one Enter ends a paragraph from where it ends a line of verse or an address."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from lime_desktop.text.markdown.document import (
    Block,
    Document,
    Run,
    Runs,
    Shape,
    lines_of,
    merged,
    prose_of,
)
from lime_desktop.text.measure import count_wide

# In Latin letters. 70 is longer than a line of verse, and is 20 Chinese characters.
_LONG, _VERY_LONG, _WIDE = 70, 130, 3.5
_ENDED = re.compile(r"[.!?:…。！？：～~\U0001f300-\U0001faff][\"'”’」』）)\ufe0f]{0,3}$")


def paragraphed(document: Document) -> Document:
    return replace(document, blocks=tuple(p for b in document.blocks for p in _paragraphs(b)))


def block_of(lines: Sequence[Runs], like: Block) -> Block:
    runs = merged([run for line in lines for run in (Run("\n"), *line)][1:])
    return replace(like, text=prose_of(runs), styled=runs)


def _paragraphs(block: Block) -> Iterator[Block]:
    if block.shape is not Shape.TEXT or block.depth or "\n" not in block.text:
        yield block
        return
    lines = lines_of(block.runs)
    starts = _starts([prose_of(line).strip() for line in lines])
    kept = {0, len(lines), *(start for start in starts if start - 1 not in block.hard_breaks)}
    shown = (n for n, line in enumerate(lines) if line and all(run.picture for run in line))
    kept |= {edge for number in shown for edge in (number, number + 1)}
    for start, end in pairwise(sorted(kept)):
        yield block_of(lines[start:end], block)


def _starts(lines: list[str]) -> Iterator[int]:
    """A line of prose stands alone. So do short sentences beside one, unless they scan alike."""
    is_wrapped = max(map(len, lines)) < _VERY_LONG and any(map(_runs_on, lines, lines[1:]))
    if is_wrapped or not any(map(_is_prose, lines)):
        return
    for is_prose, group in groupby(range(len(lines)), lambda place: _is_prose(lines[place])):
        places = list(group)
        are_sentences = all(_ENDED.search(lines[place]) for place in places)
        scan_alike = len({len(lines[place]) for place in places}) == 1
        yield from places if is_prose or (are_sentences and not scan_alike) else places[:1]


def _runs_on(line: str, following: str) -> bool:
    """Whether a sentence was wrapped at a margin between the two."""
    is_full = len(line) > _LONG - 15 and not count_wide(line)
    return is_full and following[:1].islower() and not _ENDED.search(line)


def _is_prose(line: str) -> bool:
    length = len(line) + count_wide(line) * (_WIDE - 1)
    return length >= _VERY_LONG or (length >= _LONG and bool(_ENDED.search(line)))
