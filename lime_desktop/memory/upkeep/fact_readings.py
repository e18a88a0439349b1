"""Turns a model's reading of a sentence into a statement.

The reading must quote the sentence, and stays a guess: it can raise a question and retire nothing.
"""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from lime_desktop.memory.store.statements import GUESSED, Relation, Statement
from lime_desktop.memory.upkeep.fact_patterns import (
    Narrator,
    assertions,
    is_personal,
    is_unreal,
    key_terms,
    may_name,
)
from lime_desktop.text.passages import Span
from lime_desktop.text.prose import without_markup

_LONGEST = 240
MEANINGS = {
    "likes": (Relation.LIKES, True),
    "dislikes": (Relation.LIKES, False),
    "lives in": (Relation.HOME, True),
    "works at": (Relation.EMPLOYER, True),
    "has or does": (Relation.DOES, True),
    "has stopped": (Relation.DOES, False),
}


class FactReading(BaseModel, str_strip_whitespace=True):
    quote: str = Field(max_length=60)
    says: Literal[
        "likes", "dislikes", "lives in", "works at", "has or does", "has stopped", "nothing"
    ]


def worth_reading(text: str, passage: Span) -> Iterator[Span]:
    offset = passage[0]
    for (start, stop), sentence in assertions(text[offset : passage[1]]):
        if len(sentence) <= _LONGEST and is_personal(sentence) and not is_unreal(sentence):
            yield offset + start, offset + stop


def statement_of(
    reading: FactReading, text: str, span: Span, narrator: Narrator
) -> Statement | None:
    sentence = without_markup(text[slice(*span)])
    if reading.says not in MEANINGS or reading.quote not in sentence:
        return None
    (relation, positive), value = MEANINGS[reading.says], key_terms(reading.quote)
    # A sentence's first word has a capital whatever it is.
    is_name = may_name(reading.quote) and not sentence.startswith(reading.quote)
    if not value or (relation.has_one_value and not is_name):
        return None
    return Statement(
        span, narrator.subject, relation, frozenset(), value, positive, False, GUESSED, narrator.at
    )
