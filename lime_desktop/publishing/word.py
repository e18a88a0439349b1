"""A document as a Word file."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import count
from typing import Any

import docx
from docx.enum.section import WD_ORIENTATION
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.table import CT_Tbl
from docx.parts.story import StoryPart
from docx.section import Section
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph

from lime_desktop.publishing import columns, pictures, word_parts
from lime_desktop.publishing.channel_limits import EMOJI
from lime_desktop.publishing.word_parts import HEADINGS, INDENT, NOTE_MARK, NOTE_TEXT, xml
from lime_desktop.text.markdown.document import (
    BULLET,
    DONE,
    TO_DO,
    Block,
    Document,
    Nest,
    Run,
    Runs,
    Shape,
    Style,
    led_by,
    printable,
)

_A4 = (Mm(210), Mm(297))
# In points: the margin, and the room for text on an upright page and on one that lies on its side.
_MARGIN, _ACROSS, _ALONG = 72, 451, 697
_TABLE_SIZES = (10, 9, 8)
_CODE = "Courier New"
# In the text's own font, LibreOffice takes a ticked box for an emoji and leaves it out of a PDF.
_BOXES = "DejaVu Sans"
_EMOJI, _EMOJI_FONT = re.compile(f"((?![{TO_DO}{DONE}])(?:{EMOJI.pattern})+)"), "Segoe UI Emoji"


def rendered(document: Document) -> bytes:
    return _Writer(document).finished()


@dataclass
class _Place:
    """Where paragraphs go: the body, a footnote or a table's cell."""

    element: Any
    part: StoryPart
    style: str = "Normal"
    width: float = _ACROSS
    size: float = 0
    """Of the type, if it is not the style's."""


