"""A set of cells, kept as the bits of one number."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.dice import sample
from referee.grid.cell import Cell
from referee.grid.heading import Heading

if TYPE_CHECKING:
    from referee.grid.board import Grid


class CellSet:
    """An immutable set of cells of one grid, in reading order. `Grid.set_of` makes one.

    `|`, `&` and `-` take another set or any cells. Bit n of `bits` stands for `grid.cells[n]`.
    """

    __slots__ = ("bits", "grid")

    def __init__(self, grid: "Grid", bits: int = 0) -> None:
        self.grid = grid
        self.bits = bits

    def __contains__(self, cell: object) -> bool:
        place = self.grid._places.get(cell)  # type: ignore[call-overload]
        return place is not None and self.bits >> place & 1 == 1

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
        return CellSet(self.grid, self.bits | bits_at(self.grid, cells))

    def __and__(self, cells: Iterable[Cell]) -> "CellSet":
        return CellSet(self.grid, self.bits & bits_at(self.grid, cells))

    def without(self, cells: Iterable[Cell]) -> "CellSet":
        """This set less the cells."""
        return CellSet(self.grid, self.bits & ~bits_at(self.grid, cells))

    __sub__ = without

    def isdisjoint(self, cells: Iterable[Cell]) -> bool:
        """Whether none of the cells is in the set."""
        return not self.bits & bits_at(self.grid, cells)

    def holds_each_once(self, cells: Iterable[Cell]) -> bool:
        """Whether every one of the cells is in the set, and none is named twice."""
        named = tuple(cells)
        return (self.bits & bits_at(self.grid, named)).bit_count() == len(named)

    def at_most(self, number: int) -> int:
        """The number, or the size of the set if that is smaller."""
        size = self.bits.bit_count()
        return number if number < size else size

    def moved(self, *headings: Heading) -> "CellSet":
        """The cells of the grid that lie one step from these, on any of the headings."""
        shifts, moved = self.grid._shifts, 0
        for heading in headings:
            for stay_on, places in shifts[heading]:
                bits = self.bits & stay_on
                moved |= bits << places if places > 0 else bits >> -places
        return CellSet(self.grid, moved)

    def spread(self) -> "CellSet":
        """These cells and all that touch them, even at a corner."""
        return self | self.moved(*self.grid.headings)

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


def bits_at(grid: "Grid", cells: Iterable[Cell]) -> int:
    """The bits of those of the cells that are on the grid."""
    if isinstance(cells, CellSet) and (cells.grid is grid or cells.grid == grid):
        return cells.bits
    places, bits = grid._places, 0
    for cell in cells:
        if (place := places.get(cell)) is not None:
            bits |= 1 << place
    return bits


class Shift(NamedTuple):
    """The cells that a step leaves on the grid, and moves so many places on in reading order."""

    stay_on: int
    places: int


def shifts_of(grid: "Grid", heading: Heading) -> list[Shift]:
    """What a step does to every cell. All the cells of a column move alike."""
    every = grid.everywhere.bits
    first_column = every // ((1 << grid.width) - 1)  # As 111111 // 111 is 001001.
    found: dict[int, int] = {}
    for top in grid.row(1):
        column, row = grid.step(top, heading)
        if 1 <= column <= grid.width:
            places = (row - 1) * grid.width + column - top.column
            stay_on = (first_column << (top.column - 1)) & (every >> max(0, places))
            found[places] = found.get(places, 0) | stay_on
    return [Shift(stay_on, places) for places, stay_on in found.items()]
