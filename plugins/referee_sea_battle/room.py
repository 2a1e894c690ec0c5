"""The room that is left on a field, and whether some straight ships fit into it."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from referee.dice import sample
from referee.grid import Cell, CellSet, Grid, Heading
from referee_sea_battle.remembering import remembered

Line: TypeAlias = tuple[int, int, int]
"""A ship's first bit, the bits from one of its cells to the next, and its size."""

Ships: TypeAlias = tuple[tuple[int, int], ...]
"""Each size, from the longest, with the number of such ships."""

Plan: TypeAlias = tuple[Line, ...] | Literal["impossible", "unknown"]


class Room(NamedTuple):
    """The `free` cells as bits, in rows of `stride` whose last bit is never free.

    Where ships keep `apart`, each of their cells also takes those to its right and below, on a
    field that is one larger each way. Two ships then touch just if they take the same cell.
    """

    free: int
    stride: int
    steps: tuple[int, ...]
    apart: bool

    @classmethod
    def beside(cls, taken: CellSet, ways: Iterable[Heading], apart: bool) -> "Room":
        width, height, stride = taken.grid.width, taken.grid.height, taken.grid.width + 2
        step = {Heading.E: 1, Heading.S: stride, Heading.SE: stride + 1, Heading.NE: stride - 1}
        row, field, ships = (1 << width) - 1, 0, 0
        for n in range(height):
            field |= row << n * stride
            ships |= (taken.bits >> n * width & row) << n * stride
        room = cls(0, stride, tuple(step[way] for way in ways if way in step), apart)
        return room._replace(free=room.with_margin(field) & ~room.with_margin(ships))

    def with_margin(self, cells: int) -> int:
        if self.apart:
            cells |= cells << 1
            cells |= cells << self.stride
        return cells

    def starts(self, size: int) -> dict[int, int]:
        """For each step, the bits at which a ship of that size can start."""
        spots, found = self.free, {}
        if self.apart:
            spots &= spots >> 1
            spots &= spots >> self.stride
        for step in self.steps if size > 1 else (1,):
            bits, length = spots, 1
            while length < size:
                more = min(length, size - length)
                bits, length = bits & bits >> more * step, length + more
            found[step] = bits
        return found

    def lines(self, size: int) -> Iterator[Line]:
        """Every berth for a ship of that size."""
        for step, starts in self.starts(size).items():
            yield from ((first, step, size) for first in _members(starts))

    def some_lines(self, size: int, rng: Random, most: int) -> Iterator[Line]:
        """So many of the `lines` at random, without listing the others."""
        starts = self.starts(size)
        for place in sample(rng, range(sum(bits.bit_count() for bits in starts.values())), most):
            for step, bits in starts.items():
                if 0 <= place < bits.bit_count():
                    yield _member_at(bits, place), step, size
                place -= bits.bit_count()

    def after(self, line: Line) -> "Room":
        first, step, size = line
        taken = self.with_margin(_swept(1, step, size)) << first
        return Room(self.free & ~taken, self.stride, self.steps, self.apart)

    def cells_for(self, size: int, grid: Grid) -> CellSet:
        """The cells of all berths for a ship of that size."""
        held, row = _held(self.starts(size), size), (1 << grid.width) - 1
        rows = ((held >> n * self.stride & row) << n * grid.width for n in range(grid.height))
        return CellSet(grid, sum(rows))

    def cells_of(self, line: Line, grid: Grid) -> tuple[Cell, ...]:
        first, step, size = line
        places = (divmod(first + n * step, self.stride) for n in range(size))
        return tuple(grid.cell(column + 1, row + 1) for row, column in places)


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _member_at(bits: int, place: int) -> int:
    """Which bit is set after so many lower ones."""
    places = range(bits.bit_length())
    return bisect(places, place, key=lambda bit: (bits & (2 << bit) - 1).bit_count())


def _swept(starts: int, step: int, size: int) -> int:
    length = 1
    while length < size:
        more = min(length, size - length)
        starts, length = starts | starts << more * step, length + more
    return starts


def _held(starts: dict[int, int], size: int) -> int:
    cells = 0
    for step, bits in starts.items():
        cells |= _swept(bits, step, size)
    return cells


def less_one(ships: Ships, size: int) -> Ships:
    return tuple((each, left) for each, n in ships if (left := n - (each == size)))


