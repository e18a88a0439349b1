"""A document as a PDF. Its text is drawn as it stands, and never read as markup."""

from io import BytesIO
from itertools import groupby, zip_longest
from string import punctuation
from urllib.parse import quote

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from lime_desktop.publishing import typefaces, typesetting
from lime_desktop.publishing.typesetting import Line, width_of
from lime_desktop.text.markdown.document import Block, Document, Run, Runs, Shape, Style, printable
from lime_desktop.text.measure import language_of

_SIZES = (11.5, 24, 17, 13.5, 11.5, 11.5, 11.5)
_SMALL = 10
_MARGIN, _INDENT, _GAP, _PADDING = 80, 20, 9, 4
_RIGHT, _TOP = A4[0] - _MARGIN, A4[1] - _MARGIN
_SLANT, _THICKENING, _FAINT = 0.2, 0.028, 0.75


def rendered(document: Document) -> bytes:
    pages = _Pages(file := BytesIO(), printable(document.title))
    for block, begins_page in document.paged():
        if begins_page:
            pages.new_page()
        pages.add(block)
    pages.canvas.save()
    return file.getvalue()


def missing(document: Document) -> str:
    """The characters that no typeface here has, and that the PDF leaves out."""
    used = dict.fromkeys(c for block in document.blocks for c in block.text if c.isprintable())
    return "".join(
        c for c in used if c != "\ufe0f" and not typefaces.face_of(c, Style.PLAIN, False)
    )


class _Pages:
    def __init__(self, file: BytesIO, title: str) -> None:
        self.canvas = Canvas(file, A4)
        self.canvas.setTitle(title)
        self.canvas.setCreator("Lime")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self._top = _TOP
        """The top of the free space on this page."""
        self._size, self._is_chinese = _SIZES[0], False

    def new_page(self) -> None:
        self.canvas.showPage()
        self.canvas.setFont("Times-Roman", 9)
        self.canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(self.canvas.getPageNumber()))
        self._top = _TOP

    def add(self, block: Block) -> None:
        self._size = _SIZES[block.level] if block.shape is Shape.TEXT else _SMALL
        self._is_chinese = language_of(block.text) == "zh"
        left = _MARGIN + _INDENT * (block.depth + block.quotes)
        if self._top < _TOP:
            is_next_item = block.marker and block.is_close
            self._top -= _GAP / 3 if is_next_item else _GAP + self._size * 0.6 * bool(block.level)
        # A heading is not left alone at the foot of a page.
        self._ensure_space(self._leading + (5 * _SIZES[0] if block.level else 0))
        if block.marker:
            (marker,) = self._typeset((Run(f"{block.marker} "),), _RIGHT, Style.PLAIN)
            self._draw(marker, left - width_of(marker))
        if block.shape is Shape.RULE:
            self._top -= self._leading
            self._rule(left, self._top + self._leading / 2, _RIGHT - left, 0)
        elif block.shape is Shape.TABLE:
            self._add_table(block, left)
        else:
            self._add_text(block, left)

    @property
    def _leading(self) -> float:
        return self._size * (1.75 if self._is_chinese else 1.5)

    def _add_text(self, block: Block, left: float) -> None:
        style = Style.BOLD if block.level else Style.PLAIN
        style = Style.CODE if block.shape is Shape.CODE else style
        for line in self._typeset(block.runs, _RIGHT - left, style):
            self._ensure_space(self._leading)
            self._draw(line, left)
            self._top -= self._leading
            if block.quotes:
                self._rule(_MARGIN + _INDENT / 3, self._top, 0, self._leading)

    def _add_table(self, block: Block, left: float) -> None:
        width = (_RIGHT - left) / len(block.rows[0])
        for number, row in enumerate(block.rows):
            style = Style.PLAIN if number else Style.BOLD
            cells = [self._typeset(cell, width - 2 * _PADDING, style) for cell in row]
            for across in zip_longest(*cells, fillvalue=Line()):
                self._ensure_space(self._leading)
                for column, line in enumerate(across):
                    self._draw(line, left + column * width)
                self._top -= self._leading
            self._rule(left, self._top - _PADDING / 2, _RIGHT - left, 0)
            self._top -= _PADDING

    def _typeset(self, runs: Runs, max_width: float, style: Style) -> list[Line]:
        return typesetting.lines(runs, self._size, max_width, style, self._is_chinese)

    def _ensure_space(self, height: float) -> None:
        if self._top - height < _MARGIN:
            self.new_page()

    def _draw(self, line: Line, left: float) -> None:
        canvas, size = self.canvas, self._size
        base = self._top - self._leading / 2 - size * 0.3
        for (face, is_struck, link), group in groupby(
            line, lambda g: (g.face, g.is_struck, g.link)
        ):
            glyphs = list(group)
            right = left + width_of(glyphs)
            canvas.saveState()
            canvas.setLineWidth(size * _THICKENING)
            text = canvas.beginText()
            text.setTextTransform(1, 0, _SLANT * face.is_slanted, 1, left, base)
            text.setFont(face.name, size)
            text.setTextRenderMode(2 if face.is_thickened else 0)  # 2 outlines as well as fills.
            text.textOut("".join(glyph.character for glyph in glyphs))
            canvas.drawText(text)
            if is_struck:
                canvas.line(left, base + size * 0.3, right, base + size * 0.3)
            if link:
                canvas.line(left, base - size * 0.15, right, base - size * 0.15)
                canvas.linkURL(
                    quote(link, punctuation), (left, base - size * 0.2, right, base + size)
                )
            canvas.restoreState()
            left = right

    def _rule(self, left: float, bottom: float, width: float, height: float) -> None:
        self.canvas.saveState()
        self.canvas.setStrokeGray(_FAINT)
        self.canvas.line(left, bottom, left + width, bottom + height)
        self.canvas.restoreState()
