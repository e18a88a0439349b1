"""Reading what a request or rule asks for, as far as two of them could disagree about it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from lime_desktop import bundled
from lime_desktop.text.cues import cue_pattern, word_list
from lime_desktop.text.terms import index_terms

WORDS = "words"
CHINESE = "chinese"

# "About a formal dinner" and "about a short walk" say nothing of tone or length.
_TOPIC = re.compile(r"\babout (?:an?|the|my|our) [a-z]+", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"[;\n。；！？]|[.!?](?=\s|$)|\bbut\b|但")
_CLAUSE_BREAK = re.compile(r"[,，:：]|\band\b")
_PARTS = re.compile(r"[.,;，。；、/]|\b(?:and|or|nor)\b|[和或也]")
_PHRASE = re.compile(
    r'["“「]([^"”」]{1,80})["”」]|\bthe (?:word|phrase) (?!["“「])([\w-]+)', re.IGNORECASE
)
_COUNT = re.compile(
    r"(\d[\d,]{0,6})(?:\s*(?:-|–|~|to|到|至)\s*(\d[\d,]{0,6}))?[\s-]*(?:words?\b|个?字)"
)
_words = partial(word_list, "words/stances")


@dataclass(frozen=True)
class Demand:
    """The amounts of something that are acceptable: 1 for a thing wanted, 0 for one refused."""

    subject: str
    low: float
    high: float

    def clashes_with(self, other: "Demand") -> bool:
        if {self.subject, other.subject} in ({"headings", "subheadings"}, {"headings", "title"}):
            return self.low != other.low
        return self.subject == other.subject and (self.high < other.low or other.high < self.low)


@lru_cache(maxsize=1024)
def demands_in(text: str) -> tuple[Demand, ...]:
    found: list[Demand] = []
    for sentence in _SENTENCE_BREAK.split(_TOPIC.sub("about", text[:4000])):
        found += _length(sentence)
        found += _likes(sentence)
    return tuple(found)


def says_more(text: str, lost: list[Demand]) -> bool:
    """Whether an instruction asks for anything besides the stances that it lost."""
    if any(demand not in lost and not _is_phrase(demand) for demand in demands_in(text)):
        return True
    other_parts = (part for part in _PARTS.split(text) if not (_marks(part) or _COUNT.search(part)))
    return any(index_terms(_words("filler").sub(" ", part)) for part in other_parts)


def without_cues(text: str) -> str:
    """Less the words that name a subject, take a side or add nothing."""
    text = _subjects()[0].sub(" ", text)
    for cues in ("filler", "against", "for"):
        text = _words(cues).sub(" ", text)
    return text


def is_prohibition(text: str) -> bool:
    return bool(_words("against").search(text))


def _is_phrase(demand: Demand) -> bool:
    return demand.subject.startswith("“")


def _length(sentence: str) -> Iterator[Demand]:
    match = _COUNT.search(sentence)
    if _words("smaller_units").search(sentence[: match.end() + 16] if match else ""):
        return
    if match:
        first, last = (int(n.replace(",", "")) for n in (match[1], match[2] or match[1]))
        near = sentence[max(0, match.start() - 24) : match.end() + 12]
        over, negated = _words("at_least").search(near), is_prohibition(near)
        if _words("at_most").search(near) or (over and negated):
            yield Demand(WORDS, 0, last) if over or not negated else Demand(WORDS, first, math.inf)
        elif over:
            yield Demand(WORDS, first, math.inf)
        else:
            yield Demand(WORDS, first * 0.9, last * 1.1)
    elif _words("short").search(sentence):
        yield Demand(WORDS, 0, 200)
    elif _words("long").search(sentence) and not is_prohibition(sentence):
        yield Demand(WORDS, 600, math.inf)


def _likes(sentence: str) -> Iterator[Demand]:
    """Each subject takes the polarity stated before it, so "no emoji, lists or dashes" works."""
    wanted: bool | None = None
    position = 0
    for start, end, subject, meaning in _marks(sentence):
        for clause in _CLAUSE_BREAK.split(sentence[position:start]):
            wanted = _polarity(clause, otherwise=wanted)
        after = _CLAUSE_BREAK.split(sentence[end:])[0]
        # "Exclamation marks are fine", "感叹号不要用": nothing before it, and no subject after.
        stated = wanted if wanted is not None or _marks(after) else _polarity(after, None)
        if stated is not None or meaning is not None:
            amount = float((stated is not False) == (meaning is not False))
            yield Demand(subject, amount, amount)
        position = end


def _polarity(clause: str, otherwise: bool | None) -> bool | None:
    clause = _words("not_negations").sub(" ", clause)
    if is_prohibition(clause):
        return False
    return True if _words("for").search(clause) else otherwise


def _marks(text: str) -> list[tuple[int, int, str, bool | None]]:
    """Each subject mentioned. A quality ("casual") is also for or against its subject."""
    pattern, meanings = _subjects()
    marks: list[tuple[int, int, str, bool | None]] = []
    for match in _PHRASE.finditer(text):
        phrase = (match[1] or match[2]).casefold()
        marks.append((*match.span(), *meanings.get(phrase, (f"“{phrase}”", None))))
    unquoted = _PHRASE.sub(lambda match: " " * len(match[0]), text)
    for match in pattern.finditer(unquoted):
        cue = match[0].casefold()
        marks.append((*match.span(), *(meanings.get(cue) or meanings[cue[:-1]])))
    return sorted(marks, key=lambda mark: mark[0])


@cache
def _subjects() -> tuple[re.Pattern[str], dict[str, tuple[str, bool | None]]]:
    senses = {"names": None, "is": True, "is_not": False}
    meanings = {
        cue: (subject, senses[sense])
        for subject, entry in bundled.table("words/stances")["subjects"].items()
        for sense, cues in entry.items()
        for cue in cues
    }
    return cue_pattern(meanings), meanings
