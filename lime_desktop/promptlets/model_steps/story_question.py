"""Asks a model for one good next question about a gap in the stories."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import HELPER_WORK, Promptlet, Trigger, Way
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, prompt
from lime_desktop.stories.dictation_tidying import invented
from lime_desktop.stories.questions import State, StoryQuestion
from lime_desktop.stories.values import Story
from lime_desktop.text.measure import language_of
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.text.terms import content_terms, overlap

_MAX_TOKENS, _STORY_TOKENS = 300, 500
_MOST_PASSED = 40
_THE_SAME = 0.8


class NextQuestion(BaseModel):
    story: int
    question: str = Field(min_length=4, max_length=300)


@dataclass(frozen=True)
class Interview:
    stories: Sequence[Story]
    """Newest first. None is one that the narrator has closed."""
    asked: Sequence[StoryQuestion]


def _question(interview: Interview, _: Model) -> Question:
    language = language_of(" ".join(story.summary for story in interview.stories))
    words = prompt("story_question", language)
    sent_texts = [SentText("user", words["task"])]
    for number, story in enumerate(interview.stories, 1):
        row = {"story": number, "text": truncated(story.text, _STORY_TOKENS)}
        sent_texts.append(SentText("user", _line(row), story.source_ids))
    declined = [one for one in interview.asked if one.state is State.DECLINED]
    others = [one for one in interview.asked if one.state is not State.DECLINED]
    for heading, some in (("asked", others[-_MOST_PASSED:]), ("declined", declined)):
        sent_texts += [SentText("user", words[heading])] * bool(some)
        sent_texts += [SentText("user", _line(one.text), one.source_ids) for one in some]
    request = Request((), _MAX_TOKENS, schema=NextQuestion.model_json_schema())
    return Question(language, sent_texts, request, _MAX_TOKENS // 4)


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def _read(answer: str, interview: Interview) -> StoryQuestion | None:
    """None if it names no story, was asked before, or has a name or number that nobody gave."""
    found, stories = parse_json(NextQuestion, answer), interview.stories
    if found is None or not 1 <= found.story <= len(stories):
        return None
    text = one_line(found.question)
    terms = frozenset(content_terms(text))
    earlier = (frozenset(content_terms(one.text)) for one in interview.asked)
    if any(one == terms or overlap(terms, one) >= _THE_SAME for one in earlier):
        return None
    if invented(text, "\n".join(story.text for story in stories)):
        return None
    read = (*(story.source_ids for story in stories), *(one.source_ids for one in interview.asked))
    behind = tuple(dict.fromkeys(source_id for some in read for source_id in some))
    return StoryQuestion(text, stories[found.story - 1].id, behind)


STORY_QUESTION = ModelStep(
    Promptlet("story question", {Trigger.ASKED}, ways={Way.CAPABLE}, sends=HELPER_WORK),
    _question,
    _read,
    purpose=Purpose.STORIES,
)
