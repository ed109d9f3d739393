"""Taking many things a few at a time."""

from collections.abc import Callable, Iterable, Sized
from typing import Protocol, TypeVar

T = TypeVar("T")


class _HasText(Protocol):
    @property
    def text(self) -> Sized: ...


def characters(document: _HasText) -> int:
    return len(document.text)


def in_batches(items: Iterable[T], size_of: Callable[[T], int], enough: int) -> list[list[T]]:
    """In order. A batch ends with the item that brings its size to `enough`."""
    batches: list[list[T]] = []
    size = enough
    for item in items:
        if size >= enough:
            batches.append([])
            size = 0
        batches[-1].append(item)
        size += size_of(item)
    return batches
