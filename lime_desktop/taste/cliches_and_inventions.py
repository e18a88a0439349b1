"""Finds stock phrases, and names and numbers that no source supports."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from lime_desktop import bundled
from lime_desktop.taste import words
from lime_desktop.taste.layout import LIST_ITEM, Layout
from lime_desktop.text import numbers
from lime_desktop.text.measure import HAN, count_words
from lime_desktop.text.passages import Span

_CAPITALISED = re.compile(r"(?<![A-Za-z])[A-Z][A-Za-z]+(?:[ -][A-Z][A-Za-z]+)*")
_DAYS_AND_MONTHS = (
    *("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "january"),
    *("february", "march", "april", "june", "july", "august", "september", "october"),
    *("november", "december"),
)
_NOT_NAMES = ("OK", "TV", "AI")


class OwnPhrases:
    """How often the writer uses each stock phrase themselves."""

    def __init__(self, own: str) -> None:
        self._words = max(count_words(own), 1)
        self._counts = Counter(match.lastindex for match in _stock_phrases(own))

    def cliches_in(self, layout: Layout) -> list[Span]:
        found = [m for m in _stock_phrases(layout.text) if _is_prose(layout, m.span())]
        counts = Counter(match.lastindex for match in found)

        def is_foreign(phrase: int | None) -> bool:
            usual = self._counts[phrase] / self._words * layout.words
            return not usual or counts[phrase] > 1 + 2 * usual

        return [match.span() for match in found if is_foreign(match.lastindex)]


def unsupported(layout: Layout, known: str) -> list[Span]:
    """Numbers and names in a text that are nowhere in `known`."""
    folded, values = known.casefold(), numbers.values_in(known)
    markers = {
        match.start() + len(match[0]) - len(match[0].lstrip())
        for match in LIST_ITEM.finditer(layout.text)
    }
    figures = (
        match.span()
        for match in numbers.NUMBER.finditer(layout.text)
        if numbers.value_of(match[0]) not in values and match.start() not in markers
    )
    told = set(re.findall("[a-z]+", folded))
    told |= {name for name in _DAYS_AND_MONTHS if name[:3] in told}
    names = (
        span
        for span in _names(layout)
        if not set(re.findall("[a-z]+", layout[span].casefold())) <= told
        or (not layout[span].isascii() and layout[span].strip("《》") not in known)
    )
    return sorted(span for span in (*figures, *names) if not layout.code.touches(span))


def _names(layout: Layout) -> list[Span]:
    found = [match.span() for match in words.chinese_names().finditer(layout.text)]
    for match in _CAPITALISED.finditer(layout.text):
        start, end = match.span()
        if layout.starts_sentence(start):  # Its first capital is the sentence's.
            start += len(re.split("[ -]", match[0])[0]) + 1
        is_label = layout.text.endswith(("**", "#"), 0, match.start())
        is_excepted = layout.headings.touches((start, end)) or layout[start, end] in _NOT_NAMES
        if start < end and not (is_label or is_excepted):
            found.append((start, end))
    return found


def _is_prose(layout: Layout, span: Span) -> bool:
    return not (layout.code.touches(span) or layout.quotations.touches(span))


def _stock_phrases(text: str) -> Iterator[re.Match[str]]:
    """Each with a group that says which it is. Groups are slow, so the search has none.

    It goes a line at a time, because no other thread can run during a search.
    """
    for line in re.finditer(".+", text):
        for found in _cliches("(?:").finditer(text, *line.span()):
            yield from filter(None, [_cliches("(").match(text, found.start(), line.end())])


@cache
def _cliches(group: str) -> re.Pattern[str]:
    lists = bundled.table("words/cliches")
    english = (
        re.escape(phrase).replace("'", "['’]").replace(r"\*\ ", r"(?:\w+ ){1,3}")
        for phrase in lists["en"]
    )
    chinese = (re.escape(phrase).replace(r"\*", f"[{HAN}，]{{1,8}}") for phrase in lists["zh"])
    words = "|".join(f"{group}{phrase}s?)" for phrase in english)
    both = (rf"\b(?:{words})\b", *(f"{group}{phrase})" for phrase in chinese))
    return re.compile("|".join(both), re.IGNORECASE)
