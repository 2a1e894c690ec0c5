"""A cell, its name, and straight lines of cells."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, ClassVar, NamedTuple, Self

from referee.errors import BadSetup, Unreadable
from referee.grid.heading import Heading
from referee.text import tidy

CELL = re.compile(r"(?!(?i:to)[ _-]*[0-9])([^\W\d_]{1,3})[ _-]*([0-9]{1,18})(?![^\W_])")
PAIR = re.compile(r"\( ?(-?[0-9]{1,18}) ?, ?(-?[0-9]{1,18}) ?\)")

_SCRIPTS = (ascii_uppercase, "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ")
_BY_STEP = {(heading.across, heading.down): heading for heading in Heading}


class _Square(NamedTuple):
    column: int
    row: int


class Cell(_Square):
    """A place on a grid, or off it. Columns and rows count from 1: `Cell(2, 7)` is B7.

    One that no letters and digits can name is written as its column and row: `(1,-1)`, `(0,3)`.
    `step`, `distance` and `heading_to` count in squares. Those of a `Grid` suit hexes too.
    """

    __slots__ = ()
    _alphabet: ClassVar[str] = ascii_uppercase

    @classmethod
    def parse(cls, name: str) -> Self:
        """The cell that people write as `B7`, `b-7` or `B 7`."""
        text, alphabet = tidy(name), cls._alphabet
        if found := CELL.fullmatch(text):
            column = 0
            for letter in found[1].upper():
                if (place := alphabet.find(letter)) < 0:
                    break
                column = column * len(alphabet) + place + 1
            else:
                return cls(column, int(found[2]))
        # On the board, (4,7) could be meant either way round, and counted from 0 or from 1.
        pair = PAIR.fullmatch(text)
        if pair and str(cell := cls(int(pair[1]), int(pair[2]))).startswith("("):
            return cell
        problem = "{got:quoted} is not a cell such as {example}"
        raise Unreadable(problem, code="not-a-cell", got=name, example=cls(2, 7))

    @property
    def letter(self) -> str:
        """The column's name. After Z come AA and AB."""
        return _letters(self._alphabet, self[0])

    def step(self, heading: Heading, distance: int = 1) -> Self:
        """The cell so far away in that direction, which may be off the grid."""
        column, row = self
        return type(self)(column + heading.across * distance, row + heading.down * distance)

    def distance(self, other: "Cell") -> int:
        """The fewest steps to `other`, diagonal ones included."""
        return max(abs(self.column - other.column), abs(self.row - other.row))

    def heading_to(self, other: "Cell") -> Heading | None:
        """The direction in which `other` lies, if a straight line leads there."""
        across, down = other.column - self.column, other.row - self.row
        if across and down and abs(across) != abs(down):
            return None
        return _BY_STEP.get(((across > 0) - (across < 0), (down > 0) - (down < 0)))

    def __str__(self) -> str:
        column, row = self
        letters = _readable_letters(self._alphabet, column)
        return f"{letters}{row}" if letters and row >= 0 else f"({column},{row})"

    def __repr__(self) -> str:
        return f"<{self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._alphabet, *self)


@lru_cache(maxsize=1024)
def _readable_letters(alphabet: str, column: int) -> str | None:
    letters = _letters(alphabet, column)
    return letters if CELL.fullmatch(f"{letters}1") else None


def _letters(alphabet: str, column: int) -> str:
    letters = ""
    while column > 0:
        column, place = divmod(column - 1, len(alphabet))
        letters = alphabet[place] + letters
    return letters or "?"


def alphabet_of(columns: str, width: int) -> str:
    """The declared letters, then the rest of their script, which name cells off the grid."""
    if not columns:
        return ascii_uppercase
    if not columns.isalpha() or len(set(columns)) != len(columns):
        problem = "the columns {columns:quoted} must be letters, all different"
        raise BadSetup(problem, "columns", code="bad-columns", columns=columns)
    if len(columns) < width:
        problem = "{columns:quoted} names {got:count column}, but there are {width}"
        raise BadSetup(
            problem, "columns", code="few-columns", columns=columns, got=len(columns), width=width
        )
    scripts = [script for script in _SCRIPTS if set(script) & set(columns)]
    if len(scripts) > 1:
        problem = "the columns {columns:quoted} mix two alphabets"
        raise BadSetup(problem, "columns", code="mixed-columns", columns=columns)
    rest = "".join(scripts) or ascii_uppercase
    return columns + "".join(letter for letter in rest if letter not in columns)


@lru_cache(maxsize=64)
def lettered(alphabet: str) -> type[Cell]:
    """Cells that equal ordinary ones but name their columns from another alphabet."""
    if alphabet == ascii_uppercase:
        return Cell
    return type("Cell", (Cell,), {"__slots__": (), "_alphabet": alphabet})


def _unpickle(alphabet: str, column: int, row: int) -> Cell:
    return lettered(alphabet)(column, row)


def heading_of(cells: Iterable[Cell]) -> Heading | None:
    """How two or more cells run (S, NE, E or SE), or None unless they are one unbroken line."""
    line = sorted(cells)
    if len(line) < 2:
        return None
    (column, row), second = line[0], line[1]
    across, down = second[0] - column, second[1] - row
    for cell in line:
        if cell != (column, row):
            return None
        column, row = column + across, row + down
    return _BY_STEP.get((across, down))
