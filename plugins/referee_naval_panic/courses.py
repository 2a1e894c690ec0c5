"""The courses that a ship can sail, and where they end."""

from collections.abc import Iterator

from referee.grid import Cell, CellSet, Heading
from referee_naval_panic.bending import reach
from referee_naval_panic.board import FORWARD, GRID, OFF, Destination, rows_to_port
from referee_naval_panic.questions import (
    bends,
    closed_squares,
    exact_into_port,
    passes_under,
    starts_fights,
)
from referee_naval_panic.ships import Kind
from referee_naval_panic.state import View

OPEN_SEA = GRID.set_of()


def obstacles(view: View, kind: Kind) -> CellSet:
    """The squares that a ship of the type cannot pass."""
    closed = closed_squares(view, kind)
    if passes_under(view, kind):
        return closed
    return view.public.sea.occupied | closed if closed else view.public.sea.occupied


def ports(side: str, start: Cell) -> list[Cell]:
    """Where the straight courses into port end. It is no wider than the board."""
    ends = (start.step(way, rows_to_port(side, start)) for way in FORWARD[side])
    return [end for end in ends if 1 <= end.column <= GRID.width]


def can_bend_to(view: View, start: Cell, end: Destination, count: int, among: CellSet) -> bool:
    """Whether the ship on `start` has a bending course of that count, clear of those squares."""
    ship = view.public.sea.ships[start]
    found = reach(ship.side, start, count, among)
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
        ends = [end] if start.heading_to(end) else []
    else:
        ends = ports(ship.side, start)
    found = [cell for each in ends if (cell := GRID.in_the_way(start, each, among))]
    return found if len(found) == len(ends) else None


def squares_entered(view: View, start: Cell, end: Destination) -> list[Cell]:
    """The squares that the ship on `start` enters on its way to `end`, in order.

    Into port it takes the first clear line, trying straight ahead first. Of a course that may bend,
    only the last square is known.
    """
    ship = view.public.sea.ships[start]
    if isinstance(end, Cell):
        straight = start.heading_to(end) and not bends(view, ship.kind)
        return [*GRID.between(start, end), end] if straight else [end]
    among = obstacles(view, ship.kind)
    for port in () if bends(view, ship.kind) else ports(ship.side, start):
        if among.isdisjoint(course := GRID.between(start, port)):
            return list(course)
    return []


def destinations(view: View, start: Cell, count: int) -> Iterator[Destination]:
    """Everywhere that the ship on `start` may end a move of that count, port first."""
    ships = view.public.sea.ships
    side, kind = ships[start].side, ships[start].kind
    among = obstacles(view, kind) if view.setup.enforces("clear-course") else OPEN_SEA
    if bends(view, kind):
        into_port = can_bend_to(view, start, OFF, count, among)
        squares = iter(reach(side, start, count, among).squares)
    else:
        into_port = enough_for_port(view, start, count) and not (
            among and in_the_way(view, start, OFF, count)
        )
        rays = (GRID.ray(start, way) for way in (*FORWARD[side], Heading.W, Heading.E))
        squares = (
            ray[count - 1]
            for ray in rays
            if 0 < count <= len(ray) and among.isdisjoint(ray[: count - 1])
        )
    if into_port:
        yield OFF
    closed = closed_squares(view, kind)
    boards = view.settings.mode == "battle" and (
        starts_fights(view, kind) or not view.setup.enforces("merchant-defends")
    )
    for end in squares:
        if end not in closed and (end not in ships or (boards and ships[end].side != side)):
            yield end


def moves(view: View, side: str, kind: Kind, count: int) -> Iterator[tuple[Cell, Destination]]:
    """Both ends of every move that the side has for a roll."""
    for start, other in view.public.sea.of(side):
        if other == kind:
            yield from ((start, end) for end in destinations(view, start, count))


def enemies_around(view: View, cell: Cell) -> list[Cell]:
    """The squares of the enemies that touch the ship on `cell`."""
    ships = view.public.sea.ships
    side = ships[cell].side
    return [near for near in GRID.around(cell) if near in ships and ships[near].side != side]
