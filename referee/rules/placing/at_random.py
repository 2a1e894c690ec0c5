"""Random placements that leave room for the rest of the fleet."""

from collections.abc import Sequence
from random import Random

from referee.dice import pick
from referee.fleet import EVERY_WAY, STRAIGHT, Fleet, Layout, Ship
from referee.fleet.room import Room, Site, is_roomy
from referee.fleet.shapes import extent
from referee.grid import CellSet, Heading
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
    site = _site_leaving_room(room, rng)
    return site and Place(room.models[site.model].kind, room.cells_of(site))


def _site_leaving_room(room: Room, rng: Random) -> Site | None:
    quick = min(_FULL_EFFORT, 32 * room.cost(room.free, room.wanted) * sum(room.wanted))
    for site in room.some_sites(0, rng, _RANDOM_BERTHS):
        if room.leaves_room(site, quick):
            return site
    if isinstance(plan := room.plan(_FULL_EFFORT), str):
        return None
    # The next move searches afresh, so take a step after which it succeeds again.
    return next((site for site in plan if room.leaves_room(site, _FULL_EFFORT)), plan[0])


def anywhere(ship: Ship, taken: CellSet, ways: Sequence[Heading], rng: Random) -> Place:
    grid, poses = taken.grid, ship.poses(ways)
    # Trying again here is quicker than having a refusal worded.
    for _ in range(_QUICK_TRIES):
        columns, rows = extent(pose := pick(rng, poses))
        left = pick(rng, range(1, max(1, grid.width - columns + 1) + 1))
        top = pick(rng, range(1, max(1, grid.height - rows + 1) + 1))
        cells = tuple([grid.cell(left + column, top + row) for column, row in pose])
        if taken.isdisjoint(cells):
            break
    return Place(ship.kind, cells)
