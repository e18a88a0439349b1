"""Where a line's emphasis, links, code and pictures stand in its source."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lime_desktop.text.chunks import chunks
from lime_desktop.text.markdown import dialect
from lime_desktop.text.markdown.document import ADDRESS
from lime_desktop.text.passages import Span

_MAY_HAVE_MARKS = re.compile(r"[*_~`\[<\\]")
_BARE_ADDRESS = re.compile(r"https?://[!#-'+-;=?-Z^_a-z|~]*[A-Za-z0-9/=#_-]")
_READ_WHOLE = 4000


class Inline(StrEnum):
    """The values are the parser's names for them."""

    BOLD = "strong"
    ITALIC = "em"
    STRUCK = "s"
    CODE = "backticks"
    LINK = "link"
    PICTURE = "image"
    FOOTNOTE = "footnote_ref"
    ESCAPE = "escape"
    ADDRESS = "address"


@dataclass(frozen=True)
class Marked:
    """Its marks are what `whole` has before and after `words`."""

    kind: Inline
    whole: Span
    words: Span
    address: str = ""

    @property
    def marks(self) -> tuple[Span, Span]:
        return (self.whole[0], self.words[0]), (self.words[1], self.whole[1])

    def shifted(self, by: int) -> "Marked":
        (start, end), (first, last) = self.whole, self.words
        return Marked(self.kind, (start + by, end + by), (first + by, last + by), self.address)


def pieces_of(line: str) -> list[str]:
    """A very long line is read in pieces, so that an edit needs only one read again."""
    return chunks(line) if len(line) > _READ_WHOLE else [line]


def marks_in(line: str) -> list[Marked]:
    """In the order in which they begin."""
    found = [*_parsed(line)] if _MAY_HAVE_MARKS.search(line) else []
    for bare in _BARE_ADDRESS.finditer(line):
        if not any(one.address and one.whole[0] <= bare.start() < one.whole[1] for one in found):
            found.append(Marked(Inline.ADDRESS, bare.span(), bare.span(), bare[0]))
    return sorted(found, key=lambda one: (one.whole[0], -one.whole[1]))


@dataclass(frozen=True)
class _Match:
    rule: str
    span: Span
    tokens: list[Token]


def _parsed(line: str) -> Iterator[Marked]:
    matches: list[_Match] = []
    _parser().inline.parse(line, _parser(), {"line": line, "matches": matches}, [])
    opened: list[Span] = []
    for match in matches:
        if match.rule not in ("emphasis", "strikethrough"):
            yield from _element(line, match)
            continue
        for token, mark in _delimiters(match):
            if token.nesting > 0:
                opened.append(mark)
            elif token.nesting < 0:
                start, first = opened.pop()
                yield Marked(Inline(token.tag), (start, mark[1]), (first, mark[0]))


def _delimiters(match: _Match) -> Iterator[tuple[Token, Span]]:
    """A run of stars has a token for each, and the inner one of a pair stands for both."""
    (start, end), width = match.span, 1 if match.rule == "emphasis" else 2
    last_first = zip(reversed(match.tokens), range(end, start + width - 1, -width), strict=False)
    for token, after in reversed([*last_first]):
        size = len(token.markup)
        first = after - size if token.nesting > 0 else after - width
        yield token, (first, first + size)


def _element(line: str, match: _Match) -> Iterator[Marked]:
    start, end = whole = match.span
    last = match.tokens[-1] if match.tokens else Token("text", "", 0)
    if last.type == "code_inline":
        yield Marked(Inline.CODE, whole, (start + len(last.markup), end - len(last.markup)))
    elif last.type == "footnote_ref":
        yield Marked(Inline.FOOTNOTE, whole, (start + 2, end - 1))
    elif last.type == "image":
        words = start + 2, start + 2 + len(last.content)
        yield Marked(Inline.PICTURE, whole, words, str(last.attrs["src"]))
    elif last.type == "link_close":
        opener = next(token for token in match.tokens if token.type == "link_open")
        if ADDRESS.fullmatch(address := str(opener.attrs["href"])):
            stop = end - 1 if match.rule == "autolink" else line.rindex("](", start, end)
            yield Marked(Inline.LINK, whole, (start + 1, stop), address)
    elif match.rule == "escape" and last.content == line[start + 1 : end]:
        yield Marked(Inline.ESCAPE, whole, (start + 1, end))


@cache
def _parser() -> MarkdownIt:
    """The dialect's parser, with rules that note what they match."""
    markdown = dialect.parser.__wrapped__().disable("fragments_join")
    ruler = markdown.inline.ruler
    for name, rule in [*zip(ruler.get_active_rules(), ruler.getRules(""), strict=True)]:
        ruler.at(name, rule if name == "text" else _noting(name, rule))
    markdown.parse("a")  # Its rules are compiled on first use, which two threads must not share.
    return markdown


def _noting(
    name: str, rule: Callable[[StateInline, bool], bool]
) -> Callable[[StateInline, bool], bool]:
    def tokenize(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent and state.src is state.env.get("line"):  # A picture's words are read apart.
            state.env["matches"].append(_Match(name, (start, state.pos), state.tokens[known:]))
        return True

    return tokenize
