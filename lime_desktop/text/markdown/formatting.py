"""The formatting keys: turning emphasis, links, headings and footnotes on and off."""

import re
from collections.abc import Iterator
from enum import StrEnum

from lime_desktop.text.markdown.edits import Edit, line_at, lines_over, replacing
from lime_desktop.text.markdown.inline_marks import Inline, Marked, marks_in
from lime_desktop.text.markdown.source_lines import SourceLines
from lime_desktop.text.measure import WORD
from lime_desktop.text.passages import Span, trimmed
from lime_desktop.text.replacements import Replacement

_MARKS = {Inline.BOLD: "**", Inline.ITALIC: "*", Inline.STRUCK: "~~", Inline.CODE: "`"}
_QUOTE = re.compile(r"(?:> ?)?")
_LEAD = re.compile(r"((?:> ?)*[ \t]*)(#{1,6} +|[-*+] +\[[ xX]\] +|[-*+] +|\d{1,9}[.)] +|)")
_NEAR = 2000


class Lead(StrEnum):
    """What a line can begin with."""

    NONE = ""
    HEADING_1 = "# "
    HEADING_2 = "## "
    HEADING_3 = "### "
    BULLET = "- "
    NUMBER = "1. "
    TASK = "- [ ] "


def emphasise(text: str, selection: Span, kind: Inline) -> Edit:
    """Take the emphasis off if all of the selection has it, and otherwise put it on."""
    mark = _MARKS[kind]
    if selection[0] == selection[1]:
        return _at_the_caret(text, selection[0], kind)
    parts = [(part, _touching(text, part, kind)) for part in _worded_parts(text, selection)]
    covered = [(part, one) for part, found in parts for one in found if _holds(one.whole, part)]
    if len(covered) == len(parts):
        cuts = (cut for part, one in covered for cut in _taken_off(text, part, one))
        return Edit.keeping(cuts, selection)
    changes = []
    for part, found in parts:
        edges = [*part, *(edge for one in found for edge in one.whole)]
        changes += [replacing(text, span, "") for one in found for span in one.marks]
        changes += [Replacement(edge, "", mark) for edge in (min(edges), max(edges))]
    return Edit.keeping(changes, (parts[0][0][0], parts[-1][0][1]))


def close_emphasis(text: str, caret: int) -> Edit | None:
    """Make the caret a place where the line can be broken. Emphasis goes on after it."""
    start, end = line_at(text, caret)
    before, after = text[start:caret], text[caret:end]
    spaces = before[len(before.rstrip(" ")) :]
    if after and not after.strip("*~") and after[::-1] in before:
        return Edit.typing(text, (caret - len(spaces), end), after)
    found = [one for kind in _MARKS for one in _touching(text, (caret, caret), kind)]
    found.sort(key=lambda one: one.whole[0])
    if not found:
        return None
    if not found[0].words[0] < caret < found[0].words[1]:
        edge = found[0].whole[caret > found[0].words[0]]
        return Edit((), (edge, edge))
    openers = "".join(text[slice(*one.marks[0])] for one in found)
    gap = caret - len(spaces), end - len(after.lstrip(" "))
    return Edit.typing(text, gap, openers[::-1] + openers, len(openers))


def divider(text: str, selection: Span) -> Edit:
    start, end = line_at(text, selection[1])
    return Edit.typing(text, (end, end), "\n\n" * (start < end) + "---\n\n")


def table(text: str, selection: Span) -> Edit:
    """An empty one, after the paragraph."""
    start, end = line_at(text, selection[1])
    lead = "\n\n" * (start < end)
    return Edit.typing(text, (end, end), f"{lead}|  |  |\n|---|---|\n|  |  |\n", len(lead) + 2)


def link(text: str, selection: Span, address: str = "") -> Edit:
    """With no address, it selects the place for one, or takes away a link that is there."""
    start, end = trimmed(text, *selection) if text[slice(*selection)].strip() else selection
    address = re.sub(r"[\s()<>]", lambda found: f"%{ord(found[0]):02X}", address)
    for one in _touching(text, (start, end), Inline.LINK):
        words = text[slice(*one.words)]
        return Edit.typing(text, one.whole, f"[{words}]({address})" if address else words)
    closing = f"]({address or 'https://'})"
    changes = Replacement(start, "", "["), Replacement(end, "", closing)
    if start == end:
        return Edit.typing(text, selection, f"[{closing}", 1)
    after = end + 1 + len(closing)
    return Edit(changes, (after, after) if address else (end + 3, after - 1))


