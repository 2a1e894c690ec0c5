"""What is legal in choosing a fleet."""

from collections.abc import Sequence

from referee.rules import Fault, Rules, says
from referee.text import count, shown
from referee_war_at_sea.actions import Deploy, Drop, Embark, Fire, Lock, Reroll, Roll, Take
from referee_war_at_sea.cards import MOST_CARDS, Card, facts_of
from referee_war_at_sea.collection import suggestion
from referee_war_at_sea.entries import contradictions, stated_by
from referee_war_at_sea.nations import SIDES
from referee_war_at_sea.questions import (
    may_roll_again,
    must_roll,
    points_allowed,
    points_toward_quota,
    quota,
    quota_points,
    side_due,
)
from referee_war_at_sea.quotas import COUNTED
from referee_war_at_sea.state import View
from referee_war_at_sea.unit_types import types_with
from referee_war_at_sea.units import force_of

rules = Rules()


@rules.check("one-roll", "A seat rolls once; after a free roll, again if it has no card.", on=Roll)
@says("no-roll", "you do not roll: the option selection is {selection}")
@says("roll-stands", "your roll of {percent}% {category} stands")
@says("free-roll-stands", "your roll of free stands")
@says("card-taken", "you have taken a card, so your roll stands")
def one_roll(view: View, roll: Roll) -> Fault | None:
    if view.seat not in view.settings.rollers:
        return Fault("no-roll", selection=view.options["selection"])
    if must_roll(view, view.seat):
        return None
    if may_roll_again(view, view.seat):
        return Fault("card-taken") if view.private.begun else None
    if share := quota(view, view.seat):
        return Fault("roll-stands", percent=share.percent, category=share.category)
    return Fault("free-roll-stands")


@rules.check("new-roll", "A new roll is for a seat with a quota and an open list.", on=Reroll)
@says("unknown-seat")
@says("locked", "{seat} has locked")
@says("no-quota", "{seat} has no quota to set aside")
def new_roll(view: View, reroll: Reroll) -> Fault | None:
    if reroll.seat not in view.seats:
        return Fault.unknown("seat", reroll.seat, view.seats)
    if view.public.forces[reroll.seat].locked:
        return Fault("locked", seat=reroll.seat)
    return None if quota(view, reroll.seat) else Fault("no-quota", seat=reroll.seat)


@rules.check("roll-first", "A seat that rolls does so before it takes or locks.", on=(Take, Lock))
@says("not-rolled", "roll on the selection table first")
def roll_first(view: View, action: Take | Lock) -> Fault | None:
    return Fault("not-rolled") if must_roll(view, view.seat) else None


@rules.check("card-facts", "A card costs points, and its marks fit its type.", on=Take, basic=True)
@says("unknown-type")
@says("costs-nothing", "{card} costs nothing; a card is worth 1 point or more")
@says("stray-squadrons", "only a carrier has squadrons, and {card:'s} type is {type}")
@says("stray-land-based", "only an aircraft is land-based, and {card:'s} type is {type}")
@says("stray-rows", "only a submarine has rows, and {card:'s} type is {type}")
@says("no-rows", "a submarine's area is 1 row or more")
def card_facts(view: View, take: Take) -> Fault | None:
    card = take.card
    if card.type not in (types := types_with(view.settings.collection.types)):
        return Fault.unknown("type", card.type, types)
    if card.points < 1:
        return Fault("costs-nothing", card=card.name)
    if card.squadrons and view.settings.plays_as(card) != "carrier":
        return Fault("stray-squadrons", card=card.name, type=card.type)
    if card.land_based and view.settings.plays_as(card) != "aircraft":
        return Fault("stray-land-based", card=card.name, type=card.type)
    if card.rows is not None and view.settings.plays_as(card) != "submarine":
        return Fault("stray-rows", card=card.name, type=card.type)
    return Fault("no-rows") if card.rows == 0 else None


@rules.check("same-card", "Cards of one name have the same facts.", on=Take, basic=True)
@says(
    "name-taken",
    "you took {held}; give a different card a different name",
    "card",
    "type",
    "points",
)
def same_card(view: View, take: Take) -> Fault | None:
    held = view.private.roster.card_named(take.card.name)
    if held and facts_of(held) != facts_of(take.card):
        return Fault("name-taken", held=held, card=held.name, type=held.type, points=held.points)
    return None


OVER = "that makes {total:count point}, {over} over the {allowed} agreed"


@rules.check("points", "A fleet does not pass the agreed points.", on=Take)
@says("over-the-points", OVER)
def points(view: View, take: Take) -> Fault | None:
    return over_the_points(view, view.private.roster.points + take.copies * take.card.points)


def over_the_points(view: View, total: int) -> Fault | None:
    allowed = points_allowed(view, view.seat)
    if total > allowed:
        return Fault("over-the-points", OVER, total=total, over=total - allowed, allowed=allowed)
    return None


