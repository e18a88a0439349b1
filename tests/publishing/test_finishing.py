"""Footnotes, tasks, front matter, tables, pictures and paragraphs, in each way out."""

import re
import zipfile
from base64 import b64decode
from io import BytesIO

import docx
import pypdf
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from lime_desktop.app.drafts import copy_and_export, pictures
from lime_desktop.app.drafts.copy_and_export import Output, Piece, clipping, save
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.vault import spaces
from lime_desktop.publishing import card_fonts, looks, pdf, word
from lime_desktop.publishing.line_breaks import wrapped
from lime_desktop.publishing.looks import Look, contrast
from lime_desktop.text.markdown.dialect import parser
from support.writer import fails

PROSE = "周二早上厨房只有十四度，酵头比我先察觉到，一上午都没有动。"
SENTENCE = "The starter noticed the cold before I did, and it sat in its jar all morning."


def html(text, output=Output.RICH):
    return BeautifulSoup(clipping(Piece(text), output).html, "html.parser")


def plain(text):
    return clipping(Piece(text), Output.PLAIN).text


def pdf_pages(text):
    return [
        p.extract_text() for p in pypdf.PdfReader(BytesIO(pdf.rendered(Piece(text).document))).pages
    ]


def word_part(text, name):
    saved = zipfile.ZipFile(BytesIO(word.rendered(Piece(text).document)))
    return BeautifulSoup(saved.read(f"word/{name}.xml"), "xml")


def codes(made):
    return [omission.code for omission in made.omissions]


def table(columns, rows=2):
    lines = [[f"Day{n}" for n in range(columns)], ["--:"] * columns]
    lines += [[f"{row}x{n}" for n in range(columns)] for row in range(rows)]
    return "\n".join(map(" | ".join, lines))


@pytest.mark.parametrize(
    ("typed", "copied"),
    [
        ("A[^z] b[^Y] c[^z]\n\n[^y]: Why.\n[^z]: Zed.", "A[1] b[2] c[1]\n\n[1] Zed.\n[2] Why."),
        ("A[^1]\n\n[^2]: Uncited.", "A[^1]\n\n[^2]: Uncited."),
        ("A[^1]\n\n[^1]: One.\n[^1]: Again.\nNext", "A[1]\n[^1]: Again.\nNext\n\n[1] One."),
        ("`[^1]` \\[^1]\n\n[^1]: Code.", "[^1] [^1]\n\n[^1]: Code."),
        ("- [ ] wash\n  1. [X] dry\n- [y] no", "☐ wash\n  1. ☑ dry\n• [y] no"),
        ("1. a\n1. b\n\n> 3) c\n> 2) d", "1. a\n2. b\n\n3) c\n2) d"),
        ("---\ntitle: 'A: b'\ntags:\n  - c\n---\nRye", "Rye"),
        ('+++\ntitle = "A"\n+++\n\nRye', "Rye"),
        ("---\nNote: one\nand two\n---\nRye", "———\nNote: one\nand two\n———\nRye"),
        ("a | b\n--|--\n1<BR/>2 | `<br>`\nAfter", "a | b\n1 / 2 | <br>\nAfter"),
    ],
)
def test_the_dialect_as_plain_text(typed, copied):
    assert plain(typed) == copied


def test_a_line_alone_shows_its_citation_which_is_not_counted_as_prose():
    (line,) = parser().parseInline("Rye[^a]")
    assert [token.type for token in line.children] == ["text", "footnote_ref"]
    document = Piece("---\ntitle: Loaves\n---\nRye[^a]![x](y.png)").typed
    assert (document.title, [block.text for block in document.blocks]) == ("Loaves", ["Rye"])


