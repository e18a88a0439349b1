"""Asks the local model a small question about a short text: a choice, or the words it names."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from lime_desktop import bundled
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.inference.task_scores import Answer, SmallTask
from lime_desktop.promptlets.declarations import Promptlet, Trigger, Way
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, with_examples
from lime_desktop.text.cues import cue_pattern
from lime_desktop.text.measure import language_of

_LONGEST = 400
_MAX_TOKENS, _LIKELY_TOKENS = 96, 10


@dataclass(frozen=True)
class SmallQuestion:
    task: SmallTask
    text: str


class _Reply(BaseModel):
    answer: Answer


def _question(asked: SmallQuestion, _: Model) -> Question:
    """Only the last message varies, so the worker reads a task's examples once for many texts."""
    words, language = _prompt(asked.task), language_of(asked.text)

    def turn(text: str) -> str:
        return f'"{text[:_LONGEST]}"\n{words["ask"]}'

    examples = [
        (turn(text), json.dumps({"answer": answer}, ensure_ascii=False))
        for text, answer in words[language]
    ]
    shape = (
        {"type": "array", "items": {"type": "string"}}
        if asked.task is SmallTask.RULE_WORDS
        else {"type": "string", "enum": list(_choices(asked.task))}
    )
    schema = {"type": "object", "properties": {"answer": shape}, "required": ["answer"]}
    request = Request((), _MAX_TOKENS, schema=schema, greedy=True)
    sent_texts = with_examples(words["task"], examples, turn(asked.text))
    return Question(language, sent_texts, request, _LIKELY_TOKENS)


def _prompt(task: SmallTask) -> dict[str, Any]:
    return dict(bundled.table("prompts/small_tasks")[task])


def _choices(task: SmallTask) -> dict[str, str]:
    """What the model may say, and Lime's name for each."""
    words = _prompt(task)
    return words.get("means") or {answer: answer for _, answer in words["en"]}


def _read(reply: str, asked: SmallQuestion) -> Answer | None:
    if (found := parse_json(_Reply, reply)) is None:
        return None
    if asked.task is SmallTask.RULE_WORDS:
        return _words_in(asked.text, found.answer) if isinstance(found.answer, list) else None
    return _choices(asked.task).get(found.answer) if isinstance(found.answer, str) else None


def _words_in(rule: str, listed: list[str]) -> list[str]:
    words = dict.fromkeys(word.strip(' "“”') for word in listed)
    return [word for word in words if word and cue_pattern([word]).search(rule)]


SMALL_TASK = ModelStep(
    Promptlet("small task", {Trigger.ASKED, Trigger.IDLE}, ways={Way.LOCAL}),
    _question,
    _read,
    suits=lambda model: model.follows_schema,
)
