"""A document as Markdown."""

import re

from lime_desktop.publishing.document import Block, Document

_INLINE = re.compile(r"[\\`*\[\]<|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)")
_LINE_START = re.compile(r"^ *(?:(?P<mark>[#>+=-])|(?P<number>\d+)(?=[.)](?: |$)))")


def text_of(document: Document) -> str:
    return "\n\n".join(map(_block, document.blocks)) + "\n"


def rendered(document: Document) -> bytes:
    return text_of(document).encode()


def _block(block: Block) -> str:
    lines = [_escaped(line.strip(" \t")) for line in block.lines]
    if block.level:
        return f"{'#' * block.level} {re.sub('#$', '&#35;', ' '.join(lines))}"
    return "  \n".join(lines)


def _escaped(line: str) -> str:
    """So that it reads as it was typed, and can never load a picture or a page."""

    def opening(start: re.Match[str]) -> str:
        return f"\\{start['mark']}" if start["mark"] else f"{start['number']}\\"

    return _LINE_START.sub(opening, _INLINE.sub(r"\\\g<0>", line))