@pytest.mark.parametrize(
    "paragraphs",
    [
        [PROSE, "它赢了。", "我没有再管它。", PROSE],
        [PROSE, "白日依山尽，黄河入海流。\n欲穷千里目，更上一层楼。"],
        [SENTENCE, SENTENCE, "Best wishes,\nAnn"],
        ["The oven is cold.\nThe dough is slow.\nI wait."],
        ["收件人：安\n上海市徐汇区某某路八十八号某某大厦三号楼一二零一室\n200030"],
        [f"{SENTENCE}\n{SENTENCE[:-1]}\nwrapped at a margin."],
        [f"{SENTENCE}  \n{SENTENCE}"],
    ],
)
def test_one_enter_ends_a_paragraph_of_prose_and_only_a_line_of_anything_else(paragraphs):
    found = [p.get_text("\n") for p in html("\n".join(paragraphs))("p")]
    assert found == [one.replace("  \n", "\n") for one in paragraphs]


def test_a_line_at_the_margin_ends_a_list_or_a_quotation():
    page = html("- 面粉\n然后揉面。\n> 要有耐心\n她说。")
    assert [one.text for one in page("p", recursive=False)] == ["然后揉面。", "她说。"]


def test_word_has_real_footnotes_and_lists_that_count_as_they_were_typed():
    text = "A[^1] b[^2] c[^1]\n\n4. d\n5. e\n9. f\n\n- [x] g\n\n[^1]: *One*\n[^2]: Two"
    body, notes = word_part(text, "document"), word_part(text, "footnotes")
    assert [one["w:id"] for one in body("footnoteReference")] == ["1", "2"]
    assert [(n["w:id"], n.text) for n in notes("footnote")[2:]] == [("1", " One"), ("2", " Two")]
    assert [p.text for p in body("p")] == ["A b c1", "d", "e", "f", "☑g"]
    lists = {one["w:numId"]: one.startOverride for one in word_part(text, "numbering")("num")}
    assert [lists[one["w:val"]]["w:val"] for one in body("numId")] == ["4", "4", "9"]


def test_each_footnote_of_a_pdf_is_at_the_foot_of_the_page_that_cites_it():
    cited = "".join(
        f"{SENTENCE} cite{n}x[^{n}]\n\n[^{n}]: note{n}x {SENTENCE}\n\n" for n in range(40)
    )
    pages = pdf_pages(cited)
    assert len(pages) > 2
    for page in pages:
        assert re.findall(r"cite(\d+)x", page) == re.findall(r"note(\d+)x", page) != []
        assert page.rindex("cite") < page.index("note")
    long = pdf_pages(f"Rye[^1]\n\n[^1]: {'crumb ' * 1500}")
    assert ("crumb" in long[0], "".join(long).count("crumb")) == (True, 1500)


def test_a_wide_table_keeps_its_columns_and_stays_on_the_page():
    for output in (Output.RICH, Output.WECHAT):
        cells = html(table(20), output)("th")
        assert (len(cells), "text-align:right" in cells[0]["style"]) == (20, True)
    made = docx.Document(BytesIO(word.rendered(Piece(f"Rye\n\n{table(18)}").document)))
    upright, lying, _ = made.sections
    width = sum(column.width for column in made.tables[0].columns)
    assert len(made.tables[0].columns) == 18
    assert upright.page_width < width <= lying.page_width - 2 * lying.left_margin
    pages = pdf_pages(table(30, rows=20))
    assert len(set(re.findall(r"\d+x\d+", " ".join(pages)))) == 600
    assert all(page.lstrip().startswith("Day0") for page in pages)


