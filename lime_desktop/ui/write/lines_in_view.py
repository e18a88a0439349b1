"""The lines of prose on or near the screen, read without reading the whole draft."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextBlock, QTextDocument

from lime_desktop.text.passages import Span
from lime_desktop.text.proofing import FENCE, fenced, front_matter
from lime_desktop.ui.widgets.fields import fragments
from lime_desktop.ui.widgets.highlighter import CHANGE_PROPERTY, utf16_length
from lime_desktop.ui.write.editor import Editor

_NEAR = 1500
"""How many characters beyond each edge of the screen are read."""
_LONGEST_SENTENCE = 500
_LONGEST_FRONT_MATTER = 100


@dataclass(frozen=True)
class LineInView:
    """A paragraph, or some sentences of a long one. Positions count UTF-16 units, as Qt does."""

    position: int
    text: str
    suggested: tuple[Span, ...]
    """The positions of waiting suggestions, where old and new words stand side by side."""

    def positions(self, span: Span) -> Span:
        start, end = (self.position + utf16_length(self.text[:offset]) for offset in span)
        return start, end


def lines_in_view(editor: Editor) -> list[LineInView]:
    document, view = editor.document(), editor.viewport().rect()
    start = max(editor.cursorForPosition(QPoint()).position() - _NEAR, 0)
    end = editor.cursorForPosition(view.bottomRight()).position() + _NEAR
    opening = islice(_blocks(document, 0, end + _NEAR), _LONGEST_FRONT_MATTER)
    code = [
        front_matter([block.text() for block in opening]),
        *fenced(_with_fences(document, end), document.blockCount()),
    ]
    first = document.findBlock(start).blockNumber()
    code = [lines for lines in code if lines.stop > first]
    return [
        _line(block, start, end, editor.suggestions.is_in_use)
        for block in _blocks(document, start, end)
        if block.length() > 1 and not any(block.blockNumber() in lines for lines in code)
    ]


def _blocks(document: QTextDocument, start: int, end: int) -> Iterator[QTextBlock]:
    block = document.findBlock(start)
    while block.isValid() and block.position() < end:
        yield block
        block = block.next()


def _with_fences(document: QTextDocument, end: int) -> Iterator[tuple[int, str]]:
    position, exactly = 0, QTextDocument.FindFlag.FindCaseSensitively
    while position < end and not (found := document.find(FENCE, position, exactly)).isNull():
        block = found.block()
        yield block.blockNumber(), block.text()
        position = block.position() + block.length()


def _line(block: QTextBlock, start: int, end: int, has_suggestions: bool) -> LineInView:
    position, length = block.position(), block.length() - 1
    first, last = max(start - position, 0), min(end - position, length)
    units = block.text().encode("utf-16-le", "surrogatepass")
    text = units[2 * first : 2 * last].decode("utf-16-le", "surrogatepass")
    # A cut falls between sentences if it can, and otherwise between words.
    if last < length:
        text = text[: text.rfind(". ", -_LONGEST_SENTENCE) + 1 or text.rfind(" ") + 1]
    if first:
        cut = text.find(". ", 0, _LONGEST_SENTENCE) + 1 or text.find(" ") + 1 or len(text)
        first, text = first + utf16_length(text[:cut]), text[cut:]
    suggested = tuple(
        (part.position(), part.position() + part.length())
        for part in (fragments(block) if has_suggestions else ())
        if part.charFormat().hasProperty(CHANGE_PROPERTY)
    )
    return LineInView(position + first, text, suggested)
