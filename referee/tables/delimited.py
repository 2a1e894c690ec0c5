"""Splits CSV, whichever mark stands between its cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from referee.errors import Unreadable
from referee.faults import Fault
from referee.tables.header import Header, find_header
from referee.tables.rows import MOST_COLUMNS, Column, Line, NoValue, Source, Value, hold_to_limits
from referee.text import tidy

_MARKS = "\t,;|"
_DECLARED = re.compile(r'"?sep=([^\n"])"?[,;\t ]*\n', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
# No text holds this, so a cell that has swallowed it had a quotation mark that was never closed.
_END = "\x01"


def split_table(
    text: str, columns: Sequence[Column], source: Source
) -> tuple[Header, list[Line]] | None:
    """The header and all the rows, split at the mark that makes the best header."""
    marks = "".join(mark for mark in _MARKS if mark in text) or ","
    if declared := _DECLARED.match(text):
        marks, text = declared[1], text[declared.end() :]
    elif marks != _MARKS:
        # A single column may hold any of them. The marks that the text lacks all leave it whole.
        marks += next(mark for mark in _MARKS if mark not in marks)
    headers = {m: header for m in marks if (header := find_header(_readable(text, m), columns))}
    if not headers:
        return None
    mark = max(headers, key=lambda mark: (headers[mark].merit, len(headers[mark].cells)))
    header = headers[mark]
    rivals = [m for m, each in headers.items() if each.merit == header.merit and each.cells[1:]]
    if rivals[1:]:
        problem = "{marks:quoted} could each be between the cells; add a first line such as 'sep=;'"
        raise source.refusal(Fault("unclear-separator", problem, marks=rivals), header.number)
    if len(header.cells) == 1 and str(header.cells[0]).endswith(":"):
        # "Ship:" heads one part of a typed list, and the parts above it are no title.
        return None
    lines = list(_lines(text, mark, source))
    for number, cells in lines:
        if number > header.number and not header.missing and any(cells[len(header.cells) :]):
            problem = (
                "it has {found} cells, and the header has {wanted}; "
                "put quotation marks round any text that holds {mark!r}"
            )
            fault = Fault(
                "extra-cells", problem, found=len(cells), wanted=len(header.cells), mark=mark
            )
            raise source.refusal(fault, number)
    return header, lines


def _readable(text: str, mark: str) -> Iterator[Line]:
    with suppress(Unreadable):
        yield from _lines(text, mark, Source(""))


def _pieces(text: str, mark: str) -> Iterator[str]:
    """The lines, less the empty cells at their ends that lie past the last column."""
    for line in text.rstrip("\n").split("\n"):
        if len(line) > MOST_COLUMNS:
            line = line[: len(line.rstrip(mark)) + MOST_COLUMNS]
        yield line + "\n"
    yield _END


def _lines(text: str, mark: str, source: Source) -> Iterator[Line]:
    reader = csv.reader(_pieces(text, mark), delimiter=mark, skipinitialspace=True)
    number = filled = 0
    try:
        for number, cells in enumerate(reader, 1):
            if not any(cells):
                continue
            if cells == [_END]:
                return
            if cells[-1].endswith(_END):
                raise source.refusal(Fault("open-quote", "a quotation mark is not closed"), number)
            is_wide = any(islice(cells, MOST_COLUMNS, None))
            hold_to_limits(filled := filled + 1, len(cells) if is_wide else 0, number, source)
            yield number, [cell and _cell(cell, mark) for cell in cells[:MOST_COLUMNS]]
    except csv.Error:
        problem = "a cell is too long; a quotation mark may not be closed"
        raise source.refusal(Fault("cell-too-long", problem), number + 1) from None


def _cell(text: str, mark: str) -> Value:
    if "\n" in text and mark in text:
        problem = "it runs over several lines, so a quotation mark may be missing"
        return NoValue(Fault("cell-of-lines", problem))
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return tidy(kept[1] if kept else text)
