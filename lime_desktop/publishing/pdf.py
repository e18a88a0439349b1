"""A document as a PDF."""

from html import escape
from io import BytesIO

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, PageBreak, Paragraph, SimpleDocTemplate

from lime_desktop.publishing import typefaces
from lime_desktop.publishing.document import Block, Document
from lime_desktop.text.measure import language_of

_SIZES = {0: 11.5, 1: 26, 2: 19, 3: 14}
_MARGIN = 80
# A longer paragraph is set in parts, since each page that it crosses lays all of it out again.
_LONGEST_PARAGRAPH = 20_000


def rendered(document: Document) -> bytes:
    flow: list[Flowable] = []
    chapters = 0
    for block in document.blocks:
        chapters += block.level == 2
        flow += [PageBreak()] if block.level == 2 and chapters > 1 else []
        for start in range(0, len(block.text), _LONGEST_PARAGRAPH):
            flow.append(_paragraph(Block(block.text[start:][:_LONGEST_PARAGRAPH], block.level)))
    pages = SimpleDocTemplate(file := BytesIO(), pagesize=A4, title=document.title, creator="Lime")
    pages.author = pages.subject = ""
    pages.leftMargin = pages.rightMargin = pages.topMargin = pages.bottomMargin = _MARGIN
    pages.build(flow, onLaterPages=_number)
    return file.getvalue()


def missing(document: Document) -> str:
    """The characters that no typeface here has, and that the PDF leaves out."""
    used = "".join(dict.fromkeys(c for block in document.blocks for c in block.text))
    lacking = "".join(run for face, run in typefaces.runs(used, False) if face is None)
    return "".join(c for c in lacking if c.isprintable() and c != "\ufe0f")


def _paragraph(block: Block) -> Paragraph:
    size, is_chinese = _SIZES[block.level], language_of(block.text) == "zh"
    style = ParagraphStyle(
        str(block.level),
        fontSize=size,
        leading=size * (1.75 if is_chinese else 1.5),
        spaceBefore=size * bool(block.level),
        spaceAfter=0.7 * size,
        wordWrap="CJK" if is_chinese else None,
        keepWithNext=bool(block.level),
    )
    lines = (
        "".join(
            f'<font name="{face}">{escape(run)}</font>'
            for face, run in typefaces.runs(line.expandtabs(1), is_chinese)
            if face
        )
        for line in block.lines
    )
    return Paragraph("<br/>".join(lines), style)


def _number(canvas: Canvas, _: object) -> None:
    canvas.setFont("Times-Roman", 9)
    canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(canvas.getPageNumber()))
