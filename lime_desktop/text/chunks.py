"""Cutting a long text into chunks, so that an edit changes only the chunks that it touches."""

import re
from zlib import crc32

_SENTENCE_END = re.compile("[\n.!?。！？]")
_SHORTEST, _LONGEST = 1000, 8000
_ONE_IN, _WORDS_BEFORE = 8, 24


def chunks(text: str) -> list[str]:
    """A sentence's own last words decide whether a chunk ends with it, and its place does not."""
    found, start = [], 0
    while start < len(text):
        ends = (
            one.end() for one in _SENTENCE_END.finditer(text, start + _SHORTEST, start + _LONGEST)
        )
        end = next(
            (end for end in ends if _ends_a_chunk(text[end - _WORDS_BEFORE : end])),
            start + _LONGEST,
        )
        found.append(text[start:end])
        start = end
    return found


def _ends_a_chunk(words: str) -> bool:
    return crc32(words.encode(errors="surrogatepass")) % _ONE_IN == 0
