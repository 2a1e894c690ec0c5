"""The ships that a side has."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import field, frozen

from referee.errors import BadSetup, Unreadable
from referee.fleet.copies import Copies, name_copies
from referee.fleet.shapes import (
    EVERY_WAY,
    STRAIGHT,
    Pose,
    extent,
    hangs_together,
    lines,
    pose_of,
    read_shape,
    turnings,
)
from referee.grid import Cell, Grid, Heading
from referee.text import fold, quote, split, tidy, unquote

MOST_SHIPS = 500
"""The limit on the size of a fleet."""

_NUMBERED = re.compile(r"(.*\S)\s([0-9]{1,9})")
# A name, and then the marks of a drawing or else rows of other marks.
_DRAWN = r'("(?:[^"]|"")++"|[^/]+?)\s([xX.…]++|[^\s/]++ ?/.*)'
_ENDS_IN_MARKS = r"\s[xX.…]++$"


@frozen(cache_hash=True)
class Ship:
    """One ship. Copies of a `kind` are named `cruiser-1` and `cruiser-2`.

    `size` is what the game measures it in, such as cells or masts. `shape` is a drawing such as
    `XXX/.X.`, for a ship that is no straight line.
    """

    name: str
    kind: str
    size: int
    shape: str | None = None

    def poses(self, ways: Iterable[Heading] = STRAIGHT) -> tuple[Pose, ...]:
        """Each way to lie, as the columns and rows of its cells from the top left.

        A line runs in any of the `ways`. A shape is turned by right angles, or mirrored.
        """
        return turnings(self.shape) if self.shape else lines(self.size, ways)

    def can_take(self, cells: Sequence[Cell]) -> bool:
        """Whether the cells have its size and shape, or lie in a line if it is straight."""
        return len(cells) == self.size and pose_of(cells) in self.poses(EVERY_WAY)

    @property
    def is_joined(self) -> bool:
        """Whether its cells hang together, if only by their corners."""
        return self.shape is None or hangs_together(turnings(self.shape)[0])

    def __str__(self) -> str:
        return self.name


@frozen
class Fleet:
    """A side's ships, in the order listed. `size` is the sum of their sizes."""

    ships: tuple[Ship, ...]
    size: int = field(init=False, eq=False, repr=False)
    _copies: Copies[Ship] = field(init=False, eq=False, repr=False)

    @size.default
    def _add_sizes(self) -> int:
        return sum(ship.size for ship in self.ships)

    @_copies.default
    def _index(self) -> Copies[Ship]:
        return Copies((ship.name, ship.kind, ship) for ship in self.ships)

    @classmethod
    def of(cls, ships: Iterable[tuple[str, int | str]]) -> "Fleet":
        """A fleet from kinds, each with a size or a shape. A kind given twice means two ships."""
        listed = list(ships)
        if len(listed) > MOST_SHIPS:
            problem = "{got} ships are past the limit of {most} in a fleet"
            raise Unreadable(problem, code="too-many-ships", got=len(listed), most=MOST_SHIPS)
        first: dict[str, Ship] = {}
        models = []
        for kind, form in listed:
            size, shape = read_shape(kind, form) if isinstance(form, str) else (form, None)
            models.append(model := first.setdefault(fold(kind), Ship(kind, kind, size, shape)))
            if not _is_like(model, size, shape):
                sizes = model.shape or model.size, shape or size
                problem = "{ship:quoted} is given as both {sizes}"
                raise Unreadable(problem, code="two-sizes", ship=model.kind, sizes=sizes)
        names = zip(name_copies([model.kind for model in models]), models, strict=True)
        fleet = tuple(Ship(name, each.kind, each.size, each.shape) for name, each in names)
        spellings = Counter(fold(ship.name) for ship in fleet)
        spellings.update({fold(ship.kind) for ship in fleet if ship.name != ship.kind})
        for ship in fleet:
            if spellings[fold(ship.name)] > 1:
                problem = "two ships would both be called {ship:quoted}"
                raise Unreadable(problem, code="ships-alike", ship=ship.name)
        return cls(fleet)

    @classmethod
    def read(cls, text: str) -> "Fleet":
        """A fleet from a list such as `carrier XXX/.X./.X., cruiser 3, cruiser 3`."""
        ships = [_read_ship(item) for item in split(text)]
        if not ships:
            raise Unreadable(
                "a fleet needs at least one ship, such as 'cruiser 3'", code="no-ships"
            )
        return cls.of((kind.lower(), form) for kind, form in ships)

    def named(self, name: str) -> tuple[Ship, ...]:
        """The ships that a name can mean: one, every copy of a kind, or none."""
        return self._copies.named(name)

    def spelt(self, name: str) -> str:
        """The fleet's own spelling of a ship or a kind. An unknown name is left as it is."""
        for ship in self.named(name):
            return ship.kind if fold(name) == fold(ship.kind) else ship.name
        return name

    def size_of(self, names: Iterable[str | None]) -> int:
        """The sizes of the named ships, added up."""
        return sum(self.named(name)[0].size for name in names if name)

    def must_fit(self, grid: Grid) -> None:
        """Raise `BadSetup` if a ship is too long for the grid, or all have too many cells."""
        width, height, area = grid.width, grid.height, len(grid.cells)
        for ship in self.ships:
            facts = {"ship": ship.kind, "size": ship.size, "width": width, "height": height}
            if ship.shape is None and ship.size > max(width, height):
                problem = (
                    "the {ship}, of {size} cells, is too long for a field of {width} by {height}"
                )
                raise BadSetup(problem, "fleet", code="ship-too-long", **facts)
            boxes = map(extent, ship.poses()) if ship.shape else [(1, 1)]
            if not any(columns <= width and rows <= height for columns, rows in boxes):
                problem = "the {ship}, {shape}, is too large for a field of {width} by {height}"
                raise BadSetup(problem, "fleet", code="ship-too-large", shape=ship.shape, **facts)
        if self.size > area:
            problem = "the fleet takes {size} cells, and the field has {area:count cell}"
            raise BadSetup(problem, "fleet", code="fleet-too-large", size=self.size, area=area)

    @property
    def kinds(self) -> tuple[str, ...]:
        """Each kind of ship, once."""
        return tuple(dict.fromkeys(ship.kind for ship in self.ships))

    def __iter__(self) -> Iterator[Ship]:
        return iter(self.ships)

    def __len__(self) -> int:
        return len(self.ships)

    def __str__(self) -> str:
        return ", ".join(map(_written, self.ships))


