import re
import sys
import zipfile
from collections import Counter
from io import BytesIO

import pypdf
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from lime_desktop.app.drafts.copy_and_export import Output, Piece, clipping, save
from lime_desktop.publishing import markdown, pdf, plain, web, word
from lime_desktop.text.markdown.document import Document, paragraphs
from lime_desktop.text.markdown.parsing import parse

ELSEWHERE = MarkdownIt().enable(["strikethrough", "table"]).use(footnote_plugin)


def seeded(examples):
    return settings(derandomize=True, max_examples=examples, deadline=None, database=None)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**很重要。**然后", "<strong>很重要。</strong>然后"),
        ("他说**“好”**就走了", "他说<strong>“好”</strong>就走了"),
        ("**一。**二**（三）**四", "<strong>一。</strong>二<strong>（三）</strong>四"),
        ("这是*重点。*然后", "这是<em>重点。</em>然后"),
        ("_很重要。_然后", "<em>很重要。</em>然后"),
        ("看**🍞**吧", "看<strong>🍞</strong>吧"),
        ("涨了**30%**左右", "涨了<strong>30%</strong>左右"),
        ("**Note:**bring it", "<strong>Note:</strong>bring it"),
        ("**Note: **bring it", "<strong>Note: </strong>bring it"),
        ("** 重点 **在这", "<strong> 重点 </strong>在这"),
        ("un**believ**able", "un<strong>believ</strong>able"),
        ("*a **b** c*", "<em>a </em><strong><em>b</em></strong><em> c</em>"),
        ("原价~~199~~现价99", "原价<s>199</s>现价99"),
        ("`**a**` \\*b\\*", "<code>**a**</code> *b*"),
        ("one\ntwo  \nthree", "one<br>two<br>three"),
    ],
)
def test_emphasis_is_what_the_writer_meant(typed, html):
    assert web.rich(parse(typed)) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    "typed",
    [
        "2 * 3 * 4 and 2 ** 3 ** 4",
        "2*3*4, a*b*c and (a+b)*(c+d)*(e)",
        "面粉500g*2，鸡蛋*3，牛奶*1",
        "Free* and fast*.\n\n*Within Leeds",
        "免运费*，另有赠品*。",
        "Free delivery*\n\n* Within Leeds.",
        "f**k this s**t, call 138****1234 or 139****5678",
        "好吃~~真的~~\n~~~\n下一段",
        ">_< ^_^ -_- (*^▽^*) snake_case_name https://example.com/_a_/",
        "我叫____，今年____岁",
        "#烘焙 #面包[话题]# #1",
        "[Music](fades)\n\n[1]: Ibid.",
        "1984. It rained.",
        "\u3000\u3000冬天来了。\n\u3000\u3000面包发得慢。",
    ],
)
def test_the_writers_own_marks_survive(typed):
    assert plain.text_of(parse(typed)) == typed


def test_an_indent_is_no_code_and_a_line_above_a_rule_is_no_heading():
    assert web.rich(parse("    **One**\r\n---")) == "<p><strong>One</strong></p><hr>"


WORDS = st.sampled_from(["rye", "Leeds", "面包", "很慢", "1984"])
MARKS = st.sampled_from(
    [
        *"*_`~#>-+|[]()<>!\\&.。，“” \t\n\u3000\x00\x1b🍞",
        *("**", "~~", "\n\n", "\n- ", "\n> ", "\n7. ", "\n## ", "\n```\n", "\n---\n", "\n   "),
        *("\n| a | b |\n|---|---|\n|", "](https://example.com)", "<b>", "> " * 25, "- " * 15),
        *("[^1]", "[^b]", "\n[^1]: ", "\n[^b]:", "\n- [ ] ", "![", "](a.png)", "<br>", "\n-|-\n"),
    ]
)
SOUP = st.lists(WORDS | MARKS | MARKS, max_size=30).map("".join)


def words_in(text):
    return Counter(re.findall("rye|Leeds|面包|很慢", re.sub(r"\s", "", text)))


def shown_by(html):
    page = BeautifulSoup(html, "html.parser")
    assert not page(["img", "b", "script"])
    return page.text


