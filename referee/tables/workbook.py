"""The cells of an .xlsx file, sheet by sheet."""

import re
import warnings
from bisect import bisect
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from referee.errors import Unreadable
from referee.faults import Fault
from referee.tables.rows import LAST_ROW, MOST_COLUMNS, MOST_ROWS, Cell, Line, NoValue, Source
from referee.text import control_in, printable, tidy

MOST_UNPACKED = 32 * 1024 * 1024
# A spreadsheet program cannot fit more than these into that size.
MOST_CELLS = 1_500_000
_MOST_TAGS = 3_000_000

_CELL = re.compile(rb"[<:]c[\s/>]")
_FORMULA = re.compile(rb"[<:]f[\s/>]")
# A program that cannot calculate saves 0 for each formula, and asks for them to be worked out.
_UNCALCULATED = re.compile(
    rb"""fullCalcOnLoad=["'](?:1|true)|calc(?:OnSave|Completed)=["'](?:0|false)"""
)
_ESCAPED = re.compile("_x00(0[9AD])_", re.IGNORECASE)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_MERGED_UPWARD = NoValue(
    Fault("merged-cell", "it is merged with the cell above; give each row its own value")
)
_NOT_WORKED_OUT = (
    "its formula has no saved value; open the file in a spreadsheet program and save it again"
)
_NEVER_CALCULATED = (
    "the formula in {cell} was never calculated, and is saved as 0; "
    "open the file in a spreadsheet program, recalculate it and save it again"
)


def sheets_of(data: bytes, file: str) -> dict[str, list[Line]]:
    """The rows of each sheet that is not hidden."""
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, and none of them is a value.
            warnings.simplefilter("ignore")
            return _Workbook(data, file).sheets()
    except Unreadable:
        raise
    except Exception as error:
        # A damaged file fails anywhere in zipfile, zlib, the XML parser or openpyxl.
        cause = printable(str(error).partition("\n")[0][:80])
        problem = "{file} is damaged, or is not an .xlsx file ({cause})"
        raise Unreadable(problem, code="damaged-workbook", file=file, cause=cause) from None


def _parts(data: bytes, file: str) -> dict[str, bytes]:
    """All that the file holds but pictures. Limits are held here, since parsing is slow."""
    with ZipFile(BytesIO(data)) as archive:
        if not any(name.endswith("workbook.xml") for name in archive.namelist()):
            problem = "{file} is not an .xlsx file; save it as .xlsx or as CSV"
            raise Unreadable(problem, code="not-a-workbook", file=file)
        listed = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in listed) > MOST_UNPACKED:
            raise _too_big(file)
        parts = {part.filename: archive.read(part) for part in listed}
    whole = b"".join(parts.values())
    tags = whole.count(b"<") - whole.count(b"</")
    if tags > _MOST_TAGS or (
        tags > MOST_CELLS and any(islice(_CELL.finditer(whole), MOST_CELLS, None))
    ):
        raise _too_many_cells(file)
    return parts


def _too_big(file: str) -> Unreadable:
    problem = "{file} is past the limit of {most} MiB unpacked"
    return Unreadable(problem, code="workbook-too-big", file=file, most=MOST_UNPACKED >> 20)


def _too_many_cells(file: str) -> Unreadable:
    problem = "{file} is past the limit of {most:,} cells, empty ones included"
    return Unreadable(problem, code="too-many-cells", file=file, most=MOST_CELLS)


class _Workbook:
    def __init__(self, data: bytes, file: str) -> None:
        parts = _parts(data, file)
        self.data, self.file = data, file
        self.has_formulas = any(map(_FORMULA.search, parts.values()))
        self.is_uncalculated = any(
            _UNCALCULATED.search(part)
            for name, part in parts.items()
            if name.endswith("workbook.xml")
        )
        # One text may be shown in any number of cells, and costs as much in each.
        self.characters = 0

    def sheets(self) -> dict[str, list[Line]]:
        from openpyxl import load_workbook

        values = load_workbook(BytesIO(self.data), read_only=True, data_only=True)
        formulas = load_workbook(BytesIO(self.data), read_only=True) if self.has_formulas else None
        return {
            sheet.title: self._lines(sheet, formulas[sheet.title] if formulas else None)
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        }

    def _lines(self, values: Any, formulas: Any) -> list[Line]:
        from openpyxl.cell.read_only import EMPTY_CELL

        lines: list[Line] = []
        typed_rows, gap = formulas and _rows(formulas), None
        arrays: list[tuple[int, int, int]] = []
        for number, row in enumerate(_rows(values), 1):
            typed = next(typed_rows) if typed_rows else row
            if len(lines) >= MOST_ROWS or number > LAST_ROW:
                fault = Fault("too-many-rows", "past the limit of {most:,} rows", most=MOST_ROWS)
                raise Source(self.file, values.title).refusal(fault)
            # openpyxl gives one and the same object for each row that the file leaves out.
            if row is gap:
                continue
            places = [place for place, cell in enumerate(row) if cell is not EMPTY_CELL]
            if not places:
                gap = row
                continue
            cells: list[Cell] = [""] * (places[-1] + 1)
            for place in places:
                is_formula = typed[place].data_type == "f"
                if is_formula and self.is_uncalculated:
                    arrays = _with_array(arrays, typed[place].value, number)
                elif arrays:
                    is_formula = any(a <= place + 1 <= b and number <= end for a, b, end in arrays)
                cells[place] = self._cell(row[place], is_formula)
            if any(cells):
                lines.append((number, cells))
        _mark_merged(values, lines)
        return lines

    def _cell(self, cell: Any, is_formula: bool) -> Cell:
        value = cell.value
        if value is None:
            # A formula that gave empty text is marked as text.
            is_lost = is_formula and cell.data_type == "n"
            return NoValue(Fault("formula-unsaved", _NOT_WORKED_OUT)) if is_lost else ""
        if is_formula and self.is_uncalculated and value == 0:
            return NoValue(Fault("formula-uncalculated", _NEVER_CALCULATED, cell=cell.coordinate))
        if cell.data_type == "e":
            return NoValue(Fault("cell-error", "it shows the error {got:quoted}", got=str(value)))
        if isinstance(value, float):
            return f"{value:.15g}"
        if not isinstance(value, str | int):
            problem = "the spreadsheet has made a date or a time of it ({got}); type it again"
            return NoValue(Fault("cell-is-date", problem, got=value))
        self.characters += len(str(value))
        if self.characters > MOST_UNPACKED:
            raise _too_big(self.file)
        text = tidy(_ESCAPED.sub(" ", str(value)))
        if control_in(text):
            return NoValue(
                Fault("cell-control", "{got:quoted} holds a control character", got=text)
            )
        return text


def _rows(sheet: Any) -> Iterator[Any]:
    # Some programs write a wrong size for the sheet, which would cut rows off.
    sheet.reset_dimensions()
    yield from sheet.iter_rows(max_col=MOST_COLUMNS)


def _with_array(
    arrays: list[tuple[int, int, int]], formula: Any, row: int
) -> list[tuple[int, int, int]]:
    """The outer columns and last row of each array formula that is still filling cells."""
    from openpyxl.utils import range_boundaries

    if not (reach := getattr(formula, "ref", None)):
        return arrays
    left, _, right, bottom = range_boundaries(reach)
    still = [array for array in arrays if array[2] >= row][-MOST_COLUMNS:]
    return [*still, (left or 1, right or MOST_COLUMNS, bottom or LAST_ROW)]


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