class _Writer:
    def __init__(self, document: Document) -> None:
        self._document, self._file = document, docx.Document()
        properties, page = self._file.core_properties, self._file.sections[0]
        properties.title = printable(document.title)[:255]
        properties.author = properties.last_modified_by = properties.comments = ""
        page.page_width, page.page_height = _A4
        page.left_margin = page.right_margin = Pt(_MARGIN)
        self._page: Any = page._sectPr
        self._style_ids = word_parts.set_styles(self._file)
        self._file.styles["Quote"].font.italic = False  # Chinese has no italics.
        self._numbering = word_parts.Numbering(self._file)
        self._counts: dict[Nest, tuple[int, int]] = {}
        """Each numbered list's id, and the number that Word would give its next item."""
        self._cited: set[int] = set()
        self._picture_ids = count(1)

    def finished(self) -> bytes:
        body = _Place(self._file.element.body, self._file.part)
        for block, begins_page in self._document.paged():
            self._add(body, block, begins_page)
        body.element.append(self._page)  # It must come last.
        if self._document.notes:
            self._add_notes(word_parts.add_footnotes(self._file))
        self._file.save(file := BytesIO())
        return file.getvalue()

    def _add_notes(self, part: StoryPart) -> None:
        for number, note in enumerate(self._document.notes, 1):
            part.element.append(element := xml("footnote", f'w:id="{number}"'))
            for block in led_by(Run(" "), note):
                self._add(_Place(element, part, NOTE_TEXT), block)
            style = f'<w:rPr><w:rStyle w:val="{self._style_ids[NOTE_MARK]}"/></w:rPr>'
            element[0].pPr.addnext(xml("r", "", f"{style}<w:footnoteRef/>"))

    def _paragraph(self, place: _Place, style: str = "") -> Paragraph:
        place.element.append(element := OxmlElement("w:p"))
        paragraph = Paragraph(element, place)  # type: ignore[arg-type]
        paragraph._p.style = self._style_ids[style or place.style]
        return paragraph

    def _add(self, place: _Place, block: Block, begins_page: bool = False) -> None:
        if block.shape is Shape.TABLE:
            self._add_table(place, block)
        elif block.shape is Shape.RULE:
            rule = self._paragraph(place)
            rule.add_run("———")
            rule.alignment = WD_ALIGN_PARAGRAPH.CENTER
        else:
            style = Style.CODE if block.shape is Shape.CODE else Style.PLAIN
            # Word would put a bullet before a box, so the box is the item's first character.
            box = (Run(block.box + ("\t" if block.sign == block.box else " ")),) * bool(block.box)
            added = self._add_text(place, (*box, *block.runs), _style_of(block), style)
            added[0].paragraph_format.page_break_before = begins_page or None
            for paragraph in added if block.within else ():
                paragraph.paragraph_format.left_indent = Pt(INDENT * (block.depth + block.quotes))
            if block.marker:
                self._make_item(added[0], block)

    def _make_item(self, paragraph: Paragraph, block: Block) -> None:
        paragraph.paragraph_format.first_line_indent = Pt(-INDENT)
        if block.box and block.marker == BULLET:
            return
        level, list_id = min(block.depth, 9) - 1, self._numbering.bullets
        if block.marker != BULLET:
            nest = [nest for nest in block.within if nest.tag == "ol"][-1]
            number, (list_id, expected) = int(block.marker[:-1]), self._counts.get(nest, (0, -1))
            if number != expected:
                list_id = self._numbering.counting_from(number, block.marker[-1], level)
            self._counts[nest] = (list_id, number + 1)
        numbering: Any = paragraph._p.get_or_add_pPr()
        numbering.get_or_add_numPr().get_or_add_ilvl().val = level
        numbering.numPr.get_or_add_numId().val = list_id

    def _add_text(self, place: _Place, runs: Runs, name: str, style: Style) -> list[Paragraph]:
        added = []
        for piece in pictures.apart(runs):
            added.append(paragraph := self._paragraph(place, name))
            if not isinstance(piece, Run):
                self._add_runs(paragraph, piece, style, place.size)
                continue
            content = self._document.pictures[piece.picture]
            width, height = pictures.fitted(content, place.width - INDENT, _ALONG * 0.45, 0.75)
            shape = paragraph.add_run().add_picture(BytesIO(content), Pt(width), Pt(height))
            shape._inline.docPr.attrib.update(
                {"descr": piece.text, "id": str(next(self._picture_ids))}
            )
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
            if words := piece.text or piece.link:
                paragraph.paragraph_format.keep_with_next = True
                added.append(caption := self._paragraph(place, "Caption"))
                caption.alignment = WD_ALIGN_PARAGRAPH.CENTER
                self._add_runs(caption, (Run(words, link=piece.link),), Style.PLAIN, 0)
        return added

    def _add_runs(self, paragraph: Paragraph, runs: Runs, base: Style, size: float) -> None:
        for run in _emoji_apart(runs):
            if run.note:
                self._cite(paragraph, run.note)
                continue
            added, style = paragraph.add_run(run.text), run.style | base
            if run.text.rstrip() in (TO_DO, DONE):
                added.font.name = _BOXES
            elif _EMOJI.fullmatch(run.text):
                added.font.name = _EMOJI_FONT
                added._r.xpath(".//w:rFonts")[0].set(qn("w:eastAsia"), _EMOJI_FONT)
            if size:
                added.font.size = Pt(size)
            if style:
                added.bold, added.italic = (
                    Style.BOLD in style or None,
                    Style.ITALIC in style or None,
                )
                added.font.strike = Style.STRUCK in style or None
            if Style.CODE in style:
                added.font.name = _CODE
            if run.link:
                target = paragraph.part.relate_to(run.link, RELATIONSHIP_TYPE.HYPERLINK, True)
                link: Any = OxmlElement("w:hyperlink", {qn("r:id"): target})
                added.underline = True
                paragraph._p.append(link)
                link.append(added._r)

    def _cite(self, paragraph: Paragraph, note: int) -> None:
        """Word has one reference to each footnote, so a second citation is only its number."""
        mark = paragraph.add_run(str(note) if note in self._cited else "")._r
        mark.style = self._style_ids[NOTE_MARK]
        if note not in self._cited:
            mark.append(xml("footnoteReference", f'w:id="{note}"'))
        self._cited.add(note)

    def _add_table(self, place: _Place, block: Block) -> None:
        """One that is too wide for an upright page gets a page on its side."""
        is_too_wide = sum(columns.least_widths(block)) * _TABLE_SIZES[-1] > _ACROSS
        lies = is_too_wide and place.part is self._file.part
        room = _ALONG if lies else _ACROSS
        if lies and place.element[-1] is not self._page:
            self._end_section(self._paragraph(place), lies=False)
        size = columns.size_for(block, room, _TABLE_SIZES)
        for part in columns.divided(block, room / size):
            self._add_grid(place, part, size, [w * size for w in columns.widths(part, room / size)])
            after = self._paragraph(place)  # Or Word would join it to a table that follows.
        if lies:
            self._end_section(after, lies=True)

    def _end_section(self, paragraph: Paragraph, lies: bool) -> None:
        page = Section(deepcopy(self._page), self._file.part)
        if lies:
            page.orientation, (page.page_height, page.page_width) = WD_ORIENTATION.LANDSCAPE, _A4
        paragraph._p.set_sectPr(page._sectPr)

    def _add_grid(self, place: _Place, block: Block, size: float, widths: list[float]) -> None:
        grid: Any = CT_Tbl.new_tbl(len(block.rows), len(widths), Pt(sum(widths)))
        place.element.append(grid)
        grid.tblStyle_val, grid.tblPr.autofit = self._style_ids["Table Grid"], False
        margins = "".join(
            f'<w:{side} w:w="{size * 8:.0f}" w:type="dxa"/>' for side in ("left", "right")
        )
        grid.tblPr.find(qn("w:tblLayout")).addnext(xml("tblCellMar", "", margins))
        for row in grid.tr_lst:
            row.get_or_add_trPr().append(xml("cantSplit"))
        grid.tr_lst[0].trPr.append(xml("tblHeader"))
        for column, width in zip(grid.tblGrid.gridCol_lst, widths, strict=True):
            column.w = Pt(width)
        for number, (row, cells) in enumerate(zip(grid.tr_lst, block.rows, strict=True)):
            for cell, runs, width, align in zip(
                row.tc_lst, cells, widths, block.aligns, strict=True
            ):
                cell.clear_content()
                cell.width, inside = Pt(width), _Place(cell, place.part, width=width, size=size)
                for paragraph in self._add_text(
                    inside, runs, "", Style.PLAIN if number else Style.BOLD
                ):
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.from_xml(align)
                    paragraph.paragraph_format.space_before = Pt(2)
                    paragraph.paragraph_format.space_after = Pt(2)


def _emoji_apart(runs: Runs) -> Iterator[Run]:
    """LibreOffice can lose Chinese words that share a run, and so a font, with an emoji."""
    for run in runs:
        yield from (replace(run, text=text) for text in _EMOJI.split(run.text) if text)


def _style_of(block: Block) -> str:
    if block.level:
        return HEADINGS[block.level]
    return "List Paragraph" if block.marker else "Quote" if block.quotes else ""
