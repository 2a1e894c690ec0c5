"""Which ships an action may name, and how a refusal speaks of them."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from referee.rules import Rules
from referee.text import listing, unknown
from referee_battle_board.actions import (
    Advance,
    Assign,
    Dismiss,
    Initiate,
    Place,
    Refit,
    Scout,
    Target,
)
from referee_battle_board.naming import OfOneShip, OfShips, force_named, meant, ships_named
from referee_battle_board.ships import MOST_SHIPS, Ship
from referee_battle_board.state import View

rules = Rules()

WHERE = {
    "unplaced": "in the muster",
    "scouts": "scouting",
    "screened": "screened",
    "screen": "in the screen",
    "line": "in the line",
    "submarines": "with the submarines",
    "repair pool": "in the repair pool",
    "port": "in port",
    "sunk this turn": "sunk",
    "locker": "in Davy Jones's Locker",
}


def whereabouts(ships: Iterable[Ship]) -> str:
    return listing(f"{ship.name} is {WHERE[ship.place]}" for ship in ships)


def classes(ships: Iterable[Ship]) -> str:
    return listing(f"{ship.name} ({ship.kind})" for ship in ships)


@rules.check(
    "known-ships",
    "A ship that is named has been mustered, and is named once.",
    on=(Dismiss, Refit, Initiate, Scout, Place, Advance, Assign, Target),
    basic=True,
)
def known_ships(view: View, action: OfShips | OfOneShip) -> str | None:
    force = force_named(view, action)
    names = [action.ship] if isinstance(action, OfOneShip) else list(action.ships)
    if len(names) <= MOST_SHIPS and not isinstance(action, OfOneShip):
        names = force.spelt_out(names)
    if len(names) > MOST_SHIPS:
        return f"{len(names)} names are past the limit of {MOST_SHIPS} ships"
    for name in names:
        if not force.named(name):
            whose = "enemy ship" if isinstance(action, Target) else "ship"
            return unknown(whose, name, [ship.name for ship in force.ships.values()])
    if isinstance(action, OfOneShip):
        ships = meant(view, action)
        alike = len(ships) == 1 or len({evolve(ship, name="") for ship in ships}) == 1
        return None if alike else f"say which: {listing([ship.name for ship in ships], 'or')}"
    times = Counter(ship.name for ship in ships_named(view, action))
    twice = [name for name, number in times.items() if number > 1]
    return f"you name {listing(twice)} more than once" if twice else None
