"""Draws afresh the lists that a seat cannot see. Nothing is secret once both are locked."""

from attrs import evolve

from referee.dice import pick
from referee.rules import Undecided
from referee.turns import Turn
from referee_war_at_sea.drafting import legal_lists
from referee_war_at_sea.questions import must_roll
from referee_war_at_sea.roster import Roster
from referee_war_at_sea.state import SELECTING, Draft, World, lists_are_shown


def sampler(world: World) -> None:
    if lists_are_shown(world):
        return
    for seat in world.seats:
        if seat != world.seat and (world.public.forces[seat].locked or not must_roll(world, seat)):
            world.set_private(seat, _draft(world, seat))


def _draft(world: World, seat: str) -> Draft:
    turn, public, force = world.turn, world.public, world.public.forces[seat]
    world.public = public.with_force(seat, evolve(force, locked=False))
    choosing = tuple(each for each in world.seats if not world.public.forces[each].locked)
    world.turn = Turn(SELECTING, choosing, turn.prompt)
    roster = next(legal_lists(world, seat, Roster()), None)
    world.turn, world.public = turn, public
    if roster is None:
        raise Undecided(f"no list was found that the rules in force let {seat} lock")
    if not force.locked:
        roster = Roster(roster.cards[: pick(world.rng, range(len(roster.cards) + 1))])
    return Draft(roster, bool(roster.cards))
