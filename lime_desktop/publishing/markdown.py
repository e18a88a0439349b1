"""A book's headings and literal paragraphs as Markdown. A draft is Markdown already."""

import re

from lime_desktop.text.markdown.document import Block, Document, printable

_INLINE = re.compile(r"[\\`\[\]<|~]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_LINE_START = re.compile(
    r"^(?:(?P<mark>[>=-]|[+*](?!\S)|#(?=#*(?!\S)))|(?P<number>\d+)(?=[.)](?!\S)))"
)


def text_of(document: Document) -> str:
    return "\n\n".join(map(_block, document.blocks)) + "\n"


def rendered(document: Document) -> bytes:
    return text_of(document).encode()


def _block(block: Block) -> str:
    """Markdown's marks are escaped, so that typed text cannot become an image or a link."""
    typed = (_INLINE.sub(r"\\\g<0>", line) for line in printable(block.text).split("\n"))
    lines = [_LINE_START.sub(_escape_line_start, line.strip(" \t")) for line in typed]
    if block.level:
        return f"{'#' * block.level} {re.sub(r'(?<= )#(?=#*$)', '&#35;', ' '.join(lines))}"
    return "  \n".join(filter(None, lines))


def _escape_line_start(start: re.Match[str]) -> str:
    return f"\\{start['mark']}" if start["mark"] else f"{start['number']}\\"
