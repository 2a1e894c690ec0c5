"""The courses that a ship can sail, and where they end."""

from collections.abc import Iterator

from referee.grid import Cell, CellSet, Heading
from referee_naval_panic.board import FORWARD, GRID, OFF, OPEN_SEA, Destination, rows_to_port
from referee_naval_panic.questions import (
    bends,
    closed_squares,
    exact_into_port,
    passes_under,
    starts_fights,
)
from referee_naval_panic.ships import Kind
from referee_naval_panic.state import View

_WAYS = {side: (*ways, Heading.W, Heading.E) for side, ways in FORWARD.items()}


def obstacles(view: View, kind: Kind) -> CellSet:
    """The squares that a ship of the type cannot pass."""
    closed = closed_squares(view, kind)
    return closed if passes_under(view, kind) else view.public.sea.occupied | closed


def courses_to_port(side: str, start: Cell) -> list[tuple[Cell, ...]]:
    """The squares on each straight course into port, which is no wider than the board."""
    rows = rows_to_port(side, start)
    ways = (way for way in FORWARD[side] if 1 <= start.column + way.across * rows <= GRID.width)
    return [GRID.ray(start, way) for way in ways]


def _between(start: Cell, end: Cell) -> tuple[Cell, ...] | None:
    """The squares that a straight course passes, or None if none leads there."""
    way = start.heading_to(end)
    return way and GRID.ray(start, way)[: start.distance(end) - 1]


def can_bend_to(view: View, start: Cell, end: Destination, count: int, among: CellSet) -> bool:
    """Whether the ship on `start` has a bending course of that count, clear of those squares."""
    ship = view.public.sea.ships[start]
    found = view.public.sea.reach(ship.side, start, count, among)
    if isinstance(end, Cell):
        return end in found.squares
    return count in found.into_port if exact_into_port(view, ship.kind) else bool(found.into_port)


def enough_for_port(view: View, start: Cell, count: int) -> bool:
    """Whether the count is right for a straight course into port."""
    ship = view.public.sea.ships[start]
    rows = rows_to_port(ship.side, start)
    return count == rows or (count > rows and not exact_into_port(view, ship.kind))


def in_the_way(view: View, start: Cell, end: Destination, count: int) -> list[Cell] | None:
    """None if the move has a clear course. Otherwise, what stops each straight one."""
    ship = view.public.sea.ships[start]
    among = obstacles(view, ship.kind)
    if bends(view, ship.kind):
        return None if can_bend_to(view, start, end, count, among) else []
    if isinstance(end, Cell):
        courses = [] if (passed := _between(start, end)) is None else [passed]
    else:
        courses = courses_to_port(ship.side, start)
    if any(map(among.isdisjoint, courses)):
        return None
    return [next(cell for cell in course if cell in among) for course in courses]


def squares_entered(view: View, start: Cell, end: Destination) -> list[Cell]:
    """The squares that the ship on `start` enters on its way to `end`, in order.

    Into port it takes the first clear line, trying straight ahead first. Of a course that may bend,
    only the last square is known.
    """
    ship = view.public.sea.ships[start]
    if bends(view, ship.kind):
        return [end] if isinstance(end, Cell) else []
    if isinstance(end, Cell):
        return [*(_between(start, end) or ()), end]
    clear = filter(obstacles(view, ship.kind).isdisjoint, courses_to_port(ship.side, start))
    return list(next(clear, ()))


def moves(view: View, side: str, kind: Kind, count: int) -> Iterator[tuple[Cell, Destination]]:
    """Both ends of every move that the side has for a roll. A ship's move into port comes first."""
    ships, enforces = view.public.sea.ships, view.setup.enforces
    among = obstacles(view, kind) if enforces("clear-course") else OPEN_SEA
    closed = closed_squares(view, kind)
    boards = view.settings.mode == "battle" and (
        starts_fights(view, kind) or not enforces("merchant-defends")
    )
    ends = _bending_ends if bends(view, kind) else _straight_ends
    for start, ship in ships.items():
        if ship.kind != kind or ship.side != side:
            continue
        for end in ends(view, side, start, count, among):
            other = ships.get(end) if isinstance(end, Cell) else None
            if end not in closed and (not other or (boards and other.side != side)):
                yield start, end


def _bending_ends(
    view: View, side: str, start: Cell, count: int, among: CellSet
) -> Iterator[Destination]:
    if can_bend_to(view, start, OFF, count, among):
        yield OFF
    yield from view.public.sea.reach(side, start, count, among).squares


def _straight_ends(
    view: View, side: str, start: Cell, count: int, among: CellSet
) -> Iterator[Destination]:
    if enough_for_port(view, start, count) and any(
        map(among.isdisjoint, courses_to_port(side, start))
    ):
        yield OFF
    for way in _WAYS[side]:
        if 0 < count <= len(ray := GRID.ray(start, way)) and among.isdisjoint(ray[: count - 1]):
            yield ray[count - 1]


def enemies_around(view: View, cell: Cell) -> list[Cell]:
    """The squares of the enemies that touch the ship on `cell`."""
    ships = view.public.sea.ships
    side = ships[cell].side
    return [near for near in GRID.around(cell) if near in ships and ships[near].side != side]
