"""Who may stand in which zone: steps 2 and 7."""

from referee.rules import Fault, Rules, says
from referee.text import listing
from referee_battle_board.actions import Advance, Place, Scout
from referee_battle_board.checks.names import WHERE, by_class, by_place, classes, whereabouts
from referee_battle_board.naming import ships_named
from referee_battle_board.questions import zones_open
from referee_battle_board.ships import Ship
from referee_battle_board.state import View, at_hand

rules = Rules()


def _wrong_class(ships: list[str], kinds: list[str], zones: list[list[str]], zone: str) -> str:
    each = (
        f"{ship} ({kind}) can be {listing([WHERE[place] for place in places], 'or')}"
        for ship, kind, places in zip(ships, kinds, zones, strict=True)
    )
    return f"{listing(each)}, not {WHERE[zone]}"


@rules.check(
    "one-place",
    "A ship that has scouted in this round, or is not at sea, is neither placed nor detached.",
    on=(Scout, Place),
    after="known-ships",
    basic=True,
)
@says("elsewhere", whereabouts)
def one_place(view: View, action: Scout | Place) -> Fault | None:
    free = {ship.name for ship in at_hand(view, view.seat)}
    return by_place("elsewhere", [s for s in ships_named(view, action) if s.name not in free])


@rules.check(
    "scouts-first",
    "Step 2: the scouts' zone holds only ships that gave a search bonus.",
    on=Place,
    basic=True,
)
@says("too-late-to-scout", "scouts are detached before the search, not after")
def scouts_first(view: View, place: Place) -> Fault | None:
    return Fault("too-late-to-scout") if place.zone == "scouts" else None


@rules.check(
    "submarines-apart",
    "Step 2: submarines stay apart from the other ships.",
    on=Place,
    after=("one-place", "scouts-first"),
    basic=True,
)
@says(
    "not-submarines", lambda ships, kinds: f"{classes(ships, kinds)} cannot go with the submarines"
)
@says("must-stay-apart", lambda ships, kinds: f"{classes(ships, kinds)} must stay apart")
def submarines_apart(view: View, place: Place) -> Fault | None:
    apart = place.zone == "submarines"
    barred = [
        ship for ship in _barred(view, place) if (view.settings.plays_as(ship) == "SUB") != apart
    ]
    return by_class("not-submarines" if apart else "must-stay-apart", barred)


@rules.check(
    "zone-classes",
    "Step 2: the line takes BB, B and BC, and the screen AC, PC and DD. Any surface ship may be "
    "screened.",
    on=Place,
    after="submarines-apart",
)
@says("wrong-class", _wrong_class)
def zone_classes(view: View, place: Place) -> Fault | None:
    barred = _barred(view, place)
    zones = [zones_open(view, ship) for ship in barred]
    return by_class("wrong-class", barred, zones=zones, zone=place.zone)


def _barred(view: View, place: Place) -> list[Ship]:
    return [ship for ship in ships_named(view, place) if place.zone not in zones_open(view, ship)]


@says("sealed-already", "your placement is sealed already: waiting for {waiting}")
def sealed_already(view: View) -> Fault | None:
    """A side with no choice of zone is not waited for, but may say `done` like the other."""
    if view.seat in view.public.sealed:
        return Fault("sealed-already", waiting=view.turn.waiting)
    return None


@rules.check(
    "advance",
    "Step 7: ships of the screen may enter the line if no enemy screen is left.",
    on=Advance,
    after="known-ships",
)
@says(
    "not-in-screen",
    lambda ships, places: f"only the screen may advance, and {whereabouts(ships, places)}",
)
def advance(view: View, action: Advance) -> Fault | None:
    return by_place("not-in-screen", [s for s in ships_named(view, action) if s.place != "screen"])
