"""The order of a round, outside the fire. Each function runs on until somebody has a choice."""

from collections.abc import Sequence

from attrs import evolve

from referee.frozen import FrozenMap
from referee.text import possessive
from referee.turns import Turns
from referee_battle_board import gunnery, prompts
from referee_battle_board.actions import Done, Pass, Search
from referee_battle_board.events import Deployed, Surprised
from referee_battle_board.moves import ask, begin, halts, move
from referee_battle_board.openings import (
    affords,
    face_up,
    may_advance,
    may_rejoin,
    spare_scouts,
    to_place,
)
from referee_battle_board.operations import roll_search
from referee_battle_board.questions import surprise_total, zones_open
from referee_battle_board.ships import ZONES, Ship, Whereabouts
from referee_battle_board.state import (
    ADVANCE,
    INITIATIVE,
    MUSTER,
    PLACEMENT,
    SCOUTING,
    SURPRISE,
    Step,
    at_hand,
    in_order,
    note,
    note_force,
    own,
    put_ships,
)


def first_round(step: Step) -> None:
    note(step, round=1)
    begin(step, "search")
    if seats := [seat for seat in step.seats if face_up(step, seat)]:
        _pass_for_the_face_down(step)
        ask(step, INITIATIVE, seats, prompts.initiative(step))
    else:
        nobody_initiates(step)


def _pass_for_the_face_down(step: Step) -> None:
    for seat in step.seats:
        if not face_up(step, seat):
            step.forced(seat, Pass())


def nobody_initiates(step: Step) -> None:
    _pass_for_the_face_down(step)
    if not halts(step, "unsought"):
        offer_scouts(step)


def offer_scouts(step: Step, first: int = 0) -> None:
    """Ask each side that can make a squadron, from the `first` in order on."""
    is_open = step.public.round == 1 or step.options["scouts"] == "every round"
    for seat in in_order(step)[first:]:
        if is_open and spare_scouts(step, seat):
            ask(step, SCOUTING, [seat], prompts.scouting(step, seat))
            return
        step.forced(seat, Search())
    search(step)


def next_round(step: Step) -> None:
    note(step, round=step.public.round + 1, closed=(), detached=())
    begin(step, "search")
    offer_scouts(step)


def search(step: Step) -> None:
    rolls, found = {}, False
    for seat in in_order(step):
        searched = roll_search(step, seat)
        rolls[seat] = searched.roll
        found |= searched.found
    if not found and halts(step, "unfound"):
        return
    _award_surprise(step, rolls)
    if step.public.round > 1:
        for seat in in_order(step):
            staying = [names for side, names in step.public.detached if side == seat]
            bring_in_scouts(step, seat, staying)
    offer_surprise(step)


def _award_surprise(step: Step, rolls: dict[str, int]) -> None:
    totals, working = {}, []
    for seat in rolls:
        roll, number = rolls[step.settings.enemy[seat]], own(step, seat).search or 0
        total = totals[seat] = surprise_total(step, seat, roll)
        extra = f" + house rules {total - number - roll}" if total != number + roll else ""
        working.append(f"{possessive(seat)} search {number} + enemy roll {roll}{extra} = {total}")
    low, high = sorted(totals.values())
    for seat, total in totals.items():
        note_force(step, seat, surprise=total - low)
    holder = max(totals, key=totals.__getitem__) if high > low else None
    step.emit(Surprised(holder, high - low, ", against ".join(working)))


def bring_in_scouts(step: Step, seat: str, staying: Sequence[tuple[str, ...]] = ()) -> None:
    """The seat's scouts join the battle, but for the squadrons that are `staying` out."""
    note_force(step, seat, squadrons=len(staying))
    away = {name for names in staying for name in names}
    for zone in ZONES if own(step, seat).at("scouts") else ():
        scouts = [ship for ship in own(step, seat).at("scouts") if ship.name not in away]
        move(step, seat, [ship for ship in scouts if zones_open(step, ship)[0] == zone], zone)


def offer_surprise(step: Step, first: int = 0) -> None:
    for seat in in_order(step)[first:]:
        if affords(step, seat, "avoid") or may_rejoin(step, seat):
            ask(step, SURPRISE, [seat], prompts.surprise(step, seat))
            return
    if step.public.round == 1 or step.options["placement"] == "every round":
        offer_placement(step)
    else:
        offer_advance(step)


def offer_placement(step: Step) -> None:
    begin(step, "placement")
    for seat in step.seats if step.public.round > 1 and step.setup.revision < 3 else ():
        put_ships(step, seat, own(step, seat).at("screened", "screen", "line"), place="unplaced")
    if seats := [seat for seat in in_order(step) if to_place(step, seat)]:
        ask(step, PLACEMENT, seats, prompts.placement(step))
    else:
        show_placements(step)


def show_placements(step: Step) -> None:
    for seat in step.seats:
        if seat not in step.public.sealed:
            step.forced(seat, Done())
    note(step, sealed=())
    for seat in in_order(step):
        plan, ships = step.private_of(seat) or FrozenMap(), at_hand(step, seat)
        zones = ((ship, plan.get(ship.name) or _if_not_placed(step, ship)) for ship in ships)
        put_ships(step, seat, [evolve(ship, place=to) for ship, to in zones if to != ship.place])
        step.set_private(seat, FrozenMap())
    for seat in in_order(step):
        for zone in ZONES:
            if ships := own(step, seat).at(zone):
                step.emit(Deployed(seat, zone, tuple(ship.name for ship in ships)))
    if step.public.round == 1:
        gunnery.open_fire(step)
    else:
        offer_advance(step)


def _if_not_placed(step: Step, ship: Ship) -> Whereabouts:
    return zones_open(step, ship)[0] if ship.place == "unplaced" else ship.place


def offer_advance(step: Step) -> None:
    # A side needs a screen while its enemy has none, so at most one is asked.
    for seat in in_order(step):
        if may_advance(step, seat):
            begin(step, "next round")
            ask(step, ADVANCE, [seat], prompts.advance(step, seat))
            return
    gunnery.open_fire(step)


def after(step: Step) -> int:
    """The place in order of whoever follows the seat that acts."""
    return in_order(step).index(step.seat) + 1


# In the other phases the sheet says who is asked, so there is no turn to pass on.
TURNS = Turns(
    together={MUSTER: first_round, INITIATIVE: nobody_initiates, PLACEMENT: show_placements}
)
