"""Who may stand in which zone: steps 2 and 7."""

from referee.rules import Rules
from referee.text import listing
from referee_battle_board.actions import Advance, Place, Scout
from referee_battle_board.checks.names import WHERE, classes, whereabouts
from referee_battle_board.naming import ships_named
from referee_battle_board.questions import zones_open
from referee_battle_board.ships import Ship
from referee_battle_board.state import View

rules = Rules()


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
    return f"{classes(barred)} {'cannot go with the submarines' if apart else 'must stay apart'}"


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
        f"{listing([WHERE[zone] for zone in zones_open(view, ship)], 'or')}"
        for ship in _barred(view, place)
    )
    return f"{listed}, not {WHERE[place.zone]}" if (listed := listing(faults)) else None


def _barred(view: View, place: Place) -> list[Ship]:
    return [ship for ship in ships_named(view, place) if place.zone not in zones_open(view, ship)]


@rules.check(
    "advance",
    "Step 7: ships of the screen may enter the line if no enemy screen is left.",
    on=Advance,
    after="known-ships",
)
def advance(view: View, action: Advance) -> str | None:
    elsewhere = whereabouts(ship for ship in ships_named(view, action) if ship.place != "screen")
    return f"only the screen may advance, and {elsewhere}" if elsewhere else None
