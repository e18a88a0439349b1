"""A document as a Word file."""

from io import BytesIO
from typing import Any

import docx
from docx.document import Document as WordFile
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph

from lime_desktop.text.markdown.document import (
    BULLET,
    Block,
    Document,
    Runs,
    Shape,
    Style,
    printable,
)

_LEVELS = ("Normal", "Title", "Heading 1", "Heading 2", "Heading 3", "Heading 4", "Heading 5")
_BULLETS = ("List Bullet", "List Bullet 2", "List Bullet 3")
_LATIN, _CHINESE, _CODE = "Georgia", "SimSun", "Courier New"
_INDENT = 18


def rendered(document: Document) -> bytes:
    word_file = docx.Document()
    properties = word_file.core_properties
    properties.title = printable(document.title)[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    for name in _LEVELS:
        style = word_file.styles[name]
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # A theme's font would win over the named one.
        fonts.set(qn("w:eastAsia"), _CHINESE)
        style.font.name, style.font.color.rgb = _LATIN, RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(9)
    # python-docx searches the styles for each name, and the whole body for its end, every time.
    ids = {name: word_file.styles[name].style_id for name in (*_LEVELS, *_BULLETS, "List", "Quote")}
    end = word_file.add_paragraph()
    for block, begins_page in document.paged():
        if block.shape is Shape.TABLE:
            _add_table(word_file, block, end)
            continue
        paragraph, name = end.insert_paragraph_before(), _style_of(block)
        paragraph._p.style = ids[name]
        paragraph.paragraph_format.page_break_before = begins_page or None
        _fill(paragraph, block, has_bullet=name in _BULLETS)
    word_file.element.body.remove(end._p)
    word_file.save(file := BytesIO())
    return file.getvalue()


def _style_of(block: Block) -> str:
    if block.level or not block.within:
        return _LEVELS[block.level]
    if block.marker == BULLET:
        return _BULLETS[min(block.depth, len(_BULLETS)) - 1]
    return "List" if block.marker else "Quote" if block.quotes else "Normal"


def _fill(paragraph: Paragraph, block: Block, has_bullet: bool) -> None:
    if block.within:
        paragraph.paragraph_format.left_indent = Pt(_INDENT * (block.depth + block.quotes))
    if block.marker and not has_bullet:  # Word would count on from the list before.
        paragraph.add_run(f"{block.marker}\t")
    if block.shape is Shape.RULE:
        paragraph.add_run("———")
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    else:
        _add_runs(paragraph, block.runs, Style.CODE if block.shape is Shape.CODE else Style.PLAIN)


def _add_table(word_file: WordFile, block: Block, end: Paragraph) -> None:
    table = word_file.add_table(len(block.rows), len(block.rows[0]), "Table Grid")
    for place, (row, cells) in enumerate(zip(table.rows, block.rows, strict=True)):
        for cell, runs in zip(row.cells, cells, strict=True):
            _add_runs(cell.paragraphs[0], runs, Style.PLAIN if place else Style.BOLD)
    end._p.addprevious(table._tbl)
    end.insert_paragraph_before()  # Or Word would join it to a table that follows.


def _add_runs(paragraph: Paragraph, runs: Runs, base_style: Style) -> None:
    for run in runs:
        added, style = paragraph.add_run(run.text), run.style | base_style
        if style:
            added.bold, added.italic = Style.BOLD in style or None, Style.ITALIC in style or None
            added.font.strike = Style.STRUCK in style or None
            added.font.name = _CODE if Style.CODE in style else None
        if run.link:
            target = paragraph.part.relate_to(run.link, RELATIONSHIP_TYPE.HYPERLINK, True)
            link: Any = OxmlElement("w:hyperlink", {qn("r:id"): target})
            added.underline = True
            paragraph._p.append(link)
            link.append(added._r)
