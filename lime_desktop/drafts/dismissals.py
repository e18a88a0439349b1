"""The marks that the writer has called fine. A draft keeps their digests, not their words."""

import hashlib

from lime_desktop.text.passages import Span

_AROUND = 6


def with_one_more(dismissed: str, text: str, span: Span) -> str:
    return f"{dismissed} {_digest(text, span)}".strip()


def has(dismissed: str, text: str, span: Span) -> bool:
    return bool(dismissed) and _digest(text, span) in dismissed


def _digest(text: str, span: Span) -> str:
    """With their neighbours in the line, so that the same words elsewhere stay marked."""
    before = text[max(span[0] - _AROUND, 0) : span[0]].rpartition("\n")[2]
    after = text[span[1] : span[1] + _AROUND].partition("\n")[0]
    words = before + text[slice(*span)] + after
    return hashlib.sha256(words.encode("utf-8", "replace")).hexdigest()[:10]
