"""Code's reading of a style guide: the lines that give an instruction, and its tables of terms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lime_desktop import bundled
from lime_desktop.brief.demands import is_prohibition
from lime_desktop.taste.layout import LIST_MARK
from lime_desktop.taste.plain_rules import read_plainly
from lime_desktop.text.cues import word_pattern
from lime_desktop.text.measure import count_words, language_of_sentence
from lime_desktop.text.passages import sentence_spans
from lime_desktop.text.prose import without_markup


@dataclass(frozen=True)
class GuideLine:
    text: str
    quote: str
    is_a_term: bool = False
    """It is a row of a table of words to use and not to use, put as a rule."""


def lines_of(guide: str) -> Iterator[GuideLine]:
    """Each list item, each sentence of prose, and each row of a table of terms."""
    header: list[str] = []
    for line in map(str.strip, guide.splitlines()):
        cells = [cell.strip() for cell in line.strip("|").split("|")] if "|" in line else []
        header = cells and (header or cells)
        if cells and cells is not header:
            yield from _term(header, cells, line)
        elif item := LIST_MARK.match(line):
            yield GuideLine(without_markup(line[item.end() :]).strip(), line)
        elif not (cells or line.startswith("#")):
            sentences = (line[start:end] for start, end in sentence_spans(line))
            yield from (GuideLine(without_markup(one).strip(), one) for one in sentences)


def is_a_rule(sentence: str) -> bool:
    instructs = word_pattern("words/rule_forms", "forms", "instruction").search(sentence)
    return count_words(sentence) > 1 and bool(instructs or read_plainly(sentence).checks)


def listed_rules(text: str) -> list[str]:
    """The rules in what the writer typed or pasted: one a line, if it is a list."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    items = [line[m.end() :].strip() if (m := LIST_MARK.match(line)) else line for line in lines]
    has_a_lead = len(lines) > 1 and lines[0].endswith((":", "："))
    if has_a_lead and is_prohibition(lines[0]) and not any(map(is_prohibition, items[1:])):
        return [f"{lines[0]} {', '.join(items[1:])}"]  # "Never say:", and then the words.
    is_wrapped = (
        items == lines and any(line[0].islower() for line in lines[1:]) and len(lines[0]) > 60
    )
    return [text] if len(lines) < 2 or is_wrapped else list(filter(None, items[has_a_lead:]))


def _term(header: list[str], cells: list[str], line: str) -> Iterator[GuideLine]:
    sides = [is_prohibition(name) for name in header[:2]]
    if sorted(sides) == [False, True] and len(cells) > 1 and all(c.strip(":-—") for c in cells[:2]):
        wanted, unwanted = (without_markup(cells[sides.index(side)]) for side in (False, True))
        words = bundled.table("rules")["other"]["swap"][language_of_sentence(wanted + unwanted)]
        swaps = (
            words.format(phrase=phrase.strip(' "“”'), instead=wanted.strip(' "“”'))
            for phrase in re.split("[,，、/]", unwanted)
        )
        yield GuideLine(" ".join(swaps), line, is_a_term=True)
