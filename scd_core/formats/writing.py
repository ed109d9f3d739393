"""From documents to a file in any of the `TARGETS`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from scd_core.errors import UraiError
from scd_core.formats import jsonl, plain_writer, spreadsheets, table_writer
from scd_core.formats.annotating import notes_to_cleaned_text, notes_to_known_poems
from scd_core.formats.archive import zipped
from scd_core.formats.captions import caution
from scd_core.formats.cleaning import base_text
from scd_core.formats.conventions.brackets import bracketed, pair_of
from scd_core.formats.html import writer as html
from scd_core.formats.sources import Sources, marked_sources
from scd_core.formats.targets import TARGETS
from scd_core.formats.tei import writer as tei
from scd_core.formats.transliterating import Script, transliterated
from scd_core.formats.word import writer as word
from scd_core.progress import Progress, portion, quiet
from scd_core.text.document import Document

if TYPE_CHECKING:  # Importing it loads the compiler, which writing does not need.
    from scd_core.detectors.decoding import Detection

_EDITIONS = {"docx": word.write, "tei": tei.write, "html": html.write}


@dataclass(frozen=True, slots=True)
class Style:
    """The editor's choices for an export."""

    script: Script | None = None
    """None leaves the text as it was typed."""
    brackets: str = "[]"
    title: str = "Edition"
    titles: bool = False
    """In plain text, each document has its title above it."""


class Export(NamedTuple):
    data: bytes
    name: str
    """A fitting name for the file."""
    notices: list[str]


def write(
    documents: Sequence[Document], to: str, detections: Sequence["Detection"] | None = None
) -> bytes:
    return export(documents, to, detections=detections).data


def export(
    documents: Sequence[Document],
    to: str,
    style: Style | None = None,
    sources: Sources = lambda digest: None,
    detections: Sequence["Detection"] | None = None,
    progress: Progress = quiet,
) -> Export:
    """`detections`, one for each document, give `table` a probability for every single word."""
    if to not in TARGETS:
        raise UraiError(f"there is no format {to}; choose one of {', '.join(TARGETS)}")
    style, notices = style or Style(), list(filter(None, [caution(documents)]))
    ending = "-with-suggestions" * bool(notices)
    if to != "jsonl" and (
        bare := sum(not (d.decisions or d.suggestions or d.notes) for d in documents)
    ):
        notices.append(f"documents with no labels or suggestions count as all base text: {bare}")
    if to == "source":
        progress(0, "Writing into the original")
        return _in_sources(documents, style, sources, f"-marked{ending}", notices)
    documents = arranged(documents, to, style, notices.append, portion(progress, 0, 0.8))
    progress(0.8, "Writing the file")
    data = _written(documents, to, style, None if style.script else detections, notices.append)
    kind = "" if to == TARGETS[to].suffix[1:] else f"-{to}"
    return Export(data, f"{_file_name(style.title)}{kind}{ending}{TARGETS[to].suffix}", notices)


def arranged(
    documents: Sequence[Document],
    to: str,
    style: Style,
    notify: Callable[[str], None],
    progress: Progress = quiet,
) -> list[Document]:
    """In the chosen script, and with the glosses as notes if the format has them so."""
    if to.endswith("poem"):
        documents = _known_poems(documents, notify, progress)
    elif to.endswith("-notes"):
        documents = list(map(notes_to_cleaned_text, documents))
    return [transliterated(d, style.script) if style.script else d for d in documents]


def _written(
    documents: Sequence[Document],
    to: str,
    style: Style,
    detections: Sequence["Detection"] | None,
    notify: Callable[[str], None],
) -> bytes:
    match to.partition("-")[0]:
        case "jsonl":
            return jsonl.write(documents)
        case "table":
            return spreadsheets.to_csv(
                table_writer.word_rows(documents, detections), for_excel=False
            )
        case "csv":
            return spreadsheets.to_csv(table_writer.gloss_rows(documents))
        case "xlsx":
            widths = list(table_writer.GLOSS_COLUMNS.values())
            return spreadsheets.to_xlsx(table_writer.gloss_rows(documents), "Glosses", widths)
        case edition if edition in _EDITIONS:
            return _EDITIONS[edition](documents, style.title)
    texts = {
        "base": base_text,
        "commentary": plain_writer.commentary,
        "poem": plain_writer.with_numbered_notes,
    }
    text_of = texts.get(to) or _in_brackets(documents, style.brackets, notify)
    return plain_writer.write(documents, text_of, style.titles)


def _known_poems(
    documents: Sequence[Document], notify: Callable[[str], None], progress: Progress
) -> list[Document]:
    poems = notes_to_known_poems(documents, progress)
    if missing := poems.count(None):
        notify(f"documents with no known poem that fits have their cleaned text instead: {missing}")
    return [poem or notes_to_cleaned_text(d) for d, poem in zip(documents, poems, strict=True)]


def _in_brackets(
    documents: Sequence[Document], brackets: str, notify: Callable[[str], None]
) -> Callable[[Document], str]:
    if not (pair := pair_of(brackets)):
        raise UraiError(f"{brackets} is no pair of brackets; give one such as [] or {{{{}}}}")
    if clashes := sum(bool(bracketed(d.text, d.signs, pair).marks) for d in documents):
        notify(f"documents whose text has {brackets} of its own, which will look alike: {clashes}")
    return partial(plain_writer.bracketed, pair=pair)


def _file_name(title: str) -> str:
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", title)[:60]


def _in_sources(
    documents: Sequence[Document], style: Style, sources: Sources, ending: str, notices: list[str]
) -> Export:
    """The one file, or a zip of several."""
    if style.script:
        raise UraiError("the original file keeps its own script; choose no script for it")
    files = marked_sources(documents, sources, notices.append)
    if len(files) > 1:
        return Export(zipped(files), f"{_file_name(style.title)}{ending}.zip", notices)
    ((name, data),) = files.items()
    path = PurePosixPath(name)
    return Export(data, f"{path.stem}{ending}{path.suffix}", notices)
