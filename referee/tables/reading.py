"""From a file to the rows under its header."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from referee.errors import Unreadable
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.tables.delimited import split_table
from referee.tables.files import ZIP, name_of, read_bytes, text_of
from referee.tables.header import Header, find_header, header_of, lacking
from referee.tables.rows import Cell, Column, Line, Row, Source, whole_in
from referee.tables.totals import Totals, is_label
from referee.text import fold


class NoHeader(Unreadable):
    """No row of the file names a required column. `text` is the whole file, unless it is .xlsx."""

    text: str | None = None


def read_table(
    path: str | os.PathLike[str],
    columns: Iterable[Column],
    *,
    encoding: str | None = None,
    text: str | None = None,
    left_out: Callable[[int, str], None] | None = None,
) -> tuple[Row, ...]:
    """The rows of a CSV or .xlsx file, less its title, header, empty rows and totals.

    `cards.xlsx#Axis` names one sheet. `encoding` is as for `read_text`. Give the file's `text` if
    you have read it already. `left_out` is called with the number and text of each title, note and
    total. Raises `Unreadable` with the place and the cause.
    """
    columns = tuple(columns)
    path, sheet = _file_and_sheet(os.fspath(path))
    data, file = read_bytes(path) if text is None else b"", name_of(path)
    if data.startswith(ZIP):
        source, table = _best_sheet(data, file, sheet, columns)
    else:
        source, text = Source(file), text_of(data, file, encoding) if text is None else text
        table = split_table(text, columns, source)
    if table is None:
        needed = [column for column in columns if column.required] or columns
        fault = lacking("no-header", "has no header: it needs a row that names", needed)
        error = NoHeader(fault.within("{file} {}", file=file))
        error.text = text
        raise error
    header, lines = table
    rows = _rows(header, lines, columns, source)
    if left_out:
        kept = {row.number for row in rows}
        for number, cells in lines:
            if number not in kept and any(cells) and cells != header.cells:
                left_out(number, ", ".join(c for c in cells if c and isinstance(c, str)))
    return rows


def _file_and_sheet(path: str) -> tuple[str, str | None]:
    file, mark, sheet = path.rpartition("#")
    if mark and Path(file).suffix.lower() in (".xlsx", ".xlsm") and not os.path.exists(path):  # noqa: PTH110
        return file, sheet
    return path, None


def _best_sheet(
    data: bytes, file: str, chosen: str | None, columns: Sequence[Column]
) -> tuple[Source, tuple[Header, list[Line]] | None]:
    from referee.tables.workbook import sheets_of

    sheets = sheets_of(data, file)
    titles = [title for title in sheets if chosen is None or fold(title) == fold(chosen)]
    if chosen is not None and not titles:
        raise Source(file).refusal(Fault.unknown("sheet", chosen, sheets))
    headers = {title: h for title in titles if (h := find_header(sheets[title], columns))}
    if not headers:
        return Source(file), None
    whole = [title for title, header in headers.items() if not header.missing]
    filled = [title for title in whole if sheets[title][-1][0] > headers[title].number]
    if len(filled) > 1:
        problem = "the sheets {sheets:quoted} each hold such a table; name one, as in {example}"
        example = name_of(f"{Path(file).name}#{filled[0]}")
        raise Source(file).refusal(Fault("several-sheets", problem, sheets=filled, example=example))
    title = filled[0] if filled else max(headers, key=lambda title: headers[title].merit)
    source = Source(file, title if len(sheets) > 1 else None)
    return source, (headers[title], sheets[title])


def _rows(
    header: Header, lines: list[Line], columns: Sequence[Column], source: Source
) -> tuple[Row, ...]:
    places = header.places(columns, source)
    headings = FrozenMap({name: str(header.cells[place]) for name, place in places.items()})
    absent: dict[str, Cell] = {column.name: "" for column in columns}
    spare = header.spare(places.values(), max(len(cells) for _, cells in lines))
    rows, above, below, totals = [], {}, [], Totals()
    for number, cells in lines:
        own = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
        row = Row(number, source, FrozenMap(absent | own), headings, _others(cells, spare))
        if number == header.number or _is_comment(cells):
            continue
        if number < header.number:
            above[number] = own
        elif not any(own.values()):
            _refuse_a_stray(number, cells, source)
        elif totals.passes_over(row, own, cells, columns[0].name):
            continue
        elif not _repeats(header, (number, cells), columns, source):
            totals.add(own)
            below.append(own)
            rows.append(row)
    # Sorting a sheet with its header leaves the header among the rows.
    shapes = set(map(_shape, below)) if above else set()
    for number, own in above.items():
        if _fits(_shape(own), shapes):
            problem = (
                "it looks like a row of the table, but is above the header in row {header}; "
                "move it down, or delete it"
            )
            raise source.refusal(Fault("above-header", problem, header=header.number), number)
    return tuple(rows)


def _others(cells: list[Cell], spare: dict[int, str]) -> FrozenMap[str, str]:
    texts = ((place, cell) for place, cell in enumerate(cells) if cell and isinstance(cell, str))
    return FrozenMap({spare[place]: text for place, text in texts if place in spare})


def _refuse_a_stray(number: int, cells: list[Cell], source: Source) -> None:
    """Words alone are a note, and numbers alone are filled down. Both may be a row out of place."""
    text = " ".join(cell for cell in cells if cell and isinstance(cell, str))
    has_both = any(map(str.isalpha, text)) and any(map(str.isdigit, text))
    if has_both and not any(map(is_label, cells)):
        problem = "{text:quoted} is in none of the columns that are read; move it, or delete it"
        raise source.refusal(Fault("stray-row", problem, text=text), number)


def _is_comment(cells: list[Cell]) -> bool:
    return str(cells[0]).startswith("# ") and not any(cells[1:])


def _repeats(header: Header, line: Line, columns: Sequence[Column], source: Source) -> bool:
    """Whether a row is the header again, as in joined files and printed pages."""
    if any(whole_in(cell) is not None for cell in line[1]) and line[1] != header.cells:
        return False
    again = header_of(line, columns)
    if again.found == header.found:
        return len(again.found) > 1 or line[1] == header.cells
    if not again.missing and len(again.found) > 1:
        problem = "this is a second header, whose columns differ from those of row {header}"
        raise source.refusal(Fault("second-header", problem, header=header.number), line[0])
    return False


def _fits(shape: tuple[str, ...], shapes: set[tuple[str, ...]]) -> bool:
    """Whether a row has words and numbers, and fills the columns that every other row fills."""
    if not shapes or "number" not in shape or "text" not in shape:
        return False
    columns = zip(shape, *shapes, strict=True)
    alike = [own == rest[0] for own, *rest in columns if rest[0] and len(set(rest)) == 1]
    # Three cells in their places are no title, whatever is left empty.
    return shape in shapes or sum(alike) > 2 or (all(alike) and len(alike) > 1)


def _shape(own: dict[str, Cell]) -> tuple[str, ...]:
    return tuple(("text" if whole_in(c) is None else "number") if c else "" for c in own.values())
