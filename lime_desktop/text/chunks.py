"""Cutting a long text into chunks, so that an edit changes only the chunks that it touches."""

import re
from zlib import crc32

_SENTENCE = re.compile(r"[^\n.!?。！？]{0,400}.?", re.DOTALL)
_SHORTEST, _LONGEST = 1000, 8000
_ONE_IN = 16


def chunks(text: str) -> list[str]:
    """A sentence's own words decide whether a chunk ends with it, and its place does not."""
    found, start, end = [], 0, 0
    for sentence in _SENTENCE.findall(text):
        end += len(sentence)
        if end - start >= _LONGEST or (end - start >= _SHORTEST and _may_end_a_chunk(sentence)):
            found.append(text[start:end])
            start = end
    return [*found, text[start:]] if start < len(text) else found


def _may_end_a_chunk(sentence: str) -> bool:
    return crc32(sentence.encode(errors="surrogatepass")) % _ONE_IN == 0
