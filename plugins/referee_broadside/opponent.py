"""A computer opponent, which gives each ship the order that looks best one turn ahead.

The merchant runs south, and shuns the stars that the enemy's guns can cover in any likely wind.
Warships fire where they can, and otherwise close in, Red's from the south.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from math import dist

from attrs import evolve

from referee.grid import Cell, Heading
from referee.rules import Action
from referee_broadside.actions import End, Sail
from referee_broadside.choices import to_order
from referee_broadside.questions import armed, under_fire, wind_shift
from referee_broadside.random_play import flight, is_jammed, orders_for
from referee_broadside.state import SAILING, Vessel, View, World

# Costs are in stars of distance.
_FATAL, _RISK, _HIT = 1000, 12, 3


def opponent(world: World) -> Action | None:
    """The set-up is left to chance, and so are spells of a game that has jammed."""
    if world.turn.phase != SAILING or is_jammed(world):
        return None
    enemies = world.public.ships_of(world.setup.opponent(world.seat))
    for ship in sorted(to_order(world), key=lambda ship: not ship.is_merchant):
        cost = _fleeing(world, enemies) if ship.is_merchant else _fighting(world, enemies)
        rated = [
            (cost(after) + world.rng.random() / 2 if after else -2 * _FATAL, order)
            for order, after in _orders(world, ship)
        ]
        for _, order in sorted(rated, key=lambda each: each[0]):
            if world.allows(world.seat, order):
                return order
    return End() if world.allows(world.seat, End()) else None


def _orders(view: View, ship: Vessel) -> Iterator[tuple[Sail, Vessel | None]]:
    """Each order, with the ship as it then lies, or None if it has left the board."""
    for heading, distance, cell in orders_for(view, ship):
        yield Sail(ship.name, heading, distance), cell and evolve(ship, cell=cell, heading=heading)


def _covered(view: View, ships: list[Vessel]) -> Counter[Cell]:
    return Counter(cell for ship in ships if armed(view, ship) for cell in under_fire(view, ship))


def _fleeing(world: World, enemies: list[Vessel]) -> Callable[[Vessel], float]:
    way_out, covered, sea = flight(world.settings.map), _covered(world, enemies), world.public
    cards = sea.deck or world.settings.deck.pile()
    risk: dict[Cell, float] = {}
    for shift, number in Counter(wind_shift(world, card) for card in cards).items():
        world.public = evolve(sea, wind=sea.wind.turned(shift))
        then = [after for enemy in enemies for _, after in _orders(world, enemy) if after]
        for cell in _covered(world, then):
            risk[cell] = risk.get(cell, 0) + number / len(cards)
    world.public = sea
    return lambda ship: (
        way_out(ship.cell, ship.heading)
        + _FATAL * covered[ship.cell]
        + _RISK * risk.get(ship.cell, 0)
    )


def _fighting(world: World, enemies: list[Vessel]) -> Callable[[Vessel], float]:
    covered = _covered(world, enemies)
    prey = [enemy for enemy in enemies if enemy.is_merchant] or enemies

    def cost(ship: Vessel) -> float:
        guns = under_fire(world, ship)
        hits = sum(_FATAL if e.is_merchant else _HIT for e in enemies if e.cell in guns)
        return (
            min((_approach(ship, enemy) for enemy in prey), default=0)
            + _HIT * covered[ship.cell] / 2
            - hits
        )

    return cost


def _approach(ship: Vessel, enemy: Vessel) -> float:
    """How far the ship is from heading the enemy off. Each turn needed is half a star."""
    lead = ship.cell.distance(enemy.cell) // 2 + 1 if enemy.is_merchant else 0
    goal = enemy.cell.step(Heading.S, lead)
    way = min(Heading, key=lambda way: dist(ship.cell.step(way), goal))
    return ship.cell.distance(goal) + abs(ship.heading.turn_to(way)) / 2
