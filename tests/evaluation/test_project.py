from dataclasses import replace

import pytest

from scd_core.detectors.methods import train
from scd_core.detectors.paper import PAPER_SETTINGS
from scd_core.evaluation.slips import Slip
from scd_core.project import Project, learning, measuring, tuning
from scd_core.text.spans import Span, Voice


@pytest.fixture
def project(corpus, tmp_path):
    with Project(tmp_path / "test.urai") as project:
        project.change("Add", corpus)
        yield project


def set_window(project, window):
    tuning.set_paper_settings(project, replace(PAPER_SETTINGS, window=window))
    tuning.apply_settings(project)


def test_tuning_replaces_the_model_in_use_without_piling_models_up(project):
    first = learning.retrain(project, "hmm").model
    for window in (3, 7, 9):
        set_window(project, window)
    in_use = project.models.in_use()
    assert project.models.load(in_use.number).matrix.window == 9
    assert [model.number for model in project.models.all()] == [in_use.number, first.number]


def test_tuning_leaves_a_model_that_the_editor_chose(project, corpus):
    earlier = learning.retrain(project, "threshold").model
    learning.retrain(project, "threshold")
    project.models.use(earlier.number)
    set_window(project, 3)
    assert project.models.in_use().number == earlier.number

    brought = project.models.add(train(corpus, "hmm"), {tuning.FROM_FILE: "other.model"})
    set_window(project, 7)
    assert project.models.in_use() == brought


def test_evidence_is_shared_until_a_document_changes(project):
    before = measuring.held_out(project)
    assert measuring.held_out(project) is before
    project.change("Delete", delete=["d0"])
    assert len(measuring.held_out(project).trial.passages) == len(before.trial.passages) - 1


def test_a_slip_closes_when_corrected_upheld_or_deleted(project, corpus):
    slips = [Slip(each.id, 0, 2, each.text[:2], Voice.BASE, 0.99, 1) for each in corpus[:4]]
    report = measuring.Report([], None, [], slips)
    project.edit("d0", "Mark", lambda document: document.decide([Span(0, 2)]))
    measuring.uphold(project, slips[1])
    project.change("Delete", delete=["d2"])
    assert measuring.open_slips(project, report) == slips[3:]
