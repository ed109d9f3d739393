"""The evidence on one word, in plain terms."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from rapidfuzz.distance import Prefix

from scd_core.detectors.decoding import Detection
from scd_core.detectors.paper import SimilarityDetector
from scd_core.formats.glosses import glosses
from scd_core.project.queue import chance_wrong
from scd_core.project.review.evidence import Evidence
from scd_core.project.store import Project
from scd_core.project.summary import State
from scd_core.scd.search import NO_MATCH
from scd_core.text.document import Document
from scd_core.text.editing import excerpt
from scd_core.text.keys import sound_key, sound_keys
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import By, Range, Span, Voice, within
from scd_core.text.tokens import words

_VOICE_NAMES = {Voice.BASE: "base text", Voice.COMMENTARY: "commentary"}
_DECIDED = {
    By.EDITOR: "You decided that it is {}.",
    By.MARKUP: "The imported file marks it as {}.",
    By.BULK: "It was accepted in bulk, unread, as {}.",
}
_ECHO_REACH, _ECHO_SOUNDS = 15, 4
_LEMMA_REACH = 2000

Uses = Counter[tuple[str, int]]
_uses: WeakKeyDictionary[Project, dict[str, tuple[int, Uses]]] = WeakKeyDictionary()


class Reason(NamedTuple):
    heading: str
    statement: str
    quotation: str = ""


def why(
    project: Project,
    document: Document,
    offset: int,
    detection: Detection | None = None,
    paper: SimilarityDetector | None = None,
) -> list[Reason]:
    """About the word at `offset`."""
    tokens = Evidence.of(document).words
    index = int(np.searchsorted(tokens.ends, offset, side="right"))
    if index == len(tokens):
        return []
    reasons = [_verdict(document, offset, detection), _in_the_poem(document, offset)]
    reasons += _metre(detection) if detection else ()
    if Evidence.of(document).is_unspaced:
        return reasons
    reasons.append(_elsewhere(project, document, index))
    reasons += _echo(tokens.forms, index)
    return [*reasons, _nearest_scd(document, index, paper)] if paper else reasons


def lemma(document: Document, gloss: Span) -> Range:
    """What a gloss explains, at a cost that does not grow with the length of the document."""
    if gloss.lemma:
        return gloss.lemma
    first, stop = snap_to_letters(document.text, max(gloss.start - _LEMMA_REACH, 0), gloss.end)
    part = excerpt(document, first, stop).decide([Span(gloss.start - first, stop - first)])
    start, end = glosses(part)[-1].lemma
    return start + first, end + first


def _verdict(document: Document, offset: int, detection: Detection | None) -> Reason:
    for span in within(document.decisions, offset, offset + 1):
        return Reason("Voice", _DECIDED[span.by].format(_VOICE_NAMES[span.voice]))
    if detection is None:
        return Reason("Voice", "There is no model and no known poem to judge it by.")
    index = int(np.searchsorted(detection.tokens.ends[:-1], offset, side="right"))
    sure = min(round(100 * (1 - float(chance_wrong(detection)[index]))), 99)
    name = _VOICE_NAMES[Voice(detection.voices[index])]
    return Reason("Voice", f"The model takes it for {name}, and is {sure}% sure.")


def _in_the_poem(document: Document, offset: int) -> Reason:
    if not document.base:
        return Reason("The poem", "No poem is known for this document.")
    alignment = Evidence.of(document).alignment
    if alignment.fit == "wrong":
        return Reason("The poem", "The poem given does not fit this text, so it is not used.")
    for link in alignment.links:
        if link.text[0] <= offset < link.text[1]:
            matched = document.base[slice(*link.poem)]
            return Reason("The poem", "It matches this in the known poem:", matched)
    return Reason("The poem", "Nothing in the poem is left for it to match.")


def _metre(detection: Detection) -> Iterator[Reason]:
    if length := detection.base_length:
        usual, found = length.weights.argmax(), length.sizes[detection.voices == Voice.BASE].sum()
        statement = f"Reviewed verses have about {usual} sounds of base text. This one has {found}."
        yield Reason("Metre", statement)


def _elsewhere(project: Project, document: Document, index: int) -> Reason:
    tokens = Evidence.of(document).words
    key, all_uses = sound_key(tokens.forms[index]), _counted(project)
    own = tokens.voices([span for span in document.decisions if span.by.has_read_it])[index]
    base, commentary = (sum(u[key, voice] for u in all_uses) - int(own == voice) for voice in Voice)
    if not base + commentary:
        return Reason("Elsewhere", "This word stands nowhere else in what has been reviewed.")
    return Reason("Elsewhere", f"Reviewed as base text: {base:,}. As commentary: {commentary:,}.")


def _counted(project: Project) -> list[Uses]:
    """How often each word has been decided as each voice, for each document."""
    known = _uses.setdefault(project, {})
    revisions = {s.id: s.revision for s in project.summaries() if s.state is not State.NEW}
    stale = [name for name, revision in revisions.items() if known.get(name, (0,))[0] != revision]
    for document in project.documents(stale):
        tokens = words(document.text, document.signs)
        voices = tokens.voices([span for span in document.decisions if span.by.has_read_it])
        uses = Counter(zip(sound_keys(tokens.forms), voices.tolist(), strict=True))
        known[document.id] = revisions[document.id], uses
    return [known[name][1] for name in revisions]


def _echo(forms: list[str], index: int) -> Iterator[Reason]:
    """The nearby word that begins most alike, if that is the same word or no chance."""
    key = sound_key(forms[index])

    def likeness(at: int) -> tuple[int, int]:
        return Prefix.similarity(f"{key} ", f"{sound_key(forms[at])} "), -abs(at - index)

    near = range(max(index - _ECHO_REACH, 0), min(index + _ECHO_REACH + 1, len(forms)))
    other = max((at for at in near if at != index), key=likeness, default=None)
    if other is not None and likeness(other)[0] >= min(_ECHO_SOUNDS, len(key) + 1):
        words_away = "1 word" if abs(other - index) == 1 else f"{abs(other - index)} words"
        place = f"{words_away} {'later' if other > index else 'earlier'}"
        yield Reason(
            "Echo", f"A gloss often restates its lemma. This stands {place}:", forms[other]
        )


def _nearest_scd(document: Document, index: int, paper: SimilarityDetector) -> Reason:
    reach = 4 * paper.matrix.window  # A window passes over stop words.
    first = max(index - reach, 0)
    forms = Evidence.of(document).words.forms[first : index + reach]
    [matches] = paper.matrix.slide([forms], without=document.id)
    row, similarity = matches.rows[index - first], matches.similarity[index - first]
    if row == NO_MATCH:
        return Reason("Nearest SCD", "No known gloss explains words like those around it.")
    statement = f"Its neighbours have a similarity of {similarity:.2f} to the words glossed by:"
    return Reason("Nearest SCD", statement, paper.matrix.scds[row].text)
