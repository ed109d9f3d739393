import pytest

from scd_core.formats import Convention, Split, write
from scd_core.project import Project, importing
from scd_core.project.importing import Outcome
from scd_core.text.editing import edit_text
from scd_core.text.spans import By, Span, Voice
from tests.formats.making import changed, reading_of, shown

RAIN = "the grey cloud that is the first rain leans upon the hill"
SEED = "eat not the seed meaning the grain kept for sowing in hungry days"
PEARL = "the diver which stands for the bold brings the pearl to light"


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "test.urai") as project:
        yield project


def bring(project, content, name="work.txt", keep_apart=False, file_wins=False, **options):
    plan = importing.plan(project, reading_of(name, content, **options), keep_apart, file_wins)
    importing.carry_out(project, plan)
    return plan


def review(project, name, gloss):
    start = project.document(name).text.index(gloss)
    project.edit(name, "Mark", lambda d: d.labelled([(start, start + len(gloss))], By.EDITOR))


def test_importing_twice_makes_no_duplicates(project):
    content = f"{RAIN}\n{SEED}\n{RAIN}"
    assert bring(project, content, split=Split.LINE).summary() == "3 new"
    review(project, "work-1", "that is")
    before = project.documents()
    for name in ("work.txt", "another name.txt"):
        assert bring(project, content, name, split=Split.LINE).summary() == "3 unchanged"
    assert project.documents() == before


def test_a_changed_version_carries_decisions_over_and_shows_what_is_new(project):
    bring(project, RAIN)
    review(project, "work", "that is the first rain")
    text = RAIN.replace("grey", "gray").replace("first", "firste") + " and all the fields lie still"
    (entry,) = bring(project, text, "work v2 (1).txt").entries
    (document,) = project.documents()
    assert shown(document).startswith("the gray cloud ‹that is the firste rain› leans")
    assert document.text[document.decisions[-1].end :].strip() == "and all the fields lie still"
    assert "and all the fields" in text[slice(*entry.changes[-1].new)]
    project.undo()
    assert project.document("work").text == RAIN


def test_verses_are_followed_when_one_is_put_before_them(project):
    bring(project, f"{RAIN}\n{SEED}", split=Split.LINE)
    review(project, "work-1", "that is")
    plan = bring(project, f"{PEARL}\n{RAIN} today", split=Split.LINE)
    assert [entry.outcome for entry in plan.entries] == [Outcome.NEW, Outcome.CHANGED]
    assert "‹that is›" in shown(project.document("work-1"))
    assert (plan.absent, project.document("work-2").text) == (["work-2"], SEED)


def test_new_verses_follow_those_of_their_file(project):
    bring(project, RAIN)
    bring(project, PEARL, "other.txt")
    bring(project, f"{RAIN}\n{SEED}", split=Split.LINE)
    assert [document.text for document in project.documents()] == [RAIN, SEED, PEARL]


def test_a_typo_corrected_in_urai_survives_a_new_version(project):
    bring(project, RAIN.replace("cloud", "clod"))
    project.edit("work", "Correct", lambda document: edit_text(document, 12, 12, "u"))
    assert bring(project, RAIN.replace("cloud", "clod")).summary() == "1 unchanged"
    bring(project, RAIN.replace("cloud", "clod") + " today")
    assert project.document("work").text == RAIN + " today"


def test_another_witness_of_the_poem_replaces_nothing(project):
    bring(project, RAIN, "ms 1.txt")
    assert bring(project, RAIN.replace("grey", "dark"), "ms 2.txt").summary() == "1 new"
    assert (
        bring(project, RAIN.replace("grey", "pale"), "ms 1.txt", keep_apart=True).summary()
        == "1 new"
    )
    assert bring(project, SEED, "ms 1.txt").summary() == "1 new"
    assert project.document("ms 1").text == RAIN


def test_the_same_file_divided_otherwise_keeps_its_decisions(project):
    content = f"{RAIN}\n{SEED}\n{PEARL}"
    bring(project, content)
    review(project, "work", "meaning the grain")
    bring(project, content, split=Split.LINE)
    assert [d.text for d in project.documents()] == [RAIN, SEED, PEARL]
    assert bring(project, content + " again").summary() == "1 changed, 2 unchanged"
    assert "‹meaning the grain›" in shown(project.document("work-2"))


def test_a_files_marks_do_not_overrule_the_editor_unasked(project):
    content, brackets = "a b [c d] e f", Convention("[]")
    bring(project, content, convention=brackets)
    project.edit("work", "Unmark", lambda document: document.decide([Span(5, 6, Voice.BASE)]))
    assert bring(project, content, convention=brackets).conflicts == 1
    assert shown(project.document("work")) == "a b [c‹ d›] e f"
    bring(project, content, convention=brackets, file_wins=True)
    assert shown(project.document("work")) == "a b [‹c d›] e f"


@pytest.mark.parametrize(
    ("to", "name"), [("docx", "e.docx"), ("tei", "e.xml"), ("jsonl", "e.jsonl")]
)
def test_an_export_corrected_elsewhere_updates_its_document(project, to, name):
    bring(project, RAIN)
    review(project, "work", "that is")
    data = write(project.documents(), to)
    assert bring(project, data, name).summary() == "1 unchanged"
    bring(project, changed(data, "hill", "hall"), name)
    assert list(map(shown, project.documents())) == [
        RAIN.replace("that is", "‹that is›").replace("hill", "hall")
    ]


def test_a_table_of_the_glosses_does_not_reshape_its_document(project):
    bring(project, RAIN.replace(" leans", "\nleans"))
    review(project, "work", "that is")
    assert bring(project, write(project.documents(), "csv"), "e.csv").entries[0].changes == ()
    assert ["\nleans" in document.text for document in project.documents()] == [True]


def test_an_export_with_footnotes_does_not_replace_its_document(project):
    bring(project, RAIN)
    review(project, "work", "that is")
    assert bring(project, write(project.documents(), "docx-notes"), "e.docx").summary() == "1 new"
    assert project.document("work").text == RAIN
