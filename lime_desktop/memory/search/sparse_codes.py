"""Sparse codes: a short statement's identity, as 2,048 bits. They are recomputed, never stored."""

import hashlib
import struct
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache

RESTATES = 0.85
RELATED = 0.45

_BITS = 2048


class CodePart(IntEnum):
    """The role that a term plays. The same term in another role sets other bits."""

    WHO = 1
    WHAT = 2
    ABOUT = 3
    WHEN = 4
    WHERE = 5
    HOW_MUCH = 6
    POLARITY = 7


def encode(parts: Mapping[CodePart, Iterable[str]]) -> int:
    code = 0
    for part, terms in parts.items():
        for term in terms:
            code |= _bits(part, term)
    return code


def likeness(one: int, other: int) -> float:
    """Their Jaccard similarity."""
    return (one & other).bit_count() / max((one | other).bit_count(), 1)


@lru_cache(maxsize=2048)
def _bits(part: CodePart, term: str) -> int:
    places = struct.unpack("<8H", hashlib.blake2s(term.encode(), digest_size=16).digest())
    # An odd multiplier makes this a permutation of the places.
    return sum({1 << (place * (2 * part + 1) + 293 * part) % _BITS for place in places})
