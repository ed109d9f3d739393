"""The thorough model in a project, with real worker processes."""

import subprocess
import time
from dataclasses import replace

import numpy as np
import pytest

from scd_core.project import Project, learning, thorough
from scd_core.project.second_opinion import UNREAD
from scd_core.project.suggesting import Suggester
from tests.neural.tiny import example


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "என் பதிப்பு.urai") as project:
        project.change("Add", example())
        yield project


@pytest.fixture
def workers(monkeypatch):
    started, start = [], subprocess.Popen

    def watched(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", watched)
    return started


def settle(project):
    for name in (thorough.TRAINING, thorough.READING, learning.TRAINING, learning.SUGGESTING):
        if job := project.jobs.get(name):
            job.wait()
            assert job.error is None


def weighed(project, document):
    return Suggester.in_use(project).weigh([document])[0]


def test_it_reads_once_and_outlasts_quick_retraining(project, folder, workers):
    thorough.start_training(project, str(folder))
    settle(project)
    model, document = project.thorough_models.in_use(), project.documents()[-1]
    assert document.suggestions
    whole = project.thorough_models.load(model.number).weigh([document])[0]
    assert np.allclose(weighed(project, document).scores, whole.scores, atol=0.02)

    project.change("Review", [document.labelled([(0, document.text.index(" "))])])
    quick = project.models.load(learning.retrain(project).model.number)
    assert not np.allclose(weighed(project, document).scores, quick.weigh([document])[0].scores)
    thorough.catch_up(project)
    settle(project)
    assert len(workers) == 2

    new = replace(document, id="new")
    project.change("Add", [new])
    assert weighed(project, new).notices == (UNREAD,)
    basis = Suggester.in_use(project).basis
    thorough.catch_up(project)
    settle(project)
    assert weighed(project, new).notices == ()
    assert Suggester.in_use(project).basis != basis

    thorough.use(project, None)
    assert (weighed(project, new).scores == quick.weigh([new])[0].scores).all()
    settle(project)
    size = project.path.stat().st_size
    thorough.remove(project, model.number)
    assert project.path.stat().st_size < size
    assert not project.database.rows("SELECT * FROM encoder_scores")


def started(workers):
    while not workers:
        time.sleep(0.01)
    return workers[0]


def test_stopping_ends_the_process_and_changes_nothing(project, folder, workers):
    job = thorough.start_training(project, str(folder))
    worker = started(workers)
    job.stop()
    job.wait()
    assert worker.poll() is not None
    assert (job.error, project.thorough_models.all(), project.models.all()) == (None, [], [])


def test_the_process_ends_with_the_app_and_its_death_is_reported(project, folder, workers):
    job = thorough.start_training(project, str(folder))
    started(workers).stdin.close()
    job.wait()
    assert "ended early" in job.error
    assert project.thorough_models.all() == []


def test_with_nothing_to_learn_from_it_says_so(project, folder):
    project.change("Clear", [document.unlabelled() for document in project.documents()])
    job = thorough.start_training(project, str(folder))
    job.wait()
    assert "nothing to learn from" in job.error
