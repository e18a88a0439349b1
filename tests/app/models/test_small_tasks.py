"""The small tasks and their self-check, with the real compact model."""

from dataclasses import replace
from threading import Event

import pytest

from lime_desktop.app.jobs import consolidating, small_task_check
from lime_desktop.app.models import job_models, small_tasks
from lime_desktop.core.errors import Cancelled
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.inference import task_scores
from lime_desktop.inference.task_scores import SmallTask, TaskScore
from lime_desktop.promptlets.model_steps.small_tasks import SMALL_TASK, SmallQuestion
from support.writer import add_provider, fails, with_own_models

# Code reads no rule in either, so they go to the model.
RULE, SENTENCE = "Folks has had its day here.", "The bakery opened on a wet Tuesday."


@pytest.fixture
def places(places, tmp_path):
    """The scores must not reach the model folder that the other tests share."""
    return with_own_models(places, tmp_path / "own models")


def scores_of(lime):
    return task_scores.read(lime.models.folder, job_models.local_writer(lime))


def record(lime, lead, *tasks):
    scores = [TaskScore(task, "en", 10, 5, 5, lead, is_settled=True) for task in tasks]
    task_scores.put(lime.models.folder, job_models.local_writer(lime), scores)


def answers(lime, rule=RULE, sentence=SENTENCE):
    return (
        small_tasks.rule_words(lime, "personal", rule, Event()),
        small_tasks.is_guide_rule(lime, "personal", sentence, Event()),
    )


def test_the_check_is_taken_when_idle_and_goes_on_from_where_it_stopped(lime, model_folder):
    description, cancel = (lime.places.models / "compact.json").read_bytes(), Event()
    consolidating.consolidate(lime)
    assert scores_of(lime) == []

    with pytest.raises(Cancelled):
        small_task_check.take(lime, cancel, lambda score: score.asked and cancel.set())
    assert sum(score.asked for score in scores_of(lime)) == 1

    consolidating.consolidate(lime, background=True)
    scores = {score.task: score for score in scores_of(lime)}
    assert set(scores) == set(SmallTask)
    assert all(score.failed for score in scores.values())
    # Code leaves no room to win at this one.
    assert scores[SmallTask.TALK_OR_CHANGE].asked == 0
    assert (lime.places.models / "compact.json").read_bytes() == description

    lime.models.close()
    assert small_task_check.take(lime, Event()) == list(scores.values())
    assert lime.models.writer.pid is None
    lime.preferences.hold(minimal=True)
    with fails("minimal_has_no_helper"):
        small_task_check.take(lime, Event())


def test_a_model_is_asked_only_what_it_passed_and_code_is_unsure_of(lime, model_folder, server):
    add_provider(lime, server, kinds=frozenset(DataKind))
    lime.preferences.change(mode="premium")
    tasks = SmallTask.RULE_WORDS, SmallTask.GUIDE_LINE
    assert answers(lime) == (None, None)
    record(lime, 1, *tasks)
    assert answers(lime) == (None, None)

    record(lime, 2, *tasks)
    assert answers(lime, "Never use “synergy”.", "Never shout.") == (["synergy"], True)
    assert answers(lime, "别管顾客叫亲。", "本店创立于春天。") == (None, None)
    assert lime.models.writer.pid is None
    words, is_rule = answers(lime)
    assert all(word.lower() in RULE.lower() for word in words)
    assert is_rule in (True, False)
    assert lime.models.writer.pid
    assert not server.received

    lime.preferences.hold(minimal=True)
    assert answers(lime, "Never use “synergy”.") == (None, None)


def test_scores_do_not_count_for_another_file_or_when_damaged(lime, model_folder):
    folder, model = lime.models.folder, job_models.local_writer(lime)
    record(lime, 2, SmallTask.GUIDE_LINE)
    assert scores_of(lime)[0].passed
    assert task_scores.read(folder, replace(model, size=1)) == []
    (folder.path / "scores" / "compact.json").write_text("[")
    assert scores_of(lime) == []


@pytest.mark.parametrize(
    ("task", "reply", "answer"),
    [
        ("rule_words", '{"answer": ["folks", "guys", "olk", "", "folks"]}', ["folks"]),
        ("rule_words", '{"answer": "folks"}', None),
        ("guide_line", '{"answer": "advice"}', "rule"),
        ("kind", '{"answer": "poem"}', None),
    ],
)
def test_an_answer_must_be_a_choice_or_come_from_the_text(task, reply, answer):
    assert SMALL_TASK.read(reply, SmallQuestion(SmallTask(task), RULE)) == answer
