from pathlib import Path

import pytest

from scd_core.errors import UraiError
from scd_core.formats import read_documents
from scd_core.project import StaleError, State, learning, queue, suggesting
from scd_core.text.document import Document
from scd_core.text.spans import By, Span, Voice
from scd_core.text.tokens import words

EXAMPLE = Path(__file__).parents[2] / "assets/examples/english.jsonl"


@pytest.fixture
def example():
    return read_documents([EXAMPLE])[:16]


@pytest.fixture
def trained(project, example):
    project.change("Import", example)
    learning.retrain(project)
    return project


def test_the_known_poem_alone_gives_suggestions(project, example):
    project.change("Import", [example[0].unlabelled()])
    assert suggesting.refresh(project) == [example[0].id]
    assert project.documents()[0].commentary()
    assert suggesting.refresh(project) == []


def test_a_rejection_stands_after_retraining(trained):
    name = queue.waiting(trained)[0].id
    start, end, *_ = trained.document(name).commentary()[0]
    trained.edit(name, "Reject", lambda document: document.decide([Span(start, end, Voice.BASE)]))
    learning.retrain(trained)
    assert all(s.end <= start or end <= s.start for s in trained.document(name).commentary())


def test_suggestions_follow_the_threshold(trained):
    def suggested_with(threshold):
        trained.settings.set(suggesting.THRESHOLD, threshold)
        suggesting.refresh(trained)
        return sum(s.end - s.start for d in trained.documents() for s in d.commentary())

    assert suggested_with(1e-9) > suggested_with(1 - 1e-9)


def test_the_queue_puts_doubt_first():
    assert queue.by_need([0.1, None, 3.0, 0.0, None]) == [2, 0, 3, 1, 4]


def test_bulk_acceptance_is_no_review_and_is_one_step(trained):
    sure = queue.without_doubt(trained, 100)
    shown = [span[:3] for span in trained.document(sure[0].id).voices()]
    queue.accept_in_bulk(trained, sure)
    accepted = trained.document(sure[0].id)
    assert [span[:4] for span in accepted.decisions] == [(*span, By.BULK) for span in shown]
    assert trained.summary(accepted.id).state is State.ACCEPTED
    assert queue.waiting(trained) == []
    trained.undo()
    assert len(queue.waiting(trained)) == len(sure)
    with pytest.raises(StaleError):
        queue.accept_in_bulk(trained, sure)


def test_the_papers_doubt_is_not_trusted_in_bulk(project, example):
    project.change("Import", example)
    learning.retrain(project, "hmm")
    with pytest.raises(UraiError, match="default detector"):
        queue.without_doubt(project, 1)


def test_background_learning_keeps_up_but_respects_a_chosen_model(trained):
    first = trained.models.in_use()
    trained.edit(queue.waiting(trained)[0].id, "Review", lambda d: d.labelled([], By.EDITOR))
    learning.learn_in_background(trained).wait()
    assert trained.models.in_use().facts["reviewed"] == first.facts["reviewed"] + 1
    assert trained.models.latest("hmm")
    trained.models.use(first.number)
    assert learning.learn_in_background(trained) is None


def test_a_poem_that_does_not_fit_stops_nothing(project):
    project.change("Import", [Document("a", "அகர முதல எழுத்து எல்லாம்", base="a wholly other poem")])
    assert suggesting.refresh(project) == []


def test_the_track_record_counts_what_review_found_wrong(trained):
    summary = queue.waiting(trained)[0]
    suggested = trained.document(summary.id)
    trained.edit(summary.id, "Review", lambda document: document.labelled([], By.EDITOR))
    wrong = words(suggested.text).voices(suggested.suggestions).sum()
    assert queue.track_record(trained, 100) == (1, summary.words, wrong)
