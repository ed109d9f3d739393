"""Giving documents their passages from one text of the whole work."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from scd_core.alignment.aligner import LONGEST_WHOLE, cover_whole, tokens_of
from scd_core.alignment.passages import Work
from scd_core.alignment.poem import Poem, run_together
from scd_core.batches import characters, in_batches
from scd_core.parallel import in_processes
from scd_core.progress import Progress, quiet
from scd_core.text.document import Document
from scd_core.text.style import Style
from scd_core.text.tokens import Tokens

# A line belongs to the passage if this much of it is quoted, close matches counting more.
_LEAST_QUOTED = 0.55
_BATCH_CHARACTERS = 40_000


def locate(documents: Sequence[Document], work: str, progress: Progress = quiet) -> list[Document]:
    """Give each document that has no poem of its own its passage of the work, if it has one."""
    batches = in_batches(documents, characters, _BATCH_CHARACTERS)
    found = in_processes(partial(_poems, Work(work)), batches, progress, "Finding the poems")
    poems = chain.from_iterable(found)
    return [replace(document, base=poem) for document, poem in zip(documents, poems, strict=True)]


def _poems(work: Work, documents: Sequence[Document]) -> list[str | None]:
    return [document.base or _passage(document, work) for document in documents]


def _passage(document: Document, work: Work) -> str | None:
    tokens, style = tokens_of(document)
    sounds = "".join(key for key in style.keys(tokens.forms) if not key.isdigit())
    if len(sounds) > LONGEST_WHOLE:
        starts = range(0, len(sounds), LONGEST_WHOLE // 2)
        queries = [sounds[at : at + LONGEST_WHOLE] for at in starts]
        return work.passage({line for query in queries for line in work.quoted([query])}) or None
    # Letter groups find the place. Which lines around it are meant takes a real alignment.
    found = work.quoted([sounds], generously=True)
    near = {line + step for line in found for step in (-1, 0, 1)}
    lines = sorted(line for line in near if 0 <= line < len(work.ranges))
    return work.passage(lines and _quoted(tokens, style, work, lines)) or None


def _quoted(tokens: Tokens, style: Style, work: Work, lines: list[int]) -> list[int]:
    texts = [work.text[slice(*work.ranges[line])] for line in lines]
    poem = Poem("\n".join(texts), style.leaf)
    cover = cover_whole(run_together(poem.style.keys(tokens.forms)), poem)
    quoted = np.zeros(len(poem))
    for at in np.flatnonzero(cover.gloss < 0.5):
        quoted[cover.starts[at] : cover.ends[at]] = cover.likeness[at] ** 2
    shares = [quoted[sounds].mean() for sounds in poem.sounds_by_line()]
    return [line for line, share in zip(lines, shares, strict=True) if share >= _LEAST_QUOTED]
