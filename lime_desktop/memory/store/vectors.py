"""Vectors at four bits a dimension: making them, and comparing them with a query's."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Nibbles = NDArray[np.uint8]
Signs = NDArray[np.uint64]

# The step that loses least of a normal distribution in 16 levels, in standard deviations.
_STEP = 0.335
_DIMENSIONS_PER_WORD = 64
# Few enough rows that a pass over them stays in the processor's cache.
_DECODED, _COMPARED = 512, 65_536


def unit_rows(vectors: Sequence[bytes]) -> Floats:
    """From the embedder's vectors, which have a signed byte a dimension."""
    rows = np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1).astype(np.float32)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None].clip(1e-9)
    return rows


def cosines(rows: Floats, vector: bytes) -> Floats:
    # Not `@`: BLAS would leave threads spinning on the cores that the models need.
    scores: Floats = np.einsum("ij,j->i", rows, unit_rows([vector])[0])
    return scores


def blend(vectors: Sequence[bytes]) -> bytes:
    """One vector in the embedder's own form, as near to each of these as to the others."""
    total = unit_rows(vectors).sum(axis=0)
    return bytes((total * 127 / max(np.abs(total).max(), 1e-9)).round().astype(np.int8))


def quantise(vectors: Sequence[bytes]) -> Nibbles:
    """A byte holds one dimension of a vector's first half, and one of its second."""
    rows = _padded(unit_rows(vectors))
    levels = (np.floor(rows * np.sqrt(rows.shape[1]) / _STEP).clip(-8, 7) + 8).astype(np.uint8)
    first, second = np.hsplit(levels, 2)
    packed: Nibbles = first << 4 | second
    return packed


def width_of(vector: bytes) -> int:
    """The bytes that it takes once quantised."""
    return (len(vector) + -len(vector) % _DIMENSIONS_PER_WORD) // 2


def dequantise(packed: bytes) -> bytes:
    """A stored vector in the embedder's own form, to search by."""
    nibbles = np.frombuffer(packed, np.uint8)
    levels = np.concatenate([nibbles >> 4, nibbles & 15]).astype(np.int8)
    return (2 * levels - 15).tobytes()


def quantised_cosines(nibbles: Nibbles, rows: NDArray[np.intp], vector: bytes) -> Floats:
    query, half = _padded(unit_rows([vector]))[0], nibbles.shape[1]
    scores, levels = np.empty(len(rows), np.float32), np.empty((_DECODED, 2 * half), np.float32)
    for first in range(0, len(rows), _DECODED):
        some = nibbles[rows[first : first + _DECODED]]
        decoded = levels[: len(some)]
        decoded[:, :half], decoded[:, half:] = some >> 4, some & 15
        decoded -= 7.5
        lengths = np.sqrt(np.einsum("ij,ij->i", decoded, decoded))
        scores[first : first + _DECODED] = np.einsum("ij,j->i", decoded, query) / lengths
    return scores


def signs_of(nibbles: Nibbles) -> Signs:
    """A bit a dimension, with a column for each vector."""
    top = np.ascontiguousarray(nibbles).view(np.uint64) & np.uint64(0x8888_8888_8888_8888)
    signs: Signs = top[:, ::4].copy()
    for shift in (1, 2, 3):
        signs |= top[:, shift::4] >> np.uint64(shift)
    return signs.T


def distances(signs: Signs, vector: bytes) -> NDArray[np.uint16]:
    """In how many dimensions each vector's sign differs from the query's."""
    query, found = signs_of(quantise([vector])), np.empty(signs.shape[1], np.uint16)
    for first in range(0, len(found), _COMPARED):
        some = slice(first, first + _COMPARED)
        np.bitwise_count(signs[:, some] ^ query).sum(0, np.uint16, found[some])
    return found


def _padded(rows: Floats) -> Floats:
    return np.pad(rows, ((0, 0), (0, -rows.shape[1] % _DIMENSIONS_PER_WORD)))