def _written(ship: Ship) -> str:
    if ship.shape is None:
        return f"{quote(ship.kind)} {ship.size}"
    looks_drawn = "/" in ship.kind or re.search(_ENDS_IN_MARKS, ship.kind) is not None
    return f"{quote(ship.kind, always=looks_drawn)} {ship.shape}"


def _is_like(ship: Ship, size: int, shape: str | None) -> bool:
    if ship.shape and shape and ship.shape != shape:
        return turnings(shape)[0] in ship.poses()
    return (ship.size, ship.shape) == (size, shape)


def _read_ship(item: str) -> tuple[str, int | str]:
    drawn = None if _NUMBERED.fullmatch(_tidied(item)) else re.fullmatch(_DRAWN, _tidied(item))
    if drawn and fold(kind := unquote(drawn[1])):
        if re.search(_ENDS_IN_MARKS, drawn[1]) or re.search(r"[^\s/]\s+[^\s/]", drawn[2]):
            problem = "{got:quoted} needs / between the rows of its shape, and no spaces in a row"
            raise Unreadable(problem, code="spaced-shape", got=item)
        return kind, drawn[2]
    kind, size = _read_numbered(item, "cruiser 3")
    if size < 1:
        problem = "the size of {ship:quoted} must be at least {least}"
        raise Unreadable(problem, code="ship-size", ship=kind, least=1)
    return kind, size


def read_numbered(text: str, example: str) -> list[tuple[str, int]]:
    """The names and numbers of a list such as `destroyer 3, u-boat 2`."""
    return [_read_numbered(item, example) for item in split(text)]


def _read_numbered(item: str, example: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(_tidied(item))
    if not found or not fold(unquote(found[1])):
        problem = "{got:quoted} should be a name and a number, such as '{example}'"
        raise Unreadable(problem, code="expected-name-and-number", got=item, example=example)
    return unquote(found[1]), int(found[2])


def _tidied(item: str) -> str:
    return item if '"' in item else tidy(item)
