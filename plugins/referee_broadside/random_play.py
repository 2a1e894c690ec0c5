"""Gives random play a purpose, so that its games end: the merchant runs, and warships close in."""

from collections.abc import Callable, Iterator
from random import Random

from referee.dice import pick
from referee.grid import Cell, Heading, Terrain
from referee_broadside.actions import Sail
from referee_broadside.choices import courses, to_order
from referee_broadside.maps import steps_to_the_south_edge
from referee_broadside.questions import may_leave, obstacle
from referee_broadside.state import Vessel, View

# The rest of the time any legal order may come, so that random play still visits them all.
_PURPOSEFUL = 0.8
_FAR = 1e9
# A game that lasts this many turns is probably jammed in a narrow channel.
_LONG, _SPELL = 100, 25


def random_order(view: View, rng: Random) -> Sail | None:
    if not (ships := to_order(view)):
        return None
    if rng.random() < _PURPOSEFUL and (order := _purposeful(view, ships, rng)):
        return order
    ship = pick(rng, ships)
    heading, most = pick(rng, list(courses(view, ship).items()))
    return Sail(ship.name, heading, pick(rng, range(most + 1)))


def orders_for(view: View, ship: Vessel) -> Iterator[tuple[Heading, int, Cell | None]]:
    """Each heading and distance that is clear, with where it leads, or None for off the board."""
    for heading, most in courses(view, ship).items():
        for distance in range(most + 1):
            cell = ship.cell.step(heading, distance)
            if cell not in view.settings.grid:
                if may_leave(view, ship, cell.step(heading, -1), heading):
                    yield heading, distance, None
                break
            if distance and obstacle(view, ship, cell):
                break
            yield heading, distance, cell


def _purposeful(view: View, ships: list[Vessel], rng: Random) -> Sail | None:
    if is_jammed(view):
        return _wandering(view, ships, rng)
    ship = max(ships, key=lambda ship: (ship.is_merchant, rng.random()))
    cost = flight(view.settings.map) if ship.is_merchant else _chase(view, ship)
    if cost is None:
        return None
    rated = [
        (cost(cell, heading) + rng.random() if cell else -1, heading, distance)
        for heading, distance, cell in orders_for(view, ship)
    ]
    return Sail(ship.name, *min(rated, key=lambda each: each[0])[1:]) if rated else None


def is_jammed(view: View) -> bool:
    """Whether it is time for a spell of aimless sailing."""
    turn = view.public.turns[view.seat]
    return turn >= _LONG and turn // _SPELL % 2 == 0


def _wandering(view: View, ships: list[Vessel], rng: Random) -> Sail:
    """A spell of aimless sailing lets the ships in a jam change places."""
    ship = pick(rng, ships)
    heading, most = pick(rng, list(courses(view, ship).items()))
    ahead = ship.cell.step(heading)
    clear = most and ahead in view.settings.grid and not obstacle(view, ship, ahead)
    return Sail(ship.name, heading, 1 if clear else 0)


def flight(terrain: Terrain) -> Callable[[Cell, Heading], float]:
    """Near the south edge is good, and so is facing the way there."""
    steps, grid = steps_to_the_south_edge(terrain), terrain.grid

    def cost(cell: Cell, heading: Heading) -> float:
        here = steps.get(cell, _FAR)
        ways = [cell.heading_to(near) for near in grid.around(cell) if steps.get(near, _FAR) < here]
        if cell.row == grid.height:
            ways += Heading.SE, Heading.S, Heading.SW
        return here + min((abs(heading.turn_to(way)) for way in ways if way), default=4)

    return cost


def _chase(view: View, ship: Vessel) -> Callable[[Cell, Heading], float] | None:
    """A broadside near the enemy's merchant is good or, if it has none, near its closest ship."""
    enemies = view.public.ships_of(view.setup.opponent(ship.seat))
    if not enemies:
        return None
    prey = min(enemies, key=lambda enemy: (not enemy.is_merchant, ship.cell.distance(enemy.cell)))

    def cost(cell: Cell, heading: Heading) -> float:
        abeam = heading.turned(2)
        return min(prey.cell.distance(cell.step(abeam)), prey.cell.distance(cell.step(abeam, -1)))

    return cost
