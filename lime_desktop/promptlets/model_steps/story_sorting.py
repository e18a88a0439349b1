"""Asks a model which story each new fragment belongs to, and checks its plan."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from lime_desktop.core.errors import LimeError
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import ANY_MODEL, HELPER_WORK, Promptlet, Trigger
from lime_desktop.promptlets.questions import (
    ModelStep,
    Question,
    parse_json,
    prompt,
)
from lime_desktop.stories import candidates
from lime_desktop.stories.candidates import Limits
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.values import Story
from lime_desktop.text.measure import language_of

_TOKENS_A_STEP = 90
_NEW = re.compile(r"new(?:[-_ ]?\d+)?", re.IGNORECASE)


def _known_category(name: object) -> object:
    return name if name in list(Category) else None


class PlanStep(BaseModel):
    fragment: int
    story: str
    why: str = ""
    category: Annotated[Category | None, BeforeValidator(_known_category)] = None
    """Of a new story."""

    @property
    def is_new(self) -> bool:
        return bool(_NEW.fullmatch(self.story))


class SortingPlan(BaseModel):
    plan: list[PlanStep]


@dataclass(frozen=True)
class UnsortedFragment:
    source_id: str
    category: Category | None
    """Only if the writer gave it. Code's guess would sway the model."""
    text: str


@dataclass(frozen=True)
class Sorting:
    fragments: Sequence[UnsortedFragment]
    rows: Sequence[tuple[Story, str]]
    """The stories that the model is shown, each with its line."""
    previous: str | None = None
    """The story that was being told just before."""

    @property
    def story_ids(self) -> list[str]:
        return sorted({story.id for story, _ in self.rows})


def fitted(
    fragments: Sequence[UnsortedFragment], stories: Sequence[Story], limits: Limits, model: Model
) -> Sorting:
    """The fragments, with as many of the stories as the model has room for."""
    bare = _question(Sorting(fragments, ()), model)
    text = "".join(part.text or "" for part in bare.sent_texts)
    if (room := model.context - 2 * bare.request.max_tokens - model.tokens(text)) < 0:
        raise LimeError("too_much_for_the_model", model=model.title)
    rows = []
    for story, row in candidates.rows(stories, limits.within(_characters(model, stories))):
        if (room := room - model.tokens(row)) >= 0:
            rows.append((story, row))
    return Sorting(fragments, rows)


def _characters(model: Model, among: Sequence[Story]) -> int:
    """How much text the model reads well. For a small one, that is far less than its context."""
    sample = " ".join(story.summary for story in among[:20]) or " "
    share = 0.25 if isinstance(model, LocalModel) else 0.5
    return int(share * model.context * len(sample) / max(model.tokens(sample), 1))


def _question(sorting: Sorting, _: Model) -> Question:
    language = language_of(" ".join(one.text for one in sorting.fragments))
    words = prompt("story_sorting", language)
    sent_texts = [
        SentText("user", words["task"]),
        *(SentText("user", row, story.source_ids) for story, row in sorting.rows),
    ]
    if sorting.previous in sorting.story_ids:
        sent_texts.append(SentText("user", words["previous"].format(id=sorting.previous)))
    sent_texts.append(SentText("user", words["fragments"]))
    for number, one in enumerate(sorting.fragments, start=1):
        given = {"category": one.category} if one.category else {}
        row = {"fragment": number, **given, "text": one.text}
        sent_texts.append(
            SentText("user", json.dumps(row, ensure_ascii=False) + "\n", (one.source_id,))
        )
    count = len(sorting.fragments)
    tokens = _TOKENS_A_STEP * count + 30
    request = Request((), tokens, schema=_schema(sorting.story_ids, count), greedy=True)
    return Question(language, sent_texts, request, tokens // 2)


def _schema(story_ids: Collection[str], fragments: int) -> dict[str, object]:
    """It limits a local model to the ids that exist. Its answer is checked all the same."""
    names = [*story_ids, *(f"new-{number + 1}" for number in range(fragments))]
    parts = {
        "fragment": {"type": "integer", "enum": list(range(1, fragments + 1))},
        "story": {"type": "string", "enum": names},
        "why": {"type": "string", "maxLength": 80},
    }
    step = {"type": "object", "properties": parts, "required": list(parts)}
    steps = {"type": "array", "items": step, "minItems": fragments, "maxItems": fragments}
    return {"type": "object", "properties": {"plan": steps}, "required": ["plan"]}


def _read(answer: str, sorting: Sorting) -> list[PlanStep] | None:
    """In the fragments' order. None if it names an unknown story, or drops or doubles one."""
    found, known = parse_json(SortingPlan, answer), sorting.story_ids
    steps = sorted(found.plan if found else [], key=lambda step: step.fragment)
    is_whole = [step.fragment for step in steps] == list(range(1, len(sorting.fragments) + 1))
    return steps if is_whole and all(s.is_new or s.story in known for s in steps) else None


STORY_SORTING = ModelStep(
    Promptlet("story sorting", {Trigger.ASKED}, ways=ANY_MODEL, sends=HELPER_WORK),
    _question,
    _read,
    purpose=Purpose.STORIES,
    rejection="plan_rejected",
)
