"""Showing Markdown in a plain text field, while the text stays plain source."""

from PySide6.QtGui import QSyntaxHighlighter, QTextDocument

from lime_desktop.text.markdown.inline_marks import marks_in
from lime_desktop.text.markdown.source_lines import SourceLines
from lime_desktop.ui.widgets.markdown_styles import MarkdownStyles
from lime_desktop.ui.widgets.utf16 import Utf16Offsets

_LONGEST_STYLED = 20_000


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._caret_block = -1

    def follow_caret(self, block: int) -> None:
        """A line shows its marks only while the caret is in it."""
        left, self._caret_block = self._caret_block, block
        for number in {left, block} if left != block else ():
            self.rehighlightBlock(self.document().findBlockByNumber(number))

    def highlightBlock(self, text: str) -> None:
        shape, marks = SourceLines([text]).shape(0), marks_in(text[:_LONGEST_STYLED])
        if not (marks or shape.prefix):
            return
        styles, offsets = (
            MarkdownStyles(self.document().defaultFont().pixelSize()),
            Utf16Offsets(text),
        )
        has_caret = self.currentBlock().blockNumber() == self._caret_block
        for start, end, added in (
            *styles.of_line(text, shape, shows_prefix=has_caret or not shape.level),
            *styles.of_marks(marks, set(marks) if has_caret else ()),
        ):
            for unit in range(offsets.units(start), offsets.units(end)):
                (style := self.format(unit)).merge(added)
                self.setFormat(unit, 1, style)
