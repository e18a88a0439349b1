"""Asks a model which of some new fragments need tidying, and keeps what adds nothing."""

import json
from collections.abc import Sequence

from pydantic import BaseModel

from lime_desktop.core.errors import LimeError
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import HELPER_WORK, Promptlet, Trigger, Way
from lime_desktop.promptlets.model_steps.fragment_tidying import FRAGMENT_TIDYING, UntidyFragment
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, prompt, valid
from lime_desktop.stories.dictation_tidying import invented
from lime_desktop.text.measure import language_of

_LEAST_KEPT = 0.4


class _Tidied(BaseModel):
    fragment: int
    text: str


class _Answer(BaseModel):
    tidied: list[object]


def _question(fragments: Sequence[UntidyFragment], model: Model) -> Question:
    whole = "\n".join(one.text for one in fragments)
    language, tokens = language_of(whole), model.tokens(whole) + 20 * len(fragments)
    if tokens > model.context // 4:
        raise LimeError("too_much_for_the_model", model=model.title)
    words = prompt("fragment_tidying", language)
    sent_texts = [SentText("user", words["task"] + words["several"])]
    for number, one in enumerate(fragments, 1):
        row = json.dumps({"fragment": number, "text": one.text}, ensure_ascii=False)
        sent_texts.append(SentText("user", row + "\n", (one.source_id,)))
    return Question(language, sent_texts, Request((), 2 * tokens + 50, greedy=True), tokens // 2)


def _read(answer: str, fragments: Sequence[UntidyFragment]) -> dict[UntidyFragment, str] | None:
    """Nobody asked to see these, so one that adds something or cuts much is dropped."""
    if (found := parse_json(_Answer, answer)) is None:
        return None
    by_number, kept = dict(enumerate(fragments, 1)), {}
    for one in valid(_Tidied, found.tidied):
        fragment = by_number.get(one.fragment)
        if fragment and (text := FRAGMENT_TIDYING.read(one.text, fragment)):
            is_whole = len(text) >= _LEAST_KEPT * len(fragment.text)
            if is_whole and not invented(text, fragment.text):
                kept[fragment] = text
    return kept


FRAGMENTS_TIDYING = ModelStep(
    Promptlet("tidying new fragments", {Trigger.ASKED}, ways={Way.CAPABLE}, sends=HELPER_WORK),
    _question,
    _read,
    purpose=Purpose.STORIES,
)
