"""A document as a Word file."""

from io import BytesIO

import docx
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from lime_desktop.publishing.document import Document

_STYLES = {0: "Normal", 1: "Title", 2: "Heading 1", 3: "Heading 2"}
_LATIN, _CHINESE = "Georgia", "SimSun"


def rendered(document: Document) -> bytes:
    made = docx.Document()
    properties = made.core_properties
    properties.title, properties.author, properties.comments = document.title[:255], "", ""
    for name in _STYLES.values():
        style = made.styles[name]
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # A theme's font would win over the named one.
        fonts.set(qn("w:eastAsia"), _CHINESE)
        style.font.name, style.font.color.rgb = _LATIN, RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(9)
    chapters = 0
    for block in document.blocks:
        paragraph = made.add_paragraph("\n".join(block.lines), _STYLES[block.level])
        chapters += block.level == 2
        if block.level == 2 and chapters > 1:
            paragraph.paragraph_format.page_break_before = True
    made.save(file := BytesIO())
    return file.getvalue()
