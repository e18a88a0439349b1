"""Showing Markdown and suggested changes, while the text stays plain source."""

import re

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from lime_desktop.drafts.authorship import Change
from lime_desktop.text.markdown.emphasis import roles
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.difference import change_style
from lime_desktop.ui.widgets.fields import fragments

CHANGE_PROPERTY = QTextCharFormat.Property.UserProperty.value
"""On the characters of a suggestion: whether each is kept, removed or added."""

_HEADING = re.compile(r"(#{1,6} +)\S")
_EMPHASIS = re.compile(r"(?<!\\)(\*\*|\*|~~)(?=[^\s*])(.{1,400}?)(?<=[^\s*\\])\1")
# A link's brackets and address, a footnote's label, and a backslash before a mark.
_QUIET = re.compile(
    r"(?<!\\)(?:\[(?=[^\[\]]{1,400}\]\()|\]\([^\s()]*\)|\[\^\w+\]:?)|\\(?=[*_`~\[\]<>#|.+-])"
)


def utf16_length(text: str) -> int:
    """Qt counts UTF-16 units, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._caret_block = -1

    def follow_caret(self, block: int) -> None:
        """A heading shows its marks only while the caret is in it."""
        left, self._caret_block = self._caret_block, block
        for number in {left, block} if left != block else ():
            line = self.document().findBlockByNumber(number)
            if line.text().startswith("#"):
                self.rehighlightBlock(line)

    def highlightBlock(self, text: str) -> None:
        self._markdown(text)
        block = self.currentBlock()
        for part in fragments(block):
            if change := part.charFormat().stringProperty(CHANGE_PROPERTY):
                start = part.position() - block.position()
                self._merge(start, start + part.length(), change_style(Change(change)))
                if change == Change.REMOVED:  # Or the old words would run into the new.
                    gap = QTextCharFormat()
                    gap.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                    gap.setFontLetterSpacing(4)
                    self._merge(start + part.length() - 1, start + part.length(), gap)

    def _merge(self, start: int, end: int, added: QTextCharFormat) -> None:
        for position in range(start, end):
            (style := self.format(position)).merge(added)
            self.setFormat(position, 1, style)

    def _markdown(self, text: str) -> None:
        if heading := _HEADING.match(text):
            self._heading(text, len(heading[1]))
            return
        for match in _EMPHASIS.finditer(text):
            start, mark = utf16_length(text[: match.start()]), len(match[1])
            if not (roles(text, *match.span(1))[0] and roles(text, match.end(2), match.end())[1]):
                continue
            style = QTextCharFormat()
            if match[1] == "~~":
                style.setFontStrikeOut(True)
            elif mark == 2:
                style.setFontWeight(QFont.Weight.Bold)
            else:
                style.setFontItalic(True)
            self.setFormat(start, utf16_length(match[0]), theme.colour("track"))
            self.setFormat(start + mark, utf16_length(match[2]), style)
        place = done = 0
        for match in _QUIET.finditer(text):
            place, done = place + utf16_length(text[done : match.start()]), match.start()
            self.setFormat(place, utf16_length(match[0]), theme.colour("quiet"))

    def _heading(self, text: str, marks: int) -> None:
        size = self.document().defaultFont().pixelSize()
        style = QTextCharFormat()
        style.setFontWeight(QFont.Weight.DemiBold)
        style.setProperty(
            QTextCharFormat.Property.FontPixelSize, round(size * (1.6 if marks == 2 else 1.2))
        )
        self.setFormat(0, utf16_length(text), style)
        if self.currentBlock().blockNumber() == self._caret_block:
            style.setForeground(theme.colour("track"))
        else:
            style.setForeground(QColor(0, 0, 0, 0))
            style.setProperty(QTextCharFormat.Property.FontPixelSize, 1)
        self.setFormat(0, marks, style)
