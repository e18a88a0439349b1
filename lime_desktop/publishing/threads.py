"""A thread: posts with a line of dashes between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from lime_desktop.publishing import plain
from lime_desktop.publishing.channel_limits import measure_posts
from lime_desktop.text.markdown.document import Block, Document, Run, Shape, led_by
from lime_desktop.text.passages import sentence_spans

_BETWEEN = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)
_NUMBER = re.compile(r"(\d{1,3})/(\d*)")


def posts_of(document: Document) -> list[str]:
    """Each post as it would be pasted, with the footnotes that it cites."""
    posts = []
    for blocks in _parted(document.blocks):
        for note in sorted({run.note for block in blocks for run in block.every_run} - {0}):
            blocks += led_by(Run(f"[{note}] "), document.notes[note - 1])
        posts.append(plain.text_of(Document("", tuple(blocks))))
    return [post for post in posts if post.strip()]


def _parted(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """At its rules or, if it has none, at paragraphs that are numbered as posts are: "2/"."""
    if any(map(_is_between, blocks)):
        yield from (list(group) for is_rule, group in groupby(blocks, _is_between) if not is_rule)
        return
    first = _NUMBER.match(blocks[0].text) if blocks else None
    starts, total = [0], first[2] if first else ""
    for place, block in enumerate(blocks):
        number = _NUMBER.match(block.text)
        if number and int(number[1]) == len(starts) + 1 and number[2] in ("", total):
            starts.append(place)
    yield from (list(blocks[start:end]) for start, end in pairwise([*starts, len(blocks)]))


def _is_between(block: Block) -> bool:
    return block.shape is Shape.RULE and not block.within


def _typed_posts(text: str) -> list[str]:
    return [post.strip() for post in _BETWEEN.split(text) if post.strip()]


def split(text: str) -> str:
    """The same words, with each post that is too long divided between its sentences."""
    return "\n\n---\n\n".join(part for post in _typed_posts(text) for part in _fitting(post))


def _fitting(post: str) -> Iterator[str]:
    first = last = 0
    for start, end in sentence_spans(post):
        if last > first and measure_posts([post[first:end]])[0].over:
            yield post[first:last]
            first = start
        last = end
    yield post[first:]
