"""From a file to the rows under its header."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from referee.errors import Unreadable
from referee.faults import Fault
from referee.tables.body import Body
from referee.tables.delimited import split_table
from referee.tables.files import ZIP, Snapshot, name_of, snapshot, text_of
from referee.tables.header import Header, find_header, header_of, lacking
from referee.tables.rows import Column, Line, Row, Source, Value, hold_to_limits, texts_in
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
    is_item: Callable[[str], object] = lambda text: False,
) -> tuple[Row, ...]:
    """The rows of a CSV or .xlsx file, less its title, header, empty rows and totals.

    `cards.xlsx#Axis` names one sheet. `encoding` is as for `read_text`. Give the file's `text` if
    you have read it already. `left_out` is called with the number and text of each title, note and
    total. `is_item` says whether a cell or a row names one of the things listed, and so is never
    taken for a title or a note. Raises `Unreadable` with the place and the cause.
    """
    columns = tuple(columns)
    saved = snapshot(path) if text is None else Snapshot(os.fspath(path), None, b"")
    data, file, chosen = saved.data, name_of(saved.path), saved.sheet
    source, table, others = Source(file), None, {}
    if data.startswith(ZIP):
        others = _sheets(data, file, chosen)
        if best := _best_sheet(others, file, columns):
            source = Source(file, best[0] if chosen or len(others) > 1 else None)
            table = best[1], others.pop(best[0])
    else:
        text = text_of(data, file, encoding) if text is None else text
        table = split_table(text, columns, source)
    if table is None:
        needed = [column for column in columns if column.required] or columns
        fault = lacking("no-header", "has no header: it needs a row that names", needed)
        error = NoHeader(fault.within("{file} {}", file=file))
        error.text = text
        raise error
    header, lines = table
    header.refuse_slips(columns, source)
    body = Body(header, columns, source, is_item)
    rows = body.under_the_header(lines)
    for title, sheet in others.items():
        if any(body.could_be_a_row(cells) for _, cells in sheet):
            raise _several_sheets(file, [str(source.sheet), title])
    kept = {row.number for row in rows}
    for number, cells in lines:
        if number < header.number and body.could_be_a_row(cells):
            problem = (
                "it looks like a row of the table, but is above the header in row {header}; "
                "move it down, or delete it"
            )
            raise source.refusal(Fault("above-header", problem, header=header.number), number)
        if left_out and number not in kept and any(cells) and cells != header.cells:
            left_out(number, ", ".join(texts_in(cells)))
    return rows


def rows_from(
    objects: Sequence[Mapping[str, str]], columns: Sequence[Column], file: str, item: str
) -> tuple[Row, ...]:
    """Objects, as JSON has them, read as rows whose keys are headings.

    Messages name the `file`, and call each object by the word `item` and its number.
    """
    source, rows = Source(file, item=item), []
    keys: list[Value] = list({key: None for each in objects for key in each})
    hold_to_limits(len(objects), len(keys), 1, source)
    header_of((0, keys), columns).refuse_slips(columns, source)
    for number, each in enumerate(objects, 1):
        body = Body(header_of((number, list(each)), columns), columns, source)
        rows.append(body.row(number, list(each.values())))
    return tuple(rows)


def _sheets(data: bytes, file: str, chosen: str | None) -> dict[str, list[Line]]:
    from referee.tables.workbook import sheets_of  # openpyxl is slow to import.

    sheets = sheets_of(data, file)
    if chosen is None:
        return sheets
    titles = [chosen] if chosen in sheets else [t for t in sheets if fold(t) == fold(chosen)]
    if not titles:
        raise Source(file).refusal(Fault.unknown("sheet", chosen, sheets))
    return {title: sheets[title] for title in titles}


def _best_sheet(
    sheets: dict[str, list[Line]], file: str, columns: Sequence[Column]
) -> tuple[str, Header] | None:
    headers = [(t, header) for t in sheets if (header := find_header(sheets[t], columns))]
    filled = [(t, header) for t, header in headers if sheets[t][-1][0] > header.number]
    # A sheet that lacks a column may still hold a part of the list.
    tables = [title for title, header in filled if not header.missing or len(header.found) > 1]
    if tables[1:]:
        raise _several_sheets(file, tables)
    return max(filled or headers, key=lambda each: each[1].merit, default=None)


def _several_sheets(file: str, titles: list[str]) -> Unreadable:
    problem = "the sheets {sheets:quoted} each hold such a table; name one, as in {example}"
    example = name_of(f"{Path(file).name}#{titles[0]}")
    return Source(file).refusal(Fault("several-sheets", problem, sheets=titles, example=example))
