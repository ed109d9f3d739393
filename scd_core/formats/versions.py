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
_CHUNK = 8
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
    found = _found_in(old_texts, new_texts)
    claims: dict[int, list[tuple[float, int]]] = defaultdict(list)
    taken: set[int] = set()
    for old, shares in enumerate(found):
        length = len(old_texts[old])
        parts = [n for n, size in sorted(shares.items()) if 2 * size > len(new_texts[n])]
        best, size = max(
            shares.items(),
            key=lambda pair: (pair[1], news[pair[0]].id == olds[old].id),
            default=(0, 0),
        )
        is_divided = len(parts) > 1 and size < 0.85 * length and taken.isdisjoint(parts)
        if is_divided and length < 2 * sum(shares[n] for n in parts) < 3 * length:
            taken.update(parts)
            yield Match([old], parts)
        elif 2 * size >= length > 0:
            claims[best].append((size / length, old))
    for new, rivals in claims.items():
        if new not in taken:
            fit_in = sum(share * len(old_texts[old]) for share, old in rivals) <= 1.1 * len(
                new_texts[new]
            )
            yield Match([old for _, old in rivals] if fit_in else [max(rivals)[1]], [new])


def _found_in(olds: list[str], news: list[str]) -> list[Counter[int]]:
    """For each old text, how many of its letters each new text has, in runs of `_CHUNK`."""
    owners: dict[str, Counter[int]] = defaultdict(Counter)
    for old, text in enumerate(olds):
        for start in range(0, len(text), _CHUNK):
            last = max(min(start, len(text) - _CHUNK), 0)
            owners[text[last : last + _CHUNK]][old] += min(_CHUNK, len(text) - start)
    found = [Counter[int]() for _ in olds]
    for new, text in enumerate(news if olds else ()):
        chunks = (text[start : start + _CHUNK] for start in range(max(len(text) - _CHUNK, 0) + 1))
        for chunk, times in Counter(filter(owners.__contains__, chunks)).items():
            if len(owners[chunk]) <= _MOST_OWNERS:
                for old, size in owners[chunk].items():
                    found[old][new] += min(size, times * _CHUNK)
    return found
