"""What a legal action does in War at Sea."""

from attrs import evolve

from referee.dice import D6
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rules import Setup
from referee.text import possessive
from referee.turns import Turn, Turns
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
from referee_war_at_sea.operations import (
    add_card,
    deploy_unit,
    draft_of,
    next_turn,
    roll_arrival,
    tell_piles,
)
from referee_war_at_sea.questions import quota, quota_points, tries_left
from referee_war_at_sea.state import (
    ARRIVING,
    SCHEDULING,
    SELECTING,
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
    step.set_private(action.seat, Draft(draft_of(step, action.seat).roster))
    step.emit(events.RerollGranted(action.seat))


def take(step: Step, action: Take) -> None:
    add_card(step, step.seat, action.card, action.copies)


def drop(step: Step, action: Drop) -> None:
    roster = step.private.roster
    place = roster.find(action.card)[-1]
    step.private = Draft(left := roster.without(place), step.private.begun)
    step.emit(events.Dropped(step.seat, roster.cards[place], left.points), to=step.seat)


def lock(step: Step, action: Lock) -> None:
    step.public = step.public.with_force(step.seat, Force(force_of(step).dice, locked=True))
    step.emit(events.Locked(step.seat))
    step.finish(step.seat)


def _show_fleets(step: Step) -> None:
    for seat in step.seats:
        roster, dice = draft_of(step, seat).roster, step.public.forces[seat].dice
        units = tuple(map(Unit, roster.labels(), roster.cards))
        step.public = step.public.with_force(seat, Force(dice, True, roster, units))
        # With no secret left, players at one screen need not look away.
        step.set_private(seat, Draft())
    if step.settings.arrival:
        step.turn = Turn(SCHEDULING, step.seats, "embarking aircraft and rolling the arrival")
    for seat in step.seats:
        step.emit(events.FleetShown(seat, step.public.forces[seat].roster.cards))


def embark(step: Step, action: Embark) -> None:
    (flight, aircraft), (deck, carrier) = aircraft_of(step, action), carrier_of(step, action)
    # A try beyond the last, where a house rule allows one, needs a 6.
    needed = (*tries_left(step, carrier), 6)[0]
    why = f"{possessive(step.seat)} {aircraft.label} on {carrier.label}, needing {needed}"
    embarked = step.chance.roll(D6, why) >= needed
    # A house rule may have changed either at the roll.
    aircraft, carrier = force_of(step).units[flight], force_of(step).units[deck]
    aboard = carrier.label if embarked else aircraft.carrier
    changed = {
        deck: evolve(carrier, tries=carrier.tries + 1),
        flight: evolve(aircraft, tries=aircraft.tries + 1, carrier=aboard),
    }
    step.public = step.public.with_units(step.seat, changed)
    step.emit(events.EmbarkTried(step.seat, aircraft.label, carrier.label, embarked))


def schedule(step: Step, action: Schedule) -> None:
    place = 0
    # A house rule may change the fleet at any roll.
    while place < len(units := force_of(step).units):
        if units[place].carrier is None and not units[place].deployed:
            roll_arrival(step, step.seat, units[place].label)
        place += 1
    tell_piles(step, step.seat)
    step.finish(step.seat)


def deploy(step: Step, action: Deploy) -> None:
    deploy_unit(step, step.seat, deployed_by(step, action)[1].label, action.row)


def fire(step: Step, action: Fire) -> None:
    place, unit = fired_by(step, action)
    step.public = step.public.with_units(step.seat, {place: evolve(unit, fired=step.public.turn)})
    step.emit(events.BatteryFired(step.seat, unit.label))


def end(step: Step, action: End) -> None:
    step.end_turn()


def _begin_turn(step: Step, seat: str) -> None:
    step.turn = evolve(step.turn, prompt=f"deploying in turn {step.public.turn}")


def _end_turn(step: Step, seat: str) -> None:
    if seat == step.seats[-1]:
        next_turn(step)


ORDER = Turns(
    ARRIVING,
    together={SELECTING: _show_fleets, SCHEDULING: next_turn},
    begins=_begin_turn,
    ends=_end_turn,
)
