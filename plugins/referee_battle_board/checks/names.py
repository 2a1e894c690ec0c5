"""Which ships an action may name, and how a refusal speaks of them."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from referee.rules import Fault, Rules, says
from referee.text import listing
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
from referee_battle_board.naming import force_named, meant, ships_named
from referee_battle_board.notation import OfOneShip, OfShips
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


def whereabouts(ships: list[str], places: list[str]) -> str:
    return listing(f"{ship} is {WHERE[place]}" for ship, place in zip(ships, places, strict=True))


def classes(ships: list[str], kinds: list[str]) -> str:
    return listing(f"{ship} ({kind})" for ship, kind in zip(ships, kinds, strict=True))


def by_place(code: str, ships: Sequence[Ship]) -> Fault | None:
    """The fault of these ships, if there are any, with the place of each."""
    names, places = [ship.name for ship in ships], [ship.place for ship in ships]
    return Fault(code, ships=names, places=places) if ships else None


def by_class(code: str, ships: Sequence[Ship], **facts: object) -> Fault | None:
    """The fault of these ships, if there are any, with the class of each."""
    names, kinds = [ship.name for ship in ships], [ship.kind for ship in ships]
    return Fault(code, ships=names, kinds=kinds, **facts) if ships else None


@rules.check(
    "known-ships",
    "A ship that is named has been mustered, and is named once.",
    on=(Dismiss, Refit, Initiate, Scout, Place, Advance, Assign, Target),
    basic=True,
)
@says("too-many-names", "{names} names are past the limit of {most} ships")
@says("unknown-ship")
@says("unknown-enemy-ship")
@says("which-ship", "say which: {ships:or}")
@says("named-twice", "you name {ships} more than once")
def known_ships(view: View, action: OfShips | OfOneShip) -> Fault | None:
    force = force_named(view, action)
    names = [action.ship] if isinstance(action, OfOneShip) else list(action.ships)
    if len(names) <= MOST_SHIPS and not isinstance(action, OfOneShip):
        names = force.spelt_out(names)
    if len(names) > MOST_SHIPS:
        return Fault("too-many-names", names=len(names), most=MOST_SHIPS)
    for name in names:
        if not force.named(name):
            whose = "enemy ship" if isinstance(action, Target) else "ship"
            return Fault.unknown(whose, name, [ship.name for ship in force.ships.values()])
    if isinstance(action, OfOneShip):
        ships = meant(view, action)
        alike = len(ships) == 1 or len({evolve(ship, name="") for ship in ships}) == 1
        return None if alike else Fault("which-ship", ships=[ship.name for ship in ships])
    times = Counter(ship.name for ship in ships_named(view, action))
    twice = [name for name, number in times.items() if number > 1]
    return Fault("named-twice", ships=twice) if twice else None
