"""The checks that code can make of a rule. Each finds the places where a text breaks it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lime_desktop import bundled
from lime_desktop.brief.demands import WORDS, Demand
from lime_desktop.taste import features, phrase_patterns, words
from lime_desktop.taste.counts import Counted
from lime_desktop.taste.layout import Layout, Spans
from lime_desktop.text.cues import cue_pattern
from lime_desktop.text.measure import Language
from lime_desktop.text.passages import Span

Breaches = Sequence[Span | None]
"""Where a text breaks a rule. None stands for the text as a whole."""

# For these, being without one thing is taking a side on another.
_SIDES = {
    "american": ("british", 1),
    "british": ("british", 0),
    "full_forms": ("contractions", 1),
}


def _rule_text(group: str, name: str, language: Language, **blanks: object) -> str:
    return str(bundled.table("rules")[group][name][language]).format(**blanks)


@dataclass(frozen=True)
class Without:
    feature: str
    allowed: int = 0

    @property
    def demand(self) -> Demand:
        subject, side = _SIDES.get(self.feature, (self.feature, 0))
        return Demand(subject, side, side)

    def breaches(self, layout: Layout) -> Breaches:
        find = features.find_each if self.allowed else features.find
        return find(self.feature, layout)[self.allowed :]

    def as_rule(self, language: Language) -> str:
        if self.allowed:
            return Counted(feature=self.feature, most=self.allowed).as_rule(language)
        return _rule_text("without", self.feature, language)


@dataclass(frozen=True)
class With:
    feature: str

    @property
    def demand(self) -> Demand:
        return Demand(self.feature, 1, 1)

    def breaches(self, layout: Layout) -> Breaches:
        is_moot = self.feature == "particles" and layout.language != "zh"
        return [] if is_moot or features.find(self.feature, layout) else [None]

    def as_rule(self, language: Language) -> str:
        return _rule_text("with", self.feature, language)


@dataclass(frozen=True)
class Banned:
    phrase: str
    instead: str | None = None
    """What takes its place. Empty to cut it, and None when the rule does not say."""
    exceptions: tuple[str, ...] = ()
    """Longer phrases in which it is allowed."""

    @property
    def demand(self) -> Demand:
        return Demand(f"“{self.phrase.casefold()}”", 0, 0)

    def breaches(self, layout: Layout) -> Breaches:
        wanted = cue_pattern([self.instead]).finditer(layout.text) if self.instead else ()
        longer = (m.span() for m in wanted if len(m[0]) > len(self.phrase))
        within = Spans((*longer, *phrase_patterns.find(self.exceptions, layout.text)))
        is_recased = (self.instead or "").casefold() == self.phrase.casefold()
        return [
            match.span()
            for match in self._pattern().finditer(layout.text)
            if not (layout.code.touches(match.span()) or within.holds(match.span()))
            and not (match[1] == self.instead if is_recased else self._is_the_wanted(match[1]))
            and not self._is_part_of_a_word(layout.text, match.span())
        ]

    def as_rule(self, language: Language) -> str:
        name = "banned" if self.instead is None else "swap" if self.instead else "cut"
        return _rule_text("other", name, language, phrase=self.phrase, instead=self.instead)

    def _is_the_wanted(self, found: str) -> bool:
        """It may differ from the banned phrase only by a hyphen."""
        return found.casefold() == (self.instead or "").casefold()

    def _is_part_of_a_word(self, text: str, span: Span) -> bool:
        """As 亲 is of 母亲. With exceptions, the rule itself says which words are spared."""
        is_short = len(self.phrase) == 1 and self.phrase not in "你您" and not self.exceptions
        return (
            is_short
            and text[span[1] : span[1] + 1] not in "们的"
            and words.splits_a_word(text, span)
        )

    def _pattern(self) -> re.Pattern[str]:
        """Matches the phrase in group 1, and any inflection in group 2."""
        forms = (f for f in words.spellings(self.phrase) if f == self.phrase or f != self.instead)
        bodies = [re.escape(form).replace("’", "'").replace("'", "['’]") for form in forms]
        bodies = [re.sub(r"(?<=\w)\\[ -](?=\w)", "[ -]", body) for body in bodies]
        body = "|".join(bodies)
        before = "(?<![A-Za-z])(?<![a-z]['’])" if re.match("[A-Za-z]", self.phrase) else ""
        if not re.search("[A-Za-z]$", self.phrase):
            return re.compile(f"{before}({body})()", re.IGNORECASE)
        stem = "|".join([body, *(f"{b[:-1]}(?=ing|ed)" for b in bodies if b.endswith("e"))])
        endings = "e?s|ed|ing|" if len(self.phrase) > 4 else "s|" if len(self.phrase) > 2 else ""
        return re.compile(f"{before}({stem})({endings})(?![A-Za-z]|['’]t)", re.IGNORECASE)


@dataclass(frozen=True)
class Required:
    phrase: str
    place: Literal["anywhere", "start", "end"] = "anywhere"

    @property
    def demand(self) -> Demand:
        return Demand(f"“{self.phrase.casefold()}”", 1, 1)

    def breaches(self, layout: Layout) -> Breaches:
        phrase, text = _normalised(self.phrase), _normalised(layout.text)
        near = len(phrase) + 60
        part = {"anywhere": text, "start": text[:near], "end": text[-near:]}[self.place]
        return [] if phrase in part else [None]

    def as_rule(self, language: Language) -> str:
        return _rule_text("other", self.place, language, phrase=self.phrase)


@dataclass(frozen=True)
class Length:
    low: float = 0
    high: float = math.inf

    @property
    def demand(self) -> Demand:
        return Demand(WORDS, self.low, self.high)

    def breaches(self, layout: Layout) -> Breaches:
        # "About 300 words" is no limit, and nobody would quarrel with 360.
        slack = 1.2 if self.low and math.isfinite(self.high) else 1
        return [] if self.low / slack <= layout.words <= self.high * slack else [None]

    def as_rule(self, language: Language) -> str:
        if math.isinf(self.high):
            return _rule_text("other", "at_least", language, low=round(self.low))
        middle, high = round((self.low + self.high) / 2), round(self.high)
        return _rule_text(
            "other", "about" if self.low else "at_most", language, middle=middle, high=high
        )


@dataclass(frozen=True)
class ShortSentences:
    most: int
    language: Language
    """Twenty words are not twenty characters, so it holds in one language."""
    demand = Demand("long_sentences", 0, 0)

    def breaches(self, layout: Layout) -> Breaches:
        sentences = layout.sentences if layout.language == self.language else []
        return [span for span in sentences if layout.words_in(span) > self.most]

    def as_rule(self, language: Language) -> str:
        return _rule_text("other", "sentences", self.language, most=self.most)


@dataclass(frozen=True)
class ShortParagraphs:
    most: int
    """In sentences."""
    demand = Demand("long_paragraphs", 0, 0)

    def breaches(self, layout: Layout) -> Breaches:
        return [spans[self.most] for spans in layout.paragraphs if len(spans) > self.most]

    def as_rule(self, language: Language) -> str:
        return _rule_text("other", "paragraphs", language, most=self.most)


Check = Without | With | Banned | Required | Length | ShortSentences | ShortParagraphs | Counted


def is_about_the_whole(check: Check) -> bool:
    """Whether a check needs the whole draft, and so cannot apply to one passage."""
    if isinstance(check, Without):
        return check.feature.startswith(("opening", "closing", "title")) or check.allowed > 0
    if isinstance(check, Counted):
        return check.is_about_the_whole
    return isinstance(check, With | Required | Length)


def _normalised(text: str) -> str:
    return re.sub(r"[\W_]+", " ", text.casefold()).strip()
