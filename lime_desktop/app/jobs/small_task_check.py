"""The self-check that finds the small tasks at which the local writer clearly beats code.

The score is saved after every answer, so a check that is stopped goes on from there.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from threading import Event

from lime_desktop import bundled
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.code_answers import by_code
from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.inference import task_scores
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.routing import Route
from lime_desktop.inference.task_scores import CLEAR_LEAD, QUESTIONS, Answer, SmallTask, TaskScore
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.model_steps.small_tasks import SMALL_TASK, SmallQuestion


@dataclass(frozen=True)
class LabelledText:
    task: SmallTask
    language: str
    text: str
    answer: Answer

    def accepts(self, answer: Answer) -> bool:
        if isinstance(answer, str) or isinstance(self.answer, str):
            return answer == self.answer
        return set(map(str.casefold, answer)) == set(map(str.casefold, self.answer))


def labelled_texts(path: Path) -> list[LabelledText]:
    rows = map(json.loads, path.read_bytes().splitlines())
    return [LabelledText(**row | {"task": SmallTask(row["task"])}) for row in rows]


def take(
    lime: Lime, cancel: Event, progress: Callable[[TaskScore], object] = bool, again: bool = False
) -> list[TaskScore]:
    """Raises Cancelled if it is stopped, or if the writer needs the model meanwhile."""
    route = helper_calls.runner(lime, Trigger.IDLE).route(SMALL_TASK, RouteSubject(None))
    model, folder = route.model, lime.models.folder
    assert isinstance(model, LocalModel)
    earlier = [] if again else task_scores.read(folder, model)
    scores = {(score.task, score.language): score for score in earlier}
    texts = labelled_texts(bundled.path(QUESTIONS))
    for key in product(SmallTask, model.languages):
        if key in scores and scores[key].is_settled:
            continue
        if cancel.is_set():
            raise Cancelled
        own = [text for text in texts if (text.task, text.language) == key]
        for score in _scores(lime, route, own, scores.get(key), cancel):
            scores[key] = score
            task_scores.put(folder, model, scores.values())
            progress(score)
    return list(scores.values())


def take_when_idle(lime: Lime, cancel: Event) -> None:
    with suppress(Cancelled, LimeError):  # The next draft reports a model's fault.
        take(lime, cancel)


def _scores(
    lime: Lime, route: Route, texts: Sequence[LabelledText], score: TaskScore | None, cancel: Event
) -> Iterator[TaskScore]:
    """One task's score after each answer. Code's mistakes come first, so a loser stops early."""
    code = [by_code(lime, text.task, text.text) for text in texts]
    right = [text.accepts(one.answer) for text, one in zip(texts, code, strict=True)]
    unsure = sorted((n for n, one in enumerate(code) if not one.is_sure), key=right.__getitem__)
    score = score or TaskScore(texts[0].task, texts[0].language, len(texts), sum(right))
    while left := unsure[score.asked :]:
        if score.lead + sum(not right[n] for n in left) < CLEAR_LEAD:
            break
        text, was_right = texts[left[0]], right[left[0]]
        answer = _ask(lime, route, text, cancel)
        gain = 0 if answer is None else text.accepts(answer) - was_right
        yield (score := replace(score, asked=score.asked + 1, lead=score.lead + gain))
    yield replace(score, is_settled=True)


def _ask(lime: Lime, route: Route, text: LabelledText, cancel: Event) -> Answer | None:
    """None for an answer that cannot be used, which leaves code's standing."""
    runner, asked = helper_calls.runner(lime, Trigger.IDLE), SmallQuestion(text.task, text.text)
    try:
        return runner.run(runner.prepare(SMALL_TASK, asked, RouteSubject(None), route), cancel)
    except LimeError as error:
        if error.code != SMALL_TASK.rejection:
            raise
        return None
