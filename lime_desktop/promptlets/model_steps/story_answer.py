"""Asks a model whether a narrator answered a question, told something else, or refused it."""

import json
from dataclasses import dataclass

from pydantic import BaseModel

from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import HELPER_WORK, Promptlet, Trigger, Way
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, passage, prompt
from lime_desktop.stories.questions import StoryQuestion
from lime_desktop.text.measure import language_of

_MAX_TOKENS = 80


class AnswerReading(BaseModel):
    refuses: bool
    tells: bool = True
    """It has something of the narrator's life in it."""
    same_story: bool = True


@dataclass(frozen=True)
class Answer:
    question: StoryQuestion
    source_id: str
    text: str


def _question(answer: Answer, _: Model) -> Question:
    language, asked = language_of(answer.text), answer.question
    sent_texts = [
        SentText("user", prompt("story_answer", language)["task"]),
        SentText("user", json.dumps(asked.text, ensure_ascii=False) + "\n", asked.source_ids),
        passage(answer.text, (answer.source_id,)),
    ]
    request = Request((), _MAX_TOKENS, schema=AnswerReading.model_json_schema(), greedy=True)
    return Question(language, sent_texts, request, _MAX_TOKENS // 2)


STORY_ANSWER: ModelStep[Answer, AnswerReading] = ModelStep(
    Promptlet("story answer", {Trigger.ASKED}, ways={Way.CAPABLE}, sends=HELPER_WORK),
    _question,
    lambda reply, _: parse_json(AnswerReading, reply),
    purpose=Purpose.STORIES,
)
