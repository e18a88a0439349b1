"""How a local writer did at each small task in its self-check.

The scores are kept apart from its description, in the writer's own model folder, because a bundled
model's folder is read-only and earlier releases reject a description with more fields.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache
from hashlib import sha256
from pathlib import Path

from lime_desktop import bundled
from lime_desktop.inference.model_folder import LocalModel, ModelFolder
from lime_desktop.vault.atomic_files import write_whole

QUESTIONS = "small_tasks_check.jsonl"
CLEAR_LEAD = 2
"""Of ten questions. A lead of one is too often luck."""

Answer = str | list[str]
"""A choice, or a rule's words."""


class SmallTask(StrEnum):
    KIND = "kind"
    TALK_OR_CHANGE = "talk_or_change"
    STORY_CATEGORY = "story_category"
    RULE_WORDS = "rule_words"
    GUIDE_LINE = "guide_line"


@dataclass(frozen=True)
class TaskScore:
    task: SmallTask
    language: str
    questions: int
    by_code: int
    """How many code gets right alone."""
    asked: int = 0
    """How many the model has been asked, of those where code is unsure."""
    lead: int = 0
    """Code's answers that the model put right, less those that it spoiled."""
    is_settled: bool = False

    @property
    def passed(self) -> bool:
        return self.is_settled and self.lead >= CLEAR_LEAD

    @property
    def failed(self) -> bool:
        return self.is_settled and not self.passed


def read(folder: ModelFolder, model: LocalModel) -> list[TaskScore]:
    """There are none once the model's file, the questions or the prompts have changed."""
    try:
        stored = json.loads(_path(folder, model).read_bytes())
        scores = stored["scores"] if stored["stamp"] == _stamp(model) else []
        return [TaskScore(**score | {"task": SmallTask(score["task"])}) for score in scores]
    except (OSError, ValueError, TypeError, KeyError):
        return []


def put(folder: ModelFolder, model: LocalModel, scores: Iterable[TaskScore]) -> None:
    stored = {"stamp": _stamp(model), "scores": [asdict(score) for score in scores]}
    write_whole(_path(folder, model), json.dumps(stored, indent=2))


def _path(folder: ModelFolder, model: LocalModel) -> Path:
    return folder.path / "scores" / f"{model.name}.json"


def _stamp(model: LocalModel) -> str:
    return f"{model.size} {_digest_of_check()}"


@cache
def _digest_of_check() -> str:
    names = (QUESTIONS, "prompts/small_tasks.toml")
    return sha256(b"".join(bundled.path(name).read_bytes() for name in names)).hexdigest()
