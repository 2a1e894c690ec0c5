"""A grid, and sets of its cells."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

from referee.dice import sample
from referee.errors import BadSetup
from referee.frozen import blank
from referee.grid.cell import Cell, lettered
from referee.grid.heading import Heading
from referee.text import fold

LARGEST = 100

_SCRIPTS = (ascii_uppercase, "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ")


class _Lettering(NamedTuple):
    """How a grid's cells are written, for reading them."""

    cell: type[Cell]
    by_name: dict[str, Cell]
    advice: str


class Grid:
    """A board of `width` columns and `height` rows. A1 is the top left, which is north-west.

    `columns` letters the columns in another way. `advice` is what to tell a player who uses
    letters from another alphabet. With `numbers`, players may also call a cell by its number.
    """

    def __init__(
        self, width: int, height: int, columns: str = "", advice: str = "", numbers: bool = False
    ) -> None:
        if not (1 <= width <= LARGEST and 1 <= height <= LARGEST):
            problem = "a grid of {width} by {height} is past the limit of {most} by {most}"
            raise BadSetup(problem, code="grid-size", width=width, height=height, most=LARGEST)
        self.width, self.height, self.numbers = width, height, numbers
        self.columns = fold(columns.replace(",", "")).upper()
        cell = lettered(_alphabet(self.columns, width))
        self.cells = tuple(
            cell(column, row) for row in range(1, height + 1) for column in range(1, width + 1)
        )
        self._lettering = _Lettering(cell, {str(each): each for each in self.cells}, advice)
        self._bit = _bits(width, height)
        self._near: dict[Cell, tuple[Cell, ...]] = {}

    def __contains__(self, cell: object) -> bool:
        return cell in self._bit

    def cell(self, column: int, row: int) -> Cell:
        """A cell that is named in this grid's letters. It may be off the grid."""
        return self._lettering.cell(column, row)

    def numbered(self, number: int) -> Cell:
        """The cell with that number, counting row by row from 1. It may be off the grid."""
        row, column = divmod(number - 1, self.width)
        return self.cell(column + 1, row + 1)

    def outside(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells that are not on the grid."""
        strays = []
        for cell in cells:
            if cell not in self._bit:
                strays.append(cell)
        return strays

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        """The up to eight cells of the grid that touch `cell`, clockwise from north."""
        near = self._near.get(cell)
        if near is None:
            near = tuple(self.cell(*at) for at in map(cell.step, Heading) if at in self._bit)
            if cell in self._bit:
                self._near[cell] = near
        return near

    def set_of(self, cells: Iterable[Cell] = ()) -> "CellSet":
        """Those of the cells that are on the grid, as a set."""
        return CellSet(self, _bits_at(self, cells))

    @property
    def everywhere(self) -> "CellSet":
        """The set of all cells."""
        return CellSet(self, (1 << len(self.cells)) - 1)

    def __eq__(self, other: object) -> bool:
        shape = self.width, self.height, self.columns
        return isinstance(other, Grid) and shape == (other.width, other.height, other.columns)

    def __hash__(self) -> int:
        return hash((self.width, self.height, self.columns))

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.width, self.height, self.columns, self._lettering.advice, self.numbers)

    def __str__(self) -> str:
        return f"{self.cells[0]} to {self.cells[-1]}"

    def __repr__(self) -> str:
        return f"Grid({self.width}, {self.height}{f', {self.columns!r}' if self.columns else ''})"


def _bits_at(grid: Grid, cells: Iterable[Cell]) -> int:
    bit, bits = grid._bit, 0
    for cell in cells:
        bits |= bit.get(cell, 0)
    return bits


@lru_cache(maxsize=8)
def _bits(width: int, height: int) -> dict[tuple[int, int], int]:
    """Each cell's bit. For the largest grid this takes 7 MiB, so grids of one size share it."""
    return {(n % width + 1, n // width + 1): 1 << n for n in range(width * height)}


def _alphabet(columns: str, width: int) -> str:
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


class CellSet:
    """An immutable set of cells of one grid, in reading order. `Grid.set_of` makes one.

    `|`, `&` and `-` take another set or any cells. Bit n of `bits` stands for `grid.cells[n]`.
    """

    __slots__ = ("_bit", "bits", "grid")

    def __init__(self, grid: Grid, bits: int = 0) -> None:
        self.grid = grid
        self.bits = bits
        self._bit = grid._bit

    def _bits_of(self, cells: Iterable[Cell]) -> int:
        return cells.bits if type(cells) is CellSet else _bits_at(self.grid, cells)

    def __contains__(self, cell: Cell) -> bool:
        return self.bits & self._bit.get(cell, 0) != 0

    def __iter__(self) -> Iterator[Cell]:
        digits, cells = bin(self.bits)[:1:-1], self.grid.cells
        place = digits.find("1")
        while place >= 0:
            yield cells[place]
            place = digits.find("1", place + 1)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __or__(self, cells: Iterable[Cell]) -> "CellSet":
        return CellSet(self.grid, self.bits | self._bits_of(cells))

    def __and__(self, cells: Iterable[Cell]) -> "CellSet":
        return CellSet(self.grid, self.bits & self._bits_of(cells))

    def __sub__(self, cells: Iterable[Cell]) -> "CellSet":
        return CellSet(self.grid, self.bits & ~self._bits_of(cells))

    def without(self, cells: Iterable[Cell]) -> "CellSet":
        """This set less the cells."""
        bits, bit = self.bits, self._bit
        for cell in cells:
            bits ^= bits & bit.get(cell, 0)
        fewer = blank(CellSet)
        fewer.grid, fewer.bits, fewer._bit = self.grid, bits, bit
        return fewer

    def isdisjoint(self, cells: Iterable[Cell]) -> bool:
        """Whether none of the cells is in the set."""
        if type(cells) is CellSet:
            return not self.bits & cells.bits
        for cell in cells:  # noqa: SIM110
            if self.bits & self._bit.get(cell, 0):
                return False
        return True

    def holds_each_once(self, cells: Iterable[Cell]) -> bool:
        """Whether every one of the cells is in the set, and none is named twice."""
        left = self.bits
        for cell in cells:
            if not (bit := left & self._bit.get(cell, 0)):
                return False
            left ^= bit
        return True

    def at_most(self, number: int) -> int:
        """The number, or the size of the set if that is smaller."""
        size = self.bits.bit_count()
        return number if number < size else size

    def spread(self) -> "CellSet":
        """These cells and all that touch them, even at a corner."""
        grid, bits, every = self.grid, self.bits, (1 << len(self.grid.cells)) - 1
        first_column = every // ((1 << grid.width) - 1)  # As 111111 // 111 is 001001.
        later_columns = every ^ first_column
        bits |= (bits & later_columns) >> 1 | (bits << 1) & later_columns
        bits |= bits << grid.width | bits >> grid.width
        return CellSet(grid, bits & every)

    def sample(self, rng: Random, size: int) -> tuple[Cell, ...]:
        """So many different cells at random, or all if there are fewer."""
        cells, bits, area = self.grid.cells, self.bits, len(self.grid.cells)
        # Guessing beats listing until the set is nearly empty.
        if (bits.bit_count() - size) * 16 < area:
            return tuple(sample(rng, list(self), size))
        chosen: tuple[Cell, ...] = ()
        while size > 0:
            place = int(rng.random() * area)
            if bits >> place & 1:
                bits ^= 1 << place
                chosen += (cells[place],)
                size -= 1
        return chosen

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellSet) and self.bits == other.bits and self.grid == other.grid

    def __hash__(self) -> int:
        return hash(self.bits)

    def __reduce__(self) -> tuple[Any, ...]:
        return CellSet, (self.grid, self.bits)

    def __repr__(self) -> str:
        return f"CellSet({' '.join(map(str, self))})"
