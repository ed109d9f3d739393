"""What a sentence model learns from: people's cuts, and punctuated text with its marks removed."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from scd_core.segmentation.sentences.abbreviations import LISTED, word_key
from scd_core.segmentation.sentences.places import Places
from scd_core.segmentation.sentences.rules import punctuated_starts, stops
from scd_core.segmentation.sentences.style import Style
from scd_core.segmentation.sentences.tamil import CLOSING, ending_of
from scd_core.sequence.folds import spread_sample
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document
from scd_core.text.editing import excerpt
from scd_core.text.tokens import UNDECIDED, words

FEWEST_SENTENCES = 30
"""With fewer, the rules do better than any model."""

# More takes longer and teaches next to nothing.
_MOST_CHARACTERS = {Style.PUNCTUATED: 1_500_000, Style.BARE: 1_500_000, Style.UNSPACED: 500_000}
_PART = 50_000


def learn_abbreviations(documents: Iterable[Document]) -> frozenset[str]:
    """The list, with the words after whose stop people mostly do not cut, less the others."""
    votes: Counter[str] = Counter()
    for document in documents:
        cuts, made = document.sentences, set(document.sentences.made)
        for stop in stops(document.text) if cuts.settled else ():
            if stop.mark == "." and stop.spaced and cuts.is_settled(stop.next_start):
                votes[word_key(stop.word)] += -1 if stop.next_start in made else 1
    learnt = {key for key, vote in votes.items() if vote > 0 and _could_abbreviate(key)}
    return frozenset((LISTED | learnt) - {key for key, vote in votes.items() if vote < 0})


def _could_abbreviate(key: str) -> bool:
    """Joining two sentences once must not join all that end in the same verb or number."""
    return key.isalpha() and len(key) <= 8 and ending_of(key) not in CLOSING


def lesson(
    styled: dict[Style, list[Document]], style: Style, abbreviations: Set[str]
) -> Places | None:
    """The labelled places for one style of text, or None if they are too few."""
    taught = [document for document in styled[style] if document.sentences.settled]
    documents = _sample(taught, _MOST_CHARACTERS[style])
    if style is not Style.PUNCTUATED:
        room = _MOST_CHARACTERS[style] - sum(len(document.text) for document in documents)
        richer = [own for own in styled[Style.BARE] if _is_read(own) and style is Style.UNSPACED]
        teachers = _sample([*styled[Style.PUNCTUATED], *richer], room)
        documents.append(stripped(teachers, style, abbreviations))
    if not documents:
        return None
    places = Places.of(documents, style, abbreviations)
    # Lone corrections are all at the model's own mistakes; by themselves they would teach it those.
    read = (places.held[1:] == 1) & (places.held[:-1] != UNDECIDED)
    return places if read.sum() >= FEWEST_SENTENCES else None


def _is_read(document: Document) -> bool:
    return document.sentences.settled == ((0, len(document.text)),)


def _sample(documents: Sequence[Document], most: int) -> list[Document]:
    """About so many characters, spread over the documents and within the long ones."""
    if sum(len(document.text) for document in documents) <= most:
        return list(documents)
    parts = [
        (document, start, min(start + _PART, len(document.text)))
        for document in documents
        for start in range(0, len(document.text), _PART)
    ]
    # Parts that hold decisions, if any do: a long document may be corrected in one place only.
    decided = [part for part in parts if part[0].sentences.within(*part[1:]).settled]
    parts = decided if all(document.sentences.settled for document in documents) else parts
    chosen = spread_sample([end - start for _, start, end in parts], max(most, 1))
    return [excerpt(*parts[index]) for index in chosen]


def stripped(documents: Sequence[Document], style: Style, abbreviations: Set[str]) -> Document:
    """As one run in that style, so that the end of each document teaches a boundary too."""
    space = " " if style is Style.BARE else ""
    sentences = []
    for document in documents:
        ruled = tuple(punctuated_starts(document, abbreviations))
        starts = replace(document.sentences, suggested=ruled).starts()
        tokens = words(document.text, document.signs)
        edges = np.unique([0, *np.searchsorted(tokens.starts, starts), len(tokens)]).tolist()
        sentences += [space.join(tokens.forms[a:b]).lower() + space for a, b in pairwise(edges)]
    text = "".join(sentences)
    return Document("", text, sentences=Cuts.decided(accumulate(map(len, sentences)), len(text)))
