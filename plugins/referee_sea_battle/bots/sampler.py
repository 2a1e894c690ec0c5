"""Fills in the fleets that a seat cannot see."""

from referee.dice import pick
from referee.fleet import Layout
from referee.fleet.search import NoFleet
from referee.rules import World
from referee_sea_battle.audit.besides import answers_of, besides_answers
from referee_sea_battle.audit.fair import FairFleets
from referee_sea_battle.events import FleetReady
from referee_sea_battle.questions import has_fleet
from referee_sea_battle.state import Public, Settings

SeaWorld = World[Settings, Public, Layout]


def fill_in(world: SeaWorld) -> None:
    for side, seats in world.setup.sides.items():
        never_fought = side in world.out and FleetReady(side) not in world.events
        if world.seat not in seats and has_fleet(world, side) and not never_fought:
            world.set_private(side, _drawn(world, side, fleets_of(world, side)))


def fleets_of(world: SeaWorld, side: str) -> FairFleets:
    """The fleets that a side may have, by all that has been said aloud."""
    case = world.case(side, answers_of(world, world.events, side))
    return FairFleets(case, besides_answers(world, world.events, side, case.foreign_in_play))


def _drawn(world: SeaWorld, side: str, fleets: FairFleets) -> Layout:
    if world.public[side].shots or any(
        isinstance(event, FleetReady) and event.seat == side for event in world.events
    ):
        return fleets.layout(fleets.at_random(world.rng))
    # How far a side has got with its placing is its own secret.
    try:
        placed = fleets.at_random(world.rng)
    except NoFleet:
        return fleets.layout(())
    return fleets.layout(placed[: pick(world.rng, range(len(placed)))])
