"""What Settings says of the local writer."""

import pytest

from lime_desktop.app.models import job_models
from lime_desktop.inference import task_scores
from lime_desktop.inference.task_scores import SmallTask, TaskScore
from support.writer import with_own_models


@pytest.fixture
def places(places, tmp_path):
    return with_own_models(places, tmp_path / "own models")


def test_it_names_the_small_tasks_that_the_writer_has_passed(app, model_folder):
    def record(*passed):
        scores = [TaskScore(t, "en", 10, 5, 5, 2 * (t in passed), True) for t in SmallTask]
        task_scores.put(app.lime.models.folder, job_models.local_writer(app.lime), scores)
        app.click("Write")
        app.page.session.consolidator.begin()
        app.click("Settings")

    app.click("Settings")
    app.sees("it will test this model on small tasks")
    record(SmallTask.KIND)
    app.sees("Lime reads your notes and rules without it")
    record(SmallTask.GUIDE_LINE)
    app.sees("In English, it helps to find the rules in a style guide.")
