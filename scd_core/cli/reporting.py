"""Progress, notices and tables in a terminal."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click

from scd_core.cli.files import say
from scd_core.progress import Progress

_STEPS = 1000
_MOST_NAMED = 3
_MOST_NOTICES = 8


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar in a terminal; silence in a log."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=_STEPS, file=sys.stderr, hidden=hidden) as bar:

        def show(share: float, step: str) -> None:
            bar.label = step
            bar.update(round(share * _STEPS) - bar.pos)

        yield show


def say_notices(notices: Iterable[tuple[str, str]]) -> None:
    """Each notice once, with the first of the documents that it concerns."""
    documents = defaultdict(list)
    for document, notice in notices:
        documents[notice].append(document)
    commonest = sorted(documents, key=lambda notice: -len(documents[notice]))
    for notice in commonest[:_MOST_NOTICES]:
        named, rest = documents[notice][:_MOST_NAMED], len(documents[notice]) - _MOST_NAMED
        say(f"{', '.join(named)}{f' and {rest:,} more' if rest > 0 else ''}: {notice}")
    if unsaid := sum(len(documents[notice]) for notice in commonest[_MOST_NOTICES:]):
        say(f"and {unsaid:,} more notices.")


def table(rows: Sequence[Mapping[str, object]]) -> bytes:
    """The rows under their keys, in columns."""
    values = ([" ".join(str(value).split()) for value in row.values()] for row in rows)
    cells = [*map(list, rows[:1]), *values]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in cells).encode()


def json_lines(rows: Iterable[Mapping[str, object]]) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
