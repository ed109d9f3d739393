"""Rows of cells, to and from CSV and Excel. What looks like a formula stays text."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from typing import Any

from scd_core.errors import UraiError
from scd_core.formats import limits
from scd_core.formats.archive import Archive

Rows = list[list[str]]
Cells = Iterable[Sequence[str | float | None]]

# A spreadsheet would compute a cell that starts so. An apostrophe before it prevents that.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LONGEST_CELL, _MOST_ROWS, _MOST_COLUMNS = 32_767, 1_048_576, 200


def to_csv(rows: Cells, for_excel: bool = True) -> bytes:
    """Excel reads UTF-8 only after a byte order mark, which other programs may trip over."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def to_xlsx(rows: Cells, name: str, widths: Sequence[int] = ()) -> bytes:
    """One sheet, whose first row is its header."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    table = list(rows)
    longest = max((len(cell) for row in table for cell in row if isinstance(cell, str)), default=0)
    if len(table) > _MOST_ROWS or longest > _LONGEST_CELL:
        raise UraiError("Excel cannot hold so many rows or so long a cell; choose CSV")
    book = Workbook(write_only=True)
    sheet = book.create_sheet(name)
    sheet.freeze_panes = "A2"
    for column, width in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", widths, strict=False):
        sheet.column_dimensions[column].width = width

    def cell(value: str | float | None, is_header: bool) -> object:
        if not isinstance(value, str):
            return value
        value = _NOT_IN_XML.sub("\ufffd", value)
        if not (is_header or value.startswith("#") or _FORMULA.match(value)):
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type, text.quotePrefix, text.font = "s", not is_header, Font(bold=is_header)
        return text

    for number, row in enumerate(table):
        sheet.append([cell(value, number == 0) for value in row])
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()


def csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(limits.FILE_BYTES)
    # Tab-separated files are seldom quoted, so a quotation mark there is part of the text.
    is_unquoted = separator == "\t" and not re.search(
        r'(?m)(?:^|\t)"(?:[^"]|"")*+"(?:\t|\r?$)', text
    )
    quoting: Any = csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL
    lines = io.StringIO(text, newline="")
    rows = csv.reader(
        lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    try:
        for row in rows:
            yield [c[1:] if c.startswith("'") and _FORMULA.match(c) else c for c in row]
    except csv.Error:
        raise UraiError(
            f"line {rows.line_num}: a quotation mark is unpaired or misplaced"
        ) from None


def xlsx_sheets(data: bytes) -> dict[str, Rows]:
    from openpyxl import load_workbook

    Archive(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {sheet.title: _sheet_rows(sheet) for sheet in book.worksheets}
    except Exception:  # openpyxl lets through whatever its parts raise.
        raise UraiError("is not a readable Excel workbook; save it again as .xlsx") from None


def _sheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()
    rows = islice(sheet.iter_rows(values_only=True), _MOST_ROWS)
    return [list(map(_as_typed, row[:_MOST_COLUMNS])) for row in rows]


def _as_typed(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else str(value)
