"""Reading a draft's Markdown as a document. HTML stays text, and no address is opened."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markdown_it.token import Token

from lime_desktop.text.markdown.dialect import parser
from lime_desktop.text.markdown.document import (
    ADDRESS,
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
    merged,
    printable,
    prose_of,
    words_of,
)
from lime_desktop.text.markdown.front_matter import front_matter_of, title_in
from lime_desktop.text.markdown.tables import TypedTable, tables_apart
from lime_desktop.text.passages import as_title

_STYLES = {"strong": Style.BOLD, "em": Style.ITALIC, "s": Style.STRUCK}
_NESTS = ("blockquote", "ul", "ol", "li")
_LONGEST_TITLE = 200
_LANGUAGE = re.compile(r"[a-z0-9+#-]{0,20}")
_BOX = re.compile(r"\[([ xX])\](?:\s+|$)")
_BREAK = re.compile(r" ?<br ?/?> ?", re.IGNORECASE)
_FOOTNOTE_STAR = re.compile(r"[^\s*]\*(?![A-Za-z0-9*])")


def parse(text: str) -> Document:
    source = printable(text.replace("\r\n", "\n").replace("\r", "\n"))
    front_matter = front_matter_of(source)
    blocks, notes = _notes_apart(list(_blocks(source[len(front_matter) :])))
    first = next((block for block in blocks if block.text), Block(""))
    title = title_in(front_matter) or (first.text if first.level else as_title(first.text))
    body = tuple(_with_starred_notes(blocks))
    return Document(title[:_LONGEST_TITLE], body, notes=notes, front_matter=front_matter)


@dataclass(frozen=True)
class _Definition:
    label: str
    serial: int


_Placed = tuple[Block, _Definition | None]


def _blocks(source: str) -> Iterator[_Placed]:
    lines, within, marker = source.split("\n"), list[Nest](), ""
    tokens, is_close, definition = parser().parse(source), False, None
    ones = Counter[Nest]()
    for serial, token in enumerate(tokens):
        if token.tag in _NESTS and marker:  # The item has no words of its own.
            yield Block("", within=tuple(within), marker=marker, is_close=is_close), definition
            marker = ""
        if token.map:
            is_close = token.map[0] > 0 and bool(lines[token.map[0] - 1].strip("> \t"))
        if token.type == "footnote_reference_open":
            definition = _Definition(token.meta["label"], serial)
            if tokens[serial + 1].type != "paragraph_open":  # It always begins with a paragraph.
                yield Block("", is_close=is_close), definition
        elif token.type == "footnote_reference_close":
            definition = None
        elif token.tag in _NESTS and token.nesting < 0:
            within.pop()
        elif token.tag == "li":
            # Items that are all typed as 1 count up. Any other number stays as it is.
            ones[within[-1]] = ones[within[-1]] + 1 if token.info == "1" else 0
            marker = f"{ones[within[-1]] or token.info}{token.markup}" if token.info else BULLET
            within.append(Nest("li", serial, marker))
        elif token.tag in _NESTS:
            within.append(Nest(token.tag, serial, token.markup))
        elif token.map:
            box = _take_box(token) if marker and token.type == "inline" else ""
            for block in _leaves(token, tokens[serial - 1]):
                item = replace(
                    block, within=tuple(within), marker=marker, box=box, is_close=is_close
                )
                yield item, definition
                marker, box, is_close = "", "", True


def _take_box(token: Token) -> str:
    if not (found := _BOX.match(token.content)):
        return ""
    token.content = token.content[found.end() :]
    token.children = parser().parseInline(token.content)[0].children
    return TO_DO if found[1] == " " else DONE


def _notes_apart(placed: list[_Placed]) -> tuple[list[Block], tuple[tuple[Block, ...], ...]]:
    """Number the footnotes that the body cites. Any other stays where it is, as it was typed."""
    defined: dict[str, _Definition] = {}
    for _, definition in placed:
        if definition:
            defined.setdefault(definition.label.casefold(), definition)
    numbers: dict[_Definition | None, int] = {}

    def cite(run: Run) -> Run:
        if run.label not in defined:
            return run
        number = numbers.setdefault(defined[run.label], len(numbers) + 1)
        return replace(run, text=f"[{number}]", note=number)

    if defined:
        placed = [(b if d else b.with_runs(lambda r: tuple(map(cite, r))), d) for b, d in placed]
    body, notes = list[Block](), dict[int, tuple[Block, ...]]()
    for definition, group in groupby(placed, lambda one: one[1]):
        blocks = [block for block, _ in group]
        if definition in numbers:
            notes[numbers[definition]] = tuple(blocks)
        elif definition:
            label = definition.label
            body += led_by(Run(f"[^{label}]: ", label=label.casefold()), blocks)
        else:
            body += blocks
    return body, tuple(notes[number] for number in sorted(notes))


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
    elif token.type == "inline" and "|" in token.content:
        for part in tables_apart(token.content):
            yield _text(_inline(part)) if isinstance(part, str) else _table(part)
    elif token.type == "inline":
        breaks = (child.type for child in token.children or () if child.tag == "br")
        hard = frozenset(line for line, sort in enumerate(breaks) if sort == "hardbreak")
        yield replace(_text(merged(runs_of(token.children))), hard_breaks=hard)


def _text(runs: Runs) -> Block:
    is_bare = all(run.is_prose and not (run.style or run.link) for run in runs)
    return Block(prose_of(runs), styled=() if is_bare else runs)


def _table(typed: TypedTable) -> Block:
    rows = tuple(tuple(map(_cell, row)) for row in typed.rows)
    text = "\n".join(" | ".join(map(prose_of, row)) for row in rows)
    return Block(text, shape=Shape.TABLE, rows=rows, aligns=typed.aligns)


def _cell(text: str) -> Runs:
    return tuple(
        replace(run, text=_BREAK.sub("\n", run.text))
        if run.is_prose and Style.CODE not in run.style
        else run
        for run in _inline(text)
    )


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
            link = address if ADDRESS.fullmatch(address) else ""
            # What only looks like a link, as a script's "[Music](fades)" does, keeps its marks.
            title = f' "{printable(str(token.attrs["title"]))}"' if "title" in token.attrs else ""
            marks = ("<", ">") if token.info == "auto" else ("[", f"]({address}{title})")
            opening, closing = ("", "") if link else marks
            yield Run(opening, style)
        elif token.type == "link_close":
            yield Run(closing, style)
            link = closing = ""
        elif token.type == "image":
            words = " ".join(words_of(runs_of(token.children)).split())
            yield Run(words, style, link, picture=printable(str(token.attrs["src"])))
        elif token.type == "footnote_ref":
            yield Run(token.content, style, label=token.meta["label"].casefold())
        elif token.type == "code_inline":
            yield Run(token.content, style | Style.CODE, link)
        else:
            yield Run("\n" if token.tag == "br" else printable(token.content), style, link)


def _with_starred_notes(blocks: list[Block]) -> Iterator[Block]:
    """After a starred word, a list of one starred item is its footnote."""
    sizes = Counter(block.within[0] for block in blocks if block.within)
    is_starred = False
    for block in blocks:
        is_lone = block.within and block.within[0].marker == "*" and sizes[block.within[0]] == 1
        if is_starred and is_lone and block.shape is Shape.TEXT and not block.box:
            yield replace(_text(merged((Run("* "), *block.runs))), is_close=block.is_close)
        else:
            yield block
        is_starred = is_starred or bool(_FOOTNOTE_STAR.search(block.text))
