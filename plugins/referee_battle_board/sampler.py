"""Draws afresh the one secret of a combat: a placement that is not yet revealed."""

from collections.abc import Iterator
from itertools import count

from referee.dice import pick, sample
from referee.frozen import FrozenMap
from referee.turns import Turn
from referee_battle_board.actions import Done, Place
from referee_battle_board.openings import to_place
from referee_battle_board.questions import zones_open
from referee_battle_board.ships import ZONES, Ship, Zone
from referee_battle_board.state import PLACEMENT, Plan, World, note

_EVEN_TRIES = 50
_STEPS_A_RULING = 500


def sampler(world: World) -> None:
    for seat in world.seats if world.public.stage == "placement" else ():
        if seat != world.seat and to_place(world, seat):
            world.set_private(seat, _plan(world, seat))


def _plan(world: World, seat: str) -> Plan:
    turn, public = world.turn, world.public
    note(world, sealed=tuple(each for each in public.sealed if each != seat))
    placing = tuple(each for each in world.seats if each == seat or each in turn.waiting)
    world.turn = Turn(PLACEMENT, placing, turn.prompt)
    # The budget ends the search, if the rules allow no placement.
    for tries in count():
        plans = list(_growing(world, seat, _random_zones(world, seat, even=tries < _EVEN_TRIES)))
        if _allows(world, seat, plans[-1], Done()):
            break
    world.turn, world.public = turn, public
    return plans[-1] if seat in public.sealed else pick(world.rng, plans)


def _random_zones(world: World, seat: str, even: bool) -> dict[str, Zone]:
    """A zone for each ship. Uneven odds find what a house rule allows only a few ships to do."""
    rng, ships = world.rng, to_place(world, seat)
    odds = {zone: 1.0 if even else rng.random() ** 4 for zone in ZONES}

    def zone_for(ship: Ship) -> Zone:
        # A light ship that has advanced stays in the line by not being placed.
        zones = [*zones_open(world, ship)]
        zones += [zone for zone in ZONES if zone == ship.place and zone not in zones]
        return max(zones, key=lambda zone: odds[zone] * rng.random())

    return {ship.name: zone_for(ship) for ship in sample(rng, ships, len(ships))}


def _growing(world: World, seat: str, zones: dict[str, Zone]) -> Iterator[Plan]:
    """The plan after each `place`. Ships that are refused one by one are tried together."""
    plan: Plan = FrozenMap()
    yield plan
    refused: dict[Zone, tuple[str, ...]] = {}
    for name, zone in zones.items():
        for names in dict.fromkeys(((name,), (*refused.get(zone, ()), name))):
            if _allows(world, seat, plan, Place(names, zone)):
                yield (plan := FrozenMap(plan | dict.fromkeys(names, zone)))
                refused[zone] = tuple(each for each in refused.get(zone, ()) if each not in names)
                break
        else:
            refused[zone] = names


def _allows(world: World, seat: str, plan: Plan, action: Place | Done) -> bool:
    world.budget.spend(_STEPS_A_RULING)
    world.set_private(seat, plan)
    return world.allows(seat, action)
