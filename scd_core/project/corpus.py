"""Counting and searching the documents of a project."""

from collections.abc import Sequence
from typing import NamedTuple

from scd_core.formats.glosses import joined
from scd_core.text.document import Document
from scd_core.text.keys import sound_keys
from scd_core.text.spans import Voice
from scd_core.text.tokens import UNDECIDED, words

LONG_UNBROKEN = 1500
"""A document of so many words is easier to review in parts."""


class Counts(NamedTuple):
    """As in Table I of the paper. The voices are counted where they have been decided."""

    documents: int
    words: int
    distinct_words: int
    base_words: int
    commentary_words: int
    undecided_words: int
    iscds: int
    notes: int


def counts(documents: Sequence[Document]) -> Counts:
    forms: set[str] = set()
    voices = dict.fromkeys((Voice.BASE, Voice.COMMENTARY, UNDECIDED), 0)
    iscds = 0
    for document in documents:
        tokens = words(document.text, document.signs)
        forms.update(tokens.forms)
        decided = tokens.voices(document.decisions).tolist()
        voices = {voice: total + decided.count(voice) for voice, total in voices.items()}
        iscds += len(joined([span for span in document.decisions if span.voice]))
    distinct, notes = len(set(sound_keys(list(forms)))), sum(len(d.notes) for d in documents)
    base, commentary, undecided = voices.values()
    total = base + commentary + undecided
    return Counts(len(documents), total, distinct, base, commentary, undecided, iscds, notes)


def search_key(text: str) -> str:
    """The same for a phrase in any script, letter case or spacing."""
    return "".join(sound_keys([text])[0].split())


def search_keys(documents: Sequence[Document]) -> dict[str, str]:
    return {d.id: search_key(f"{d.id}|{d.title}|{d.text}") for d in documents}
