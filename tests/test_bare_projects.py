"""Every page, on projects with next to nothing in them."""

import pytest
from streamlit.testing.v1 import AppTest

from scd_core.project import library
from scd_core.text.document import Document
from scd_core.ui import site

PROJECTS = {
    "empty": [],
    "empty document": [Document("1", "")],
    "one word": [Document("1", "மழை").labelled([])],
    "no words": [Document(dash, dash).labelled([]) for dash in "-—"],
    "one voice": [Document(text, text).labelled([]) for text in ("a b c", "d e f", "g h")],
}


@pytest.fixture(params=PROJECTS)
def project(request, tmp_path, monkeypatch):
    monkeypatch.setenv("URAI_HOME", str(tmp_path))
    monkeypatch.setenv("URAI_PROJECT", str(tmp_path / "test.urai"))
    project = library.shared(tmp_path / "test.urai")
    project.change("Add", PROJECTS[request.param])
    yield project
    project.jobs.finish()


def settled(page, project, *jobs):
    page.run()
    for job in filter(None, map(project.jobs.get, jobs)):
        job.wait()
    page.run()
    assert not page.exception
    assert not any("fault of its own" in error.value for error in page.error)
    assert any("Next:" in text.value for text in page.markdown)


@pytest.mark.parametrize("name", ["Corpus", "Review", "Structure", "Glossary", "Export"])
def test_the_page_opens(project, name):
    page = AppTest.from_file(site.pages()[name], default_timeout=60).run()
    project.jobs.finish()
    assert not page.exception
    assert not page.error


def test_tune_says_what_to_do(project):
    page = AppTest.from_file(site.pages()["Tune"], default_timeout=60)
    settled(page, project, "first fold")
    for method in ("hmm", "threshold") if page.radio else ():
        page.radio[0].set_value(method)
        settled(page, project, "similarity")


def test_train_says_what_to_do(project):
    page = AppTest.from_file(site.pages()["Train"], default_timeout=60)
    settled(page, project)
    for label in ("Train", "Measure"):
        for button in [button for button in page.button if button.label == label][:1]:
            button.click()
            settled(page, project, "training", "measuring")
