"""The lines of prose on or near the screen, read without reading the whole draft."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextBlock, QTextDocument

from lime_desktop.text.passages import Span
from lime_desktop.ui.editor.paragraph import CHANGE_PROPERTY
from lime_desktop.ui.widgets.fields import fragments
from lime_desktop.ui.widgets.utf16 import Utf16Offsets
from lime_desktop.ui.write.editor import Editor

_NEAR = 1500
"""How many characters beyond each edge of the screen are read."""
_LONGEST_SENTENCE = 500


@dataclass(frozen=True)
class LineInView:
    """A paragraph, or some sentences of a long one. Positions count UTF-16 units, as Qt does."""

    position: int
    text: str
    suggested: tuple[Span, ...]
    """The positions of waiting suggestions, where old and new words stand side by side."""

    def positions(self, span: Span) -> Span:
        start, end = (self.position + Utf16Offsets.length(self.text[:offset]) for offset in span)
        return start, end


def lines_in_view(editor: Editor) -> list[LineInView]:
    document, source, view = editor.document(), editor.page_layout.source, editor.viewport().rect()
    start = max(editor.cursorForPosition(QPoint()).position() - _NEAR, 0)
    end = editor.cursorForPosition(view.bottomRight()).position() + _NEAR
    return [
        _line(block, start, end, editor.suggestions.is_in_use)
        for block in _blocks(document, start, end)
        if block.length() > 1 and not source.shape(block.blockNumber()).kind.is_verbatim
    ]


def _blocks(document: QTextDocument, start: int, end: int) -> Iterator[QTextBlock]:
    block = document.findBlock(start)
    while block.isValid() and block.position() < end:
        yield block
        block = block.next()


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
        first, text = first + Utf16Offsets.length(text[:cut]), text[cut:]
    suggested = tuple(
        (part.position(), part.position() + part.length())
        for part in (fragments(block) if has_suggestions else ())
        if part.charFormat().hasProperty(CHANGE_PROPERTY)
    )
    return LineInView(position + first, text, suggested)
