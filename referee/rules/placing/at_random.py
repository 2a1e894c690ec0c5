"""Random placements that leave room for the rest of the fleet."""

from collections.abc import Sequence
from random import Random

from referee.dice import pick
from referee.fleet import EVERY_WAY, STRAIGHT, Fleet, Layout, Ship
from referee.fleet.room import Room, Spot, is_roomy
from referee.fleet.shapes import extent
from referee.grid import Cell, CellSet, Grid, Heading
from referee.rules.placing.actions import Place

_FULL_EFFORT = 4_000_000
_RANDOM_BERTHS = 8
_QUICK_TRIES = 100


def needs_care(fleet: Fleet, layout: Layout, ways: tuple[Heading, ...], apart: bool) -> bool:
    """Whether a ship that is put down anywhere might leave no room for the rest."""
    if ways not in (STRAIGHT, EVERY_WAY) or any(ship.shape for ship in fleet.ships):
        return True
    grid, left = layout.cells.grid, [ship.size for ship in layout.lacking(fleet)]
    placed = [berth.ship.size for berth in layout.berths.values()]
    return not is_roomy(grid.width, grid.height, apart, ways == EVERY_WAY, placed, left)


def leaving_room(room: Room, rng: Random) -> Place | None:
    spot = _spot_leaving_room(room, rng)
    return spot and Place(room.models[spot.model].kind, room.cells_of(spot))


def _spot_leaving_room(room: Room, rng: Random) -> Spot | None:
    quick = min(_FULL_EFFORT, 32 * room.cost(room.free, room.wanted) * sum(room.wanted))
    for spot in room.some_spots(0, rng, _RANDOM_BERTHS):
        if room.leaves_room(spot, quick):
            return spot
    if isinstance(plan := room.plan(_FULL_EFFORT), str):
        return None
    # The next move searches afresh, so take a step after which it succeeds again.
    return next((spot for spot in plan if room.leaves_room(spot, _FULL_EFFORT)), plan[0])


def anywhere(ship: Ship, taken: CellSet, ways: Sequence[Heading], rng: Random) -> Place:
    # Trying again here is quicker than having a refusal worded.
    for _ in range(_QUICK_TRIES):
        if ship.shape:
            cells = _some_pose(ship, taken.grid, rng)
        else:
            cells = _some_line(ship.size, taken.grid, pick(rng, ways), rng)
        if taken.isdisjoint(cells):
            break
    return Place(ship.kind, cells)


def _some_line(size: int, grid: Grid, way: Heading, rng: Random) -> tuple[Cell, ...]:
    reach = size - 1
    left, top = _some_corner(grid, 1 + reach * way.across, 1 + reach * abs(way.down), rng)
    bow = grid.cell(left, top + reach if way.down < 0 else top)
    return tuple([bow.step(way, along) for along in range(size)])


def _some_pose(ship: Ship, grid: Grid, rng: Random) -> tuple[Cell, ...]:
    pose = pick(rng, ship.poses())
    left, top = _some_corner(grid, *extent(pose), rng)
    return tuple(grid.cell(left + column, top + row) for column, row in pose)


def _some_corner(grid: Grid, columns: int, rows: int, rng: Random) -> tuple[int, int]:
    left = pick(rng, range(1, max(1, grid.width - columns + 1) + 1))
    return left, pick(rng, range(1, max(1, grid.height - rows + 1) + 1))
