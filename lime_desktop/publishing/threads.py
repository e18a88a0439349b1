"""A thread: posts with a line of dashes between them."""

import re
from collections.abc import Iterator
from itertools import groupby

from lime_desktop.publishing import plain
from lime_desktop.publishing.channel_limits import measure_posts
from lime_desktop.text.markdown.document import Block, Document, Run, Shape, led_by
from lime_desktop.text.passages import sentence_spans

_BETWEEN = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)


def posts_of(document: Document) -> list[str]:
    """Each post as it would be pasted, with the footnotes that it cites."""
    posts = []
    for is_rule, group in groupby(document.blocks, _is_between):
        blocks = [] if is_rule else list(group)
        for note in sorted({run.note for block in blocks for run in block.every_run} - {0}):
            blocks += led_by(Run(f"[{note}] "), document.notes[note - 1])
        posts.append(plain.text_of(Document("", tuple(blocks))))
    return [post for post in posts if post.strip()]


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
