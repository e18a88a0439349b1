"""The general check: how many of something a part of the text may have."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from lime_desktop import bundled
from lime_desktop.brief.demands import WORDS, Demand
from lime_desktop.taste import features, house_style, phrase_patterns
from lime_desktop.taste.layout import LIST_ITEM, Layout, Spans
from lime_desktop.text.measure import Language
from lime_desktop.text.passages import Span
from lime_desktop.text.prose import without_markup

_LIST = re.compile(rf"{LIST_ITEM.pattern}(?:\n+{LIST_ITEM.pattern})*", re.MULTILINE)

UNITS = ("words", "characters", "sentences", "paragraphs")


class Place(StrEnum):
    """Where a count is made."""

    PIECE = "piece"
    TITLE = "title"
    BODY = "body"
    LISTS = "each_list"
    LIST_ITEMS = "each_list_item"
    HEADINGS = "each_heading"
    SENTENCES = "each_sentence"
    PARAGRAPHS = "each_paragraph"
    OPENING = "first_sentence"
    ENDING = "last_sentence"
    FIRST_PARAGRAPH = "first_paragraph"
    LAST_PARAGRAPH = "last_paragraph"


_SUBJECTS = {
    ("words", Place.SENTENCES): "long_sentences",
    ("sentences", Place.PARAGRAPHS): "long_paragraphs",
}


def countable() -> tuple[str, ...]:
    return (*UNITS, *sorted(features.known()), *house_style.FINDERS)


@dataclass(frozen=True)
class Counted:
    phrases: tuple[str, ...] = ()
    """They may have gaps."""
    feature: str = ""
    """One of `countable()`, if there are no phrases."""
    place: Place = Place.PIECE
    least: int = 0
    most: int | None = 0
    exceptions: tuple[str, ...] = ()
    """Nothing inside one of these phrases counts."""
    when: tuple[str, ...] = ()
    """It applies only to a text that has one of these phrases."""
    match_case: bool = False

    @property
    def demand(self) -> Demand:
        """A request can overrule a count over the whole piece."""
        most = math.inf if self.most is None else self.most
        if self.place is not Place.PIECE or not self.feature:
            return Demand(_SUBJECTS.get((self.feature, self.place), repr(self)), 0, 0)
        if self.feature == "words":
            return Demand(WORDS, self.least, most)
        return Demand(self.feature, min(self.least, 1), min(most, 1))

    @property
    def is_a_word_list(self) -> bool:
        """Whether it only bans its phrases, anywhere in the piece."""
        return self == Counted(self.phrases, exceptions=self.exceptions)

    @property
    def is_about_the_whole(self) -> bool:
        is_everywhere = self.place in (Place.SENTENCES, Place.PARAGRAPHS, Place.HEADINGS)
        return bool(self.least) or not (
            is_everywhere or (self.place is Place.PIECE and not self.most)
        )

    def breaches(self, layout: Layout) -> Sequence[Span | None]:
        if self.when and not any(phrase_patterns.find(self.when, layout.text)):
            return []
        found, parts = self._found(layout), _parts(self.place, layout)
        breaches: list[Span | None] = [None] if self.least and not parts else []
        for part in parts:
            inside = [span for span in found if part[0] <= span[0] and span[1] <= part[1]]
            count = self._size(layout, part) if self.feature in UNITS[:2] else len(inside)
            whole = None if self.place in (Place.PIECE, Place.BODY) else part
            if count < self.least:
                breaches.append(whole)
            elif self.most is not None and count > self.most:
                breaches += inside[self.most :] or [whole]
        return breaches

    def as_rule(self, language: Language) -> str:
        table = bundled.table("rules")
        words: dict[str, str] = {name: both[language] for name, both in table["counted"].items()}

        def listed(phrases: Sequence[str]) -> str:
            return words["or"].join(f"“{phrase}”" for phrase in phrases)

        things = listed(self.phrases) or table["nouns"][self.feature][language]
        amount = "between" if self.least and self.most else "at_least" if self.least else "at_most"
        said = words["none" if self.most == 0 else amount].format(
            things=things, least=self.least, most=self.most
        )
        if self.place is not Place.PIECE:
            said = words["within"].format(place=words[self.place], said=said)
        if self.exceptions:
            said = words["except"].format(said=said, things=listed(self.exceptions))
        if self.when:
            said = words["when"].format(said=said, things=listed(self.when))
        return str(said)

    def _found(self, layout: Layout) -> list[Span]:
        if self.feature in UNITS:
            place = {"sentences": Place.SENTENCES, "paragraphs": Place.PARAGRAPHS}.get(self.feature)
            return _parts(place, layout) if place else []
        if self.feature in features.known():
            found = features.find_each(self.feature, layout)
        else:
            finder = house_style.FINDERS.get(self.feature)
            spans = (
                finder(layout)
                if finder
                else phrase_patterns.find(self.phrases, layout.text, self.match_case)
            )
            in_markup = self.least or any(map(phrase_patterns.is_markup, self.phrases))
            found = [span for span in spans if in_markup or not layout.code.holds(span)]
        excepted = Spans(phrase_patterns.find(self.exceptions, layout.text, self.match_case))
        return [span for span in found if not excepted.holds(span)]

    def _size(self, layout: Layout, part: Span) -> int:
        if self.feature == "words":
            return layout.words_in(part)
        return len(re.sub(r"\n+", "", without_markup(layout[part])))


def _parts(place: Place, layout: Layout) -> list[Span]:
    finders: dict[Place, Callable[[], list[Span]]] = {
        Place.PIECE: lambda: [(0, len(layout.text))],
        Place.TITLE: lambda: [layout.title] if layout.title else [],
        Place.BODY: lambda: [(layout.title[1] if layout.title else 0, len(layout.text))],
        Place.LISTS: lambda: [match.span() for match in _LIST.finditer(layout.text)],
        Place.LIST_ITEMS: lambda: [match.span() for match in LIST_ITEM.finditer(layout.text)],
        Place.HEADINGS: lambda: layout.titles,
        Place.SENTENCES: lambda: layout.sentences,
        Place.PARAGRAPHS: lambda: [(one[0][0], one[-1][1]) for one in layout.paragraphs],
        Place.OPENING: lambda: [(layout.sentences[0][0], one[1]) for one in layout.body[:1]],
        Place.ENDING: lambda: [(one[0], len(layout.text)) for one in layout.body[-1:]],
        Place.FIRST_PARAGRAPH: lambda: _blocks(layout)[:1],
        Place.LAST_PARAGRAPH: lambda: _blocks(layout)[-1:],
    }
    return finders[place]()


def _blocks(layout: Layout) -> list[Span]:
    """Whole paragraphs as they stand, with any hashtags or emoji after their last sentence."""
    found = (match.span() for match in re.finditer(r"\S.*(?:\n(?![ \t]*$).+)*", layout.text))
    return [span for span in found if not layout.headings.holds(span)]
