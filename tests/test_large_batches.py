"""Features that share large batches among processes give the same results that way."""

from dataclasses import replace
from pathlib import Path

import pytest

from scd_core.alignment import locate
from scd_core.formats import read_documents, write
from scd_core.morphology import Analyser, read_word_list

EXAMPLE = Path(__file__).parents[1] / "assets/examples/tamil.jsonl"


def base_words(documents):
    analyser = Analyser(documents, read_word_list("அனிச்சம்"))
    return list(analyser.words_of_each(documents, base_only=True))


def located(documents):
    work = "\n\n".join(document.base or "" for document in documents)
    return locate([replace(document, base=None) for document in documents], work)


@pytest.mark.parametrize(
    ("module", "feature"),
    [
        ("morphology.analyser", base_words),
        ("alignment.locating", located),
        ("formats.annotating", lambda documents: write(documents, "poem")),
    ],
)
def test_several_processes_give_what_one_gives(module, feature, monkeypatch):
    documents = read_documents([EXAMPLE])
    alone = feature(documents)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr("scd_core.parallel.in_turn", None)
    monkeypatch.setattr(f"scd_core.{module}._BATCH_CHARACTERS", 1)
    assert feature(documents) == alone
