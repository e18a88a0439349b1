from io import BytesIO

import docx
import pypdf
from markdown_it import MarkdownIt

from lime_desktop.publishing import markdown, pdf, word
from lime_desktop.publishing.document import Block, Document

TRICKY = (
    '<img src="/etc/hostname"/> & ![x](file:///y) <font color="red">',
    "# not a heading *nor* _this_ `code` &amp;",
    "1984. It rained.",
    "- no list",
    "冬天的第一炉面包，发得很慢。",
)
DOCUMENT = Document(
    "Mine", (Block("Mine", 1), Block("One", 2), *map(Block, TRICKY), Block("Two", 2))
)


def test_markdown_reads_back_as_the_same_text():
    inline = [t for t in MarkdownIt().parse(markdown.text_of(DOCUMENT)) if t.type == "inline"]
    assert {child.type for token in inline for child in token.children} == {"text"}
    texts = ["".join(child.content for child in token.children) for token in inline]
    assert texts == [block.text for block in DOCUMENT.blocks]


def test_word_has_the_text_under_real_headings():
    odd = Document("Mine", (*DOCUMENT.blocks, Block("a\x00b")))
    paragraphs = docx.Document(BytesIO(word.rendered(odd))).paragraphs
    assert [one.text for one in paragraphs] == [*(block.text for block in DOCUMENT.blocks), "a b"]
    assert [one.style.name for one in paragraphs[:3]] == ["Title", "Heading 1", "Normal"]


def test_a_pdf_has_a_page_a_chapter_and_names_what_it_cannot_show():
    first, second = pypdf.PdfReader(BytesIO(pdf.rendered(DOCUMENT))).pages
    read = "".join(first.extract_text().split())
    assert all("".join(text.split()) in read for text in TRICKY)
    assert "Two" in second.extract_text()
    assert (pdf.missing(DOCUMENT), pdf.missing(Document("", (Block("Bread 🍞"),)))) == ("", "🍞")
