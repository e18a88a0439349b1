"""Asks a model to describe a voice. A trait stands only on real quotations from two pieces."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Job, Kind
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, prompt, valid
from lime_desktop.text.measure import language_of
from lime_desktop.text.verbatim import as_written
from lime_desktop.voice.traits import LEAST_PIECES, Aspect, GuideTrait, TraitQuotation, TraitState

_MAX_TOKENS, _LIKELY_TOKENS = 7000, 2800
_MOST_TRAITS = 14


class _Quote(BaseModel):
    piece: int
    quote: str


class _Trait(BaseModel, str_strip_whitespace=True):
    aspect: Aspect
    text: str = Field(min_length=4, max_length=500)
    quotes: list[Any]


class _Answer(BaseModel):
    traits: list[Any]


@dataclass(frozen=True)
class Studied:
    kind: Kind | None
    pieces: tuple[tuple[str, str], ...]
    """The id of each, and what is shown of it."""
    answered: tuple[GuideTrait, ...]


def _question(studied: Studied, _: Model) -> Question:
    language = language_of("\n".join(text for _, text in studied.pieces))
    words = prompt("voice_study", language)
    sent_texts = [SentText("user", words["task"])]
    for number, (source_id, text) in enumerate(studied.pieces, start=1):
        sent_texts.append(
            SentText("user", words["piece"].format(number=number, text=as_data(text)), (source_id,))
        )
    for trait in studied.answered:
        said = words["struck" if trait.state is TraitState.STRUCK else "kept"]
        sent_texts.append(SentText("user", said.format(text=as_data(trait.text)), trait.source_ids))
    return Question(language, sent_texts, Request((), _MAX_TOKENS), _LIKELY_TOKENS)


def _read(answer: str, studied: Studied) -> list[GuideTrait] | None:
    parsed, found = parse_json(_Answer, answer), []
    pieces = dict(enumerate(studied.pieces, start=1))
    for trait in valid(_Trait, parsed.traits if parsed else ()):
        quoted: dict[str, str] = {}
        for one in valid(_Quote, trait.quotes):
            source_id, text = pieces.get(one.piece, ("", ""))
            if real := as_written(one.quote, text):
                quoted.setdefault(source_id, real)
        if len(quoted) >= LEAST_PIECES:
            quotations, said = (
                tuple(TraitQuotation(*pair) for pair in quoted.items()),
                " ".join(trait.text.split()),
            )
            found.append(
                GuideTrait(
                    new_id(),
                    studied.kind,
                    trait.aspect,
                    said,
                    said,
                    TraitState.PROPOSED,
                    len(pieces),
                    quotations,
                )
            )
    return found[:_MOST_TRAITS] or None


VOICE_STUDY = ModelStep(catalogue.VOICE, _question, _read, job=Job.PREMIUM, purpose=Purpose.STUDY)
