"""Finds what a house style can be against, such as title case or a missing Oxford comma."""

import re
from collections.abc import Iterator

from lime_desktop.taste import model_habits, words
from lime_desktop.taste.features import Finder, matching
from lime_desktop.taste.layout import Layout
from lime_desktop.text.measure import HAN
from lime_desktop.text.passages import Span
from lime_desktop.text.sensitive_details import Detail, find_details
from lime_desktop.text.spelling import is_a_word

_ITEM = r"(?:[\w'’-]+ ){0,2}?[\w'’-]+"
_CLAUSE = r"(?i:I|we|you|he|she|it|they|there|and|but|so|which|then)\b"
_HEADING_WORD = re.compile(r"(?<![\w'’-])(?<![:.?!] )[A-Za-z][a-z]+")


def _heading_words(layout: Layout) -> Iterator[list[re.Match[str]]]:
    """For each heading, the words after its first that title case would give a capital."""
    for start, end in layout.titles:
        found = list(_HEADING_WORD.finditer(layout.text, start, end))
        later = (match for match in found if match.start() > start)
        yield [match for match in later if match[0].lower() not in words.listed("grammar")]


def _title_case(layout: Layout) -> Iterator[Span]:
    """One capital may be a name's, so it takes a heading with no small letters where it could."""
    for found in _heading_words(layout):
        common = [
            m
            for m in found
            if is_a_word(m[0].lower()) and m[0].lower() not in words.listed("facts")
        ]
        if common and all(match[0].istitle() for match in found):
            yield common[0].start(), common[-1].end()


def _sentence_case(layout: Layout) -> Iterator[Span]:
    for found in _heading_words(layout):
        yield from (match.span() for match in found if match[0].islower() and len(match[0]) > 4)


def _lists(comma: str) -> Finder:
    """The word that ends a list of three. An opening phrase and its clause are no list."""
    pattern = re.compile(rf"\w, (?!{_CLAUSE}){_ITEM}({comma} (?:and|or)) (?!{_CLAUSE})")

    def find(layout: Layout) -> Iterator[Span]:
        for match in pattern.finditer(layout.text):
            opening = layout.text[layout.sentence_at(match.start())[0] : match.start()]
            if " " in opening or comma:
                yield match.span(1)

    return find


def _traditional(layout: Layout) -> Iterator[Span]:
    for match in re.finditer(f"[{HAN}]", layout.text):
        if match[0].encode("big5", "ignore") and not match[0].encode("gb2312", "ignore"):
            yield match.span()


def _repeated_openings(layout: Layout) -> Iterator[Span]:
    last = ""
    for start, end in layout.sentences:
        if first := re.compile(rf"[A-Za-z]+|[{HAN}]{{1,2}}").search(layout.text, start, end):
            yield from [first.span()] if first[0].lower() == last else []
            last = first[0].lower()


FINDERS: dict[str, Finder] = {
    "title_case": _title_case,
    "sentence_case": _sentence_case,
    "oxford_commas": _lists(","),
    "missing_oxford_commas": _lists(""),
    "capitals": matching(r"(?<![A-Za-z#])[A-Z]{3,}(?![A-Za-z])"),
    "italics": matching(
        r"(?<![*\w])\*(?=[^\s*])[^*\n]{1,200}\*(?!\*)|(?<!\w)_[^_\n]{1,200}_(?!\w)"
    ),
    "ampersands": matching("[&＆]"),
    "double_spaces": matching(r"(?<=\S)  +(?=\S)"),
    "small_figures": matching(r"(?<![\w.,:/$£€#-])[1-9](?= [a-z]{3}|[.,!?](?!\d)(?<!^\d\.))"),
    "final_marks": matching(r"(?m)[.。!！?？,，;；…](?=[ \t]*$)"),
    "full_stops": matching(r"(?m)[.。](?=[ \t]*$)"),
    "repeated_marks": matching(r"[!！?？]{2,}|[。，]{2,}"),
    "repeated_openings": _repeated_openings,
    "phone_numbers": lambda layout: (
        (found.start, found.end)
        for found in find_details(layout.text)
        if found.detail is Detail.PHONE
    ),
    "unspaced_latin": matching(rf"[{HAN}][A-Za-z0-9]|[A-Za-z0-9][{HAN}]"),
    "spaced_latin": matching(rf"(?<=[{HAN}]) (?=[A-Za-z0-9])|(?<=[A-Za-z0-9]) (?=[{HAN}])"),
    "half_width": matching(rf"(?<=[{HAN}])[,.?!;:()]|[,?!;(](?=[{HAN}])"),
    "curly_quotes": matching('[“”"]'),
    "corner_quotes": matching("[「」『』]"),
    "latin_words": matching(r"[A-Za-z]{2,}(?:-[A-Za-z]+)*"),
    "traditional": _traditional,
    "contrasts": model_habits.contrasts,
    "triplets": model_habits.triplets,
}
