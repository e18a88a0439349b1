"""Reading a draft's Markdown as a document. HTML stays text, and an image becomes its words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.token import Token

from lime_desktop.text.markdown.dialect import parser
from lime_desktop.text.markdown.document import (
    BULLET,
    Block,
    Document,
    Nest,
    Run,
    Runs,
    Shape,
    Style,
    merged,
    printable,
    words_of,
)
from lime_desktop.text.passages import as_title

_STYLES = {"strong": Style.BOLD, "em": Style.ITALIC, "s": Style.STRUCK}
_NESTS = ("blockquote", "ul", "ol", "li")
_ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s<>\\]+", re.IGNORECASE)
_LANGUAGE = re.compile(r"[a-z0-9+#-]{0,20}")
_TABLE_DELIMITER_ROW = re.compile(r"\|(?: *:?-+:? *\|)+")
_CELL_SEPARATOR = re.compile(r"(?<!\\)\|")
_MOST_COLUMNS = 12
_FOOTNOTE_STAR = re.compile(r"[^\s*]\*(?![A-Za-z0-9*])")


def parse(text: str) -> Document:
    source = printable(text.replace("\r\n", "\n").replace("\r", "\n"))
    blocks = tuple(_with_footnotes(list(_blocks(source))))
    return Document(as_title(next((block.text for block in blocks if block.text), "")), blocks)


def _blocks(source: str) -> Iterator[Block]:
    lines, within, marker = source.split("\n"), list[Nest](), ""
    tokens, is_close = parser().parse(source), False
    for serial, token in enumerate(tokens):
        if token.tag in _NESTS and marker:  # The item has no words of its own.
            yield Block("", within=tuple(within), marker=marker, is_close=is_close)
            marker = ""
        if token.map:
            is_close = token.map[0] > 0 and bool(lines[token.map[0] - 1].strip("> \t"))
        if token.tag in _NESTS and token.nesting < 0:
            within.pop()
        elif token.tag == "li":
            marker = token.info + token.markup if token.info else BULLET
            within.append(Nest("li", serial, marker))
        elif token.tag in _NESTS:
            within.append(Nest(token.tag, serial, token.markup))
        elif token.map:
            for block in _leaves(token, tokens[serial - 1]):
                yield replace(block, within=tuple(within), marker=marker, is_close=is_close)
                marker, is_close = "", True


def _leaves(token: Token, opener: Token) -> Iterator[Block]:
    if token.type == "hr":
        yield Block("", shape=Shape.RULE)
    elif token.type == "fence":
        info = token.info.strip()
        language, words = (info, "") if _LANGUAGE.fullmatch(info) else ("", f"{info}\n")
        yield Block((words + token.content).removesuffix("\n"), shape=Shape.CODE, language=language)
    elif token.type == "inline" and opener.type == "heading_open":
        runs = merged(replace(r, text=r.text.replace("\n", " ")) for r in runs_of(token.children))
        yield replace(_text(runs), level=int(opener.tag[1]))
    elif token.type == "inline" and any(map(_TABLE_DELIMITER_ROW.match, _stripped(token.content))):
        for is_row, lines in groupby(_stripped(token.content), lambda line: line[:1] == "|"):
            group = list(lines)
            yield (is_row and _table(group)) or _text(_inline("\n".join(group)))
    elif token.type == "inline" and token.content:
        yield _text(merged(runs_of(token.children)))


def _stripped(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _text(runs: Runs) -> Block:
    return Block(words_of(runs), styled=runs if any(r.style or r.link for r in runs) else ())


def _table(lines: list[str]) -> Block | None:
    if len(lines) < 2 or not _TABLE_DELIMITER_ROW.fullmatch(lines[1]):
        return None
    typed = [_CELL_SEPARATOR.split(line)[1:] for line in (lines[0], *lines[2:])]
    cells = [row if row[-1] else row[:-1] for row in typed]
    width = max(map(len, cells))
    if not 0 < width <= _MOST_COLUMNS:
        return None
    filled = (row + [""] * (width - len(row)) for row in cells)
    rows = tuple(tuple(_inline(c.strip().replace("\\|", "|")) for c in row) for row in filled)
    text = "\n".join(" | ".join(map(words_of, row)) for row in rows)
    return Block(text, shape=Shape.TABLE, rows=rows)


def _inline(text: str) -> Runs:
    return merged(runs_of(parser().parseInline(text)[0].children))


def runs_of(tokens: Sequence[Token] | None) -> Iterator[Run]:
    depths, style, link, closing = Counter[str](), Style.PLAIN, "", ""
    for token in tokens or ():
        if token.tag in _STYLES:
            depths[token.tag] += token.nesting
            style = Style(sum(_STYLES[tag].value for tag in +depths))
        elif token.type == "link_open":
            address = printable(str(token.attrs["href"]))
            link = address if _ADDRESS.fullmatch(address) else ""
            # What only looks like a link, as a script's "[Music](fades)" does, keeps its marks.
            title = f' "{printable(str(token.attrs["title"]))}"' if "title" in token.attrs else ""
            marks = ("<", ">") if token.info == "auto" else ("[", f"]({address}{title})")
            opening, closing = ("", "") if link else marks
            yield Run(opening, style)
        elif token.type == "link_close":
            yield Run(closing, style)
            link = closing = ""
        elif token.type == "image":
            yield Run(words_of(runs_of(token.children)), style, link)
        elif token.type == "code_inline":
            yield Run(token.content, style | Style.CODE, link)
        else:
            yield Run("\n" if token.tag == "br" else printable(token.content), style, link)


def _with_footnotes(blocks: list[Block]) -> Iterator[Block]:
    """After a starred word, a list of one starred item is its footnote."""
    sizes = Counter(block.within[0] for block in blocks if block.within)
    is_starred = False
    for block in blocks:
        is_lone = block.within and block.within[0].marker == "*" and sizes[block.within[0]] == 1
        if is_starred and is_lone and block.shape is Shape.TEXT:
            yield replace(_text(merged((Run("* "), *block.runs))), is_close=block.is_close)
        else:
            yield block
        is_starred = is_starred or bool(_FOOTNOTE_STAR.search(block.text))
