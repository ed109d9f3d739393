"""Tables as documents: a row for each document, or a row for each lemma and its gloss."""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice

from scd_core.errors import UraiError
from scd_core.formats import spreadsheets
from scd_core.formats.captions import REVIEWED
from scd_core.formats.layer_keys import checked_ranges
from scd_core.formats.spreadsheets import Rows
from scd_core.formats.transcript import Builder, Section, Transcript
from scd_core.text.spans import By, Span

_Row = dict[str, str]

_SYNONYMS = {
    "id": "id, document id, doc id, document, doc, number, no, verse number, verse no, எண்",
    "title": "title, heading, தலைப்பு",
    "text": "text, content, transcription, பாடம்",
    "base": "base, base text, poem, verse, பாடல், செய்யுள்",
    "spans": "spans",
    "lemma": "lemma, lemmata, lemmas, மூலம், பதம்",
    "gloss": "gloss, glosses, commentary, meaning, உரை, பொருள்",
}
_COLUMNS = {name: column for column, names in _SYNONYMS.items() for name in names.split(", ")}
_OURS = ("kind", "remark", "status", "decided by")
_TITLE_ROWS = 30
_NO_HEADER = 'has no row of column names with "text", or with "lemma" and "gloss"; add one'


def read_csv(text: str, from_tscii: bool = False) -> Transcript:
    """The separator is whichever shows the most known column names."""
    text = text.replace("\r\n", "\n")
    separator = max(",;\t|", key=lambda separator: _known_names(text[:20_000], separator))
    return _read({"": list(spreadsheets.csv_rows(text, separator))}, from_tscii)


def read_xlsx(data: bytes, from_tscii: bool = False) -> Transcript:
    return _read(spreadsheets.xlsx_sheets(data), from_tscii)


def _known_names(text: str, separator: str) -> tuple[int, int]:
    best = 0, 0
    with suppress(UraiError):
        for row in islice(spreadsheets.csv_rows(text, separator), _TITLE_ROWS):
            if _is_header(names := _names(row)):
                best = sum(name in _SYNONYMS for name in names), len(names)
                break
    return best


def _names(row: list[str]) -> list[str]:
    names = []
    for cell in row:
        name = " ".join(unicodedata.normalize("NFC", cell).casefold().replace("_", " ").split())
        name = name.strip(".:\ufeff")
        names.append(_COLUMNS.get(name, name if name in _OURS else cell.strip()))
    return names


def _is_header(names: list[str]) -> bool:
    return "text" in names or ("gloss" in names and bool({"lemma", "base"} & set(names)))


def _read(sheets: dict[str, Rows], from_tscii: bool) -> Transcript:
    builder, has_table = Builder(from_tscii), False
    for rows in sheets.values():
        first = [_names(row) for row in rows[:_TITLE_ROWS]]
        headers = [at for at, names in enumerate(first) if _is_header(names)]
        if headers:
            has_table = True
            # A title above the header may itself be a word such as "Text".
            header = max(headers, key=lambda at: sum(name in _SYNONYMS for name in first[at]))
            _table(builder, rows, header)
        elif any(map(any, rows)):
            builder.transcript.left_out["sheets without known column names"] += 1
    if not has_table:
        raise UraiError(_NO_HEADER)
    return builder.finish()


def _table(builder: Builder, rows: Rows, header: int) -> None:
    names = _names(rows[header])
    if twice := [name for name in _SYNONYMS if names.count(name) > 1]:
        raise UraiError(f'row {header + 1}: two columns could be the "{twice[0]}"; rename one')
    builder.transcript.left_out["rows above the column names"] += sum(map(any, rows[:header]))
    records = _records(rows, header, names)
    if "text" not in names:
        _gloss_rows(builder, [row for _, row in records], "lemma" if "lemma" in names else "base")
        return
    for number, row in records:
        try:
            _document_row(builder, row)
        except UraiError as error:
            raise UraiError(f"row {number}: {error}") from None


def _records(rows: Rows, header: int, names: list[str]) -> Iterator[tuple[int, _Row]]:
    for number, cells in enumerate(rows[header + 1 :], header + 2):
        if any(cell.strip() for cell in cells[len(names) :]):
            raise UraiError(f"row {number}: more cells than column names; is a text not quoted?")
        if any(cell.strip() for cell in cells) and cells != rows[header]:
            yield number, {n: cell for n, cell in zip(names, cells, strict=False) if cell.strip()}


def _document_row(builder: Builder, row: _Row) -> None:
    if "text" not in row:
        builder.transcript.left_out["rows without a text"] += 1
        return
    builder.end_line(blank=True)
    opening = builder.open()
    builder.add(row["text"] if "spans" in row else row["text"].strip())
    start, end = builder.close(opening)
    if "spans" in row:
        try:
            ranges = checked_ranges("spans", json.loads(row["spans"]), end - start)
        except (ValueError, RecursionError):
            raise UraiError('"spans" must look like [[0, 5], [9, 12]]') from None
        builder.transcript.spans += [Span(start + a, start + b, by=By.MARKUP) for a, b in ranges]
    own = {name: cell.strip() for name, cell in row.items() if name and name not in _SYNONYMS}
    own |= {name: row[name].strip() for name in ("lemma", "gloss") if name in row}
    section = _section(start, end, row, reviewed=True if "spans" in row else None)
    builder.transcript.sections.append(section._replace(metadata=own))


def _gloss_rows(builder: Builder, rows: list[_Row], lemma: str) -> None:
    """A row with no id goes on with the document above it."""
    for _, group in groupby(_with_ids(rows), key=lambda row: row["id"]):
        entries = list(group)
        builder.end_line(blank=True)
        opening = builder.open()
        for row in entries:
            builder.add(row.get(lemma, "").strip())
            builder.space()
            _gloss(builder, row)
        is_reviewed = all(row.get("status", REVIEWED) == REVIEWED for row in entries)
        first = {name: cell for name, cell in entries[0].items() if name != lemma}
        builder.transcript.sections.append(_section(*builder.close(opening), first, is_reviewed))


def _with_ids(rows: Iterable[_Row]) -> Iterator[_Row]:
    name = ""
    for row in rows:
        name = row.get("id", name).strip()
        yield row | {"id": name}


def _gloss(builder: Builder, row: _Row) -> None:
    opening = builder.open()
    builder.add(row.get("gloss", "").strip())
    by = By.MODEL if row.get("decided by") in (By.MODEL, By.BULK) else By.MARKUP
    start, end = builder.close(opening)
    builder.add_span(
        Span(start, end, by=by, kind=row.get("kind", ""), remark=row.get("remark", ""))
    )
    builder.space()


def _section(start: int, end: int, row: _Row, reviewed: bool | None) -> Section:
    name, title, poem = (row.get(column, "").strip() for column in ("id", "title", "base"))
    return Section(start, end, name, title, poem or None, reviewed)
