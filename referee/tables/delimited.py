"""Splits CSV, whichever mark stands between its cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from referee.errors import Unreadable
from referee.tables.header import Header, find_header
from referee.tables.rows import MOST_COLUMNS, MOST_ROWS, Cell, Column, Fault, Line
from referee.text import tidy

_DECLARED = re.compile(r'"?sep=([^\n"])"?[,;\t ]*\n', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
# No text holds this, so a cell that has swallowed it had a quotation mark that was never closed.
_END = "\x01"


def split_table(
    text: str, columns: Sequence[Column], file: str
) -> tuple[Header, list[Line]] | None:
    """The header and all the rows, split at the mark that makes the best header."""
    marks = "\t,;|"
    if declared := _DECLARED.match(text):
        marks, text = declared[1], text[declared.end() :]
    headers = [(h, m) for m in marks if (h := find_header(_readable(text, m), columns))]
    if not headers:
        return None
    header, mark = max(headers, key=lambda each: (each[0].merit, len(each[0].cells)))
    if len(header.cells) == 1 and str(header.cells[0]).endswith(":"):
        # "Ship:" heads one part of a typed list, and the parts above it are no title.
        return None
    lines = list(_lines(text, mark, file))
    for number, cells in lines:
        if number > header.number and not header.missing and any(cells[len(header.cells) :]):
            raise Unreadable(
                f"{file}, row {number}: it has {len(cells)} cells, and the header has "
                f"{len(header.cells)}; put quotation marks round any text that holds {mark!r}"
            )
    return header, lines


def _readable(text: str, mark: str) -> Iterator[Line]:
    with suppress(Unreadable):
        yield from _lines(text, mark, "")


def _lines(text: str, mark: str, file: str) -> Iterator[Line]:
    pieces = [*(f"{line}\n" for line in text.split("\n")), _END]
    reader = csv.reader(pieces, delimiter=mark, skipinitialspace=True)
    number = filled = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Unreadable(f"{file}, row {number}: a quotation mark is not closed")
            if not any(cells):
                continue
            if (filled := filled + 1) > MOST_ROWS:
                raise Unreadable(f"{file} is past the limit of {MOST_ROWS:,} rows")
            if any(cells[MOST_COLUMNS:]):
                raise Unreadable(f"{file}, row {number}: past the limit of {MOST_COLUMNS} columns")
            yield number, [_cell(cell, mark) for cell in cells[:MOST_COLUMNS]]
    except csv.Error:
        problem = "a cell is too long; a quotation mark may not be closed"
        raise Unreadable(f"{file}, row {number + 1}: {problem}") from None


def _cell(text: str, mark: str) -> Cell:
    if "\n" in text and mark in text:
        return Fault("it runs over several lines, so a quotation mark may be missing")
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return tidy(kept[1] if kept else text)
