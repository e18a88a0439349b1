"""What python-docx leaves to its caller: a Word file's styles, footnotes and numbering."""

from typing import Any

from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.story import StoryPart
from docx.shared import Pt, RGBColor

HEADINGS = ("Normal", "Title", "Heading 1", "Heading 2", "Heading 3", "Heading 4", "Heading 5")
NOTE_TEXT, NOTE_MARK = "footnote text", "footnote reference"
INDENT = 21
"""For each level of a list or quotation, in points."""
_LATIN, _CHINESE = "Georgia", "SimSun"
_BULLETS = "•◦–"
_LEVELS = 9


def xml(tag: str, attributes: str = "", inside: str = "") -> Any:
    """An element from Lime's own markup. A writer's text never passes through here."""
    return parse_xml(f"<w:{tag} {nsdecls('w', 'r')} {attributes}>{inside}</w:{tag}>")


def set_styles(word_file: WordFile) -> dict[str, str]:
    """Returns their ids by name, which python-docx would search for every time."""
    styles = word_file.styles
    for name in (*HEADINGS, "Caption"):
        style = styles[name]
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # A theme's font would win over the named one.
        fonts.set(qn("w:eastAsia"), _CHINESE)
        style.font.name, style.font.color.rgb = _LATIN, RGBColor(0, 0, 0)
        style.paragraph_format.space_after = Pt(9)
    styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:eastAsia"), "zh-CN")
    styles["Caption"].font.bold = False
    note = styles.add_style(NOTE_TEXT, WD_STYLE_TYPE.PARAGRAPH, builtin=True)
    note.base_style, note.font.size = styles["Normal"], Pt(9)
    note.paragraph_format.space_after = Pt(2)
    styles.add_style(NOTE_MARK, WD_STYLE_TYPE.CHARACTER, builtin=True).font.superscript = True
    return {style.name: style.style_id for style in styles}


def add_footnotes(word_file: WordFile) -> StoryPart:
    """An empty footnotes.xml, with the rules that Word draws above a page's notes."""
    rules = {-1: "separator", 0: "continuationSeparator"}
    notes = "".join(
        f'<w:footnote w:type="{sort}" w:id="{number}">'
        f"<w:p><w:r><w:{sort}/></w:r></w:p></w:footnote>"
        for number, sort in rules.items()
    )
    name, package = PackURI("/word/footnotes.xml"), word_file.part.package
    part = StoryPart(name, CONTENT_TYPE.WML_FOOTNOTES, xml("footnotes", "", notes), package)
    word_file.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    listed = "".join(f'<w:footnote w:id="{number}"/>' for number in rules)
    word_file.settings.element.find(qn("w:compat")).addprevious(xml("footnotePr", "", listed))
    return part


class Numbering:
    """Word's lists. Each numbered one counts for itself, from where the writer began it."""

    def __init__(self, word_file: WordFile) -> None:
        self._root: Any = word_file.part.numbering_part.element
        self._last = 100  # Past the ids of the template's own lists.
        self._sorts = {ending: self._define(ending) for ending in ("", ".", ")")}
        self.bullets = self._add(self._sorts[""], "")

    def counting_from(self, number: int, ending: str, level: int) -> int:
        start = f'<w:startOverride w:val="{number}"/>'
        return self._add(
            self._sorts[ending], f'<w:lvlOverride w:ilvl="{level}">{start}</w:lvlOverride>'
        )

    def _define(self, ending: str) -> int:
        levels = "".join(
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/>'
            f'<w:numFmt w:val="{"decimal" if ending else "bullet"}"/>'
            f'<w:lvlText w:val="{f"%{level + 1}{ending}" if ending else _BULLETS[level % 3]}"/>'
            f'<w:pPr><w:ind w:left="{20 * INDENT * (level + 1)}" w:hanging="{20 * INDENT}"/>'
            "</w:pPr></w:lvl>"
            for level in range(_LEVELS)
        )
        self._last += 1
        definition = xml("abstractNum", f'w:abstractNumId="{self._last}"', levels)
        self._root.find(qn("w:num")).addprevious(definition)
        return self._last

    def _add(self, sort: int, override: str) -> int:
        self._last += 1
        inside = f'<w:abstractNumId w:val="{sort}"/>{override}'
        self._root.append(xml("num", f'w:numId="{self._last}"', inside))
        return self._last
