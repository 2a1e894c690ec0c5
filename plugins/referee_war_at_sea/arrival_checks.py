"""What is legal in bringing a fleet on."""

from referee.rules import Fault, Rules, says
from referee_war_at_sea.actions import Deploy, Embark, End, Fire, Schedule
from referee_war_at_sea.questions import entry_rows, has_given_up, tries_left
from referee_war_at_sea.state import ARRIVING, View
from referee_war_at_sea.units import (
    aircraft_of,
    carrier_of,
    deployed_by,
    fired_by,
    force_of,
    pile_of,
    rows_in_words,
)

rules = Rules()

BEST_FROM = 200
_TOO_SMALL = "arrival works best with {best} points or more, not {points}"


@rules.remark("small-battle", f"Arrival works best from {BEST_FROM} points.")
@says("few-points", _TOO_SMALL)
def small_battle(view: View) -> Fault | None:
    # From then on, the warning on each seat's `schedule` has said it.
    return _too_small(view) if view.turn.phase != ARRIVING else None


@rules.warning("small-arrival", f"Arrival is rolled for {BEST_FROM} points or more.", on=Schedule)
@says("few-points", _TOO_SMALL)
def small_arrival(view: View, schedule: Schedule) -> Fault | None:
    return _too_small(view)


def _too_small(view: View) -> Fault | None:
    if view.settings.arrival and view.settings.points < BEST_FROM:
        return Fault("few-points", best=BEST_FROM, points=view.settings.points)
    return None


@rules.check(
    "carrier-aircraft",
    "Only an aircraft that is not land-based embarks, and only on a carrier.",
    on=Embark,
    after="in-fleet",
    basic=True,
)
@says("not-an-aircraft", "{card} is not an aircraft")
@says("not-a-carrier", "{card} is not a carrier")
@says("land-based", "{card} is land-based")
def carrier_aircraft(view: View, embark: Embark) -> Fault | None:
    (_, aircraft), (_, carrier) = aircraft_of(view, embark), carrier_of(view, embark)
    if view.settings.plays_as(aircraft.card) != "aircraft":
        return Fault("not-an-aircraft", card=aircraft.label)
    if view.settings.plays_as(carrier.card) != "carrier":
        return Fault("not-a-carrier", card=carrier.label)
    return Fault("land-based", card=aircraft.label) if aircraft.card.land_based else None


@rules.check("one-try", "An aircraft has one try to embark.", on=Embark, after="carrier-aircraft")
@says("embarked-already", "{card} is on {carrier} already")
@says("tried-already", "{card} has had its try")
def one_try(view: View, embark: Embark) -> Fault | None:
    _, aircraft = aircraft_of(view, embark)
    if aircraft.carrier:
        return Fault("embarked-already", card=aircraft.label, carrier=aircraft.carrier)
    return Fault("tried-already", card=aircraft.label) if aircraft.tries else None


@rules.check(
    "carrier-tries",
    "A carrier has a try for each squadron, and at most three.",
    on=Embark,
    after="carrier-aircraft",
)
@says("try-failed", "a try on {carrier} has failed, so it has no more")
@says("no-tries-left", "{carrier} has had {tries:count try/tries}, and has no more")
@says(
    "no-squadrons-mark",
    "{carrier} has had {tries:count try/tries}, and has no more; "
    "for more, its card must say 'N squadrons'",
)
@says("which-carrier", "say which carrier: {carriers:or}")
def carrier_tries(view: View, embark: Embark) -> Fault | None:
    named = force_of(view).named(embark.carrier)
    open_decks = [carrier for carrier in named if tries_left(view, carrier)]
    if not open_decks:
        if has_given_up(view, named[0]):
            return Fault("try-failed", carrier=embark.carrier)
        code = "no-squadrons-mark" if named[0].card.squadrons is None else "no-tries-left"
        return Fault(code, carrier=embark.carrier, tries=named[0].tries)
    if any(carrier.tries for carrier in open_decks) and open_decks[1:]:
        return Fault("which-carrier", carriers=[each.label for each in open_decks])
    return None


@rules.check(
    "arrival-turn",
    "A card is deployed once, in the turn that it rolled; a shore battery in turn 1.",
    on=Deploy,
    after="in-fleet",
)
@says("aboard", "{card} comes with {carrier}, by itself")
@says("deployed-already", "{card} is deployed already")
@says("wrong-turn", "{card} arrives in turn {due}, and this is turn {turn}")
def arrival_turn(view: View, deploy: Deploy) -> Fault | None:
    _, unit = deployed_by(view, deploy)
    if unit.carrier:
        return Fault("aboard", card=unit.label, carrier=unit.carrier)
    if unit.deployed:
        return Fault("deployed-already", card=unit.label)
    if unit.turn != view.public.turn:
        return Fault("wrong-turn", card=unit.label, due=unit.turn, turn=view.public.turn)
    return None


def _row_missing(turn: int, card: str, furthest: int) -> str:
    return f"in turn {turn}, {card} enters on {rows_in_words(furthest)}; name the row"


def _wrong_row(turn: int, card: str, furthest: int, row: int) -> str:
    return f"in turn {turn}, {card} enters on {rows_in_words(furthest)}, not on row {row}"


@rules.check(
    "entry-row",
    "A ship enters on row 1 and a submarine in its area, one row further from turn 3 and two "
    "from turn 5. Aircraft and shore batteries take no row.",
    on=Deploy,
    after="in-fleet",
)
@says("takes-no-row", "{card} is deployed with no row")
@says("row-missing", _row_missing)
@says("wrong-row", _wrong_row)
def entry_row(view: View, deploy: Deploy) -> Fault | None:
    (_, unit), turn = deployed_by(view, deploy), view.public.turn
    furthest = entry_rows(view, unit.card, turn)
    if furthest is None:
        return None if deploy.row is None else Fault("takes-no-row", card=unit.label)
    if deploy.row is None:
        return Fault("row-missing", turn=turn, card=unit.label, furthest=furthest)
    if not 1 <= deploy.row <= furthest:
        return Fault("wrong-row", turn=turn, card=unit.label, furthest=furthest, row=deploy.row)
    return None


@rules.check("whole-pile", "A seat deploys its whole pile before it ends its turn.", on=End)
@says("pile-left", "still to deploy: {cards}")
def whole_pile(view: View, end: End) -> Fault | None:
    pile = pile_of(view)
    return Fault("pile-left", cards=[unit.label for unit in pile]) if pile else None


@rules.check(
    "shore-battery",
    "A shore battery that is deployed fires once a turn, from the turn that it rolled.",
    on=Fire,
    after="in-fleet",
)
@says("not-a-battery", "{card} is not a shore battery; other fire is settled on the table")
@says("too-early", "{card} fires from turn {due}, and this is turn {turn}")
@says("not-deployed", "deploy {card} first")
@says("fired-already", "{card} has fired in this turn")
def shore_battery(view: View, fire: Fire) -> Fault | None:
    (_, unit), turn = fired_by(view, fire), view.public.turn
    if view.settings.plays_as(unit.card) != "shore-battery":
        return Fault("not-a-battery", card=unit.label)
    if unit.rolled and unit.rolled > turn:
        return Fault("too-early", card=unit.label, due=unit.rolled, turn=turn)
    if not unit.deployed:
        return Fault("not-deployed", card=unit.label)
    return Fault("fired-already", card=unit.label) if unit.fired == turn else None
