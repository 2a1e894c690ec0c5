"""The house rule in which every seat is a side, and each shot names whose field it is for."""

from referee import HouseRule, Outcome
from referee.frozen import FrozenMap
from referee.rules import Fault, says
from referee_sea_battle.actions import Fire
from referee_sea_battle.declarations import Declaration
from referee_sea_battle.events import FleetSunk, Salvo
from referee_sea_battle.state import FAMILY, Step, View, defender, rivals

free_for_all = HouseRule(
    "free-for-all",
    "Three to six seats each have a fleet, and fire at any rival: 'fire B7 at Bo'.",
    games=FAMILY,
    conflicts=("last-reply", "shot-limit", "solitaire"),
    waives="fleet-sunk",
    seats=("red", "blue", "green"),
    seat_counts=range(3, 7),
    sides=lambda seats: {seat: (seat,) for seat in seats},
    adds=[Declaration("free-for-all")],
)
# For each seat, who sank each of its ships.
sinkers = free_for_all.note("sinkers", FrozenMap[str, tuple[str, ...]]())


@free_for_all.check("rival", "A salvo is fired at a rival who is still in.", on=Fire)
@says("no-rival-named", "say whose field it is for, as in '{example}'", "rivals")
@says("not-a-rival", "fire at {rivals:or}, not at {seat}")
def rival(view: View, fire: Fire) -> Fault | None:
    afloat = rivals(view, view.seat)
    if fire.target is None:
        return Fault("no-rival-named", example=f"{Fire(fire.cells, afloat[0])}", rivals=afloat)
    return None if fire.target in afloat else Fault("not-a-rival", seat=fire.target, rivals=afloat)


@free_for_all.reacts(Salvo, at_once=True)
def credit_sinkings(step: Step, salvo: Salvo) -> None:
    side, known = defender(step, salvo), sinkers.get(step)
    if new := len(step.public[side].sunk) - len(known.get(side, ())):
        sinkers.set(step, known.set(side, known.get(side, ()) + (salvo.seat,) * new))


@free_for_all.reacts(FleetSunk, at_once=True)
def put_out(step: Step, sunk: FleetSunk) -> None:
    step.put_out(sunk.seat, "no ship is left")


@free_for_all.replaces("ships-sunk", "A point for each ship that the seat is known to have sunk.")
def ships_sunk(view: View, side: str) -> int:
    return sum(seats.count(side) for seats in sinkers.get(view).values())


@free_for_all.ending("last-afloat", "The last fleet wins. The others rank by how long they lasted.")
def last_afloat(view: View) -> Outcome | None:
    left = [seat for seat in view.seats if seat not in view.out]
    return Outcome.win(left[0], "every other fleet is out") if len(left) == 1 else None
