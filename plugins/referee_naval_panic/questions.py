"""The questions whose answers house rules may adjust."""

from referee.dice import Die
from referee.grid import CellSet
from referee.rules import question
from referee.turns import next_seat
from referee_naval_panic.board import GRID, OPEN_SEA
from referee_naval_panic.ships import DICE, SUPPLY, Kind
from referee_naval_panic.state import View


@question("draft-over")
def draft_over(view: View) -> bool:
    """Whether the draft ends with the ships won so far."""
    fleets = view.public.fleets.values()
    kinds = view.settings.kinds
    return any(sum(fleet.get(kind, 0) for fleet in fleets) >= SUPPLY for kind in kinds)


@question("home-rows")
def home_rows(view: View, side: str) -> int:
    """How many rows, counted from its own edge, the side lines up in."""
    return -(-sum(view.public.fleets[side].values()) // GRID.width)


@question("stands-in-front")
def stands_in_front(view: View, ship: Kind) -> bool:
    """Whether every ship of the type lines up in its fleet's front row."""
    return view.settings.mode == "battle" and ship == "mine-layer"


@question("die")
def die(view: View, ship: Kind) -> Die:
    """The die with which the type moves and fights. Fewer faces make a slower ship."""
    return added.die if (added := view.settings.added.get(ship)) else DICE[ship]


@question("bends")
def bends(view: View, ship: Kind) -> bool:
    """Whether the type may change course during a move."""
    return view.settings.path == "bending"


@question("passes-under")
def passes_under(view: View, ship: Kind) -> bool:
    """Whether the type may pass squares that hold other ships."""
    return ship == "u-boat"


@question("closed-squares")
def closed_squares(view: View, ship: Kind) -> CellSet:
    """The squares that a move of the type may neither cross nor end on."""
    return OPEN_SEA


@question("exact-into-port")
def exact_into_port(view: View, ship: Kind) -> bool:
    """Whether the type needs the exact count to reach port, and not just enough."""
    return True


@question("starts-fights")
def starts_fights(view: View, ship: Kind) -> bool:
    """Whether the type, in the battle, attacks the enemies that it ends on or beside."""
    return ship != "merchant"


@question("attacker-wins")
def attacker_wins(view: View, attacker: Kind, defender: Kind, attack: int, defence: int) -> bool:
    """Whether the attacker takes the defender, given their types and their rolls."""
    return attack > defence


@question("next-to-roll")
def next_to_roll(view: View, seat: str) -> str:
    """Whose turn follows the seat's."""
    return next_seat(view.seats, seat)
