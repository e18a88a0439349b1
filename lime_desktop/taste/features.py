"""Finds the features that a rule can be for or against, such as emoji or a title."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from lime_desktop.taste import words
from lime_desktop.taste.layout import HASHTAG, HEADING, LINK, LIST_ITEM, Layout
from lime_desktop.text.cues import cue_pattern
from lime_desktop.text.measure import EMOJI, HAN
from lime_desktop.text.passages import Span

Finder = Callable[[Layout], Iterable[Span]]

_QUESTION_END = re.compile(r"[?？][\s\W]*$")
_SPELLED = re.compile(r"[A-Za-z]{4,}")

_ONE_OF_A_RUN = {
    "exclamations": re.compile("[!！]"),
    # A family, or a face with its skin tone, is one.
    "emoji": re.compile(rf"(?:{EMOJI})(?:(?<=\u200d)(?:{EMOJI})|[\U0001f3fb-\U0001f3ff]\u200d?)*"),
}


def find(feature: str, layout: Layout) -> list[Span]:
    found = _FINDERS[feature](layout)
    return [span for span in found if feature == "links" or not layout.code.holds(span)]


def known() -> frozenset[str]:
    return frozenset(_FINDERS)


def find_each(feature: str, layout: Layout) -> list[Span]:
    """For counting. `find` gives a run of emoji or of exclamation marks as one."""
    if (one := _ONE_OF_A_RUN.get(feature)) is None:
        return find(feature, layout)
    return [
        match.span() for span in find(feature, layout) for match in one.finditer(layout.text, *span)
    ]


def is_question(sentence: str) -> bool:
    return bool(_QUESTION_END.search(sentence))


def is_name(layout: Layout, span: Span) -> bool:
    """Whether a word has a capital that nothing else explains, as in Pearl Harbor."""
    is_explained = layout.starts_sentence(span[0]) or layout.headings.touches(span)
    return layout[span].istitle() and not is_explained


def matching(pattern: str | re.Pattern[str]) -> Finder:
    return lambda layout: (match.span() for match in re.finditer(pattern, layout.text))


def _title(layout: Layout) -> list[Span]:
    first = HEADING.search(layout.text)
    is_title = first and first[0].startswith("# ") and not layout.text[: first.start()].strip("\n")
    return [first.span()] if first and is_title else []


def _subheadings(layout: Layout) -> Iterable[Span]:
    title = _title(layout)
    return (span for span in matching(HEADING)(layout) if span not in title)


def _questions(among: Callable[[Layout], list[Span]]) -> Finder:
    return lambda layout: (span for span in among(layout) if is_question(layout[span]))


def _closing_moral(layout: Layout) -> list[Span]:
    last = layout.body[2:][-2:]
    if len(last) == 2 and "\n" in layout.text[last[0][1] : last[1][0]]:
        del last[0]
    morals = [span for span in last if words.cues("morals").search(layout[span])]
    return [(morals[0][0], last[-1][1])] if morals else []


def _hedges(layout: Layout) -> Iterable[Span]:
    masked = words.cues("not_hedges").sub(lambda match: "_" * len(match[0]), layout.text)
    return (match.span() for match in words.cues("hedges").finditer(masked))


def _full_forms(layout: Layout) -> Iterable[Span]:
    known = {long.lower() for long in words.contractions()}
    for match in _full_form_pattern().finditer(layout.text):
        # Not "who I am." nor "that is, ...": a contraction needs a word to lean on.
        leans = "not" in match[0] or re.match(r" \w", layout.text[match.end() : match.end() + 2])
        if match[0].lower() in known and leans:
            yield match.span()


@cache
def _full_form_pattern() -> re.Pattern[str]:
    return cue_pattern(words.contractions())


def _spelling(others: Callable[[], Mapping[str, str]]) -> Finder:
    return lambda layout: (
        match.span()
        for match in _SPELLED.finditer(layout.text)
        if match[0].lower() in others() and not is_name(layout, match.span())
    )


_FINDERS: dict[str, Finder] = {
    "exclamations": matching(r"[?？]*[!！][!！?？]*(?!=)"),
    "emoji": matching(rf"(?:{EMOJI})(?: ?(?:{EMOJI}))*"),
    "dashes": matching(
        r"(?<!\d)—+|—+(?!\d)|(?<=\w )(?:–|--?)(?= [^\d\s])|(?<=[a-z])--(?=[a-z])",
    ),
    "semicolons": matching(r"[;；](?!-?\))"),
    "ellipses": matching(r"\.{3,}|…+|。{3,}"),
    "tildes": matching(r"(?<![\d~\s])[~～]+(?![\d~])"),
    "parentheses": matching(r"(?<!\])\([^()\n]+\)|（[^（）\n]+）"),
    "bold": matching(r"(?<![A-Za-z0-9])\*\*(?=\S)[^\n]{1,400}?\*\*"),
    "hashtags": matching(HASHTAG),
    "links": matching(LINK),
    "headings": matching(HEADING),
    "subheadings": _subheadings,
    "title": _title,
    "lists": matching(LIST_ITEM),
    "questions": _questions(lambda layout: layout.sentences),
    "opening_question": _questions(lambda layout: layout.body[:1]),
    "closing_question": _questions(lambda layout: layout.body[1:][-1:]),
    "closing_moral": _closing_moral,
    "hedges": _hedges,
    "contractions": matching(
        r"(?i)\b[a-z]+(?:n['’]t|['’](?:re|ve|ll|d|m))\b|\b(?:it|that|there|here|let)['’]s\b"
    ),
    "full_forms": _full_forms,
    "particles": matching(rf"(?<=[{HAN}])(?<![酒网哗])[吧呢啊啦呀嘛哦哟喔呐](?![{HAN}])"),
    "american": _spelling(words.american_to_british),
    "british": _spelling(words.british_to_american),
    "first_person": matching(
        r"(?<![A-Za-z])(?:I|[Mm]y|[Mm]e|myself|[Ww]e|[Oo]ur)(?![A-Za-z])|我",
    ),
}
