"""The room that is left on a square grid, and whether some ships fit into it."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from referee.dice import sample
from referee.fleet.shapes import Pose, extent
from referee.fleet.ships import Ship
from referee.grid import Cell, CellSet, Heading

Wanted: TypeAlias = tuple[int, ...]
"""How many ships of each of a room's `models` need a berth."""


class _Stencil(NamedTuple):
    """A pose as bits from its first cell: its cells, what it `takes`, and where it can start."""

    offsets: tuple[int, ...]
    takes: int
    starts: int


class Site(NamedTuple):
    """A berth for a ship like that `model`: a stencil, laid from the bit `first`."""

    model: int
    stencil: _Stencil
    first: int


Plan: TypeAlias = tuple[Site, ...] | Literal["impossible", "unknown"]
_Position: TypeAlias = tuple[int, Wanted]
_Branch: TypeAlias = tuple[Site | None, _Position]


class Room:
    """Berths for some ships beside those that have `taken` cells.

    `models` has a ship of each size and shape, from the largest. `free` has the cells as bits, in
    rows that are two wider than the grid's. Where ships keep `apart`, each of their cells also
    takes those to its right and below. Two ships then touch just if they take the same cell.
    """

    def __init__(
        self, taken: CellSet, ships: Iterable[Ship], ways: Iterable[Heading], apart: bool
    ) -> None:
        self._grid = grid = taken.grid
        self._stride, self._apart, ways = grid.width + 2, apart, tuple(ways)
        alike: dict[object, list[Ship]] = {}
        for ship in sorted(ships, key=lambda ship: -ship.size):
            alike.setdefault((ship.size, ship.shape), []).append(ship)
        self.models = [each[0] for each in alike.values()]
        self.wanted: Wanted = tuple(map(len, alike.values()))
        self._stencils = [[*map(self._stencil, ship.poses(ways))] for ship in self.models]
        self._most_poses = max([len(ways), *map(len, self._stencils)])
        row, others = (1 << grid.width) - 1, 0
        for n in range(grid.height):
            others |= (taken.bits >> n * grid.width & row) << n * self._stride
        field = self._box(grid.width, grid.height)
        self.free = self._with_margin(field) & ~self._with_margin(others)

    def _box(self, width: int, height: int) -> int:
        if width < 1 or height < 1:
            return 0
        first_column = ((1 << height * self._stride) - 1) // ((1 << self._stride) - 1)
        return first_column * ((1 << width) - 1)

    def _stencil(self, pose: Pose) -> _Stencil:
        places = sorted(row * self._stride + column for column, row in pose)
        (columns, rows), offsets = extent(pose), tuple(place - places[0] for place in places)
        corners = self._box(self._grid.width - columns + 1, self._grid.height - rows + 1)
        takes = self._with_margin(sum(1 << offset for offset in offsets))
        return _Stencil(offsets, takes, corners << places[0])

    def _with_margin(self, cells: int) -> int:
        if self._apart:
            cells |= cells << 1
            cells |= cells << self._stride
        return cells

    def _starts(self, free: int, model: int) -> list[tuple[_Stencil, int]]:
        """Each stencil of a model, and the bits at which it can start."""
        if self._apart:
            free &= free >> 1
            free &= free >> self._stride
        found = []
        for stencil in self._stencils[model]:
            starts = stencil.starts
            for offset in stencil.offsets:
                starts &= free >> offset
            found.append((stencil, starts))
        return found

    def cells_for(self, ship: Ship) -> CellSet:
        """The cells of all berths for a ship."""
        model = [(each.size, each.shape) for each in self.models].index((ship.size, ship.shape))
        held, grid = _held(self._starts(self.free, model)), self._grid
        row = (1 << grid.width) - 1
        rows = ((held >> n * self._stride & row) << n * grid.width for n in range(grid.height))
        return CellSet(grid, sum(rows))

    def cells_of(self, site: Site) -> tuple[Cell, ...]:
        places = (divmod(site.first + offset, self._stride) for offset in site.stencil.offsets)
        return tuple(self._grid.cell(column + 1, row + 1) for row, column in places)

    def some_sites(self, model: int, rng: Random, most: int) -> Iterator[Site]:
        """So many of a model's berths at random, without listing the others."""
        starts = self._starts(self.free, model)
        for place in sample(rng, range(sum(bits.bit_count() for _, bits in starts)), most):
            for stencil, bits in starts:
                if 0 <= place < bits.bit_count():
                    yield Site(model, stencil, _member_at(bits, place))
                place -= bits.bit_count()

    def leaves_room(self, site: Site, effort: int) -> bool:
        """Whether the other ships are found to fit once one has this berth."""
        return isinstance(self._pack(_after((self.free, self.wanted), site), effort), tuple)

    def is_too_small(self, effort: int) -> bool:
        """Whether a search proves that the ships do not all fit."""
        return self._pack((self.free, self.wanted), effort) == "impossible"

    def _pack(self, position: _Position, effort: int) -> Plan:
        return () if self._fit_in_order(*position) else self.plan(effort, position)

    def _fit_in_order(self, free: int, wanted: Wanted) -> bool:
        """Whether each ship finds room in the first berth that is left, so needs no search."""
        for model, number in enumerate(wanted):
            for stencil, starts in self._starts(free, model) if number else ():
                while number and starts:
                    first = starts & -starts
                    if free & (taken := stencil.takes * first) == taken:
                        free, number = free ^ taken, number - 1
                    starts = (starts ^ first) & free
            if number:
                return False
        return True

    def plan(self, effort: int, start: _Position | None = None) -> Plan:
        """A berth for each ship. `effort` bounds the search, and is about a microsecond a unit."""
        dead_ends: set[_Position] = set()
        start = start or (self.free, self.wanted)
        # Filling cell by cell suits a tight field, and going ship by ship one with awkward gaps.
        for share, by_cell in (16, True), (16, False), (2, True), (3, False):
            if (plan := self._search(start, effort // share, by_cell, dead_ends)) != "unknown":
                return plan
        return "unknown"

    def cost(self, free: int, wanted: Wanted) -> int:
        """The effort of looking at one position."""
        models = len(wanted) - wanted.count(0)
        return 2 * (1 + models) * (1 + self._most_poses) * (1 + free.bit_length() // 4000)

    def _search(
        self, start: _Position, effort: int, by_cell: bool, dead_ends: set[_Position]
    ) -> Plan:
        # A fleet may have more ships than Python has room for calls.
        path: list[_Branch] = [(None, start)]
        untried = [self._branches(*start, by_cell)]
        while path:
            if not any(path[-1][1][1]):
                return tuple(site for site, _ in path if site)
            if effort < 0:
                return "unknown"
            if (branch := next(untried[-1], None)) is None:
                dead_ends.add(path.pop()[1])
                untried.pop()
                continue
            effort -= self.cost(*branch[1])
            if branch[1] not in dead_ends:
                path.append(branch)
                untried.append(self._branches(*branch[1], by_cell))
        return "impossible"

    def _branches(self, free: int, wanted: Wanted, by_cell: bool) -> Iterator[_Branch]:
        """The ways to fill the first usable cell or leave it empty, or to place the largest."""
        starts, usable, needed = {}, 0, 0
        for model, number in enumerate(wanted):
            if number:
                starts[model] = self._starts(free, model)
                usable |= self._with_margin(_held(starts[model]))
                sizes = [stencil.takes.bit_count() for stencil in self._stencils[model]]
                needed += number * min(sizes, default=1)
                if usable.bit_count() < needed:
                    return
        first = usable & -usable
        for model in starts if by_cell else [min(starts)]:
            for stencil, bits in starts[model]:
                for place in _members(bits & first if by_cell else bits):
                    site = Site(model, stencil, place)
                    yield site, _after((usable, wanted), site)
        if by_cell:
            yield None, (usable ^ first, wanted)


def _after(position: _Position, site: Site) -> _Position:
    (free, wanted), model = position, site.model
    left = (*wanted[:model], wanted[model] - 1, *wanted[model + 1 :])
    return free & ~(site.stencil.takes << site.first), left


def _held(starts: list[tuple[_Stencil, int]]) -> int:
    cells = 0
    for stencil, bits in starts:
        for offset in stencil.offsets:
            cells |= bits << offset
    return cells


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _member_at(bits: int, place: int) -> int:
    """Which bit is set after so many lower ones."""
    places = range(bits.bit_length())
    return bisect(places, place, key=lambda bit: (bits & (2 << bit) - 1).bit_count())


def is_roomy(
    width: int, height: int, apart: bool, diagonals: bool, placed: list[int], left: list[int]
) -> bool:
    """Whether lines of the sizes `left` surely find room, going down anywhere from the longest.

    The proof lays berths for each size across the field in a lattice, too many for the other
    ships to spoil.
    """
    gap, others = 2 * apart, list(placed)
    for size in sorted(set(left), reverse=True):
        others += [size] * left.count(size)
        spoilt = 0
        for other in others[:-1]:
            along = (other + gap + size - 2) // (size + gap) + 1
            down = (other + gap - 1) // (1 + gap) + 1
            spoilt += along * down if diagonals and apart else max(along, down)
        if spoilt >= (width + gap) // (size + gap) * ((height + gap) // (1 + gap)):
            return False
    return True
