"""What is legal in War at Sea: first in choosing a fleet, then in bringing it on."""

from collections.abc import Iterable

from referee.rules import Rules
from referee.text import count, listing, possessive, unknown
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
from referee_war_at_sea.cards import MOST_CARDS, Card, facts_of
from referee_war_at_sea.questions import (
    entry_rows,
    may_roll_again,
    must_roll,
    points_allowed,
    points_toward_quota,
    quota,
    quota_points,
    tries_left,
)
from referee_war_at_sea.quotas import counted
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


@rules.check("one-roll", "A seat rolls once; after a free roll, again if it has no card.", on=Roll)
def one_roll(view: View, roll: Roll) -> str | None:
    if view.seat not in view.settings.rollers:
        return f"you do not roll: the option selection is {view.options['selection']}"
    if must_roll(view, view.seat):
        return None
    if not may_roll_again(view, view.seat):
        return f"your roll of {quota(view, view.seat) or 'free'} stands"
    return "you have taken a card, so your roll stands" if view.private.begun else None


@rules.check("new-roll", "A new roll is for a seat with a quota and an open list.", on=Reroll)
def new_roll(view: View, reroll: Reroll) -> str | None:
    if reroll.seat not in view.seats:
        return unknown("seat", reroll.seat, view.seats)
    if view.public.forces[reroll.seat].locked:
        return f"{reroll.seat} has locked"
    return None if quota(view, reroll.seat) else f"{reroll.seat} has no quota to set aside"


@rules.check("roll-first", "A seat that rolls does so before it takes or locks.", on=(Take, Lock))
def roll_first(view: View, action: Take | Lock) -> str | None:
    return "roll on the selection table first" if must_roll(view, view.seat) else None


@rules.check("card-facts", "A card costs points, and its marks fit its type.", on=Take, basic=True)
def card_facts(view: View, take: Take) -> str | None:
    card = take.card
    if card.points < 1:
        return f"{card.name} costs nothing; a card is worth 1 point or more"
    if card.squadrons and card.type != "carrier":
        return f"only a carrier has squadrons, and {possessive(card.name)} type is {card.type}"
    if card.land_based and card.type != "aircraft":
        return f"only an aircraft is land-based, and {possessive(card.name)} type is {card.type}"
    if card.rows is not None and card.type != "submarine":
        return f"only a submarine has rows, and {possessive(card.name)} type is {card.type}"
    return "a submarine's area is 1 row or more" if card.rows == 0 else None


@rules.check("same-card", "Cards of one name have the same facts.", on=Take, basic=True)
def same_card(view: View, take: Take) -> str | None:
    held = view.private.roster.card_named(take.card.name)
    if held and facts_of(held) != facts_of(take.card):
        return f"you took {held}; give a different card a different name"
    return None


@rules.check("points", "A fleet does not pass the agreed points.", on=Take)
def points(view: View, take: Take) -> str | None:
    return over_the_points(view, view.private.roster.points + take.copies * take.card.points)


def over_the_points(view: View, total: int) -> str | None:
    allowed = points_allowed(view, view.seat)
    if total > allowed:
        return f"that makes {count(total, 'point')}, {total - allowed} over the {allowed} agreed"
    return None


@rules.check("fleet-size", f"A fleet has at most {MOST_CARDS} cards.", on=Take, after="points")
def fleet_size(view: View, take: Take) -> str | None:
    size = len(view.private.roster.cards) + take.copies
    return f"that makes {size} cards, past the limit of {MOST_CARDS}" if size > MOST_CARDS else None


@rules.warning("collection", "A card's facts are those in the collection.", on=Take)
def collection(view: View, take: Take) -> str | None:
    owned = view.options["collection"] and view.options["collection"].find(take.card.name)
    if owned and owned.card is not take.card and facts_of(owned.card) != facts_of(take.card):
        return f"the collection has {owned.card}"
    return None


@rules.check(
    "in-fleet", "A card that is named is in the fleet.", on=(Drop, Embark, Deploy, Fire), basic=True
)
def in_fleet(view: View, action: Drop | Embark | Deploy | Fire) -> str | None:
    roster = view.private.roster if isinstance(action, Drop) else force_of(view).roster
    if isinstance(action, Embark):
        return roster.lacks(action.aircraft) or roster.lacks(action.carrier)
    return roster.lacks(action.card)


@rules.check("quota", "A fleet spends its share of the agreed points as rolled.", on=Lock)
def quota_met(view: View, lock: Lock) -> str | None:
    return under_the_quota(view, view.private.roster.cards)


def under_the_quota(view: View, cards: Iterable[Card]) -> str | None:
    share, needed = quota(view, view.seat), quota_points(view, view.seat)
    spent = points_toward_quota(view, view.seat, cards)
    if share is None or spent >= needed:
        return None
    missing = count(needed - spent, "point is", "points are")
    return f"{missing} missing: {share} takes {needed} in {counted(share)}, and you have {spent}"


