"""Small tasks on this computer: code answers where it is sure, and the local model elsewhere.

The model is asked only about a task, and in a language, that it has passed in its self-check.
"""

from threading import Event

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls, job_models
from lime_desktop.app.models.code_answers import by_code
from lime_desktop.core.errors import LimeError
from lime_desktop.inference import task_scores
from lime_desktop.inference.task_scores import Answer, SmallTask
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.text.measure import language_of


def rule_words(lime: Lime, space_id: str, rule: str, cancel: Event) -> list[str] | None:
    """The words of the rule that it forbids. None if there is no model to ask, or it fails."""
    answer = _answer(lime, space_id, SmallTask.RULE_WORDS, rule, cancel)
    return answer if isinstance(answer, list) else None


def is_guide_rule(lime: Lime, space_id: str, sentence: str, cancel: Event) -> bool | None:
    """Whether a style guide's sentence is a rule. None if there is no model to ask, or it fails."""
    answer = _answer(lime, space_id, SmallTask.GUIDE_LINE, sentence, cancel)
    return None if answer is None else answer == "rule"


def _answer(lime: Lime, space_id: str, task: SmallTask, text: str, cancel: Event) -> Answer | None:
    if not _has_passed(lime, task, language_of(text)):
        return None
    # pydantic is slow to import.
    from lime_desktop.promptlets.model_steps.small_tasks import SMALL_TASK, SmallQuestion

    runner, code = helper_calls.runner(lime), by_code(lime, task, text)
    try:
        call = runner.prepare(SMALL_TASK, SmallQuestion(task, text), RouteSubject(space_id))
        return code.answer if code.is_sure else runner.run(call, cancel)
    except LimeError:
        return None


def _has_passed(lime: Lime, task: SmallTask, language: str) -> bool:
    model = job_models.local_writer(lime)
    scores = task_scores.read(lime.models.folder, model) if model else []
    return any(score.passed for score in scores if (score.task, score.language) == (task, language))
