"""Each small task by code, by the local writers and by a capable model, on model-labelled texts.

A model has two figures: alone, and asked only where code is unsure. With --relay, run it again
once the requests have been answered.
"""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from threading import Event

from benchmarks.corpus import Bench, scratch_vault
from benchmarks.likeness.caller import Model, stop_if_waiting, vault_for
from benchmarks.relay import Relay
from lime_desktop import bundled
from lime_desktop.app.jobs.small_task_check import LabelledText, labelled_texts
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, helper_calls, providers
from lime_desktop.app.models.code_answers import CodeAnswer, by_code
from lime_desktop.app.vault.places import Places
from lime_desktop.core.errors import LimeError
from lime_desktop.inference.request import Delta
from lime_desktop.inference.task_scores import QUESTIONS, Answer, SmallTask
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.declarations import HELPER_WORK, Way
from lime_desktop.promptlets.model_steps.small_tasks import SMALL_TASK, SmallQuestion
from lime_desktop.promptlets.questions import ModelStep
from lime_desktop.text.measure import estimate_tokens

SETS = {
    "development": bundled.path(QUESTIONS),
    "held_out": Path(__file__).with_name("small_tasks_held_out.jsonl"),
}
# Lime never sends a small task to a provider. This is the same step, allowed to go to one.
_SENT = replace(
    SMALL_TASK, promptlet=replace(SMALL_TASK.promptlet, ways={Way.CAPABLE}, sends=HELPER_WORK)
)


@dataclass(frozen=True)
class Reply:
    answer: Answer | None
    seconds: float
    tokens: int


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, default="held_out")
    parser.add_argument("--writers", nargs="*", default=["compact", "standard"])
    parser.add_argument("--tasks", nargs="+", type=SmallTask, default=list(SmallTask))
    parser.add_argument("--relay", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    texts = labelled_texts(SETS[options.set])
    groups = [
        [text for text in texts if (text.task, text.language) == key]
        for key in product(options.tasks, ("en", "zh"))
    ]
    models = Places.from_environment(os.environ).models
    with scratch_vault(Bench(Path(), Places(Path(), models))) as lime:
        code = {text.text: by_code(lime, text.task, text.text) for g in groups for text in g}
        columns = {"Code (unsure of)": [_code_cell(group, code) for group in groups]}
        for name in options.writers:
            if (writer := lime.models.folder.find(name)) is None:
                sys.exit(f"First run `lime models install {name}`.")
            lime.preferences.change(writer=name)
            columns[f"{name}: alone, after code, seconds (first)"] = [
                _local_cell(lime, group, code) if group[0].language in writer.languages else "-"
                for group in groups
            ]
    if options.relay:
        relay = Relay(options.relay)
        model = Model(relay.url, "relay", relay=relay)
        with vault_for(model) as lime:
            consent.grant(lime, providers.named(lime, "Benchmark"), HELPER_WORK)
            cells = [_capable_cell(lime, group[::2], code) for group in groups]
        if not model.unanswered:
            columns["Capable, on every second text: code, alone, after code, tokens"] = cells
    names = [f"{group[0].task}, {group[0].language}, of {len(group)}" for group in groups]
    rows = zip(names, *columns.values(), strict=True)
    for row in (["Task", *columns], ["---"] * (len(columns) + 1), *rows):
        print(f"| {' | '.join(row)} |")
    if options.relay:
        stop_if_waiting(model)


def _code_cell(texts: Sequence[LabelledText], code: dict[str, CodeAnswer]) -> str:
    return f"{_right_by_code(texts, code)} ({sum(not code[text.text].is_sure for text in texts)})"


def _right_by_code(texts: Sequence[LabelledText], code: dict[str, CodeAnswer]) -> int:
    return sum(text.accepts(code[text.text].answer) for text in texts)


def _local_cell(lime: Lime, texts: Sequence[LabelledText], code: dict[str, CodeAnswer]) -> str:
    """The first text of a task takes longer, because the model reads the examples too."""
    first, *rest = replies = [_ask(lime, SMALL_TASK, text) for text in texts]
    seconds = statistics.median(reply.seconds for reply in rest)
    return f"{_right(texts, replies, code)}, {seconds:.1f} ({first.seconds:.0f})"


def _capable_cell(lime: Lime, texts: Sequence[LabelledText], code: dict[str, CodeAnswer]) -> str:
    replies = [_ask(lime, _SENT, text) for text in texts]
    tokens = statistics.mean(reply.tokens for reply in replies)
    return f"{_right_by_code(texts, code)}, {_right(texts, replies, code)}, {tokens:.0f}"


def _right(
    texts: Sequence[LabelledText], replies: Sequence[Reply], code: dict[str, CodeAnswer]
) -> str:
    alone = after_code = 0
    for text, reply in zip(texts, replies, strict=True):
        own = code[text.text]
        alone += reply.answer is not None and text.accepts(reply.answer)
        after_code += text.accepts(
            own.answer if own.is_sure or reply.answer is None else reply.answer
        )
    return f"{alone}, {after_code}"


def _ask(lime: Lime, step: ModelStep[SmallQuestion, Answer], text: LabelledText) -> Reply:
    runner, events, started = helper_calls.runner(lime), [], time.monotonic()
    call = runner.prepare(step, SmallQuestion(text.task, text.text), RouteSubject(None))
    try:
        answer = runner.run(call, Event(), events.append)
    except LimeError as error:
        if error.code != step.rejection:
            raise
        answer = None
    said = [message.content for message in call.request.messages]
    said += [event.text for event in events if isinstance(event, Delta)]
    return Reply(answer, time.monotonic() - started, estimate_tokens("".join(said)))


if __name__ == "__main__":
    main()
