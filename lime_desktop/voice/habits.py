"""Measuring a writer's habits, and saying them in plain words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from lime_desktop import bundled
from lime_desktop.text.measure import Language, count_words
from lime_desktop.text.passages import sentences

LEAST_WORDS = 80
_LEAST_SENTENCES_FOR_NEVER = 30

_MARKS = (
    re.compile(r"\b(?:I|[Mm]y|[Mm]e|[Ww]e|[Oo]ur)\b|我"),
    re.compile(r"\b(?:[Yy]ou|[Yy]our)\b|[你您]"),
    re.compile(
        r"(?i)\w['’](?:t|re|ve|ll|d|m)\b|\b(?:it|that|there|he|she|let)['’]s|[吧呢啊啦呀嘛哦]"
    ),
    re.compile("[?？]"),
    re.compile("[!！]"),
    re.compile("[\U0001f300-\U0001faff\u2600-\u27bf]"),
)


@dataclass(frozen=True)
class Habits:
    """Counts of words and sentences, then of the sentences that show each habit."""

    words: int = 0
    sentences: int = 0
    first_person: int = 0
    second_person: int = 0
    spoken: int = 0
    questions: int = 0
    exclamations: int = 0
    emoji: int = 0

    @property
    def sentence_length(self) -> float:
        return self.words / max(self.sentences, 1)

    def shares(self) -> dict[str, float]:
        names = ("first_person", "second_person", "spoken", "questions", "exclamations", "emoji")
        return {name: getattr(self, name) / max(self.sentences, 1) for name in names}

    def distance(self, other: "Habits") -> float:
        lengths = self.sentence_length, other.sentence_length
        shares = zip(self.shares().values(), other.shares().values(), strict=True)
        return abs(lengths[0] - lengths[1]) / max(*lengths, 1) + sum(abs(a - b) for a, b in shares)


def measure(text: str) -> Habits:
    found = sentences(text)
    marked = (sum(1 for sentence in found if mark.search(sentence)) for mark in _MARKS)
    return Habits(count_words(text), len(found), *marked)


def pooled(habits: Iterable[Habits]) -> Habits:
    return Habits(*map(sum, zip(*(vars(one).values() for one in habits), strict=True)))


def describe(habits: Habits, language: Language, worded_in: Language) -> list[str]:
    """A sentence for each habit that stands out; none when there is too little text to tell."""
    if habits.words < LEAST_WORDS:
        return []
    wording = bundled.table("habits")[language]
    band = sum(habits.sentence_length >= edge for edge in wording["length_edges"])
    traits = [wording["lengths"][band][worded_in].format(length=round(habits.sentence_length))]
    for name, share in habits.shares().items():
        habit = wording.get(name) or bundled.table("habits")["both"][name]
        if share >= habit["often_from"]:
            traits.append(habit["often"][worded_in])
        elif share == 0 and "never" in habit and habits.sentences >= _LEAST_SENTENCES_FOR_NEVER:
            traits.append(habit["never"][worded_in])
    return traits
