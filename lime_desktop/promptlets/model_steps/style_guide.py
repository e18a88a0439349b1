"""Asks a model what a style guide lays down. Each item must quote it."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Kind
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.questions import (
    ModelStep,
    Question,
    parse_json,
    passage,
    prompt,
    valid,
)
from lime_desktop.taste.proposed_rules import ProposalKind, ProposedRule, from_a_guide
from lime_desktop.text import numbers
from lime_desktop.text.measure import estimate_tokens, language_of
from lime_desktop.text.verbatim import as_written

_MOST_ANSWER = 16_000


class _Item(BaseModel, str_strip_whitespace=True):
    sort: Literal["rule", "term", "fact", "audience", "voice"]
    text: str = Field(min_length=2, max_length=600)
    quote: str
    kind: str | None = None


class _Answer(BaseModel):
    items: list[Any]


@dataclass(frozen=True)
class ShownGuide:
    source_id: str
    text: str


def _question(guide: ShownGuide, model: Model) -> Question:
    language, tokens = language_of(guide.text), estimate_tokens(guide.text)
    if tokens > model.context // 2:
        raise LimeError("context_full", needed=2 * tokens, context=model.context)
    task = prompt("style_guide", language)["task"].format(kinds=", ".join(Kind))
    most = min(4 * tokens + 1000, _MOST_ANSWER, model.context // 2)
    sent_texts = [SentText("user", task), passage(guide.text, (guide.source_id,))]
    return Question(language, sent_texts, Request((), most), min(2 * tokens, most))


def _read(answer: str, guide: ShownGuide) -> list[ProposedRule] | None:
    if (parsed := parse_json(_Answer, answer)) is None:
        return None
    known, found = numbers.values_in(guide.text), []
    for item in valid(_Item, parsed.items):
        stated = {numbers.value_of(number[0]) for number in numbers.NUMBER.finditer(item.text)}
        if (quote := as_written(item.quote, guide.text, least_words=1)) and stated <= known:
            kind = Kind(item.kind) if item.kind in list(Kind) else None
            found.append(
                from_a_guide(
                    ProposalKind(f"guide_{item.sort}"), item.text, quote, guide.source_id, kind
                )
            )
    return found


STYLE_GUIDE = ModelStep(catalogue.PROHIBITIONS, _question, _read, purpose=Purpose.RULES)
