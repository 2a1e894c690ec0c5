"""Every berth that a ship might have, numbered so that a set of berths is one integer."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from referee.budget import Budget
from referee.fleet.shapes import Pose
from referee.fleet.ships import Fleet, Ship
from referee.grid import Grid

Spacing: TypeAlias = Literal["apart", "touching", "overlapping"]

_MOST_REMEMBERED = 8192
_BITS_A_STEP = 4096


class Numbered(NamedTuple):
    """The `group` of ships that it is for, its cells as `places` and as bits, and what it bars."""

    group: int
    places: tuple[int, ...]
    cells: int
    barred: int


class Berths:
    """A bit for each group of like ships, each of its shapes, and each cell to start that from.

    Cells are numbered as in a `CellSet`. `cost` is the steps that one operation on a set takes.
    """

    def __init__(
        self, width: int, height: int, shapes: tuple[tuple[Pose, ...], ...], spacing: Spacing
    ) -> None:
        self.width, self.height, self.spacing = width, height, spacing
        self.of_group: list[int] = []
        self.longest = [max(map(len, each), default=0) for each in shapes]
        self._starts: list[int] = []
        self._blocks: list[tuple[int, tuple[int, ...]]] = []
        self._through_first = end = 0
        for group, own in enumerate(shapes):
            berths = 0
            for shape in own:
                offsets = tuple(row * width + column for column, row in shape)
                columns, rows = (max(along) for along in zip(*shape, strict=True))
                # The gap takes the bits of berths that would start above the field.
                start = end + max(offsets)
                end = start + width * height
                in_a_row = (1 << max(0, width - columns)) - 1
                berths |= sum(in_a_row << row * width for row in range(height - rows)) << start
                self._through_first |= sum(1 << max(offsets) - n for n in offsets) << (
                    start - max(offsets)
                )
                self._starts.append(start)
                self._blocks.append((group, offsets))
            self.of_group.append(berths)
        self.all = sum(self.of_group)
        self.cost = 1 + end // _BITS_A_STEP
        self._is_small = end <= _MOST_REMEMBERED
        self.cost_to_look_up = self.cost * (1 if self._is_small else 4)
        self._known: dict[int, Numbered] = {}

    def through(self, place: int) -> int:
        """The berths that hold a cell."""
        return self._through_first << place & self.all

    def through_any(self, cells: int) -> int:
        """The berths that hold any of some cells."""
        found, first = 0, self._through_first
        for place in members(cells):
            found |= first << place
        return found & self.all

    def places(self, number: int) -> tuple[int, ...]:
        """The cells of a berth."""
        block = bisect_right(self._starts, number) - 1
        first = number - self._starts[block]
        return tuple([first + offset for offset in self._blocks[block][1]])

    def __getitem__(self, number: int) -> Numbered:
        berth = self._known.get(number)
        if berth is None:
            group = self._blocks[bisect_right(self._starts, number) - 1][0]
            places = self.places(number)
            cells = sum(1 << place for place in places)
            berth = Numbered(group, places, cells, self.through_any(self._kept_clear(places)))
            if self._is_small:
                self._known[number] = berth
        return berth

    def _kept_clear(self, places: tuple[int, ...]) -> int:
        if self.spacing == "overlapping":
            return 0
        reach, cells = int(self.spacing == "apart"), 0
        for row, column in (divmod(place, self.width) for place in places):
            left, right = max(0, column - reach), min(self.width, column + reach + 1)
            for near in range(max(0, row - reach), min(self.height, row + reach + 1)):
                cells |= (1 << right) - (1 << left) << near * self.width
        return cells


# They follow from the options alone, and making them again would double the cost of a world.
# A few are enough, and one of a large field can take some megabytes.
_berths_for = lru_cache(maxsize=4)(Berths)


class Candidates:
    """A fleet's ships in `groups` that nothing tells apart, and all their `berths` on a grid.

    `names` are those that the answers use, and `poses(ship)` gives the ways for a ship to lie.
    Without `by_kind`, ships of one size and shape that no answer names are in one group.
    """

    def __init__(
        self,
        grid: Grid,
        fleet: Fleet,
        names: Iterable[str],
        poses: Callable[[Ship], Iterable[Pose]],
        spacing: Spacing,
        budget: Budget,
        by_kind: bool = True,
    ) -> None:
        called: dict[Ship, list[str]] = {ship: [] for ship in fleet}
        for name in dict.fromkeys(names):
            for ship in fleet.named(name):
                called[ship].append(name)
        alike: dict[object, list[Ship]] = {}
        for ship in sorted(fleet, key=lambda ship: -ship.size):
            sort = ship.kind if by_kind else (ship.size, ship.shape)
            alike.setdefault((sort, *called[ship]), []).append(ship)
        self.grid, self.fleet, self.groups = grid, fleet, tuple(map(tuple, alike.values()))
        shapes = tuple(tuple(dict.fromkeys(poses(group[0]))) for group in self.groups)
        blocks = sum(map(len, shapes))
        budget.spend(blocks * (1 + blocks * len(grid.cells) // 20_000))
        self.berths = _berths_for(grid.width, grid.height, shapes, spacing)


def members(bits: int) -> Iterator[int]:
    """The number of each bit that is set, from the lowest."""
    digits = bin(bits)[:1:-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)
