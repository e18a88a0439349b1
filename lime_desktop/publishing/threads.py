"""A thread: posts with a line of dashes between them."""

import re
from collections.abc import Iterator

from lime_desktop.publishing.channel_limits import measure_posts
from lime_desktop.text.passages import sentence_spans

_BETWEEN = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)


def posts_in(text: str) -> list[str]:
    return [post.strip() for post in _BETWEEN.split(text) if post.strip()]


def split(text: str) -> str:
    """The same words, with each post that is too long divided between its sentences."""
    return "\n\n---\n\n".join(part for post in posts_in(text) for part in _fitting(post))


def _fitting(post: str) -> Iterator[str]:
    first = last = 0
    for start, end in sentence_spans(post):
        if last > first and measure_posts([post[first:end]])[0].over:
            yield post[first:last]
            first = start
        last = end
    yield post[first:]
