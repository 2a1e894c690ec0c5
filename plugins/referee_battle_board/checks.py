"""What is legal up to the first shot: the muster, and steps 1, 2 and 7. `fire_checks` goes on."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from referee.rules import Rules
from referee.text import count, fold, listing, unknown
from referee_battle_board.actions import (
    Advance,
    Assign,
    Dismiss,
    Initiate,
    Muster,
    Place,
    Ready,
    Refit,
    Scout,
    Target,
    counter_of,
)
from referee_battle_board.naming import OfOneShip, OfShips, force_named, meant, ships_named
from referee_battle_board.questions import may_scout, most_squadrons, squadron_size, zones_open
from referee_battle_board.ships import AT_SEA, MOST_SHIPS, SUNK, Ship, fault_in
from referee_battle_board.signals import Rejoin
from referee_battle_board.state import SCOUTING, View, own

rules = Rules()

_WHERE = {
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
    return listing(f"{ship.name} is {_WHERE[ship.place]}" for ship in ships)


def _classes(ships: Iterable[Ship]) -> str:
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


# The muster


@rules.check(
    "counter",
    "A ship has a name, an attack of 0 to 99 and a defence of 0 to 10. A side has at most 500.",
    on=Muster,
    basic=True,
)
def counter(view: View, muster: Muster) -> str | None:
    if fault := fault_in(counter_of(muster), muster.copies):
        return fault
    afloat = len(own(view).at(*AT_SEA, "repair pool")) + muster.copies
    return f"{afloat} ships are past the limit of {MOST_SHIPS}" if afloat > MOST_SHIPS else None


@rules.check("new-name", "No two ships of a side share a name, sunk or not.", on=Muster, basic=True)
def new_name(view: View, muster: Muster) -> str | None:
    namesake = own(view).ships.get(fold(muster.ship))
    if namesake is None or muster.copies > 1:
        return None
    return f"{whereabouts([namesake])} already"


@rules.check(
    "sunk-for-good",
    "A ship stays in Davy Jones's Locker.",
    on=(Dismiss, Refit),
    after="known-ships",
)
def sunk_for_good(view: View, action: Dismiss | Refit) -> str | None:
    return whereabouts(ship for ship in ships_named(view, action) if ship.place in SUNK) or None


@rules.check("some-ships", "A side needs a ship to be ready.", on=Ready)
def some_ships(view: View, ready: Ready) -> str | None:
    return None if own(view).at(*AT_SEA) else "you have no ship at sea; muster one first"


@rules.check("search-number", "A search number is 0 to 4.", on=Ready)
def search_number(view: View, ready: Ready) -> str | None:
    return None if ready.search <= 4 else f"a search number is 0 to 4, not {ready.search}"


# Step 1: search


@rules.check(
    "flip-a-unit",
    "Step 1: the side that initiates flips one face-up unit.",
    on=Initiate,
    after="known-ships",
)
def flip_a_unit(view: View, initiate: Initiate) -> str | None:
    ship = meant(view, initiate)[0]
    if ship.place not in AT_SEA:
        return whereabouts([ship])
    return f"{ship.name} is face down already" if ship.face_down else None


def scouting_is_closed(view: View) -> str | None:
    """A side with all its squadrons is not asked again, but deserves to hear the real reason."""
    if view.turn.phase == SCOUTING and view.seat in view.turn.waiting:
        return None
    if view.setup.enforces("two-squadrons") and two_squadrons(view, None):
        return None
    return f"you cannot detach scouts now: {view.turn.prompt}"


@rules.check(
    "two-squadrons",
    "Step 1: each scouting squadron gives -2 on the search, at most -4, so a third is refused.",
    on=Scout,
)
def two_squadrons(view: View, scout: Scout | None) -> str | None:
    most = most_squadrons(view, view.seat)
    if own(view).squadrons < most:
        return None
    return f"you may detach {count(most, 'squadron')}, and no more: the bonus is at its limit"


@rules.check(
    "scout-classes", "Step 1: only PC, AC and BC may scout.", on=Scout, after="known-ships"
)
def scout_classes(view: View, scout: Scout) -> str | None:
    barred = [ship for ship in ships_named(view, scout) if not may_scout(view, ship)]
    return f"{_classes(barred)} cannot scout" if barred else None


@rules.check(
    "squadron-size",
    "Step 1: a scouting squadron has at least 2 ships at FA scale, or 4 at DiF scale.",
    on=Scout,
    after="known-ships",
)
def big_enough(view: View, scout: Scout) -> str | None:
    size, least = len(ships_named(view, scout)), squadron_size(view)
    if size >= least:
        return None
    scale = "DiF" if view.settings.scale == "dif" else "FA"
    return f"a squadron needs {count(least, 'ship')} at {scale} scale, not {size}"


@rules.check("scouts-to-rejoin", "Step 1: only a side with scouts out has them rejoin.", on=Rejoin)
def scouts_to_rejoin(view: View, rejoin: Rejoin) -> str | None:
    return None if own(view).at("scouts") else "you have no scouts out"


# Step 2: placement


@rules.check(
    "one-place",
    "A ship that has scouted, or is not at sea, is neither placed nor detached.",
    on=(Scout, Place),
    after="known-ships",
    basic=True,
)
def one_place(view: View, action: Scout | Place) -> str | None:
    return whereabouts(s for s in ships_named(view, action) if s.place != "unplaced") or None


@rules.check(
    "scouts-first",
    "Step 2: the scouts' zone holds only ships that gave a search bonus.",
    on=Place,
    basic=True,
)
def scouts_first(view: View, place: Place) -> str | None:
    return "scouts are detached before the search, not after" if place.zone == "scouts" else None


@rules.check(
    "submarines-apart",
    "Step 2: submarines stay apart from the other ships.",
    on=Place,
    after=("one-place", "scouts-first"),
    basic=True,
)
def submarines_apart(view: View, place: Place) -> str | None:
    apart = place.zone == "submarines"
    barred = [ship for ship in _barred(view, place) if (ship.kind == "SUB") != apart]
    if not barred:
        return None
    return f"{_classes(barred)} {'cannot go with the submarines' if apart else 'must stay apart'}"


@rules.check(
    "zone-classes",
    "Step 2: the line takes BB, B and BC, and the screen AC, PC and DD. Any surface ship may be "
    "screened.",
    on=Place,
    after="submarines-apart",
)
def zone_classes(view: View, place: Place) -> str | None:
    faults = (
        f"{ship.name} ({ship.kind}) can be "
        f"{listing([_WHERE[zone] for zone in zones_open(view, ship)], 'or')}"
        for ship in _barred(view, place)
    )
    return f"{listed}, not {_WHERE[place.zone]}" if (listed := listing(faults)) else None


def _barred(view: View, place: Place) -> list[Ship]:
    return [ship for ship in ships_named(view, place) if place.zone not in zones_open(view, ship)]


# Step 7: the next round


@rules.check(
    "advance",
    "Step 7: ships of the screen may enter the line if no enemy screen is left.",
    on=Advance,
    after="known-ships",
)
def advance(view: View, action: Advance) -> str | None:
    elsewhere = whereabouts(ship for ship in ships_named(view, action) if ship.place != "screen")
    return f"only the screen may advance, and {elsewhere}" if elsewhere else None