def footnote(text: str, selection: Span) -> Edit:
    """Cite a new note after the selection, and go to write it at the end."""
    label = f"[^{last_footnote(text) + 1}]"
    is_among_notes = text[line_at(text, len(text))[0] :].startswith("[^")
    is_parted = text.endswith("\n\n") and selection[1] < len(text)
    note = ("" if is_parted else "\n" if is_among_notes else "\n\n") + f"{label}: "
    end = len(text) + len(label) + len(note)
    return Edit(
        (Replacement(selection[1], "", label), Replacement(len(text), "", note)), (end, end)
    )


def last_footnote(text: str) -> int:
    return max(map(int, re.findall(r"\[\^(\d{1,6})\]", text)), default=0)


def lead_with(text: str, selection: Span, lead: Lead) -> Edit:
    """Begin each selected line with it, or take it off if each has it already."""
    found = [m for line in _worded_lines(text, selection) if (m := _LEAD.match(text, *line))]
    is_on = all(_lead_of(match[2]) == lead for match in found)
    changes = (
        replacing(text, match.span(2), "" if is_on else lead.replace("1", str(number)))
        for number, match in enumerate(found, 1)
    )
    return Edit.keeping(changes, selection)


def quote(text: str, selection: Span) -> Edit:
    found = [m for line in lines_over(text, selection) if (m := _QUOTE.match(text, *line))]
    new = "" if all(match[0] for match in found) else "> "
    return Edit.keeping((replacing(text, match.span(), new) for match in found), selection)


def tick(text: str, selection: Span) -> Edit:
    """Tick the selected tasks, or clear their boxes."""
    found = (_LEAD.match(text, *line) for line in lines_over(text, selection))
    boxes = [
        match.start(2) + match[2].index("[") + 1 for match in found if match and "[" in match[2]
    ]
    changes = (Replacement(at, text[at], "x" if text[at] == " " else " ") for at in boxes)
    return Edit(tuple(changes), selection)


def _at_the_caret(text: str, caret: int, kind: Inline) -> Edit:
    mark, (line_start, line_end) = _MARKS[kind], line_at(text, caret)
    before, after = text[max(line_start, caret - _NEAR) : caret], text[caret:line_end]
    closers = len(after) - len(after.lstrip(mark[0]))
    if closers in (len(mark), 3) and before.endswith(mark):
        return Edit.typing(text, (caret - len(mark), caret + len(mark)), "")
    if closers in (len(mark), 3) and before.count(mark) % 2:  # The writer has finished the phrase.
        spaces = len(before) - len(before.rstrip(" "))
        return Edit.typing(text, (caret - spaces, caret + len(mark)), mark + " " * spaces)
    for one in _touching(text, (caret, caret), kind):
        return Edit.keeping((replacing(text, span, "") for span in one.marks), (caret, caret))
    for word in re.compile(WORD).finditer(text, caret - len(before), min(line_end, caret + _NEAR)):
        if word.start() < caret < word.end():
            return Edit.keeping((Replacement(at, "", mark) for at in word.span()), (caret, caret))
    return Edit.typing(text, (caret, caret), mark * 2, len(mark))


def _taken_off(text: str, part: Span, one: Marked) -> Iterator[Replacement]:
    """The words at either side of the part keep the emphasis."""
    opener, closer = one.marks
    left, right = text[one.words[0] : part[0]].rstrip(), text[part[1] : one.words[1]].lstrip()
    if re.search(r"\w", left):
        yield Replacement(one.words[0] + len(left), "", text[slice(*closer)])
    else:
        yield replacing(text, opener, "")
    if re.search(r"\w", right):
        yield Replacement(one.words[1] - len(right), "", text[slice(*opener)])
    else:
        yield replacing(text, closer, "")


def _touching(text: str, span: Span, kind: Inline) -> list[Marked]:
    start, end = line_at(text, span[0])
    start, end = max(start, span[0] - _NEAR), min(end, span[1] + _NEAR)
    found = (one.shifted(start) for one in marks_in(text[start:end]) if one.kind is kind)
    return [one for one in found if one.whole[0] < span[1] and span[0] < one.whole[1]]


def _worded_parts(text: str, selection: Span) -> Iterator[Span]:
    """The selection line by line, without markers or the spaces at its ends."""
    for start, end in lines_over(text, selection):
        prefix = SourceLines([text[start:end]]).shape(0).prefix
        start, end = max(start + prefix, selection[0]), min(end, selection[1])
        if text[start:end].strip():
            yield trimmed(text, start, end)


def _worded_lines(text: str, selection: Span) -> list[Span]:
    lines = [*lines_over(text, selection)]
    return [line for line in lines if text[slice(*line)].strip()] or lines[:1]


def _lead_of(typed: str) -> str:
    if "[" in typed:
        return Lead.TASK
    mark = typed.strip()
    return Lead.NUMBER if mark[:1].isdigit() else re.sub("[*+]", "-", mark) + " " * bool(mark)


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
