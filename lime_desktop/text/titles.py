"""A draft's automatic title, from the structure of its opening."""

import re
from collections.abc import Iterator

from lime_desktop.text.measure import count_han, count_words
from lime_desktop.text.passages import sentences, shortened
from lime_desktop.text.prose import BlockType, ProseBlock, prose_blocks, without_markup

_READ = 3000
_HEAD_LINES, _HEAD_BLOCKS = 8, 3
_LEAD_IN_WORDS, _CRY_WORDS = 7, 3
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)\n(\w[\w-]* ?[:=].{,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_TITLE_KEY = re.compile(r"""^title ?[:=]\s*(?:[>|]-?\n)? *(["']?)(.*)\1 *$""", re.I | re.M)
_SUBJECT = re.compile(
    r"[\s#*【]*(?:subject(?: line)?|title|headline|(?:邮件)?[标標主][题題]|题目)"
    r"\** *[:：】]\**(.*)",
    re.IGNORECASE,
)
_LEADS_IN = re.compile(r"[,:，：、—–][\W_]*$|^\[[^\[\]]*\]$")
_NUMBERING = re.compile(r"^(?:\d+/\s|\(?1/\d+\)?\s+(?![a-z])|\d+、|[(（]\d+[)）])")
_TAG_OR_ADDRESS = re.compile(r"[#@][^\s#]+|[\w.+-]+@[\w.-]+|www\.\S+", re.ASCII)
_LOOSE_MARKS = re.compile(r"^[\s#*_>=|~`-]+(?!\d)|!\[.*|[\s*_=|`]+$")


def draft_title(text: str) -> str:
    """A stated title, else a heading, else the first sentence that says something, else ""."""
    text, stated = text[: 10 * _READ].replace("\r", "").lstrip("\ufeff \n"), []
    if matter := _FRONT_MATTER.match(text):
        stated = [key[2] for key in _TITLE_KEY.finditer(matter[2])]
        text = text[matter.end() :]
    lines = text[:_READ].split("\n")
    head = [line for line in lines if line.strip()][:_HEAD_LINES]
    stated += [subject[1] for line in head if (subject := _SUBJECT.match(line))]
    # Markdown would join a greeting to the line below it.
    blocks = prose_blocks("\n".join(line + "\n" * _leads_in(line) for line in lines))
    stated += [b.words for b in blocks[:_HEAD_BLOCKS] if b.markdown.startswith("# ")]
    found = (_plain(without_markup(line)) for line in stated)
    return shortened(next(filter(_has_words, found), "") or _opening(blocks, "\n".join(lines)))


def _opening(blocks: list[ProseBlock], text: str) -> str:
    if not any(block.words for block in blocks):  # It has only code or a table.
        blocks = [ProseBlock(BlockType.PARAGRAPH, without_markup(text))]
    cry = ""  # Such as "Hello everyone!", which serves only if nothing follows it.
    for words, is_heading in _candidates(blocks):
        if is_heading or not (words.endswith(("!", "！")) and _is_within(words, _CRY_WORDS)):
            return words
        cry = cry or words
    return cry


def _candidates(blocks: list[ProseBlock]) -> Iterator[tuple[str, bool]]:
    """Headings and sentences with real words. Someone else's, in a quotation, come last."""
    for block in sorted(blocks, key=lambda block: block.type is BlockType.QUOTATION):
        is_heading = block.type is BlockType.HEADING
        for line in block.words.split("\n"):
            if (
                _has_words(line)
                and not _SUBJECT.match(line)
                and (is_heading or not _leads_in(line))
            ):
                is_whole = is_heading or (line[-1].isalnum() and _is_within(line, _LEAD_IN_WORDS))
                parts = map(_plain, [line] if is_whole else sentences(line))
                yield from ((part, is_heading) for part in parts if _has_words(part))


def _leads_in(line: str) -> bool:
    """Whether it is short and points onward, as a greeting or a label in brackets does."""
    return _is_within(line, _LEAD_IN_WORDS) and bool(_LEADS_IN.search(line[-80:]))


def _is_within(line: str, words: int) -> bool:
    """A Chinese word has about two characters."""
    return count_words(line) - count_han(line) / 2 <= words


def _has_words(line: str) -> bool:
    """A lone letter or numeral only numbers something, and tags and addresses say nothing."""
    letters = "".join(c for c in _TAG_OR_ADDRESS.sub("", line) if c.isalpha() and not c.isnumeric())
    return len(letters) > 1 or bool(count_han(letters))


def _plain(line: str) -> str:
    return _NUMBERING.sub("", _LOOSE_MARKS.sub("", line[:400])).strip().rstrip(",:，：")
