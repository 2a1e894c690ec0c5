"""The changes that the game's own actions make, and that house rules may make too."""

from attrs import evolve

from referee.dice import D6
from referee.rules import operation
from referee.text import possessive
from referee.turns import Turn
from referee_war_at_sea import events
from referee_war_at_sea.cards import Card, facts_of
from referee_war_at_sea.questions import arrival_turn
from referee_war_at_sea.state import ARRIVING, TURNS, Battle, Draft, Step, Unit, lists_are_shown
from referee_war_at_sea.unit_types import types_with


def draft_of(step: Step, seat: str) -> Draft:
    draft = step.private_of(seat)
    assert draft is not None
    return draft


def _unit(step: Step, seat: str, label: str) -> tuple[int, Unit]:
    force = step.public.forces[seat]
    if len(places := force.roster.find(label)) != 1:
        raise LookupError(f"{label!r} is not the label of one of {possessive(seat)} units")
    return places[0], force.units[places[0]]


def tell_piles(step: Step, seat: str) -> None:
    units = step.public.forces[seat].units
    piles = (tuple(unit.label for unit in units if unit.turn == turn) for turn in TURNS)
    step.emit(events.Scheduled(seat, tuple(piles)))


def _is_scheduled(step: Step, seat: str) -> bool:
    return step.turn.phase == ARRIVING or seat not in step.turn.waiting


@operation("add-card")
def add_card(step: Step, seat: str, card: Card, copies: int = 1) -> None:
    """Add to a secret list or, later, to a fleet. It rolls its arrival if the others have."""
    force, shown = step.public.forces[seat], lists_are_shown(step)
    roster = force.roster if shown else draft_of(step, seat).roster
    if card.type not in types_with(step.settings.collection.types):
        raise ValueError(f"this match has no type {card.type!r}")
    if (held := roster.card_named(card.name)) and facts_of(held) != facts_of(card):
        raise ValueError(f"{seat} has a different card called {card.name!r}")
    roster = roster.adding(card, copies)
    if not shown:
        step.set_private(seat, Draft(roster, begun=True))
        step.emit(events.Taken(seat, card, copies, roster.points), to=seat)
        return
    units = (*force.units, *(Unit("", each) for each in roster.cards[len(force.units) :]))
    step.public = step.public.with_force(seat, evolve(force, units=units))
    step.emit(events.Taken(seat, card, copies, roster.points))
    for place in range(len(force.units), len(units)) if _is_scheduled(step, seat) else ():
        roll_arrival(step, seat, step.public.forces[seat].units[place].label)


@operation("roll-arrival")
def roll_arrival(step: Step, seat: str, label: str) -> None:
    """Roll a waiting unit's turn, or roll it again. A turn that is past means the seat's next."""
    place, unit = _unit(step, seat, label)
    if unit.deployed or unit.carrier:
        raise ValueError(f"{label} is deployed or aboard a carrier, so it has no roll to make")
    rolled = step.chance.roll(D6, f"the arrival of {possessive(seat)} {unit.label}")
    unit = step.public.forces[seat].units[place]
    has_ended = step.turn.phase == ARRIVING and seat == step.seats[0] not in step.turn.waiting
    soonest = max(TURNS[0], step.public.turn + has_ended)
    turn = min(max(arrival_turn(step, unit.card, rolled), soonest), TURNS[-1])
    step.public = step.public.with_units(seat, {place: evolve(unit, rolled=rolled, turn=turn)})
    if _is_scheduled(step, seat):
        tell_piles(step, seat)


@operation("deploy-unit")
def deploy_unit(step: Step, seat: str, label: str, row: int | None = None) -> None:
    """Bring a unit on, with any aircraft aboard."""
    place, unit = _unit(step, seat, label)
    aboard = {
        flight: evolve(aircraft, deployed=True)
        for flight, aircraft in enumerate(step.public.forces[seat].units)
        if aircraft.carrier == unit.label
    }
    arrived = {place: evolve(unit, deployed=True, row=row)}
    step.public = step.public.with_units(seat, aboard | arrived)
    labels = tuple(aircraft.label for aircraft in aboard.values())
    step.emit(events.Deployed(seat, unit.label, row, labels))


@operation("next-turn")
def next_turn(step: Step) -> None:
    """Begin the next turn of arrival, or end the sixth."""
    turn = step.public.turn + 1
    step.public = Battle(step.public.forces, turn)
    if turn in TURNS:
        step.give_turn(step.seats[0])
        step.emit(events.TurnBegun(turn))
    else:
        step.turn = Turn(ARRIVING, ())
