import pytest
from streamlit.testing.v1 import AppTest

from scd_core.errors import UraiError
from scd_core.project import library, vocabulary
from scd_core.text.document import Document
from scd_core.text.layers import WordSplit
from scd_core.ui import site

PROJECTS = {
    "empty": [],
    "empty document": [Document("1", "", base="மழை")],
    "one word": [Document("1", "மழை", base="மழை").labelled([])],
    "no words": [Document("1", "—", base="—").labelled([])],
    "all commentary": [Document("1", "a b c", base="a").labelled([(0, 5)])],
}
VIEWS = ["Word index", "Variant readings", "Suggested glosses", "Your word list"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("URAI_HOME", str(tmp_path))
    monkeypatch.setenv("URAI_PROJECT", str(tmp_path / "test.urai"))
    project = library.shared(tmp_path / "test.urai")
    yield project
    project.jobs.finish()


@pytest.mark.parametrize("name", PROJECTS)
def test_every_view_works_with_next_to_nothing(project, name):
    project.change("Add", PROJECTS[name])
    page = AppTest.from_file(site.pages()["Glossary"], default_timeout=120)
    for view in VIEWS:
        for _ in range(2):
            page.session_state["glossary view"] = view
            page.run()
            for job in filter(None, map(project.jobs.get, ["glossary", "variants", "library"])):
                job.wait()
        assert not page.exception
        assert not page.error


def lemmas(project):
    return [(entry.lemma, entry.is_guess) for entry in vocabulary.glossary(project)]


def test_the_glossary_follows_voices_splits_the_word_list_and_undo(project):
    project.change("Add", [Document("1", "மலைநாடன் மழை")])
    assert lemmas(project) == [("நாடன்", False), ("மலை", False), ("மழை", False)]
    project.edit("1", "Mark", lambda document: document.labelled([(9, 12)]))
    vocabulary.decide(project, project.document("1"), WordSplit(0, 8, ("மலைநாடன்",)), "Split")
    assert lemmas(project) == [("மலைநாடன்", True)]
    vocabulary.set_word_list(project, "மலைநாடன் person")
    assert lemmas(project) == [("மலைநாடன்", False)]
    vocabulary.set_word_list(project, "")
    project.undo()
    assert lemmas(project) == [("நாடன்", False), ("மலை", False)]


def test_a_stale_tab_overwrites_no_split(project):
    project.change("Add", [Document("1", "மலைநாடன்")])
    seen = project.document("1")
    vocabulary.decide(project, seen, WordSplit(0, 8, ("மலைநாடன்",)), "Split")
    with pytest.raises(UraiError, match="changed elsewhere"):
        vocabulary.decide(project, seen, WordSplit(0, 8, ("மலை", "நாடன்")), "Split")


def test_a_faulty_word_list_leaves_the_old_one(project):
    vocabulary.set_word_list(project, "அனிச்சம்")
    with pytest.raises(UraiError, match="line 1"):
        vocabulary.set_word_list(project, "dog")
    assert vocabulary.word_list(project) == "அனிச்சம்"
