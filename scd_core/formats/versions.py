"""Recognising which of a project's documents a file's documents are versions of."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from scd_core.text.document import Document

# What people and browsers add to the name of a file that they save again.
_VERSION = re.compile(
    r"(?:[ _-]*(?:\(\d+\)|(?<![^\W_])(?:v\d+|copy(?: \d+)?|final|new|revised|corrected|marked"
    r"|with-suggestions|\d{4}-\d\d-\d\d)))+$"
)
_SHORT_RUN, _LONG_RUN, _LONG_TEXT = 8, 24, 2000
_MOST_OWNERS = 8


class Match(NamedTuple):
    """Places in the two lists. One side has several where the text is now divided otherwise."""

    olds: list[int]
    news: list[int]


def family(file_name: str) -> str:
    """The same for "Kural.docx", "Kural (1).docx" and "kural v2.docx"."""
    path = PurePosixPath(unicodedata.normalize("NFC", file_name).casefold())
    return f"{path.parent}/{_VERSION.sub('', path.stem[-120:]) or path.stem}"


def wording(document: Document) -> str:
    """The same for texts that differ only in spaces or in how their letters are composed."""
    return "".join(unicodedata.normalize("NFC", document.text).split())


def matches(olds: Sequence[Document], news: Sequence[Document]) -> Iterator[Match]:
    """An old document is matched only if at least half of it is still there."""
    old_texts, new_texts = list(map(wording, olds)), list(map(wording, news))
    claims: dict[int, dict[int, int]] = defaultdict(dict)
    taken: set[int] = set()
    for old, shares in enumerate(_found_in(old_texts, new_texts)):
        length, most = len(old_texts[old]), max(shares.values(), default=0)
        parts = [new for new, size in sorted(shares.items()) if 2 * size > len(new_texts[new])]
        is_divided = len(parts) > 1 and most < 0.85 * length < 1.7 * sum(shares[n] for n in parts)
        parts = list(range(parts[0], parts[-1] + 1)) if is_divided else []
        if is_divided and taken.isdisjoint(parts):
            taken.update(parts)
            yield Match([old], parts)
        elif 2 * most >= length > 0:
            best = max(shares, key=lambda new: (shares[new], news[new].id == olds[old].id))
            claims[best][old] = most
    for new, rivals in claims.items():
        if new not in taken:
            all_fit = sum(rivals.values()) <= 1.1 * len(new_texts[new])
            yield Match(list(rivals) if all_fit else [max(rivals, key=rivals.__getitem__)], [new])


def _found_in(olds: list[str], news: list[str]) -> list[Counter[int]]:
    """For each old text, how many of its letters each new text has.

    They are counted in runs, and in longer runs for a long text, where short ones recur by chance.
    """
    found = [Counter[int]() for _ in olds]
    for run in (_SHORT_RUN, _LONG_RUN):
        chosen = {
            i: text for i, text in enumerate(olds) if (len(text) > _LONG_TEXT) == (run == _LONG_RUN)
        }
        owners = _owners(chosen, run)
        for new, text in enumerate(news if owners else ()):
            runs = (text[start : start + run] for start in range(max(len(text) - run, 0) + 1))
            for letters, times in Counter(filter(owners.__contains__, runs)).items():
                for old, size in owners[letters].items():
                    found[old][new] = min(found[old][new] + min(size, times * run), len(text))
    return found


def _owners(texts: dict[int, str], run: int) -> dict[str, Counter[int]]:
    """The texts cut into runs, and how many letters of each text a run stands for."""
    owners: dict[str, Counter[int]] = defaultdict(Counter)
    for index, text in texts.items():
        for start in range(0, len(text), run):
            first = max(min(start, len(text) - run), 0)
            owners[text[first : first + run]][index] += min(run, len(text) - start)
    return {letters: sizes for letters, sizes in owners.items() if len(sizes) <= _MOST_OWNERS}
