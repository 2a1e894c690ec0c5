"""The cells of an .xlsx file, sheet by sheet.

`openpyxl.load_workbook` warns of every part that it drops, and warnings cannot be silenced for one
thread. So only its readers of strings, styles and rows are called, which have nothing to warn of.
"""

import re
from bisect import bisect_left, bisect_right
from io import BytesIO
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser

from referee.errors import Unreadable
from referee.faults import Fault
from referee.tables.rows import LAST_ROW, MOST_COLUMNS, Line, NoValue, Source, Value, hold_to_limits
from referee.text import control_in, printable, tidy

MOST_UNPACKED = 32 * 1024 * 1024
# A spreadsheet program cannot fit more than these into that size.
MOST_CELLS = 1_500_000
_MOST_TAGS = 3_000_000

_STYLES = "xl/styles.xml"
_CELL = re.compile(rb"[<:]c[\s/>]")
# A program that cannot calculate saves 0 for each formula, and asks for them to be worked out.
_UNCALCULATED = re.compile(
    rb"""fullCalcOnLoad=["'](?:1|true)|calc(?:OnSave|Completed)=["'](?:0|false)"""
)
_ESCAPED = re.compile("_x00(0[9AD])_", re.IGNORECASE)
_MERGED = "it is merged with the cell {cell}; unmerge them, and give each its own value"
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
        return _Workbook(_unpacked(data, file), file).sheets()
    except Unreadable:
        raise
    except Exception as error:
        # A damaged file fails anywhere in zipfile, zlib, the XML parser or openpyxl.
        cause = printable(str(error).partition("\n")[0][:80])
        problem = "{file} is damaged, or is not an .xlsx file ({cause})"
        raise Unreadable(problem, code="damaged-workbook", file=file, cause=cause) from None


def _unpacked(data: bytes, file: str) -> BytesIO:
    """The same archive without compression, so that no part can grow once it has been measured."""
    plain, tags, cells = BytesIO(), 0, 0
    with ZipFile(BytesIO(data)) as archive, ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in archive.infolist()}
        # zipfile cannot bound the other methods of compression, and no spreadsheet uses them.
        usual = all(part.compress_type in (ZIP_STORED, ZIP_DEFLATED) for part in parts.values())
        if not usual or not any(name.endswith("workbook.xml") for name in parts):
            problem = "{file} is not an .xlsx file; save it as .xlsx or as CSV"
            raise Unreadable(problem, code="not-a-workbook", file=file)
        if sum(part.file_size for part in parts.values()) > MOST_UNPACKED:
            raise _too_big(file)
        for name, part in parts.items():
            # Without a size, `read` inflates all that is there, whatever the part declares.
            with archive.open(part) as stream:
                copy.writestr(name, content := stream.read(part.file_size))
            if b"<!ENTITY" in (xml := content.replace(b"\0", b"")) and not name.endswith(".svg"):
                raise ValueError("it defines XML entities")
            tags += xml.count(b"<") - xml.count(b"</")
            cells += sum(1 for _ in islice(_CELL.finditer(xml), MOST_CELLS + 1))
            if tags > _MOST_TAGS or cells > MOST_CELLS:
                raise _too_many_cells(file)
    return plain


def _too_big(file: str) -> Unreadable:
    problem = "{file} is past the limit of {most} MiB unpacked"
    return Unreadable(problem, code="workbook-too-big", file=file, most=MOST_UNPACKED >> 20)


def _too_many_cells(file: str) -> Unreadable:
    problem = "{file} is past the limit of {most:,} cells, empty ones included"
    return Unreadable(problem, code="too-many-cells", file=file, most=MOST_CELLS)


