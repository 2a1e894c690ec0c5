"""The questions whose answers house rules may adjust."""

from referee.cards import is_face_card, is_red
from referee.fleet import Fleet
from referee.grid import Cell, CellSet, Heading
from referee.rules import question
from referee_broadside.maps import ISLAND, LAND, LEGEND
from referee_broadside.ships import BRIG
from referee_broadside.state import Vessel, View


@question("fleet")
def fleet(view: View, seat: str) -> Fleet:
    """The seat's ships, whose sizes are their masts. The two fleets may not share a name."""
    return view.settings.fleets[seat]


@question("starting-stars")
def starting_stars(view: View, seat: str) -> CellSet:
    """Where the seat may place its ships, obstacles aside."""
    return view.settings.berths(seat)


@question("starting-headings")
def starting_headings(view: View, seat: str) -> tuple[Heading, ...]:
    """The ways in which the seat's ships may face when they are placed."""
    return (Heading.E,) if seat == view.settings.blue else tuple(Heading)


@question("sharpest-turn")
def sharpest_turn(view: View, ship: Vessel) -> int:
    """By how many of the eight directions the ship may turn in one order."""
    return 2 if ship.kind == BRIG else 1


@question("reach")
def reach(view: View, ship: Vessel, heading: Heading) -> int:
    """How many stars the ship may move on that heading."""
    return view.public.gauge[heading]


@question("obstacle")
def obstacle(view: View, ship: Vessel, cell: Cell) -> str | None:
    """What keeps the ship off a cell of the board, in a word or two, or None if nothing does."""
    if (mark := view.settings.map.at(cell)) in (LAND, ISLAND):
        return LEGEND[mark]
    others = view.public.ships_on(cell)
    return str(others[0]) if others else None


@question("may-leave")
def may_leave(view: View, ship: Vessel, cell: Cell, heading: Heading) -> bool:
    """Whether the ship may step off the board from that cell on that heading."""
    return ship.is_merchant and cell.step(heading).row > view.settings.grid.height


@question("armed")
def armed(view: View, ship: Vessel) -> bool:
    """Whether the ship fires."""
    return not ship.is_merchant or bool(view.options["merchant fires"])


@question("under-fire")
def under_fire(view: View, ship: Vessel) -> tuple[Cell, ...]:
    """The cells that the ship's broadsides cover: its neighbours to port and to starboard."""
    return ship.cell.step(ship.heading.turned(-2)), ship.cell.step(ship.heading.turned(2))


@question("damage")
def damage(view: View, ship: Vessel, target: Vessel) -> int:
    """How many masts one broadside of the ship takes from the target."""
    return 1


@question("wind-shift")
def wind_shift(view: View, card: str) -> int:
    """By how many directions a card such as QH or 10S turns the wind: right if positive."""
    for extra in view.settings.extra_cards:
        if extra.name == card:
            return extra.shift
    directions = 2 if is_face_card(card) else 1
    return directions if is_red(card) else -directions