def test_pictures_come_from_the_spaces_vault_and_go_wherever_they_can(lime, tmp_path):
    Image.new("RGB", (300, 200), "red").save(file := BytesIO(), "PNG")
    name = pictures.add(lime, OpenDraft.new(lime, "personal"), file.getvalue(), "red")
    text = f"# Rye\n\nSee ![a loaf]({name}) and ![far](https://example.com/a.png)."
    piece = copy_and_export.piece_of(lime, "personal", text)
    for output in (Output.RICH, Output.WECHAT):
        (image,) = BeautifulSoup(clipping(piece, output).html, "html.parser")("img")
        assert b64decode(image["src"].partition(",")[2]) == piece.pictures[name]
    assert codes(save(piece, tmp_path / "a.docx", Output.WORD)) == ["outside_pictures"]
    assert len(docx.Document(tmp_path / "a.docx").inline_shapes) == 1
    save(piece, tmp_path / "a.pdf", Output.PDF)
    assert len(pypdf.PdfReader(tmp_path / "a.pdf").pages[0].images) == 1
    card = Image.open(save(piece, tmp_path, Output.CARDS).files[1])
    assert card.getpixel((540, 400)) == (255, 0, 0)
    covered, _ = copy_and_export.cards_of(Piece(f"Rye\n![]({name})\nGood.", piece.pictures))
    assert Image.open(BytesIO(covered.png(0))).getpixel((5, 5)) == (255, 0, 0)
    assert codes(save(piece, tmp_path / "a.md", Output.MARKDOWN)) == []
    assert (tmp_path / name).read_bytes() == piece.pictures[name]
    note = clipping(piece, Output.XIAOHONGSHU)
    assert note.text == "Rye\n\nSee a loaf and far (https://example.com/a.png)."
    assert codes(note) == ["pictures_in_a_note", "outside_pictures"]
    other = clipping(copy_and_export.piece_of(lime, spaces.add(lime, "Mill").id, text), Output.RICH)
    assert ("<img" in other.html, name in other.omissions[0].explain("zh")) == (False, True)


def test_only_what_this_draft_loses_is_mentioned():
    text = f"---\ndate: 2024\n---\n~~Was~~ now[^1]\n\n{table(2)}"
    said = {output: codes(clipping(Piece(text), output)) for output in Output if output.is_text}
    assert said["markdown"] == []
    assert said["rich"] == said["wechat"] == ["lone_notes", "front_matter"]
    assert said["plain"] == ["tables", "striking", "lone_notes", "front_matter"]
    assert codes(clipping(Piece("# Rye\n\n**Good** bread."), Output.PLAIN)) == []


def test_wechat_has_end_notes_lists_beside_their_items_and_a_count_to_match():
    inside = "https://mp.weixin.qq.com/s/a"
    text = f"# 题\n\n[甲](https://a.example)乙[^1][丙](https://a.example)[丁]({inside})\n\n"
    text += "1. 一\n   - 二\n     - 三\n2. 四\n\n[^1]: 见[戊](https://b.example)"
    made, page = clipping(Piece(text), Output.WECHAT), html(text, Output.WECHAT)
    assert (made.title, [a["href"] for a in page("a")]) == ("题", [inside])
    assert [p.text for p in page("p")] == [
        *("甲[1]乙[2]丙[1]丁", "[1] 甲 https://a.example", "[2] 见戊 (https://b.example)")
    ]
    assert (page.select("li ul"), page.select_one("ol > ul > ul > li").text) == ([], "三")
    counted = copy_and_export.measure(text, ["wechat"])["wechat"]
    assert [part.count for part in counted] == [len(made.title), len(made.text)]


@pytest.mark.parametrize(
    ("typed", "title", "body"),
    [
        ("标题：慢。\n正文。", "慢。", "正文。"),
        ("冬天的面包\n正文。", "冬天的面包", "正文。"),
        ("---\ntitle: 冬天\n---\n开头\n\n正文。", "冬天", "开头\n\n正文。"),
        ("这是第一段。\n正文。", "", "这是第一段。\n正文。"),
        ("## 一\n甲\n## 二\n乙", "", "一\n甲\n二\n乙"),
        ("# 只有标题", "", "只有标题"),
    ],
)
def test_a_title_leaves_the_body_only_if_it_is_one(typed, title, body):
    made = clipping(Piece(typed), Output.WECHAT)
    assert (made.title, made.text) == (title, body)


