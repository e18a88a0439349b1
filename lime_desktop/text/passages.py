"""Splitting text into sentences and passages, and making titles from it."""

import math
import re
from collections.abc import Iterator

from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.prose import BlockType, prose_blocks, without_markup

Span = tuple[int, int]

_CLOSERS = "\"'”’」』）)*_"
_SENTENCE_END = re.compile(
    r"(?=[。！？.!?…\n])(?:"  # Only so that the rest is not tried at every character.
    rf"[。！？]+[{_CLOSERS}]*"
    rf"|(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\bMrs)(?<!\b[A-HJ-Z])(?<!\be\.g)(?<!\bi\.e)"
    rf"[.!?…]{{1,4}}[{_CLOSERS}]*(?=\s|$)"
    # A lone line break before a lower-case letter is a hard wrap, not an end.
    r"|\n(?![a-z]))"
)
_LONG_CHINESE_SENTENCE = re.compile("[^。！？]{28,}[。！？]")
_TITLE_SEARCH_CHARACTERS = 3000


def sentence_spans(text: str) -> Iterator[Span]:
    start = 0
    for end in (*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)):
        span = trimmed(text, start, end)
        if span[0] < span[1]:
            yield span
        start = end


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def whole_sentences(text: str, span: Span) -> Span:
    """Shrink the span to the sentences that lie wholly inside it."""
    offset = max(span[0] - 20, 0)
    near = sentence_spans(text[offset : span[1] + 20])
    found = ((offset + start, offset + end) for start, end in near)
    within = [(start, end) for start, end in found if span[0] <= start and end <= span[1]]
    return (within[0][0], within[-1][1]) if within else (span[0], span[0])


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def passage_spans(text: str, tokens: int) -> Iterator[Span]:
    """Cover the text with runs of whole sentences of at most `tokens`, ending at paragraphs."""
    first, last, used = 0, 0, 0
    for sentence in sentence_spans(text):
        for start, end in _split_sentence(text, sentence, tokens):
            cost = estimate_tokens(text[start:end])
            new_paragraph = "\n" in text[max(last - 1, 0) : start] and used >= tokens // 2
            if used and (used + cost > tokens or new_paragraph):
                yield first, last
                used = 0
            if not used:
                first = start
            last, used = end, used + cost
    if used:
        yield first, last


def even_spans(text: str, tokens: int) -> Iterator[Span]:
    """Cover the text with few runs of whole sentences, about equal and at most `tokens` long."""
    total = estimate_tokens(text)
    share = total / math.ceil(total / (0.85 * tokens) or 1)
    first, last, used = 0, 0, 0
    done, runs = 0, 1
    for sentence in sentence_spans(text):
        for start, end in _split_sentence(text, sentence, tokens):
            cost = estimate_tokens(text[start:end])
            if used and (used + cost > tokens or done + cost / 2 > runs * share):
                yield first, last
                used, runs = 0, runs + 1
            first, last = first if used else start, end
            used, done = used + cost, done + cost
    if used:
        yield first, last


def opening(text: str, tokens: int) -> str:
    """As many whole sentences from the start as fit, or the start of an overlong first one."""
    text = text[: (tokens + 1) * 8]
    kept = 0
    for sentence in sentence_spans(text):
        if estimate_tokens(text[: sentence[1]]) > tokens:
            return text[: kept or next(_split_sentence(text, sentence, tokens))[1]].strip()
        kept = sentence[1]
    return text[:kept].strip()


def truncated(text: str, tokens: int) -> str:
    """The text's `opening`, with an ellipsis if anything was left out."""
    start = opening(text, tokens)
    return start if start == text else f"{start}…"


def ending(text: str, tokens: int) -> str:
    """As many whole sentences from the end as fit."""
    text = text[-(tokens + 1) * 8 :]
    for start, _ in sentence_spans(text):
        if estimate_tokens(text[start:]) <= tokens:
            return text[start:].strip()
    return text[len(text) - tokens :].strip()


def excerpt(text: str, tokens: int) -> str:
    """How a long text opens, and how it ends."""
    if estimate_tokens(text) <= tokens:
        return text
    return f"{opening(text, tokens * 2 // 3)}\n\n[…]\n\n{ending(text, tokens // 3)}"


def one_line(text: str) -> str:
    """The text without line breaks or markup, for a list. Text that is all markup keeps it."""
    shown = without_markup(text, keep_addresses=True) or text
    if _LONG_CHINESE_SENTENCE.fullmatch(shown):  # It was wrapped, where Chinese has no space.
        shown = re.sub(r"(?<=[^ -~\n])\n *(?=[^ -~\n])", "", shown)
    return " ".join(shown.split())


def title_of(text: str) -> str:
    """The first heading or sentence of prose, or failing those whatever the text begins with."""
    start = text.lstrip()[:_TITLE_SEARCH_CHARACTERS]
    line = start[:400].partition("\n")[0].rstrip()
    if line[:1].isalnum() and without_markup(line) == line:
        return as_title(start)
    blocks = sorted(prose_blocks(start), key=lambda block: block.type is BlockType.QUOTATION)
    found = (sentence for block in blocks for sentence in sentences(block.words))
    worded = (sentence for sentence in found if any(map(str.isalpha, sentence)))
    return as_title(next(worded, "") or without_markup(start, keep_addresses=True) or start)


def as_title(words: str) -> str:
    """The first sentence of plain text, short enough for a list."""
    return shortened(next(iter(sentences(words.lstrip()[:400])), ""))


def shortened(words: str) -> str:
    """Plain text on one line, short enough for a list."""
    title = " ".join(words.split()).rstrip(".。")
    tokens = 16 if title.isascii() else 24
    return title if estimate_tokens(title) <= tokens else opening(title, tokens) + "…"


def _split_sentence(text: str, span: Span, tokens: int) -> Iterator[Span]:
    """Split a sentence into spans of at most `tokens`, at spaces where possible."""
    start, end = span
    while start < end:
        stop = min(end, start + max(tokens, 1) * 4)
        while stop > start + 1 and (over := estimate_tokens(text[start:stop]) - tokens) > 0:
            stop = max(start + 1, stop - over)
        if stop < end and (gap := text.rfind(" ", (start + stop) // 2, stop)) > start:
            stop = gap
        if (piece := trimmed(text, start, stop))[0] < piece[1]:
            yield piece
        start = stop
