from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scd_core.errors import UraiError
from scd_core.project import Project, StaleError, structure
from scd_core.segmentation.splitting import split_document
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document

TEXT = "அகர முதல. “எழுத்து எல்லாம்” ஆதி. பகவன் முதற்றே உலகு."
offsets = st.integers(1, 20)


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "test.urai") as project:
        glossed = Document("d", TEXT, "Kural").labelled([(4, 26)])
        project.change("Add", [Document("before", "அ"), glossed, Document("d.2", "ஆ")])
        yield project


@given(st.sets(offsets), st.lists(st.tuples(offsets, offsets, st.sampled_from("+-x"))))
def test_the_latest_decision_stands_at_every_offset(suggested, gestures):
    cuts, decided = Cuts(suggested=tuple(sorted(suggested))), {}
    for start, length, kind in gestures:
        end = start + length
        made = [start] if kind == "+" else []
        cuts = cuts.withdraw(start, end) if kind == "x" else cuts.decide(start, end, made)
        decided |= {at: at in suggested if kind == "x" else at in made for at in range(start, end)}
    assert cuts.starts() == tuple(at for at in range(41) if decided.get(at, at in suggested))


@given(st.sets(st.sampled_from([0, 4, 10, 19, 28, 33, len(TEXT)])))
def test_the_parts_of_a_document_keep_its_text_voices_and_cuts(starts):
    def by_character(document):
        return [span[2:4] for span in document.voices() for _ in range(span.start, span.end)]

    whole = replace(Document("d", TEXT).labelled([(4, 26)]), sentences=Cuts.decided([10, 33], 52))
    parts = split_document(whole, starts)
    assert "".join(part.text for part in parts) == TEXT
    assert [voice for part in parts for voice in by_character(part)] == by_character(whole)
    assert sum(len(part.sentences.made) for part in parts) == len({10, 33} - starts)


def test_a_split_stays_in_place_takes_no_ones_name_and_is_undone_in_one_step(project):
    before = project.documents()
    structure.split(project, "d", [TEXT.index("எழு"), TEXT.index("பகவன்")], project.revision)
    assert [each.id for each in project.documents()] == ["before", "d", "d.3", "d.4", "d.2"]
    assert project.document("d.3").text == "“எழுத்து எல்லாம்” ஆதி. "
    assert project.undo() == "Split into 3 documents"
    assert project.documents() == before


def test_a_split_is_refused_at_the_start_and_from_a_stale_tab(project):
    with pytest.raises(UraiError, match="nothing to split off"):
        structure.split(project, "d", [0], project.revision)
    with pytest.raises(StaleError):
        structure.split(project, "d", [4], project.revision - 1)


def test_a_rejected_cut_stays_rejected_when_the_model_suggests_again(project):
    structure.suggest_sentences(project, "hybrid")
    assert project.document("d").sentences.starts() == (10, 33)
    merge = {"type": "decide", "layer": "sentences", "start": 31, "end": 34, "cuts": []}
    project.edit("d", "Merge", lambda document: structure.apply(document, merge))
    structure.suggest_sentences(project, "crf")
    with Project(project.path) as reopened:
        assert reopened.document("d").sentences.starts() == (10,)


def test_what_the_editor_does_while_the_model_works_is_kept(project):
    def meanwhile(share, step):
        if step == "Saving":
            project.edit("d", "Cut", lambda d: replace(d, sentences=Cuts().decide(3, 5, [4])))

    structure.suggest_sentences(project, "rules", progress=meanwhile)
    assert project.document("d").sentences.starts() == (4, 10, 33)
