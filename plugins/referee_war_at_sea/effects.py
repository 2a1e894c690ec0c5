"""What a legal action does in War at Sea."""

from attrs import evolve

from referee.dice import D6
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rules import Setup
from referee.text import possessive
from referee.turns import Turn
from referee_war_at_sea import events
from referee_war_at_sea.actions import (
    Deploy,
    Drop,
    Embark,
    End,
    Fire,
    Lock,
    Reroll,
    Roll,
    Schedule,
    Take,
)
from referee_war_at_sea.questions import arrival_turn, quota, quota_points, tries_left
from referee_war_at_sea.state import (
    ARRIVING,
    SCHEDULING,
    SELECTING,
    TURNS,
    Battle,
    Draft,
    Force,
    Settings,
    Step,
    Unit,
)
from referee_war_at_sea.units import aircraft_of, carrier_of, deployed_by, fired_by, force_of


def start(setup: Setup[Settings]) -> State:
    return State(
        Turn(SELECTING, setup.seats, "choosing fleets"),
        Battle(FrozenMap(dict.fromkeys(setup.seats, Force()))),
        dict.fromkeys(setup.seats, Draft()),
    )


def roll(step: Step, action: Roll) -> None:
    seat = step.seat
    first = step.chance.roll(D6, f"{possessive(seat)} first selection die")
    second = step.chance.roll(D6, f"{possessive(seat)} second selection die")
    step.public = step.public.with_force(seat, Force((first, second)))
    step.emit(events.QuotaRolled(seat, quota(step, seat), quota_points(step, seat)))


def reroll(step: Step, action: Reroll) -> None:
    step.public = step.public.with_force(action.seat, Force())
    step.set_private(action.seat, Draft(_draft_of(step, action.seat).roster))
    step.emit(events.RerollGranted(action.seat))


def take(step: Step, action: Take) -> None:
    roster = step.private.roster.adding(action.card, action.copies)
    step.private = Draft(roster, begun=True)
    step.emit(events.Taken(step.seat, action.card, action.copies, roster.points), to=step.seat)


def drop(step: Step, action: Drop) -> None:
    roster = step.private.roster
    place = roster.find(action.card)[-1]
    step.private = Draft(left := roster.without(place), step.private.begun)
    step.emit(events.Dropped(step.seat, roster.cards[place], left.points), to=step.seat)


def lock(step: Step, action: Lock) -> None:
    step.public = step.public.with_force(step.seat, Force(force_of(step).dice, locked=True))
    step.emit(events.Locked(step.seat))
    step.turn = step.turn.without(step.seat)
    if step.turn.waiting:
        return
    for seat, force in step.public.forces.items():
        roster = _draft_of(step, seat).roster
        units = tuple(map(Unit, roster.labels(), roster.cards))
        step.public = step.public.with_force(seat, Force(force.dice, True, roster, units))
        step.emit(events.FleetShown(seat, roster.cards))
        # With no secret left, players at one screen need not look away.
        step.set_private(seat, Draft())
    if step.settings.arrival:
        step.turn = Turn(SCHEDULING, step.seats, "embarking aircraft and rolling the arrival")


def _draft_of(step: Step, seat: str) -> Draft:
    draft = step.private_of(seat)
    assert draft is not None
    return draft


def embark(step: Step, action: Embark) -> None:
    (flight, aircraft), (deck, carrier) = aircraft_of(step, action), carrier_of(step, action)
    # A try beyond the last, where a house rule allows one, needs a 6.
    needed = (*tries_left(step, carrier), 6)[0]
    why = f"{possessive(step.seat)} {aircraft.label} on {carrier.label}, needing {needed}"
    embarked = step.chance.roll(D6, why) >= needed
    aboard = carrier.label if embarked else aircraft.carrier
    changed = {
        deck: evolve(carrier, tries=carrier.tries + 1),
        flight: evolve(aircraft, tries=aircraft.tries + 1, carrier=aboard),
    }
    step.public = step.public.with_units(step.seat, changed)
    step.emit(events.EmbarkTried(step.seat, aircraft.label, carrier.label, embarked))


def schedule(step: Step, action: Schedule) -> None:
    changed: dict[int, Unit] = {}
    for place, unit in enumerate(force_of(step).units):
        if unit.carrier is None:
            rolled = step.chance.roll(D6, f"the arrival of {possessive(step.seat)} {unit.label}")
            turn = min(max(arrival_turn(step, unit.card, rolled), TURNS[0]), TURNS[-1])
            changed[place] = Unit(unit.label, unit.card, unit.tries, None, rolled, turn)
    step.public = step.public.with_units(step.seat, changed)
    piles = (tuple(unit.label for unit in changed.values() if unit.turn == n) for n in TURNS)
    step.emit(events.Scheduled(step.seat, tuple(piles)))
    step.turn = step.turn.without(step.seat)
    if not step.turn.waiting:
        _next_turn(step)


def deploy(step: Step, action: Deploy) -> None:
    place, unit = deployed_by(step, action)
    aboard = {
        flight: evolve(aircraft, deployed=True)
        for flight, aircraft in enumerate(force_of(step).units)
        if aircraft.carrier == unit.label
    }
    arrived = {place: evolve(unit, deployed=True, row=action.row)}
    step.public = step.public.with_units(step.seat, aboard | arrived)
    labels = tuple(aircraft.label for aircraft in aboard.values())
    step.emit(events.Deployed(step.seat, unit.label, action.row, labels))


def fire(step: Step, action: Fire) -> None:
    place, unit = fired_by(step, action)
    step.public = step.public.with_units(step.seat, {place: evolve(unit, fired=step.public.turn)})
    step.emit(events.BatteryFired(step.seat, unit.label))


def end(step: Step, action: End) -> None:
    if step.seat == step.seats[0]:
        step.turn = Turn(ARRIVING, step.seats[1:], step.turn.prompt)
    else:
        _next_turn(step)


def _next_turn(step: Step) -> None:
    turn = step.public.turn + 1
    step.public = Battle(step.public.forces, turn)
    if turn in TURNS:
        step.turn = Turn(ARRIVING, step.seats[:1], f"deploying in turn {turn}")
        step.emit(events.TurnBegun(turn))
    else:
        step.turn = Turn(ARRIVING, ())