def fits_in_order(room: Room, ships: Ships) -> bool:
    """Whether each ship finds room in the first berth that is left. If so, no search is needed."""
    free = room.free
    for size, number in ships:
        for step, starts in room._replace(free=free).starts(size).items():
            shape = room.with_margin(_swept(1, step, size))
            while number and starts:
                first = starts & -starts
                if free & (taken := shape * first) == taken:
                    free, number = free ^ taken, number - 1
                starts = (starts ^ first) & free
        if number:
            return False
    return True


def _bytes(plan: Plan, room: Room, ships: Ships, effort: int) -> int:
    return 300 + room.free.bit_length() // 7 + 100 * (len(plan) + len(ships))


@remembered(2, _bytes)
def pack(room: Room, ships: Ships, effort: int) -> Plan:
    """A berth for each ship. `effort` bounds the search, and is about a microsecond a unit."""
    dead_ends: set[tuple[int, Ships]] = set()
    # Filling cell by cell suits a tight field, and going ship by ship one with awkward gaps.
    for share, by_cell in (16, True), (16, False), (2, True), (3, False):
        if (plan := _search(room, ships, effort // share, by_cell, dead_ends)) != "unknown":
            return plan
    return "unknown"


def cost(room: Room, ships: Ships) -> int:
    """The effort of looking at one position."""
    return 4 * (1 + len(ships)) * (1 + len(room.steps)) // 2 * (1 + room.free.bit_length() // 4000)


_Branch: TypeAlias = tuple[Line | None, Room, Ships]


def _search(
    room: Room, ships: Ships, effort: int, by_cell: bool, dead_ends: set[tuple[int, Ships]]
) -> Plan:
    # A fleet may have more ships than Python has room for calls.
    path: list[_Branch] = [(None, room, ships)]
    untried = [_branches(room, ships, by_cell)]
    while path:
        if not path[-1][2]:
            return tuple(line for line, _, _ in path if line)
        if effort < 0:
            return "unknown"
        if (branch := next(untried[-1], None)) is None:
            _, room, ships = path.pop()
            untried.pop()
            dead_ends.add((room.free, ships))
            continue
        _, room, ships = branch
        effort -= cost(room, ships)
        if (room.free, ships) not in dead_ends:
            path.append(branch)
            untried.append(_branches(room, ships, by_cell))
    return "impossible"


def _branches(room: Room, ships: Ships, by_cell: bool) -> Iterator[_Branch]:
    """The ways to fill the first usable cell or leave it empty, or to place the longest ship."""
    starts, usable, needed = {}, 0, 0
    for size, number in ships:
        starts[size] = room.starts(size)
        usable |= room.with_margin(_held(starts[size], size))
        needed += number * (2 * size + 2 if room.apart else size)
        if usable.bit_count() < needed:
            return
    room = Room(usable, room.stride, room.steps, room.apart)
    first = next(_members(usable))
    here = ((first, step, n) for n in starts for step, at in starts[n].items() if at >> first & 1)
    for line in here if by_cell else room.lines(ships[0][0]):
        yield line, room.after(line), less_one(ships, line[2])
    if by_cell:
        yield None, room._replace(free=usable ^ 1 << first), ships


@remembered(1, lambda _, *arguments: 200 + 8 * sum(map(len, arguments[-2:])))
def is_roomy(
    width: int,
    height: int,
    apart: bool,
    diagonals: bool,
    fleet: tuple[int, ...],
    left: tuple[int, ...],
) -> bool:
    """Whether ships of the sizes `left` surely find room, going down anywhere from the longest.

    `left` has 0 for each ship of the `fleet` that is placed. The proof lays berths for each size
    across the field in a lattice, too many for the other ships to spoil.
    """
    gap, others = 2 * apart, [size for size, due in zip(fleet, left, strict=True) if not due]

    def spoilt(size: int, other: int) -> int:
        along, down = (
            (other + gap + size - 2) // (size + gap) + 1,
            (other + gap - 1) // (1 + gap) + 1,
        )
        return along * down if diagonals and apart else max(along, down)

    for size in sorted(set(left) - {0}, reverse=True):
        others += [size] * left.count(size)
        berths = (width + gap) // (size + gap) * ((height + gap) // (1 + gap))
        if sum(spoilt(size, other) for other in others[:-1]) >= berths:
            return False
    return True
