"""A grid drawn as rows of marks."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from attrs import field, frozen

from referee.errors import Unreadable
from referee.faults import Fault
from referee.grid.board import LARGEST, Grid
from referee.grid.cell import Cell
from referee.text import listing, shown, tidy

# What a chat message or a spreadsheet puts round the rows.
_WRAPPING = r"```(?:text|txt|csv)?|sep=[,;]?"


@frozen
class Terrain:
    """What lies on each cell of a grid, as one mark a cell."""

    rows: tuple[str, ...]
    grid: Grid = field(init=False, eq=False, repr=False)

    @grid.default
    def _grid(self) -> Grid:
        return Grid(len(self.rows[0]), len(self.rows))

    @classmethod
    def read(cls, text: str, legend: Mapping[str, str]) -> "Terrain":
        """Read rows separated by `/` or line breaks. `legend` says what each mark means.

        The case of a mark does not matter, nor do spaces, commas or semicolons between marks.
        The columns may be lettered and the rows numbered, and `#` starts a comment.
        """
        marks = {mark.swapcase(): mark for mark in legend} | {mark: mark for mark in legend}
        rows = _typed_rows(text, marks)
        letters = rows.pop(0) if rows and _letters_the_columns(rows[0], marks) else None
        rows = _without_numbers(rows, marks)
        if not rows:
            raise Unreadable("there are no rows", code="no-rows")
        widths = [len(row.marks) for row in rows]
        [(width, _)] = Counter(widths).most_common(1)
        for number, row in enumerate(rows, 1):
            for column, mark in enumerate(row.marks, 1):
                if mark not in marks:
                    fault = Fault(
                        "unknown-mark",
                        _unknown_mark,
                        row=number,
                        column=Cell(column, number).letter,
                        mark=mark,
                        legend=legend,
                        title=number == 1 and len(set(row.marks) - set(marks)) > 3,
                    )
                    raise Unreadable(fault, row.line)
            if len(row.marks) != width:
                raise Unreadable(
                    "row {row} has {got:count mark}, but row {other} has {width}",
                    row.line,
                    code="ragged-row",
                    row=number,
                    got=len(row.marks),
                    other=widths.index(width) + 1,
                    width=width,
                )
        if letters and letters.marks.upper() != _letters(width):
            problem = "the column letters do not match the rows, which have {width:count mark}"
            raise Unreadable(problem, letters.line, code="column-letters", width=width)
        return cls(tuple("".join(marks[mark] for mark in row.marks) for row in rows))

    def at(self, cell: Cell) -> str | None:
        """The mark on a cell, or None off the grid."""
        return self.rows[cell.row - 1][cell.column - 1] if cell in self.grid else None

    def where(self, marks: str) -> tuple[Cell, ...]:
        """The cells that bear any of the marks, in reading order."""
        return tuple(
            cell
            for cell, mark in zip(self.grid.cells, "".join(self.rows), strict=True)
            if mark in marks
        )

    def __str__(self) -> str:
        return "/".join(self.rows)


def _unknown_mark(row: int, column: str, mark: str, legend: dict[str, str], title: bool) -> str:
    known = listing((f"'{each}' ({what})" for each, what in legend.items()), "or")
    advice = ", or a # in front if it is a title" if title else ""
    where = f"row {row} has the unknown mark {shown(mark)} in column {column}"
    return f"{where}; expected {known}{advice}"


class _TypedRow(NamedTuple):
    text: str
    marks: str
    line: int | None


def _typed_rows(text: str, marks: Mapping[str, str]) -> list[_TypedRow]:
    gaps = str.maketrans(dict.fromkeys(set(' ,;"') - set(marks)))
    lines, rows = text.splitlines(), []
    for number, line in enumerate(lines, 1):
        if re.fullmatch(_WRAPPING, tidy(line)):
            continue
        # Word processors turn three full stops into one character.
        line = _without_comment(tidy(line).replace("…", "..."), marks)
        typed = line.split("/")
        if len(lines) == len(typed) == 1 and re.fullmatch(r"[^ ,]{2,}(?:, [^ ,]{2,})++", line):
            typed = line.split(", ")  # A list of rows, as an option's text spells it.
        for row in typed:
            if found := row.translate(gaps):
                rows.append(_TypedRow(row, found, number if len(lines) > 1 else None))
    return rows


def _without_comment(line: str, marks: Mapping[str, str]) -> str:
    """Many draw land as `#`. Such a row must be refused, not dropped, so a comment needs words."""
    start = re.search(r'(?:^"?| )#', line)
    if start is None or "#" in marks:
        return line
    comment = line[start.end() :]
    is_drawing = comment and set(comment) <= {*marks, *"# ,;/"}
    return line if is_drawing or (start.start() and not comment) else line[: start.start()]


def _without_numbers(rows: list[_TypedRow], marks: Mapping[str, str]) -> list[_TypedRow]:
    """The rows less their numbers, if every one has a number and then a gap in front."""
    labels = [re.match(r'[ "]*(([0-9]{1,3})[.:)]?)[ ,;"]', row.text) for row in rows]
    if not all(labels) or any(mark.isdigit() for mark in marks):
        return rows
    plain = []
    for number, (row, label) in enumerate(zip(rows, filter(None, labels), strict=True), 1):
        if int(label[2]) != number:
            problem = "row {row} is numbered {got}"
            raise Unreadable(problem, row.line, code="row-number", row=number, got=label[2])
        plain.append(_TypedRow(row.text, row.marks[len(label[1]) :], row.line))
    return plain


def _letters_the_columns(row: _TypedRow, marks: Mapping[str, str]) -> bool:
    is_drawing = set(row.marks) <= set(marks)
    return not is_drawing and len(row.marks) > 1 and _letters(LARGEST).startswith(row.marks.upper())


def _letters(width: int) -> str:
    return "".join(Cell(column, 1).letter for column in range(1, width + 1))
