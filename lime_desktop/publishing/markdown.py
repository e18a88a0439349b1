"""A document as Markdown that other programs read as Lime does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt

from lime_desktop.text.markdown.document import (
    BULLET,
    Block,
    Document,
    Nest,
    Run,
    Runs,
    Shape,
    Style,
    lines_of,
    merged,
    words_of,
)
from lime_desktop.text.markdown.parsing import runs_of

_INLINE = re.compile(r"[\\`\[\]<|~]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_LINE_START = re.compile(
    r"^(?:(?P<mark>[>=-]|[+*](?!\S)|#(?=#*(?!\S)))|(?P<number>\d+)(?=[.)](?!\S)))"
)
_MARKS = {Style.STRUCK: "~~", Style.BOLD: "**", Style.ITALIC: "*"}
_VISIBLE = re.compile(r"\S(?:.*\S)?")
_WORDS = re.compile(r"[^\W_](?:.*[^\W_])?")


def text_of(document: Document) -> str:
    lines: list[str] = []
    last: tuple[Nest, ...] = ()
    for block in document.blocks:
        shared = [one for one, other in zip(last, block.within, strict=False) if one == other]
        # A new list can interrupt a line only with a bullet or a 1.
        may_follow = block.marker in (BULLET, "1.") or len(block.within) == len(shared) + 1
        if lines and not (shared and block.marker and block.text and block.is_close and may_follow):
            lines.append("".join(map(_margin, shared)).rstrip())
        first = "".join(_margin(nest, nest not in shared) for nest in block.within)
        later = "".join(map(_margin, block.within))
        lines += [(later if place else first) + line for place, line in enumerate(_block(block))]
        last = block.within
    return "\n".join(lines) + "\n"


def rendered(document: Document) -> bytes:
    return text_of(document).encode()


def _margin(nest: Nest, is_first: bool = False) -> str:
    if nest.tag != "li":
        return "> " if nest.tag == "blockquote" else ""
    marker = f"{nest.marker.replace(BULLET, '-')} "
    return marker if is_first else " " * len(marker)


def _block(block: Block) -> list[str]:
    if block.shape is Shape.RULE:
        return ["___" if block.depth else "---"]
    if block.shape is Shape.CODE:
        fence = _ticks(block.text, 3)
        return [fence + block.language, *block.text.split("\n"), fence]
    if block.shape is Shape.TABLE:
        head, *rows = ([" ".join(map(_cell, lines_of(c))) for c in row] for row in block.rows)
        return [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]
    lines = [_LINE_START.sub(_escape_line_start, _line(line)) for line in lines_of(block.runs)]
    if block.level:
        return [f"{'#' * block.level} {re.sub(r'(?<= )#(?=#*$)', '&#35;', ' '.join(lines))}"]
    return "  \n".join(filter(None, lines)).split("\n")


def _cell(runs: Runs) -> str:
    return re.sub(r"\\.|\|", lambda found: "\\|" if found[0] == "|" else found[0], _line(runs))


def _escape_line_start(start: re.Match[str]) -> str:
    return f"\\{start['mark']}" if start["mark"] else f"{start['number']}\\"


def _line(runs: Runs) -> str:
    """CommonMark refuses `**很重要。**然后`, so it is written `**很重要**。然后`."""
    if any(run.style or run.link for run in runs):
        for core in (_VISIBLE, _WORDS):
            line = _linked(runs, core).strip(" \t")
            read = tuple(runs_of(_common_mark().parseInline(line)[0].children))
            if _text_and_styles(read) == _text_and_styles(runs):
                return line
    return _escaped(words_of(runs)).strip(" \t")


def _linked(runs: Runs, core: re.Pattern[str]) -> str:
    parts = [""]
    for link, group in groupby(runs, lambda run: run.link):
        words = _marked(tuple(group), tuple(_MARKS), core)
        if link:
            parts[-1] = re.sub(r"!\Z", r"\\!", parts[-1])  # Or it would be an image.
            words = f"[{words}](<{link}>)" if set(link) & set("()") else f"[{words}]({link})"
        parts.append(words)
    return "".join(parts)


def _marked(runs: Runs, styles: tuple[Style, ...], core: re.Pattern[str]) -> str:
    """Add the marks for `styles`, around the part of each styled stretch that matches `core`."""
    if not styles:
        bare = merged(Run(run.text, run.style & Style.CODE) for run in runs)
        return "".join(_code(run.text) if run.style else _escaped(run.text) for run in bare)
    parts = []
    for has_it, group in groupby(runs, lambda run: styles[0] in run.style):
        stretch, mark = tuple(group), _MARKS[styles[0]]
        # Code is never cut, whatever it begins or ends with.
        outline = "".join("x" * len(r.text) if Style.CODE in r.style else r.text for r in stretch)
        if has_it and (found := core.search(outline)):
            spans = ((0, found.start()), found.span(), (found.end(), len(outline)))
            pieces = (tuple(_between(stretch, *span)) for span in spans)
            parts.append(mark.join(_marked(piece, styles[1:], core) for piece in pieces))
        else:
            parts.append(_marked(stretch, styles[1:], core))
    return "".join(parts)


def _between(runs: Runs, start: int, end: int) -> Iterator[Run]:
    for run in runs:
        if text := run.text[max(start, 0) : max(end, 0)]:
            yield replace(run, text=text)
        start, end = start - len(run.text), end - len(run.text)


def _code(text: str) -> str:
    ticks, gap = _ticks(text, 1), " " if "`" in text or text.startswith(" ") else ""
    return f"{ticks}{gap}{text}{gap}{ticks}"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", text))])


def _escaped(text: str) -> str:
    """Escape Markdown's marks, so that typed text cannot become an image or a link."""
    return _INLINE.sub(r"\\\g<0>", text)


def _text_and_styles(runs: Runs) -> tuple[str, Runs]:
    """The text and the styles of its words, ignoring the styles of punctuation."""
    words = (Run("".join(filter(str.isalnum, run.text)), run.style) for run in runs)
    return words_of(runs).strip(" \t"), merged(words)


@cache
def _common_mark() -> MarkdownIt:
    return MarkdownIt().enable("strikethrough")
