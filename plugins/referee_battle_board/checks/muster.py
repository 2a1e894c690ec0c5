"""What is legal in the muster."""

from referee.rules import Fault, Rules, says
from referee.text import fold
from referee_battle_board.actions import Dismiss, Muster, Ready, Refit, counter_of
from referee_battle_board.checks.names import by_place, whereabouts
from referee_battle_board.classes import ShipClass, kinds_with
from referee_battle_board.naming import ships_named
from referee_battle_board.ships import (
    AT_SEA,
    BAD_COPIES,
    BAD_FACTOR,
    LONG_NAME,
    MOST_SHIPS,
    NO_NAME,
    SUNK,
    fault_in,
)
from referee_battle_board.state import View, own

rules = Rules()


@rules.check(
    "counter",
    "A ship has a name, an attack of 0 to 99 and a defence of 0 to 10. A side has at most 500.",
    on=Muster,
    basic=True,
)
@says("unknown-class")
@says("no-name", NO_NAME)
@says("long-name", LONG_NAME)
@says("bad-factor", BAD_FACTOR)
@says("bad-copies", BAD_COPIES)
@says("too-many-ships", "{number} ships are past the limit of {most}")
def counter(view: View, muster: Muster) -> Fault | None:
    if fault := fault_in(counter_of(muster), muster.copies):
        return fault
    if muster.kind not in (kinds := kinds_with(view.setup.added(ShipClass))):
        return Fault.unknown("class", muster.kind, kinds)
    afloat = len(own(view).at(*AT_SEA, "repair pool")) + muster.copies
    return Fault("too-many-ships", number=afloat, most=MOST_SHIPS) if afloat > MOST_SHIPS else None


@rules.check("new-name", "No two ships of a side share a name, sunk or not.", on=Muster, basic=True)
@says("name-taken", lambda ships, places: f"{whereabouts(ships, places)} already")
def new_name(view: View, muster: Muster) -> Fault | None:
    namesake = own(view).ships.get(fold(muster.ship))
    if namesake is None or muster.copies > 1:
        return None
    return by_place("name-taken", [namesake])


@rules.check(
    "sunk-for-good",
    "A ship stays in Davy Jones's Locker.",
    on=(Dismiss, Refit),
    after="known-ships",
)
@says("sunk", whereabouts)
def sunk_for_good(view: View, action: Dismiss | Refit) -> Fault | None:
    return by_place("sunk", [ship for ship in ships_named(view, action) if ship.place in SUNK])


@rules.warning(
    "world-map-refit",
    "A ship damaged on the world map comes back to a port there when it is refitted.",
    on=Refit,
    after="sunk-for-good",
)
@says("back-to-world-map", "{ships} must come back to a world-map port")
def world_map_refit(view: View, refit: Refit) -> Fault | None:
    ships = [ship.name for ship in ships_named(view, refit) if ship.damaged]
    return Fault("back-to-world-map", ships=ships) if ships and view.settings.world_map else None


@rules.check("some-ships", "A side needs a ship to be ready.", on=Ready)
@says("no-ships", "you have no ship at sea; muster one first")
def some_ships(view: View, ready: Ready) -> Fault | None:
    return None if own(view).at(*AT_SEA) else Fault("no-ships")


@rules.check("search-number", "A search number is 0 to 4.", on=Ready)
@says("bad-search", "a search number is 0 to {most}, not {search}")
def search_number(view: View, ready: Ready) -> Fault | None:
    return None if ready.search <= 4 else Fault("bad-search", search=ready.search, most=4)
