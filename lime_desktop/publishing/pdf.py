"""A document as a PDF. Its text is drawn as it stands, and never read as markup."""

from io import BytesIO
from itertools import groupby
from string import punctuation
from urllib.parse import quote

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from lime_desktop.publishing import typefaces
from lime_desktop.publishing.rows import Fill, Glyph, Mark, Words, paginate
from lime_desktop.publishing.typefaces import Face
from lime_desktop.publishing.typesetting import Metrics, Typesetter
from lime_desktop.text.markdown.document import Document, Style, printable

_MARGIN = 76
_TOP = A4[1] - _MARGIN
_METRICS = Metrics(
    width=A4[0] - 2 * _MARGIN,
    height=A4[1] - 2 * _MARGIN,
    sizes=(11.5, 24, 17, 13.5, 11.5, 11.5, 11.5),
    small_sizes=(10, 9, 8),
    pixel=0.75,
    whole_lines=3,
)
_GREYS = {"quiet": 0.3, "line": 0.72, "bar": 0.75, "wash": 0.95}
_SLANT, _THICKENING = 0.2, 0.028


def rendered(document: Document) -> bytes:
    canvas = Canvas(file := BytesIO(), A4)
    canvas.setTitle(printable(document.title))
    canvas.setCreator("Lime")
    canvas.setAuthor("")
    canvas.setSubject("")
    setter = Typesetter(document, _METRICS, typefaces.width_of)
    pages = paginate(setter.body(), setter.notes(), _METRICS.width, _METRICS.height)
    for number, marks in enumerate(pages, 1):
        for mark in marks:
            canvas.saveState()
            _draw(canvas, mark)
            canvas.restoreState()
        if number > 1:
            canvas.setFont("Times-Roman", 9)
            canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(number))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def missing(document: Document) -> str:
    """The characters that no typeface here has, and that the PDF leaves out."""
    blocks = document.every_block
    texts = (b.sign + "".join(run.text for run in b.every_run) for b in blocks)
    used = dict.fromkeys(c for text in texts for c in text if c.isprintable())
    return "".join(
        c for c in used if c != "\ufe0f" and not typefaces.face_of(c, Style.PLAIN, False)
    )


def borrows_a_font(document: Document) -> bool:
    """Whether it has Chinese that no embedded font covers, and that a reader must supply."""
    used = {character for block in document.every_block for character in block.text}
    return any(map(typefaces.is_borrowed, used))


def _draw(canvas: Canvas, mark: Mark) -> None:
    left = _MARGIN + mark.left
    if isinstance(mark, Words):
        canvas.setFillGray(_GREYS.get(mark.role, 0))
        canvas.setStrokeGray(_GREYS.get(mark.role, 0))
        _write(canvas, mark, left)
        return
    place = (left, _TOP - mark.top - mark.height, mark.width, mark.height)
    if isinstance(mark, Fill):
        canvas.setFillGray(_GREYS[mark.role])
        canvas.rect(*place, stroke=0, fill=1)
    else:
        canvas.drawImage(ImageReader(BytesIO(mark.content)), *place, mask="auto")


def _write(canvas: Canvas, words: Words, left: float) -> None:
    def face_of(glyph: Glyph) -> Face | None:
        return typefaces.face_of(glyph.character[0], glyph.style, words.is_chinese)

    alike = groupby(words.glyphs, lambda g: (face_of(g), g.size, g.style, g.link, g.note))
    for (face, size, style, link, note), group in alike:
        assert face  # A character with none has no glyph.
        glyphs = list(group)
        right = left + sum(glyph.width for glyph in glyphs)
        base = _TOP - words.top + size * 0.55 * bool(note)
        canvas.setLineWidth(size * _THICKENING)
        canvas.saveState()
        text = canvas.beginText()
        text.setTextTransform(1, 0, _SLANT * face.is_slanted, 1, left, base)
        text.setFont(face.name, size)
        text.setTextRenderMode(2 if face.is_thickened else 0)  # 2 outlines as well as fills.
        text.textOut("".join(glyph.character[0] for glyph in glyphs))
        canvas.drawText(text)
        canvas.restoreState()
        if Style.STRUCK in style:
            canvas.line(left, base + size * 0.3, right, base + size * 0.3)
        if link:
            canvas.line(left, base - size * 0.15, right, base - size * 0.15)
            canvas.linkURL(quote(link, punctuation), (left, base - size * 0.2, right, base + size))
        left = right
