"""Which card an action means. A name without a number is the first copy that can do the thing."""

from collections.abc import Callable

from referee.fleet import copies_meant
from referee_war_at_sea.actions import Deploy, Embark, Fire
from referee_war_at_sea.questions import tries_left
from referee_war_at_sea.state import Force, Unit, View

Found = tuple[int, Unit]
"""A unit's place in its fleet, and the unit."""


def force_of(view: View) -> Force:
    return view.public.forces[view.seat]


def _first(view: View, label: str, *preferences: Callable[[Unit], object]) -> Found:
    force = force_of(view)
    places = force.roster.find(label)
    units = [force.units[place] for place in places]
    unit = copies_meant(units, *preferences)[0]
    return places[units.index(unit)], unit


def aircraft_of(view: View, embark: Embark) -> Found:
    return _first(view, embark.aircraft, lambda unit: not unit.tries, lambda u: not u.carrier)


def carrier_of(view: View, embark: Embark) -> Found:
    return _first(view, embark.carrier, lambda unit: tries_left(view, unit))


def deployed_by(view: View, deploy: Deploy) -> Found:
    return _first(view, deploy.card, lambda unit: is_due(view, unit), lambda u: not u.deployed)


def fired_by(view: View, fire: Fire) -> Found:
    turn = view.public.turn
    return _first(view, fire.card, lambda unit: is_loaded(view, unit), lambda u: u.fired != turn)


def is_loaded(view: View, unit: Unit) -> bool:
    """Whether the unit, if it is a battery, may fire now."""
    turn = view.public.turn
    return unit.deployed and (unit.rolled or 0) <= turn and unit.fired != turn


def of_type(view: View, kind: str) -> list[Unit]:
    return [unit for unit in force_of(view).units if view.settings.plays_as(unit.card) == kind]


def is_due(view: View, unit: Unit) -> bool:
    return unit.turn == view.public.turn and not unit.deployed


def pile_of(view: View) -> list[Unit]:
    """What the seat has still to deploy in this turn."""
    return [unit for unit in force_of(view).units if is_due(view, unit)]


def rows_in_words(furthest: int | None) -> str:
    if furthest is None:
        return "no row"
    return "row 1" if furthest == 1 else f"rows 1 to {furthest}"