@rules.check("fleet-size", f"A fleet has at most {MOST_CARDS} cards.", on=Take, after="points")
@says("too-many-cards", "that makes {size} cards, past the limit of {most}")
def fleet_size(view: View, take: Take) -> Fault | None:
    size = len(view.private.roster.cards) + take.copies
    return Fault("too-many-cards", size=size, most=MOST_CARDS) if size > MOST_CARDS else None


@rules.check("collection", "A card's facts are those in the collection.", on=Take)
@says("contradicts-collection", "the collection has {owned}", "card", "type", "points")
def collection(view: View, take: Take) -> Fault | None:
    card, owned = take.card, _as_owned(view, take.card)
    differs = facts_of(owned) != facts_of(card) or contradictions(owned, stated_by(card))
    # Revision 1 let such a card in.
    if differs and view.setup.revision > 1:
        facts = {"card": owned.name, "type": owned.type, "points": owned.points}
        return Fault("contradicts-collection", owned=owned, **facts)
    return None


def _as_owned(view: View, card: Card) -> Card:
    owned = view.settings.collection.find(card.name)
    return owned.card if owned else card


@rules.check("side", "With the option side, a seat takes no card of the other side.", on=Take)
@says("wrong-side", "{card} is a card of the {side}, and your side is the {due}")
def side(view: View, take: Take) -> Fault | None:
    own, due = take.card.side or _as_owned(view, take.card).side, side_due(view)
    if own and due and own != due:
        return Fault("wrong-side", card=take.card.name, side=own, due=due)
    return None


@rules.check("year", "With the option year, no card is of a later year.", on=Take)
@says("too-late", "{card} is of {year}, and the latest year allowed is {latest}")
def year(view: View, take: Take) -> Fault | None:
    own, latest = take.card.year or _as_owned(view, take.card).year, view.options["year"]
    if own and latest and own > latest:
        return Fault("too-late", card=take.card.name, year=own, latest=latest)
    return None


@rules.warning("known-origin", "A card has the side and year that the options ask about.", on=Take)
@says("origin-unknown", "{card} has no {missing:or}, so that is not checked")
def known_origin(view: View, take: Take) -> Fault | None:
    cards = take.card, _as_owned(view, take.card)
    asked = [fact for fact in ("side", "year") if view.options[fact]]
    missing = [fact for fact in asked if not any(getattr(card, fact) for card in cards)]
    return Fault("origin-unknown", card=take.card.name, missing=missing) if missing else None


MIXED = "the fleet mixes sides: {axis} of the axis, and {allies} of the allies"


@rules.warning("one-side", "A fleet's cards are of one side.", on=Lock)
@says("mixed-sides", MIXED)
def one_side(view: View, lock: Lock) -> Fault | None:
    return mixed_sides(view.private.roster.cards)


def mixed_sides(cards: Sequence[Card]) -> Fault | None:
    axis, allies = ({c.name: None for c in cards if c.side == each} for each in SIDES)
    if axis and allies:
        return Fault("mixed-sides", MIXED, axis=list(axis), allies=list(allies))
    return None


def _not_in_fleet(name: str, guess: str | None) -> str:
    return f"your fleet has no {shown(name)}{suggestion(guess)}"


@rules.check(
    "in-fleet", "A card that is named is in the fleet.", on=(Drop, Embark, Deploy, Fire), basic=True
)
@says("not-in-fleet", _not_in_fleet)
@says("no-such-copy", "your fleet has {copies:count copy/copies} of {card}, so there is no {label}")
def in_fleet(view: View, action: Drop | Embark | Deploy | Fire) -> Fault | None:
    roster = view.private.roster if isinstance(action, Drop) else force_of(view).roster
    if isinstance(action, Embark):
        return roster.lacks(action.aircraft) or roster.lacks(action.carrier)
    return roster.lacks(action.card)


def _short(missing: int, percent: int, category: str, needed: int, spent: int) -> str:
    return (
        f"{count(missing, 'point is', 'points are')} missing: {percent}% {category} takes {needed} "
        f"in {COUNTED.get(category, category)}, and you have {spent}"
    )


@rules.check("quota", "A fleet spends its share of the agreed points as rolled.", on=Lock)
@says("under-the-quota", _short)
def quota_met(view: View, lock: Lock) -> Fault | None:
    return under_the_quota(view, points_toward_quota(view, view.seat, view.private.roster.cards))


def under_the_quota(view: View, spent: int) -> Fault | None:
    share, needed = quota(view, view.seat), quota_points(view, view.seat)
    if share is None or spent >= needed:
        return None
    figures = {"missing": needed - spent, "needed": needed, "spent": spent}
    return Fault(
        "under-the-quota", _short, percent=share.percent, category=share.category, **figures
    )


@rules.warning("empty-fleet", "A fleet has a card.", on=Lock, after=("quota", "roll-first"))
@says("no-cards", "your fleet has no cards")
def empty_fleet(view: View, lock: Lock) -> Fault | None:
    return None if view.private.roster.cards else Fault("no-cards")
