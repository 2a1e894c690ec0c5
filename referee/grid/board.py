"""A grid of squares, the geometry that all grids share, and sets of a grid's cells."""

from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any, ClassVar

from referee.dice import sample
from referee.errors import BadSetup
from referee.grid.cell import Cell, alphabet_of, lettered
from referee.grid.heading import Heading
from referee.text import fold, listing

LARGEST = 100

Point = tuple[int, int]
"""A place on two axes along which each heading is the same step everywhere."""


class Grid:
    """A board of squares, `width` columns by `height` rows. A1 is the top left, or north-west.

    `columns` letters the columns in another way. `advice` is what to tell a player who uses
    letters from another alphabet. With `numbers`, players may also call a cell by its number.
    """

    headings: ClassVar[tuple[Heading, ...]] = tuple(Heading)
    """The ways that lead to a cell's neighbours, clockwise from north."""

    sides: ClassVar[tuple[Heading, ...]] = (Heading.N, Heading.E, Heading.S, Heading.W)
    """The headings that cross a side of a cell, and not a corner."""

    _STEPS: ClassVar[dict[Heading, Point]] = {way: (way.across, way.down) for way in Heading}

    def __init__(
        self, width: int, height: int, columns: str = "", advice: str = "", numbers: bool = False
    ) -> None:
        if not (1 <= width <= LARGEST and 1 <= height <= LARGEST):
            problem = "a grid of {width} by {height} is past the limit of {most} by {most}"
            raise BadSetup(problem, code="grid-size", width=width, height=height, most=LARGEST)
        self.width, self.height, self.numbers = width, height, numbers
        self.columns = fold(columns.replace(",", "")).upper()
        self.advice = advice
        self._cell = lettered(alphabet_of(self.columns, width))
        rows, across = range(1, height + 1), range(1, width + 1)
        self.cells = tuple(self._cell(column, row) for row in rows for column in across)
        self._places = {cell: place for place, cell in enumerate(self.cells)}
        self._rays: dict[tuple[Cell, Heading], tuple[Cell, ...]] = {}
        self._around: dict[Cell, tuple[Cell, ...]] = {}

    # Cells

    def __contains__(self, cell: object) -> bool:
        return cell in self._places

    def cell(self, column: int, row: int) -> Cell:
        """A cell that is named in this grid's letters. It may be off the grid."""
        return self._cell(column, row)

    def numbered(self, number: int) -> Cell:
        """The cell with that number, counting row by row from 1. It may be off the grid."""
        row, column = divmod(number - 1, self.width)
        return self.cell(column + 1, row + 1)

    def row(self, number: int) -> tuple[Cell, ...]:
        """The cells of a row, from west to east. A row off the grid has none."""
        return self.cells[(number - 1) * self.width : number * self.width] if number > 0 else ()

    def outside(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells that are not on the grid."""
        found = []
        for cell in cells:
            if cell not in self._places:
                found.append(cell)
        return found

    def set_of(self, cells: Iterable[Cell] = ()) -> "CellSet":
        """Those of the cells that are on the grid, as a set."""
        return CellSet(self, _bits_at(self, cells))

    @property
    def everywhere(self) -> "CellSet":
        """The set of all cells."""
        return CellSet(self, (1 << len(self.cells)) - 1)

    # Headings

    def turned(self, heading: Heading, points: int) -> Heading:
        """The heading so many of the `headings` clockwise, or anticlockwise if negative."""
        return self.headings[(self._index(heading) + points) % len(self.headings)]

    def turn(self, heading: Heading, other: Heading) -> int:
        """The shortest turn to `other`, in `headings`. Clockwise is positive, as is a half turn."""
        whole = len(self.headings)
        points = (self._index(other) - self._index(heading)) % whole
        return points - whole if 2 * points > whole else points

    def heading_to(self, start: Cell, end: Cell) -> Heading | None:
        """The heading on which `end` lies from `start`, if one leads straight there."""
        across, down = self._offset(start, end)
        steps = self._length(across, down)
        for heading, (x, y) in self._STEPS.items():
            if steps and (x * steps, y * steps) == (across, down):
                return heading
        return None

    # Neighbours and distance

    def step(self, cell: Cell, heading: Heading, distance: int = 1) -> Cell:
        """The cell so far away on that heading. It may be off the grid."""
        (x, y), (across, down) = self._point(cell), self._unit(heading)
        return self._at(x + across * distance, y + down * distance)

    def distance(self, start: Cell, end: Cell) -> int:
        """The fewest steps from one cell to the other, on any of the `headings`."""
        return self._length(*self._offset(start, end))

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells of the grid that touch `cell`, even at a corner, clockwise from north."""
        near = self._around.get(cell)
        if near is None:
            near = self._next_to(cell, self.headings)
            if cell in self:
                self._around[cell] = near
        return near

    def beside(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells of the grid that share a side with `cell`, clockwise from north."""
        return self._next_to(cell, self.sides)

    def reach(
        self,
        start: Cell | Iterable[Cell],
        most: int | None = None,
        *,
        avoiding: Container[Cell] = (),
        headings: Iterable[Heading] | None = None,
    ) -> dict[Cell, int]:
        """The fewest steps to each cell within `most` of `start`, or of the nearest of several.

        The way enters none of `avoiding`, and keeps to `headings` if they are given.
        """
        ways = None if headings is None else tuple(headings)
        steps = dict.fromkeys([start] if isinstance(start, Cell) else start, 0)
        queue = deque(steps)
        while queue and (most is None or steps[queue[0]] < most):
            cell = queue.popleft()
            for near in self.around(cell) if ways is None else self._next_to(cell, ways):
                if near not in steps and near not in avoiding:
                    steps[near] = steps[cell] + 1
                    queue.append(near)
        return steps

    # Lines, arcs and sight

    def ray(self, cell: Cell, heading: Heading) -> tuple[Cell, ...]:
        """The cells straight ahead of `cell`, nearest first, up to the edge of the grid."""
        ray = self._rays.get((cell, heading))
        if ray is None:
            if cell not in self._places:
                return ()
            ahead = self._next_to(cell, [heading])
            ray = self._rays[cell, heading] = ahead and ahead + self.ray(ahead[0], heading)
        return ray

    def arc(self, cell: Cell, heading: Heading, first: int, last: int, most: int) -> "CellSet":
        """The cells within `most` steps that lie between two turns from `heading`, or on either.

        The turns are as for `turned`: from -1 to 1 is the arc ahead. `cell` is in no arc.
        """
        if first > last:
            raise ValueError(f"an arc runs clockwise, so it cannot run from {first} to {last}")
        turns = (first, *range(first, min(last, first + len(self.headings)) + 1))
        edges = [self._unit(self.turned(heading, points)) for points in turns]
        x, y = self._point(cell)
        # Between two neighbouring headings, a cell is some steps on one and the rest on the other.
        return self.set_of(
            self._at(x + some * a + (steps - some) * c, y + some * b + (steps - some) * d)
            for (a, b), (c, d) in pairwise(edges)
            for steps in range(1, min(most, self.width + self.height) + 1)
            for some in range(steps + 1)
        )

    def between(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        """The line of sight, less its ends: at each step, the cell nearest to the straight line.

        Of two that are equally near it takes the southern, or else the eastern, from either end.
        """
        (x, y), (across, down) = self._point(start), self._offset(start, end)
        steps = self._length(across, down)
        return tuple(
            self._nearest(x * steps + across * step, y * steps + down * step, steps)
            for step in range(1, steps)
        )

    def in_the_way(self, start: Cell, end: Cell, obstacles: Container[Cell]) -> Cell | None:
        """The first obstacle `between` two cells, or None if each is in sight of the other."""
        return next((cell for cell in self.between(start, end) if cell in obstacles), None)

    # What the shape of the cells decides

    def _point(self, cell: Cell) -> Point:
        return cell

    def _at(self, x: int, y: int) -> Cell:
        return self._cell(x, y)

    def _length(self, across: int, down: int) -> int:
        return max(abs(across), abs(down))

    def _nearest(self, x: int, y: int, parts: int) -> Cell:
        """The cell that holds the point `(x / parts, y / parts)`."""
        return self._at((2 * x + parts) // (2 * parts), (2 * y + parts) // (2 * parts))

    # The rest follows from those

    def _offset(self, start: Cell, end: Cell) -> Point:
        (x, y), (far_x, far_y) = self._point(start), self._point(end)
        return far_x - x, far_y - y

    def _index(self, heading: Heading) -> int:
        if heading not in self.headings:
            raise ValueError(f"{self!r} has the headings {listing(self.headings)}, not {heading}")
        return self.headings.index(heading)

    def _unit(self, heading: Heading) -> Point:
        return self._STEPS[self.headings[self._index(heading)]]

    def _next_to(self, cell: Cell, headings: Iterable[Heading]) -> tuple[Cell, ...]:
        return tuple(near for way in headings if (near := self.step(cell, way)) in self._places)

    @cached_property
    def _shifts(self) -> dict[Heading, list[tuple[int, int]]]:
        return {heading: self._shifts_of(heading) for heading in self.headings}

    def _shifts_of(self, heading: Heading) -> list[tuple[int, int]]:
        """How many places on a step moves some cells, and their bits. A column moves as one."""
        every = self.everywhere.bits
        first_column = every // ((1 << self.width) - 1)  # As 111111 // 111 is 001001.
        found: dict[int, int] = {}
        for top in self.row(1):
            column, row = self.step(top, heading)
            if 1 <= column <= self.width:
                places = (row - 1) * self.width + column - top.column
                stay_on = (first_column << (top.column - 1)) & (every >> max(0, places))
                found[places] = found.get(places, 0) | stay_on
        return list(found.items())

    @cached_property
    def by_name(self) -> Mapping[str, Cell]:
        """Each cell by its name, as `str` writes it."""
        return {str(cell): cell for cell in self.cells}

    def _shape(self) -> tuple[object, ...]:
        return len(self.headings), self.width, self.height, self.columns

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._shape() == other._shape()

    def __hash__(self) -> int:
        return hash(self._shape())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.width, self.height, self.columns, self.advice, self.numbers)

    def __str__(self) -> str:
        return f"{self.cells[0]} to {self.cells[-1]}"

    def __repr__(self) -> str:
        columns = f", {self.columns!r}" if self.columns else ""
        return f"{type(self).__name__}({self.width}, {self.height}{columns})"


class CellSet:
    """An immutable set of cells of one grid, in reading order. `Grid.set_of` makes one.

    `|`, `&` and `-` take another set or any cells. Bit n of `bits` stands for `grid.cells[n]`.
    """

    __slots__ = ("bits", "grid")

    def __init__(self, grid: Grid, bits: int = 0) -> None:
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
        return CellSet(self.grid, self.bits | _bits_at(self.grid, cells))

    def __and__(self, cells: Iterable[Cell]) -> "CellSet":
        return CellSet(self.grid, self.bits & _bits_at(self.grid, cells))

    def without(self, cells: Iterable[Cell]) -> "CellSet":
        """This set less the cells."""
        return CellSet(self.grid, self.bits & ~_bits_at(self.grid, cells))

    __sub__ = without

    def isdisjoint(self, cells: Iterable[Cell]) -> bool:
        """Whether none of the cells is in the set."""
        return not self.bits & _bits_at(self.grid, cells)

    def holds_each_once(self, cells: Iterable[Cell]) -> bool:
        """Whether every one of the cells is in the set, and none is named twice."""
        places, left = self.grid._places, self.bits
        for cell in cells:
            if (place := places.get(cell)) is None or not left & (bit := 1 << place):
                return False
            left ^= bit
        return True

    def at_most(self, number: int) -> int:
        """The number, or the size of the set if that is smaller."""
        size = self.bits.bit_count()
        return number if number < size else size

    def moved(self, *headings: Heading) -> "CellSet":
        """The cells of the grid that lie one step from these, on any of the headings."""
        shifts, moved = self.grid._shifts, 0
        for heading in headings:
            for places, stay_on in shifts[heading]:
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


def _bits_at(grid: Grid, cells: Iterable[Cell]) -> int:
    """The bits of those of the cells that are on the grid."""
    if type(cells) is CellSet and (cells.grid is grid or cells.grid == grid):
        return cells.bits
    places, bits = grid._places, 0
    for cell in cells:
        if (place := places.get(cell)) is not None:
            bits |= 1 << place
    return bits