def texts(piece):
    yield clipping(piece, Output.XIAOHONGSHU).text
    yield shown_by(clipping(piece, Output.RICH).html)
    article = clipping(piece, Output.WECHAT)
    yield f"{article.title}|{shown_by(article.html)}".removeprefix("|")


def files(piece):
    parts = zipfile.ZipFile(BytesIO(word.rendered(piece.document)))
    stories = [name for name in parts.namelist() if re.search("(document|footnotes).xml$", name)]
    yield "".join(BeautifulSoup(parts.read(name), "xml").text for name in stories)
    pages = pypdf.PdfReader(BytesIO(pdf.rendered(piece.document))).pages
    yield "".join(page.extract_text() for page in pages)


def loses_no_word(outputs, typed):
    typed = f"Go.\n\n{typed}".replace("```", "``` ?")  # A fence's language does go.
    for text in outputs(Piece(typed)):
        assert words_in(text) == words_in(typed)


@seeded(40)
@given(SOUP | st.text())
def test_a_drafts_markdown_leaves_exactly_as_it_was_typed(tmp_path_factory, typed):
    piece, file = Piece(f"{typed}rye{typed}"), tmp_path_factory.getbasetemp() / "rye.md"
    save(piece, file, Output.MARKDOWN)
    assert clipping(piece, Output.MARKDOWN).text == file.read_bytes().decode() == piece.text


@seeded(200)
@given(SOUP)
def test_a_books_markdown_means_only_its_literal_text_here_and_elsewhere(typed):
    book = Document("", tuple(paragraphs(f"rye\n\n{typed}")))
    written, wanted = markdown.text_of(book), "".join(plain.text_of(book).split())
    page = BeautifulSoup(ELSEWHERE.render(written), "html.parser")
    assert {tag.name for tag in page()} <= {"p", "br"}
    assert "".join(page.text.split()) == "".join(plain.text_of(parse(written)).split()) == wanted


@seeded(300)
@given(SOUP)
def test_no_word_is_lost_or_doubled_in_what_is_copied(typed):
    loses_no_word(texts, typed)


@seeded(30)
@given(SOUP)
def test_no_word_is_lost_or_doubled_in_a_file(typed):
    loses_no_word(files, typed)


@seeded(30)
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_at_all_gives_every_output(typed):
    piece = Piece(f"rye\n\n{typed}")
    assert all(text.lstrip().startswith("rye") for text in (*texts(piece), *files(piece)))


def phrases(words, frames, joints):
    marks = st.sampled_from(["", "*", "**", "***"])
    parts = st.tuples(marks, *map(st.sampled_from, (words, frames, joints)))
    return st.lists(parts, min_size=1, max_size=6)


@seeded(200)
@given(
    phrases(
        ["很重要", "面包 rye 面包"], ["{}", "{}。", "“{}”", "（{}）", "{}🍞"], ["然后", "，", "\n"]
    )
    | phrases(["rye", "cold loaf"], ["{}", "{}.", '"{}"', "({})", "{}:"], [" and ", ", ", "\n"])
)
def test_emphasis_leaves_no_star_and_covers_what_it_marked(parts):
    piece = Piece("".join(f"{m}{frame.format(w)}{m}{joint}" for m, w, frame, joint in parts))
    assert not any("*" in text for text in texts(piece))
    page = BeautifulSoup(web.rich(piece.document), "html.parser")
    for tag, marks in (("strong", ("**", "***")), ("em", ("*", "***"))):
        wanted = "".join(words for mark, words, *_ in parts if mark in marks)
        found = "".join(one.text for one in page(tag))
        assert re.sub(r"\W", "", found) == wanted.replace(" ", "")


def calls_for(typed):
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        clipping(piece := Piece(f"{typed}."), Output.WECHAT)
        pdf.rendered(piece.document)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    "unit",
    [
        *("**很。**然", "*a ", "*a **b** ", "[a](", "`a", "- a\n", "> ", "| a |\n|-|\n", "a\n\n"),
        *("[^", "a[^1]\n[^1]: b\n"),
    ],
)
def test_four_times_the_text_is_about_four_times_the_work(unit):
    calls_for(unit)  # Typefaces load once.
    assert calls_for(unit * 320) < 5 * calls_for(unit * 80)
