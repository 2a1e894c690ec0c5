"""Splits CSV, whichever mark stands between its cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import chain, islice

from referee.errors import Unreadable
from referee.faults import Fault
from referee.tables.header import Header, find_header
from referee.tables.rows import MOST_COLUMNS, MOST_ROWS, Cell, Column, Line, NoValue, Source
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
    # Marks that the text lacks all split it alike, so one of them is enough.
    lacked = [mark for mark in _MARKS if mark not in text][1:]
    marks = "".join(mark for mark in _MARKS if mark not in lacked)
    if declared := _DECLARED.match(text):
        marks, text = declared[1], text[declared.end() :]
    headers = [(h, m) for m in marks if (h := find_header(_readable(text, m), columns))]
    if not headers:
        return None
    header, mark = max(headers, key=lambda each: (each[0].merit, len(each[0].cells)))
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


def _lines(text: str, mark: str, source: Source) -> Iterator[Line]:
    pieces = chain(StringIO(text.rstrip("\n") + "\n"), [_END])
    reader = csv.reader(pieces, delimiter=mark, skipinitialspace=True)
    number = filled = 0
    try:
        for number, cells in enumerate(reader, 1):
            if not any(cells):
                continue
            if cells == [_END]:
                return
            if cells[-1].endswith(_END):
                raise source.refusal(Fault("open-quote", "a quotation mark is not closed"), number)
            if (filled := filled + 1) > MOST_ROWS:
                problem = "{file} is past the limit of {most:,} rows"
                raise Unreadable(problem, code="too-many-rows", file=source.file, most=MOST_ROWS)
            if any(islice(cells, MOST_COLUMNS, None)):
                problem = "past the limit of {most} columns"
                raise source.refusal(Fault("too-many-columns", problem, most=MOST_COLUMNS), number)
            yield number, [cell and _cell(cell, mark) for cell in cells[:MOST_COLUMNS]]
    except csv.Error:
        problem = "a cell is too long; a quotation mark may not be closed"
        raise source.refusal(Fault("cell-too-long", problem), number + 1) from None


def _cell(text: str, mark: str) -> Cell:
    if "\n" in text and mark in text:
        problem = "it runs over several lines, so a quotation mark may be missing"
        return NoValue(Fault("cell-of-lines", problem))
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return tidy(kept[1] if kept else text)