def test_each_post_of_a_thread_takes_its_own_footnotes():
    text = "---\ntitle: A\n---\nOne[^1]\n\n---\n\nTwo\n\n[^1]: Note"
    assert copy_and_export.posts(text) == ["One[1]\n\n[1] Note", "Two"]


def test_every_theme_is_its_own_and_is_readable_in_any_accent():
    text = f"Go.\n\n# A\n## B\n### C\n> **d** `e`[^1]\n\n- f\n\n{table(2)}\n\n[^1]: g"
    assert len({Look.stored(name).styles()["h2"] for name in looks.themes()}) >= 5
    for name in looks.themes():
        for accent in ("#ffffff", "#000000", "#ffff00", "#777777", "#0000ff", "#ff0000"):
            made = clipping(Piece(text, look=Look(name, accent)), Output.WECHAT)
            for words in BeautifulSoup(made.html, "html.parser")(string=True):
                css = ";".join(f";{tag.get('style', '')}" for tag in words.parents)
                css += ";background:#ffffff"
                ink, ground = (re.search(f";{n}:(#\\w+)", css)[1] for n in ("color", "background"))
                assert contrast(ink, ground) >= 4.5, (name, accent, words)


def test_a_look_that_is_asked_for_must_exist_and_one_that_was_stored_need_not():
    assert Look.stored("gone", "red;x:y") == Look.stored()
    with fails("unknown_theme"):
        Look.stored().changed("neon", None)
    with fails("not_a_colour"):
        Look.stored().changed(None, "red")


def test_cards_are_three_by_four_turn_at_a_rule_and_replace_no_file(tmp_path):
    piece = Piece(
        f"# 慢面包\n{PROSE}\n\n---\n\n" + f"{PROSE}\n" * 10, look=Look("clear", "#aa2233")
    )
    first = save(piece, tmp_path, Output.CARDS)
    assert [file.name for file in first.files] == [f"慢面包 0{n}.png" for n in (1, 2, 3, 4)]
    assert {Image.open(file).size for file in first.files} == {(1080, 1440)}
    assert Image.open(first.files[0]).getpixel((5, 5)) == (0xAA, 0x22, 0x33)
    first.files[1].write_text("Mine")
    again = save(Piece("# 慢面包\n好。"), tmp_path, Output.CARDS)
    assert (again.files[0].name, first.files[1].read_text()) == ("慢面包 (2) 01.png", "Mine")
    with fails("target_is_a_file"):
        save(piece, first.files[0], Output.CARDS)


def test_cards_leave_out_topics_stickers_and_addresses_and_numbered_posts_are_a_thread():
    texts = ("# 题\n\n看[这里](https://a.example)[害羞R]\n#烘焙[话题]# #面包", "# 题\n\n看这里")
    assert len({copy_and_export.cards_of(Piece(text))[0].png(1, shrink=4) for text in texts}) == 1
    posts = copy_and_export.measure("1/ Rye.\n\nMore.\n\n2/ Salt.\n\n3/4 cup", ["thread"])["thread"]
    assert [post.count for post in posts] == [14, 17]


@pytest.mark.skipif(not card_fonts.emoji("🍎"), reason="There is no emoji font.")
def test_a_card_draws_emoji_in_colour():
    cards, _ = copy_and_export.cards_of(Piece("# Fruit\n\n🍎"))
    corner = Image.open(BytesIO(cards.png(1))).crop((108, 120, 170, 190))
    assert any(red > 200 and green < 90 for _, (red, green, _) in corner.getcolors(9999))


def test_no_line_begins_with_a_closing_mark_or_ends_with_an_opening_one():
    text = "她说：“慢（很慢）……真的，rye bread也是。”《面包》" * 3
    for room in range(8, 20):
        lines = [text[line] for line in wrapped(text, [1] * len(text), room)]
        assert "".join(lines) == text
        assert [one for one in lines if one[0] in "：），。”》…" or one[-1] in "“（《"] == []
