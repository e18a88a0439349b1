import zipfile
from io import BytesIO

import docx
import pypdf
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from lime_desktop.app.drafts.copy_and_export import Output, Piece, clipping
from lime_desktop.publishing import markdown, pdf, plain, web, word
from lime_desktop.text.markdown.document import Block, Document
from lime_desktop.text.markdown.parsing import parse
from support.writer import photograph

TRICKY = (
    '<img src="/etc/hostname"/> & ![x](file:///y) <font color="red">',
    "# not a heading *nor* _this_ `code` &amp;",
    "1984. It rained.",
    "- no list",
    "冬天的第一炉面包，发得很慢。",
)
DOCUMENT = Document(
    "Mine", (Block("Mine", 1), Block("One", 2), *map(Block, TRICKY), Block("Two", 2)), True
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


DRAFT = """# Rye

**很重要。**然后 *slowly*, by [this recipe](https://example.com/rye).
A second line.

Bring:
- a bag
  1. paper
- `a*b`

> Gran said so.

| Loaf | 价格 |
|---|---|
| **Rye** | 4 | each |

#烘焙#面包 #rye_bread"""


def test_plain_text_keeps_the_writers_lines_and_loses_every_mark():
    assert plain.text_of(parse(DRAFT)) == (
        "Rye\n\n很重要。然后 slowly, by this recipe (https://example.com/rye).\nA second line.\n\n"
        "Bring:\n• a bag\n  1. paper\n• a*b\n\nGran said so.\n\nLoaf | 价格 | \nRye | 4 | each\n\n"
        "#烘焙#面包 #rye_bread"
    )
    assert plain.note_of(parse(DRAFT)).endswith("\n\n#烘焙 #面包 #rye_bread")


def test_rich_text_has_the_structure():
    page = BeautifulSoup(web.rich(parse(DRAFT)), "html.parser")
    picked = ("h1", "p > em", "ul > li > ol > li", "li > code", "blockquote", "td > strong")
    assert [page.select_one(one).text.strip() for one in picked] == [
        *("Rye", "slowly", "paper", "a*b", "Gran said so.", "Rye")
    ]
    assert page.strong.text.startswith("很重要")
    assert (page.a["href"], len(page("br"))) == ("https://example.com/rye", 1)


def test_wechat_gets_inline_styles_and_nothing_else():
    page = BeautifulSoup(clipping(Piece(DRAFT), Output.WECHAT).html, "html.parser").section
    assert {name for tag in page() for name in tag.attrs} == {"style", "start"}
    assert {tag.name for tag in page() if not tag.get("style")} == {"br", "tr"}
    assert page.strong.text == "很重要。"


def test_word_has_the_styles_the_link_and_the_table():
    made = docx.Document(BytesIO(word.rendered(parse(DRAFT))))
    title, first, _, bag, paper, _, quoted, *_ = made.paragraphs
    assert [one.style.name for one in (title, bag, quoted)] == ["Title", "List Paragraph", "Quote"]
    assert [(run.text, run.bold) for run in first.runs[:2]] == [("很重要。", True), ("然后 ", None)]
    assert first.text.endswith("this recipe.\nA second line.")
    assert (first.hyperlinks[0].url, paper.text) == ("https://example.com/rye", "paper")
    assert [cell.text for cell in made.tables[0].rows[1].cells] == ["Rye", "4", "each"]


def test_a_drafts_headings_begin_no_page_and_no_chinese_line_begins_with_a_comma():
    sentence = "很慢，很慢很慢，“真的很慢。”"
    (page,) = pypdf.PdfReader(BytesIO(pdf.rendered(parse(f"## A\n## B\n{sentence * 30}")))).pages
    lines = page.extract_text().replace(" ", "").splitlines()[2:]
    assert "".join(lines) == sentence * 30
    assert len(lines) > 5
    assert [line for line in lines if line[0] in "，。”" or line[-1] == "“"] == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('<img src="FILE">', None),
        ('<img src="FILE" width="9"/><font name="x" size="90">big</font><para>', None),
        ("<script>alert(1)</script> <!-- note --> <style>p {}</style>", None),
        ("[x](javascript:alert(1)) [y](file://FILE) <javascript:alert(1)>", None),
        ("![[FILE]] and [1]: FILE", None),
        ('=HYPERLINK("FILE")', None),
        ("![a loaf](FILE) ![](file://FILE)", "a loaf (FILE) file://FILE"),
        ("&lt;img src=FILE&gt;", "<img src=FILE>"),
        ("a\x00b\x0bc\x1b[2Jd\uffffe&#12;f", "a b c [2Jd e f"),
    ],
)
def test_text_never_becomes_markup_that_loads_a_file(tmp_path, typed, shown):
    file = str(photograph(tmp_path / "loaf.jpg"))
    piece, shown = Piece(typed.replace("FILE", file)), (shown or typed).replace("FILE", file)
    document = piece.document
    assert plain.text_of(document) == shown
    for output in (Output.RICH, Output.WECHAT):
        page = BeautifulSoup(clipping(piece, output).html, "html.parser")
        assert ({tag.name for tag in page()} - {"section", "meta"}, page.text) == ({"p"}, shown)
    saved = BytesIO(word.rendered(document))
    assert [one.text for one in docx.Document(saved).paragraphs] == [shown]
    assert b"External" not in zipfile.ZipFile(saved).read("word/_rels/document.xml.rels")
    (page,) = pypdf.PdfReader(BytesIO(pdf.rendered(document))).pages
    assert "".join(page.extract_text().split()) == "".join(shown.split())
    assert (list(page.images), page.annotations) == ([], None)


def test_a_link_can_neither_leave_its_attribute_nor_turn_into_an_image():
    document = parse('Look\\![here](https://example.com/"onclick="x)')
    page = BeautifulSoup(web.rich(document), "html.parser")
    assert (page.text.strip(), list(page.a.attrs), page.img) == ("Look!here", ["href"], None)


@pytest.mark.parametrize(
    ("typed", "copied"),
    [
        ("我花了*3天*才做完，鸡蛋*3，面粉*2", "我花了3天才做完，鸡蛋*3，面粉*2"),
        (
            "iPhone**15**Pro, **2024**2025, 2**3 and 他说**，好**",
            "iPhone15Pro, 20242025, 2**3 and 他说，好",
        ),
        ('__init__.py and [see](notes "the title")', '__init__.py and [see](notes "the title")'),
    ],
)
def test_marks_beside_figures_and_in_names(typed, copied):
    assert plain.text_of(parse(typed)) == copied