@rules.warning("empty-fleet", "A fleet has a card.", on=Lock, after=("quota", "roll-first"))
def empty_fleet(view: View, lock: Lock) -> str | None:
    return None if view.private.roster.cards else "your fleet has no cards"


@rules.remark("small-battle", f"Arrival works best from {BEST_FROM} points.")
def small_battle(view: View) -> str | None:
    # From then on, the warning on each seat's `schedule` has said it.
    return _too_small(view) if view.turn.phase != ARRIVING else None


@rules.warning("small-arrival", f"Arrival is rolled for {BEST_FROM} points or more.", on=Schedule)
def small_arrival(view: View, schedule: Schedule) -> str | None:
    return _too_small(view)


def _too_small(view: View) -> str | None:
    if view.settings.arrival and view.settings.points < BEST_FROM:
        return f"arrival works best with {BEST_FROM} points or more, not {view.settings.points}"
    return None


@rules.check(
    "carrier-aircraft",
    "Only an aircraft that is not land-based embarks, and only on a carrier.",
    on=Embark,
    after="in-fleet",
    basic=True,
)
def carrier_aircraft(view: View, embark: Embark) -> str | None:
    (_, aircraft), (_, carrier) = aircraft_of(view, embark), carrier_of(view, embark)
    if aircraft.card.type != "aircraft":
        return f"{aircraft.label} is not an aircraft"
    if carrier.card.type != "carrier":
        return f"{carrier.label} is not a carrier"
    return f"{aircraft.label} is land-based" if aircraft.card.land_based else None


@rules.check("one-try", "An aircraft has one try to embark.", on=Embark, after="carrier-aircraft")
def one_try(view: View, embark: Embark) -> str | None:
    _, aircraft = aircraft_of(view, embark)
    if aircraft.carrier:
        return f"{aircraft.label} is on {aircraft.carrier} already"
    return f"{aircraft.label} has had its try" if aircraft.tries else None


@rules.check(
    "carrier-tries",
    "A carrier has a try for each squadron, and at most three.",
    on=Embark,
    after="carrier-aircraft",
)
def carrier_tries(view: View, embark: Embark) -> str | None:
    force = force_of(view)
    named = [force.units[place] for place in force.roster.find(embark.carrier)]
    open_decks = [carrier for carrier in named if tries_left(view, carrier)]
    if not open_decks:
        unmarked = "; for more, its card must say 'N squadrons'" * (named[0].card.squadrons is None)
        had = count(named[0].tries, "try", "tries")
        return f"{embark.carrier} has had {had}, and has no more{unmarked}"
    if any(carrier.tries for carrier in open_decks) and open_decks[1:]:
        return f"say which carrier: {listing((each.label for each in open_decks), 'or')}"
    return None


@rules.check(
    "arrival-turn",
    "A card is deployed once, in the turn that it rolled; a shore battery in turn 1.",
    on=Deploy,
    after="in-fleet",
)
def arrival_turn(view: View, deploy: Deploy) -> str | None:
    _, unit = deployed_by(view, deploy)
    if unit.carrier:
        return f"{unit.label} comes with {unit.carrier}, by itself"
    if unit.deployed:
        return f"{unit.label} is deployed already"
    if unit.turn != view.public.turn:
        return f"{unit.label} arrives in turn {unit.turn}, and this is turn {view.public.turn}"
    return None


@rules.check(
    "entry-row",
    "A ship enters on row 1 and a submarine in its area, one row further from turn 3 and two "
    "from turn 5. Aircraft and shore batteries take no row.",
    on=Deploy,
    after="in-fleet",
)
def entry_row(view: View, deploy: Deploy) -> str | None:
    (_, unit), turn = deployed_by(view, deploy), view.public.turn
    furthest = entry_rows(view, unit.card, turn)
    if furthest is None:
        return None if deploy.row is None else f"{unit.label} is deployed with no row"
    if deploy.row is not None and 1 <= deploy.row <= furthest:
        return None
    fault = "; name the row" if deploy.row is None else f", not on row {deploy.row}"
    return f"in turn {turn}, {unit.label} enters on {rows_in_words(furthest)}{fault}"


@rules.check("whole-pile", "A seat deploys its whole pile before it ends its turn.", on=End)
def whole_pile(view: View, end: End) -> str | None:
    pile = pile_of(view)
    return f"still to deploy: {listing(unit.label for unit in pile)}" if pile else None


@rules.check(
    "shore-battery",
    "A shore battery that is deployed fires once a turn, from the turn that it rolled.",
    on=Fire,
    after="in-fleet",
)
def shore_battery(view: View, fire: Fire) -> str | None:
    (_, unit), turn = fired_by(view, fire), view.public.turn
    if unit.card.type != "shore-battery":
        return f"{unit.label} is not a shore battery; other fire is settled on the table"
    if unit.rolled and unit.rolled > turn:
        return f"{unit.label} fires from turn {unit.rolled}, and this is turn {turn}"
    if not unit.deployed:
        return f"deploy {unit.label} first"
    return f"{unit.label} has fired in this turn" if unit.fired == turn else None
