"""The questions whose answers house rules may adjust."""

from referee.fleet import EVERY_WAY, STRAIGHT
from referee.grid import CellSet, Heading
from referee.rules import question
from referee.turns import next_seat
from referee_sea_battle.declarations import keeps_apart
from referee_sea_battle.state import View, aimed, fleet_of, rivals


@question("has-fleet")
def has_fleet(view: View, seat: str) -> bool:
    """Whether the seat places a fleet, and can be fired at."""
    return True


@question("directions")
def directions(view: View) -> tuple[Heading, ...]:
    """The ways in which a ship may lie, out of E (across), S (down), SE and NE."""
    return EVERY_WAY if view.settings.announce == "counts" else STRAIGHT


@question("ships-lost")
def ships_lost(view: View, seat: str) -> tuple[str | None, ...]:
    """The seat's sunk ships that no longer fire: their names, or None where that was not told."""
    return view.public[seat].sunk


@question("firepower")
def firepower(view: View, seat: str) -> int:
    """How many shots the seat's ships give it in a turn."""
    if view.settings.announce != "counts":
        return 1
    fleet = fleet_of(view, seat)
    return fleet.size - fleet.size_of(ships_lost(view, seat))


@question("targets")
def targets(view: View, seat: str) -> CellSet:
    """The cells of the enemy's field that the seat may fire at."""
    settings = view.settings
    return settings.grid.everywhere if settings.repeats else view.public[settings.enemy[seat]].fresh


@question("shots-due")
def shots_due(view: View, seat: str) -> int:
    """How many shots the seat's next salvo has. A seat with none is skipped."""
    settings = view.settings
    if not view.public[settings.enemy[seat]].afloat:
        return 0
    return 1 if settings.single_shot else targets(view, seat).at_most(firepower(view, seat))


@question("next-to-fire")
def next_to_fire(view: View, seat: str, damage: bool) -> str:
    """Who fires after the seat's salvo, given whether that did any damage."""
    settings = view.settings
    return settings.enemy[seat] if settings.paired else next_seat(view.seats, seat)


@question("sea-room")
def sea_room(view: View, ship: str) -> CellSet:
    """The cells that a ship of the view's seat could be moved to, or brought on to."""
    layout = view.private
    others = (layout.without_ship(ship) if ship in layout.berths else layout).cells
    if keeps_apart(view.setup):
        others = others.spread()
    # Where the enemy may not fire, a ship could never be sunk.
    rival = rivals(view, view.seat)[0]
    exposed = targets(view if view.settings.paired else aimed(view, view.seat, rival), rival)
    return (exposed & view.public[view.seat].fresh) - others


def has_a_shot(view: View, side: str) -> bool:
    if view.settings.paired:
        return shots_due(view, side) > 0
    return any(shots_due(aimed(view, side, rival), side) > 0 for rival in rivals(view, side))


def is_sunk(view: View, seat: str) -> bool:
    """Whether the seat's whole fleet has gone down."""
    waters = view.public[seat]
    return not waters.afloat and bool(waters.sunk)


QUESTIONS = (
    has_fleet,
    directions,
    ships_lost,
    firepower,
    targets,
    shots_due,
    next_to_fire,
    sea_room,
)
