"""Asks a capable model how new notes bear on earlier ones. Only what it truly quotes is kept."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from lime_desktop.brief.personality_boundary import as_data, from_data
from lime_desktop.claims.rulings import Finding, PairKind
from lime_desktop.claims.values import Label, Quotation
from lime_desktop.inference.cloud.ledger import SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.memory.store.sources import Source
from lime_desktop.promptlets.declarations import HELPER_WORK, Promptlet, Trigger, Way
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, prompt, valid
from lime_desktop.text.measure import language_of
from lime_desktop.text.passages import sentence_spans
from lime_desktop.text.verbatim import as_written

_MAX_TOKENS, _LIKELY_TOKENS_A_NOTE = 8000, 25
_MOST_VIEWS = 4
_LONGEST_SUMMARY = 240
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True)
class Passage:
    cell: int
    source: Source
    text: str
    prose: str
    """Its prose in place. Code, tables and other people's quoted words are blank in it."""


@dataclass(frozen=True)
class Batch:
    earlier: tuple[Passage, ...]
    new: tuple[Passage, ...]
    nearest: Mapping[int, tuple[int, ...]]
    """For each new cell, the few that are most like it."""
    left: int
    """How many new passages wait for later batches."""

    @property
    def numbered(self) -> dict[int, Passage]:
        return dict(enumerate((*self.earlier, *self.new), start=1))


@dataclass(frozen=True)
class Claims:
    pairs: tuple[tuple[Quotation, Quotation, Finding], ...] = ()
    views: tuple[tuple[Quotation, Label], ...] = ()


class _Quote(BaseModel):
    note: int
    quote: str
    sure: bool = True


class _Pair(BaseModel):
    kind: PairKind
    older: _Quote
    newer: _Quote
    summary: str | None = None


class _Answer(BaseModel):
    pairs: list[Any]
    views: list[Any] = []


def _question(batch: Batch, _: Model) -> Question:
    language = language_of("\n".join(passage.text for passage in batch.new))
    words = prompt("claim_reading", language)
    numbers = {passage.cell: number for number, passage in batch.numbered.items()}

    def shown(passage: Passage) -> SentText:
        near = " ".join(str(numbers[cell]) for cell in batch.nearest.get(passage.cell, ()))
        about = f'n="{numbers[passage.cell]}" date="{passage.source.at.date()}"'
        about += f' near="{near}"' * bool(near)
        text = f"<note {about}>{as_data(passage.text)}</note>\n"
        return SentText("user", text, (passage.source.id,))

    sent_texts = [SentText("user", words["task"])]
    for heading, passages in (("earlier", batch.earlier), ("new", batch.new)):
        sent_texts += [SentText("user", words[heading]), *map(shown, passages)] if passages else []
    likely = 20 + _LIKELY_TOKENS_A_NOTE * len(batch.new)
    return Question(language, sent_texts, Request((), _MAX_TOKENS), likely)


def _read(answer: str, batch: Batch) -> Claims | None:
    if (parsed := parse_json(_Answer, answer)) is None:
        return None
    shown, first_new = batch.numbered, len(batch.earlier) + 1
    views = [
        (said, Label.EXTRACTED if view.sure else Label.AMBIGUOUS)
        for view in valid(_Quote, parsed.views)
        if view.note >= first_new and (said := _sentence(view, shown))
    ]
    return Claims(tuple(_pairs(parsed, shown, first_new)), tuple(views[:_MOST_VIEWS]))


def _pairs(
    parsed: _Answer, shown: Mapping[int, Passage], first_new: int
) -> Iterator[tuple[Quotation, Quotation, Finding]]:
    for pair in valid(_Pair, parsed.pairs):
        older, newer = _sentence(pair.older, shown), _sentence(pair.newer, shown)
        is_new = max(pair.older.note, pair.newer.note) >= first_new
        if older and newer and is_new and older.source.id != newer.source.id:
            yield older, newer, Finding(pair.kind, _summary(pair, shown))


def _sentence(quoted: _Quote, shown: Mapping[int, Passage]) -> Quotation | None:
    """The whole of the sentence that the quotation is from."""
    passage = shown.get(quoted.note)
    if not (passage and (words := as_written(from_data(quoted.quote), passage.text, 1))):
        return None
    start = passage.text.index(words)
    spans = [s for s in sentence_spans(passage.prose) if s[0] < start + len(words) and start < s[1]]
    return Quotation(passage.source, passage.text[spans[0][0] : spans[-1][1]]) if spans else None


def _summary(pair: _Pair, shown: Mapping[int, Passage]) -> str:
    """None that runs on, or that has a number which the two notes lack."""
    notes = (shown[quoted.note] for quoted in (pair.older, pair.newer))
    given = set(_NUMBER.findall(" ".join(f"{n.text} {n.source.at.year}" for n in notes)))
    summary = " ".join((pair.summary or "").split())
    is_sound = len(summary) <= _LONGEST_SUMMARY and given.issuperset(_NUMBER.findall(summary))
    return summary if is_sound and pair.kind is not PairKind.REPEAT else ""


CLAIM_READING = ModelStep(
    Promptlet(
        "claim reading", {Trigger.ASKED, Trigger.IDLE}, ways={Way.CAPABLE}, sends=HELPER_WORK
    ),
    _question,
    _read,
    needs_whole_answer=True,
)
