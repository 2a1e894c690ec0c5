"""Where ships can go under the rules in force: for forms, for random play and for a warning."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from referee.dice import pick
from referee.fleet import Ship
from referee.grid import CellSet, Heading
from referee_sea_battle.actions import Place
from referee_sea_battle.declarations import all_declared, keeps_apart
from referee_sea_battle.questions import EVERY_WAY, STRAIGHT, directions
from referee_sea_battle.room import Line, Room, Ships, cost, fits_in_order, is_roomy, less_one, pack
from referee_sea_battle.state import View, to_place

_FULL_EFFORT = 4_000_000
_EFFORT_TO_WARN = 100_000
_RANDOM_BERTHS = 8
_QUICK_DRAWS = 100


def _by_size(ships: Iterable[Ship]) -> Ships:
    return tuple(sorted(Counter(ship.size for ship in ships).items(), reverse=True))


def _ruled_out(view: View) -> CellSet:
    """The cells that the side's other ships surely bar."""
    taken = view.private.cells
    if keeps_apart(view.setup):
        return taken.spread()
    return taken if view.setup.enforces("no-overlap") else taken.grid.set_of()


def cells_for(view: View, sizes: Iterable[int]) -> dict[int, CellSet]:
    """The cells of every legal berth, for ships of each size."""
    grid, barred = view.settings.grid, _ruled_out(view)
    if not all(map(view.setup.enforces, ("on-the-field", "ship-length", "ship-shape"))):
        return dict.fromkeys(sizes, grid.everywhere - barred)
    room = Room.beside(barred, directions(view), apart=False)
    return {size: room.cells_for(size, grid) for size in set(sizes)}


def cannot_fit(view: View) -> bool:
    """Whether a short search proves that the empty field has no room for the fleet."""
    # An undeclared house rule may make room, as by placing ships itself.
    if not all_declared(view.setup):
        return False
    room = Room.beside(view.settings.grid.set_of(), directions(view), keeps_apart(view.setup))
    return pack(room, _by_size(view.settings.fleet), _EFFORT_TO_WARN) == "impossible"


def random_placement(view: View, rng: Random) -> Place:
    """A placement that leaves room for the rest of the fleet, if any does."""
    grid, fleet, placed = view.settings.grid, view.settings.fleet, view.private.berths
    ways, apart = tuple(directions(view)), keeps_apart(view.setup)
    sizes = [ship.size for ship in fleet.ships]
    left = [0 if ship.name in placed else ship.size for ship in fleet.ships]
    plain = ways in (STRAIGHT, EVERY_WAY)
    if not (plain and is_roomy(grid.width, grid.height, apart, len(ways) > 2, (*sizes,), (*left,))):
        # A house rule that says nothing of itself may want ships apart.
        for spaced in (apart,) if apart or all_declared(view.setup) else (True, False):
            room = Room.beside(view.private.cells, ways, spaced)
            if line := _leaving_room(room, _by_size(to_place(view)), rng):
                return Place(fleet.ships[left.index(line[2])].kind, room.cells_of(line, grid))
    return _anywhere(fleet.ships[left.index(max(left))], _ruled_out(view), ways, rng)


def _anywhere(ship: Ship, taken: CellSet, ways: tuple[Heading, ...], rng: Random) -> Place:
    grid, reach = taken.grid, ship.size - 1
    # Drawing again here is quicker than having a refusal worded.
    for _ in range(_QUICK_DRAWS):
        heading = pick(rng, ways)
        column = pick(rng, range(1, max(1, grid.width - reach * heading.across) + 1))
        row = pick(rng, range(1, max(1, grid.height - reach * abs(heading.down)) + 1))
        bow = grid.cell(column, row + reach if heading.down < 0 else row)
        cells = (bow, *[bow.step(heading, along) for along in range(1, ship.size)])
        if taken.isdisjoint(cells):
            break
    return Place(ship.kind, cells)


def _leaving_room(room: Room, ships: Ships, rng: Random) -> Line | None:
    def leaves_room(line: Line, effort: int) -> bool:
        left, others = room.after(line), less_one(ships, line[2])
        return fits_in_order(left, others) or isinstance(pack(left, others, effort), tuple)

    quick = min(_FULL_EFFORT, 32 * cost(room, ships) * sum(number for _, number in ships))
    for line in room.some_lines(ships[0][0], rng, _RANDOM_BERTHS):
        if leaves_room(line, quick):
            return line
    if isinstance(plan := pack(room, ships, _FULL_EFFORT), str):
        return None
    # The next move searches afresh, so take a step after which it succeeds again.
    return next((line for line in plan if leaves_room(line, _FULL_EFFORT)), plan[0])
