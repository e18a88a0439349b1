"""The marked words that the writer has called fine. A draft keeps their digests, not the words."""

import hashlib
from collections.abc import Iterable


def with_more(dismissed: str, marked: Iterable[str]) -> str:
    return " ".join(dict.fromkeys([*dismissed.split(), *map(_digest, marked)]))


def has(dismissed: str, words: str) -> bool:
    return bool(dismissed) and _digest(words) in dismissed


def _digest(words: str) -> str:
    return hashlib.sha256(words.encode("utf-8", "replace")).hexdigest()[:10]
