"""Asking how the files mark their commentary and divide into documents."""

from collections import Counter

import streamlit as st

from scd_core.formats.conventions.brackets import pair_of
from scd_core.formats.conventions.proposing import Proposal
from scd_core.formats.options import DASHES, Convention, Options, Split
from scd_core.formats.reading import Batch
from scd_core.formats.transcript import GLOSSES
from scd_core.text.spans import Voice
from scd_core.ui.widgets import counted, literal

_NOTHING, _OTHER, _EACH = "nothing", "other", "each"
_MOST_LISTED = 10
_SPLITS = {
    Split.HEADING: "At each heading",
    Split.NUMBER: "At each verse number",
    Split.BLANK_LINE: "At each blank line",
    Split.LINE: "At each line",
    Split.DIVISION: "At each division",
    Split.OUTER_DIVISION: "At the outer divisions",
}
_VOICES = {Voice.COMMENTARY: "the commentary", Voice.BASE: "the base text"}


def ask(batch: Batch, key: str) -> Options:
    """Each widget starts at what the files suggest. `key` changes with the files."""
    proposals = _proposals(batch)
    marking = _marking(batch, proposals, key)
    convention = _convention(marking, proposals, key)
    notes, way = _notes(batch, key), _split(batch, key)
    split = Split(way) if way in _SPLITS else None
    join_lines = any("\n" in parsed.transcript.text for parsed in batch.files) and st.checkbox(
        "Line ends are not word ends",
        key=f"join:{key}",
        help="For a transcription that keeps the manuscript's lines, with words running across.",
    )
    return Options(
        batch.encoding, convention, notes, split, join_lines, marking == _EACH, way == _EACH
    )


def _marking(batch: Batch, proposals: dict[str, Proposal], key: str) -> str:
    unmarked = [file for file in batch.files if not (file.records or file.transcript.spans)]
    if not unmarked:
        return _NOTHING
    seen = {file.name: file.likely_convention for file in unmarked}
    names = {_NOTHING: "Nothing: Urai is to find it"}
    names |= {m: f"{_described(m)} ({counted(p.places, 'place')})" for m, p in proposals.items()}
    names[_OTHER] = "Other brackets…"
    likely = {convention.marking if convention else _NOTHING for convention in seen.values()}
    marking = _choice("What tells the commentary from the base text?", names, likely, f"mark:{key}")
    if marking == _EACH:
        found = [
            f"{name}: {_sentence(convention)}" for name, convention in seen.items() if convention
        ]
        lines = found[:_MOST_LISTED] + ["…"] * (len(found) > _MOST_LISTED)
        st.caption("  \n".join(map(literal, lines)))
    return marking


def _choice(question: str, names: dict[str, str], likely: set[str], key: str) -> str:
    """Where the files suggest different answers, each is given its own at first."""
    if len(likely) > 1:
        names, likely = {_EACH: "In each file, what Urai sees there", **names}, {_EACH}
    first = list(names).index(likely.pop())
    return st.selectbox(question, list(names), first, names.__getitem__, key=key)


def _convention(marking: str, proposals: dict[str, Proposal], key: str) -> Convention | None:
    if marking == _OTHER:
        marking = st.text_input("The two brackets", placeholder="<<…>>", key=f"pair:{key}").strip()
        if marking and not pair_of(marking):
            st.warning(literal("Type an opening and a closing bracket, such as ⌊⌋ or <<…>>."))
        if not pair_of(marking):
            return None
    if marking in (_NOTHING, _EACH, DASHES):
        return Convention(DASHES) if marking == DASHES else None
    guess = proposals[marking].convention.voice if marking in proposals else Voice.COMMENTARY
    voice = st.radio(
        "What is so marked is",
        list(_VOICES),
        index=list(_VOICES).index(guess),
        format_func=_VOICES.__getitem__,
        horizontal=True,
        key=f"voice:{marking}:{key}",
    )
    return Convention(marking, voice)


def _proposals(batch: Batch) -> dict[str, Proposal]:
    """Each marking with its places in all the files, and its strength in the best of them."""
    found = [proposal for parsed in batch.files for proposal in parsed.conventions]
    best: dict[str, Proposal] = {}
    for proposal in sorted(found, key=lambda proposal: -proposal.strength):
        first = best.setdefault(proposal.convention.marking, proposal._replace(places=0))
        best[proposal.convention.marking] = first._replace(places=first.places + proposal.places)
    return best


def _described(marking: str) -> str:
    if marking == DASHES:
        return "Dashes: lemma - gloss;"
    if pair := pair_of(marking):
        return f"Brackets {pair[0]} {pair[1]}"
    kind, _, value = marking.partition(":")
    if kind in ("bold", "italic", "underline", "small-caps", "colour", "highlight", "style"):
        return f"{kind.capitalize()} {value}".strip()
    return f"TEI element {marking}"


def _sentence(convention: Convention) -> str:
    voice = "" if convention.marking == DASHES else f" for {_VOICES[convention.voice]}"
    return _described(convention.marking) + voice


def _notes(batch: Batch, key: str) -> tuple[str, ...]:
    counts: Counter[str] = Counter()
    for parsed in batch.files:
        counts.update({kind: len(notes) for kind, notes in parsed.transcript.notes.items()})
    return tuple(
        kind
        for kind, count in counts.items()
        if kind != GLOSSES
        and st.checkbox(f"The {kind} ({count:,}) are commentary", key=f"{kind}:{key}")
    )


def _split(batch: Batch, key: str) -> str:
    divisible = [file for file in batch.files if file.splits]
    if not divisible:
        return _NOTHING
    names = {_NOTHING: "Each file is one document"}
    for way in dict.fromkeys(way for file in divisible for way in file.splits):
        count = sum(file.splits.get(way, 1) for file in divisible)
        names[way.value] = f"{_SPLITS[way]} ({counted(count, 'document')})"
    likely = {str(file.likely_split or _NOTHING) for file in divisible}
    return _choice("Where does a new document begin?", names, likely, f"split:{key}")
