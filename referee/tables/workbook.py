"""The cells of an .xlsx file, sheet by sheet."""

import re
import warnings
from bisect import bisect
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from referee.errors import Unreadable
from referee.tables.rows import MOST_COLUMNS, MOST_ROWS, Cell, Fault, Line
from referee.text import CONTROL, printable, shown, tidy

MOST_UNPACKED = 32 * 1024 * 1024

_LAST_ROW = 1_048_576
_ESCAPED = re.compile("_x00(0[9AD])_", re.IGNORECASE)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_MERGED_UPWARD = Fault("it is merged with the cell above; give each row its own value")
_NOT_WORKED_OUT = Fault(
    "its formula has no saved value; open the file in a spreadsheet program and save it again"
)


def sheets_of(data: bytes, file: str) -> dict[str, list[Line]]:
    """The rows of each sheet that is not hidden."""
    from openpyxl import load_workbook

    try:
        _inspect(data, file)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, and none of them is a value.
            warnings.simplefilter("ignore")
            values = load_workbook(BytesIO(data), read_only=True, data_only=True)
            formulas = load_workbook(BytesIO(data), read_only=True)
            return {
                sheet.title: _lines(sheet, formulas[sheet.title], file)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except Unreadable:
        raise
    except Exception as error:
        # A damaged file fails anywhere in zipfile, zlib, the XML parser or openpyxl.
        cause = printable(str(error).partition("\n")[0][:80])
        raise Unreadable(f"{file} is damaged, or is not an .xlsx file ({cause})") from None


def _inspect(data: bytes, file: str) -> None:
    with ZipFile(BytesIO(data)) as archive:
        if not any(name.endswith("workbook.xml") for name in archive.namelist()):
            raise Unreadable(f"{file} is not an .xlsx file; save it as .xlsx or as CSV")
        cells = (part for part in archive.infolist() if "/media/" not in part.filename)
        if sum(part.file_size for part in cells) > MOST_UNPACKED:
            raise Unreadable(f"{file} is past the limit of {MOST_UNPACKED >> 20} MiB unpacked")


def _lines(values: Any, formulas: Any, file: str) -> list[Line]:
    # Some programs write a wrong size for the sheet, which would cut rows off.
    values.reset_dimensions()
    formulas.reset_dimensions()
    lines: list[Line] = []
    for number, (row, typed) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        if len(lines) >= MOST_ROWS or number > _LAST_ROW:
            problem = f"past the limit of {MOST_ROWS:,} rows"
            raise Unreadable(f"{file}, sheet {shown(values.title)}: {problem}")
        if row and any(cells := list(map(_cell, row[:MOST_COLUMNS], typed))):
            lines.append((number, cells))
    _mark_merged(values, lines)
    return lines


def _mark_merged(sheet: Any, lines: list[Line]) -> None:
    """A cell merged into the one above reads as empty, though its user sees a value in it."""
    from openpyxl.utils import column_index_from_string

    # openpyxl tells of merged cells only in a mode that builds each of them, however many.
    with sheet._get_source() as source:
        ranges = _MERGED.findall(source.read())
    reached: dict[int, int] = {}
    for column, top, bottom in sorted(
        (column_index_from_string(letters.decode()) - 1, int(top), int(bottom))
        for letters, top, bottom in ranges
    ):
        start = max(reached.get(column, 0), bisect(lines, top, key=lambda line: line[0]))
        reached[column] = max(start, bisect(lines, bottom, key=lambda line: line[0]))
        for _, cells in lines[start : reached[column]] if column < MOST_COLUMNS else ():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = _MERGED_UPWARD


def _cell(cell: Any, typed: Any) -> Cell:
    value = cell.value
    if value is None:
        # A formula that gave empty text is marked as text.
        return _NOT_WORKED_OUT if typed.data_type == "f" and cell.data_type == "n" else ""
    if cell.data_type == "e":
        return Fault(f"it shows the error {shown(str(value))}")
    if isinstance(value, float):
        return f"{value:.15g}"
    if not isinstance(value, str | int):
        return Fault(f"the spreadsheet has made a date or a time of it ({value}); type it again")
    text = tidy(_ESCAPED.sub(" ", str(value)))
    return Fault(f"{shown(text)} holds a control character") if CONTROL.search(text) else text