class _Workbook:
    def __init__(self, archive: BytesIO, file: str) -> None:
        reader: Any = ExcelReader(archive, read_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        self.reader, self.file = reader, file
        terms = reader.archive.read(reader.parser.workbook_part_name)
        self.is_uncalculated = _UNCALCULATED.search(terms) is not None
        self.date_styles: set[int] = set()
        if _STYLES in reader.valid_files:
            tree: Any = fromstring(reader.archive.read(_STYLES))
            styles: Any = Stylesheet.from_tree(tree)
            self.date_styles = styles.date_formats
        # One text may be shown in any number of cells, and one merge may cover any number.
        self.characters = self.covered = 0

    def sheets(self) -> dict[str, list[Line]]:
        book = self.reader.parser
        return {
            sheet.name: self._lines(book.rels[sheet.id].target, Source(self.file, sheet.name))
            for sheet in book.sheets
            if sheet.state == "visible" and sheet.id
        }

    def _lines(self, part: str, source: Source) -> list[Line]:
        stream = self.reader.archive.open(part)
        parser: Any = WorkSheetParser(stream, self.reader.shared_strings, data_only=True)
        lines: list[Line] = []
        merges, arrays = [], []
        for _, element in iterparse(stream):
            if element.tag == ROW_TAG:
                number, parsed = parser.parse_row(element)
                formulas = [cell.find(FORMULA_TAG) for cell in element]
                arrays += [
                    f.attrib["ref"] for f in formulas if f is not None and f.get("t") == "array"
                ]
                values = map(self._value, parsed, formulas)
                filled = {cell["column"]: v for cell, v in zip(parsed, values, strict=True) if v}
                if filled:
                    hold_to_limits(len(lines) + 1, max(filled), number, source)
                    lines.append((number, [filled.get(n + 1, "") for n in range(max(filled))]))
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                merges.append(element.attrib["ref"])
        lines.sort(key=lambda line: line[0])
        for area in arrays if self.is_uncalculated else ():
            for number, cells, place in self._within(area, lines):
                if cells[place] == "0":
                    cells[place] = _never_calculated(place + 1, number)
        for area in merges:
            self._mark_merged(area, lines)
        return lines

    def _value(self, cell: dict[str, Any], formula: Element | None) -> Value:
        value, kind = cell["value"], cell["data_type"]
        if value is None:
            # A formula that gave empty text is marked as text.
            is_lost = formula is not None and kind == "n"
            return NoValue(Fault("formula-unsaved", _NOT_WORKED_OUT), "=") if is_lost else ""
        if formula is not None and self.is_uncalculated and value == 0:
            return _never_calculated(cell["column"], cell["row"])
        if kind == "e":
            return NoValue(Fault("cell-error", "it shows the error {got:quoted}", got=str(value)))
        if kind == "d" or (kind == "n" and cell["style_id"] in self.date_styles):
            problem = "the spreadsheet has made a date or a time of it; type it again, as text"
            return NoValue(Fault("cell-is-date", problem, got=value))
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        self.characters += len(text)
        if self.characters > MOST_UNPACKED:
            raise _too_big(self.file)
        if control_in(text := tidy(_ESCAPED.sub(" ", text))):
            problem = "{got:quoted} holds a control character"
            return NoValue(Fault("cell-control", problem, got=text))
        return text

    def _within(self, area: str, lines: list[Line]) -> list[tuple[int, list[Value], int]]:
        """The cells of an area such as `B2:C4` in the filled rows: each one's row and place."""
        left, top, right, bottom = range_boundaries(area)
        places = range((left or 1) - 1, min(right or MOST_COLUMNS, MOST_COLUMNS))
        first = bisect_left(lines, top or 1, key=lambda line: line[0])
        last = bisect_right(lines, bottom or LAST_ROW, key=lambda line: line[0])
        self.covered += max(0, last - first) * max(1, places.stop)
        if self.covered > 2 * MOST_CELLS:
            raise _too_many_cells(self.file)
        for _, cells in lines[first:last]:
            cells += [""] * (places.stop - len(cells))
        return [(number, cells, place) for number, cells in lines[first:last] for place in places]

    def _mark_merged(self, area: str, lines: list[Line]) -> None:
        """A cell that a merge covers is saved as empty, though its user sees a value in it."""
        left, top, _, _ = range_boundaries(area)
        fault = Fault("merged-cell", _MERGED, cell=area.partition(":")[0])
        above: Value = ""
        for number, cells, place in self._within(area, lines):
            if (place + 1, number) == (left, top):
                above = cells[place]
            else:
                is_below = place + 1 == left and isinstance(above, str)
                cells[place] = NoValue(fault, str(above) if is_below else "")


def _never_calculated(column: int, row: int) -> NoValue:
    cell = f"{get_column_letter(column)}{row}"
    return NoValue(Fault("formula-uncalculated", _NEVER_CALCULATED, cell=cell), "=")
