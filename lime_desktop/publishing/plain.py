"""A document as text with no marks, for places that show exactly what is pasted."""

import re
from collections.abc import Iterable

from lime_desktop.publishing import pictures
from lime_desktop.text.markdown.document import Block, Document, Runs, Shape, spelt_out, words_of

_RULE = "———"
# Xiaohongshu ends a topic at a space, so "#烘焙#面包" would be one. In "#烘焙#" the sign closes it.
_JOINED_TOPICS = re.compile(r"(?<!\S)(?:#\w+){2,}(?!\S)")


def text_of(document: Document) -> str:
    return "\n\n".join(filter(None, map(_joined, (document.blocks, document.end_notes))))


def note_of(document: Document) -> str:
    """A Xiaohongshu note: its title on the first line, and each topic set apart."""
    return _JOINED_TOPICS.sub(lambda t: t[0].replace("#", " #").lstrip(), text_of(document))


def _joined(blocks: Iterable[Block]) -> str:
    shown = ((block, text) for block in blocks if (text := _block(block)))
    return "".join(("\n" if b.is_close else "\n\n") + text for b, text in shown).strip("\n")


def _block(block: Block) -> str:
    text = _RULE if block.shape is Shape.RULE else _words(block.runs).strip("\n")
    if block.rows:
        rows = (" | ".join(map(_words, row)) for row in block.rows)
        text = "\n".join(row.replace("\n", " / ") for row in rows)
    if block.marker:
        return f"{'  ' * (block.depth - 1)}{block.sign} {text}"
    return text and "  " * block.depth + text


def _words(runs: Runs) -> str:
    return words_of(spelt_out(pictures.as_words(runs, ())))
