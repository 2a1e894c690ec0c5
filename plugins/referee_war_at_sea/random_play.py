"""What random play tries: the quota first, then anything that fits."""

from random import Random

from attrs import evolve

from referee.dice import pick
from referee_war_at_sea.actions import Deploy, Embark, Take
from referee_war_at_sea.cards import MOST_CARDS, Card
from referee_war_at_sea.choices import embarkable, points_left
from referee_war_at_sea.questions import (
    counts_toward,
    entry_rows,
    must_roll,
    points_toward_quota,
    quota,
    quota_points,
    side_due,
)
from referee_war_at_sea.state import View
from referee_war_at_sea.unit_types import UnitType, types_with
from referee_war_at_sea.units import pile_of

_INVENTED = (
    Card("Iron Sovereign", "battleship", 52),
    Card("Old Thunderer", "battleship", 34),
    Card("Far Horizon", "carrier", 25, squadrons=3),
    Card("Little Haven", "carrier", 12, squadrons=1),
    Card("Cape Solace", "cruiser", 18),
    Card("Northern Lance", "cruiser", 14, torpedo=True),
    Card("Quickstep", "destroyer", 8, torpedo=True),
    Card("Watchman", "destroyer", 5),
    Card("Gadfly", "torpedo-boat", 4, torpedo=True),
    Card("Grey Wolf", "submarine", 11, torpedo=True),
    Card("Long Shadow", "submarine", 14, torpedo=True, rows=7),
    Card("Skua Flight", "aircraft", 13, torpedo=True),
    Card("Petrel Patrol", "aircraft", 7, land_based=True),
    Card("Patient Mule", "auxiliary", 3),
    Card("Gannet Point", "shore-battery", 6),
)


def invented(view: View) -> tuple[Card, ...]:
    """The cards of a match that has no collection."""
    added = (
        evolve(card, name=f"{card.name} {kind.name}", type=kind.name)
        for kind in view.setup.added(UnitType)
        for card in _INVENTED
        if card.type == kind.like
    )
    return (*_INVENTED, *added)


def stopgaps(view: View, points: int) -> list[Card]:
    """A card of each type that costs just so many points."""
    types = types_with(view.settings.collection.types)
    return [Card(f"Stopgap {points} {kind}", kind, points, torpedo=True) for kind in types]


def random_take(view: View, rng: Random) -> Take | None:
    seat, cards, left = view.seat, view.private.roster.cards, points_left(view)
    if must_roll(view, seat) or len(cards) >= MOST_CARDS:
        return None
    owned = [entry.card for entry in view.settings.collection.entries]
    fitting = [card for card in owned or invented(view) if 0 < card.points <= left]
    side, year = side_due(view), view.options["year"]
    fitting = [card for card in fitting if not side or card.side in (side, None)]
    fitting = [card for card in fitting if not year or (card.year or 0) <= year]
    share = quota(view, seat)
    missing = quota_points(view, seat) - points_toward_quota(view, seat, cards)
    if share and 0 < missing <= left:
        least = missing / (MOST_CARDS - len(cards))
        fitting = [card for card in fitting if card.points >= least]
        fitting = [card for card in fitting if counts_toward(view, card, share.category)]
        if not fitting:
            made = stopgaps(view, missing)
            fitting = [card for card in made if counts_toward(view, card, share.category)]
    return Take(pick(rng, fitting)) if fitting else None


def random_embark(view: View, rng: Random) -> Embark | None:
    aircraft, carriers = embarkable(view)
    return Embark(pick(rng, aircraft), pick(rng, carriers)) if aircraft and carriers else None


def random_deploy(view: View, rng: Random) -> Deploy | None:
    if not (pile := pile_of(view)):
        return None
    unit = pick(rng, pile)
    furthest = entry_rows(view, unit.card, view.public.turn)
    return Deploy(unit.label, furthest and pick(rng, range(1, furthest + 1)))
