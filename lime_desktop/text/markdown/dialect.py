"""The Markdown parser for drafts: CommonMark without the rules that would hide typed text."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote.index import footnote_def

from lime_desktop.text.markdown.emphasis import roles

_BlockRule = Callable[[StateBlock, int, int, bool], bool]
_InlineRule = Callable[[StateInline, bool], bool]

# The parser drops whatever lies deeper than 20, so marks past this depth stay as text.
_DEEPEST = 12
_CITATION = re.compile(r"\[\^([^\s\[\]]{1,80})\]")
_DEFINITION = re.compile(f"{_CITATION.pattern}:")


class _Drafts(MarkdownIt):
    """Addresses come through as typed. The reader of the tokens decides which are links."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


@cache
def parser() -> MarkdownIt:
    markdown = _Drafts("commonmark", {"html": False}).enable("strikethrough")
    # An indent is no code, a line above a rule is no heading, and "[1]: Ibid" is a footnote.
    markdown.disable(["code", "lheading", "reference"])
    markdown.inline.ruler.at("emphasis", _by_roles(rules_inline.emphasis.tokenize))
    markdown.inline.ruler.at("strikethrough", _by_roles(rules_inline.strikethrough.tokenize))
    fence = _only_at(re.compile("`"), rules_block.fence)
    quotation = _only_at(re.compile(r">(?![\d_=.<])"), rules_block.blockquote)
    listing = _only_at(re.compile(""), rules_block.list_block)
    # `alt` names the blocks that each may interrupt.
    markdown.block.ruler.at("fence", fence, {"alt": ["paragraph", "blockquote", "list"]})
    markdown.block.ruler.at("blockquote", quotation, {"alt": ["paragraph", "blockquote", "list"]})
    markdown.block.ruler.at("list", listing, {"alt": ["paragraph", "blockquote"]})
    markdown.block.ruler.before("paragraph", "footnote_def", _definition, {"alt": ["paragraph"]})
    markdown.block.ruler.before(
        "paragraph", "margin", _at_margin, {"alt": ["paragraph", "blockquote"]}
    )
    markdown.inline.ruler.after("image", "footnote_ref", _citation)
    markdown.parse("a")  # Its rules are compiled on first use, which two threads must not share.
    return markdown


def _citation(state: StateInline, silent: bool) -> bool:
    """`[^label]`, defined or not. The plugin's own rule takes quadratic time on `[^[^[^`."""
    found = _CITATION.match(state.src, state.pos, state.posMax)
    # Only a link's words are scanned silently, and a token in brackets there would undo the link.
    if silent or not found:
        return False
    token = state.push("footnote_ref", "", 0)
    token.content, token.meta = found[0], {"label": found[1]}
    state.pos = found.end()
    return True


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    fits = _DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line])
    is_outermost = not state.level or (silent and state.sCount[line] < state.blkIndent)
    return bool(fits) and is_outermost and footnote_def(state, line, end, silent)


def _at_margin(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line that begins at the margin ends a list, quotation or footnote, as it seems to.

    CommonMark would carry it on. Here only the rest of a wrapped sentence is carried on.
    """
    is_outside = state.parentType == "blockquote" or state.sCount[line] < state.blkIndent
    start = state.bMarks[line]
    is_new = not (state.tShift[line] or state.src[start : start + 1].islower())
    return silent and is_outside and is_new


def _by_roles(rule: _InlineRule) -> _InlineRule:
    def tokenize(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        opens, closes = roles(state.src, start, state.pos)
        for delimiter in state.delimiters[known:]:
            delimiter.open, delimiter.close = opens, closes
        return True

    return tokenize


def _only_at(start: re.Pattern[str], rule: _BlockRule) -> _BlockRule:
    def tokenize(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        fits = start.match(state.src, state.bMarks[line] + state.tShift[line])
        return bool(fits) and state.level < _DEEPEST and rule(state, line, end, silent)

    return tokenize
