"""The score and the ends of Naval Panic."""

from collections import Counter

from referee import Outcome
from referee.rules import Rules
from referee_naval_panic.board import AHEAD, GRID, SIDES
from referee_naval_panic.questions import passes_under
from referee_naval_panic.state import LINE_UP, UNDER_WAY, View

rules = Rules()


@rules.score("ships-in-port", "A point for each of the side's own ships in port.")
def ships_in_port(view: View, side: str) -> int:
    return view.public.in_port[side]


@rules.ending("no-fleet", "A side that won no ship loses at once.")
def no_fleet(view: View) -> Outcome | None:
    if view.turn.phase == LINE_UP:
        for side in SIDES:
            if not view.public.fleets[side]:
                return Outcome.win(view.setup.opponent(side), f"{side} won no ship")
    return None


@rules.ending(
    "board-cleared",
    "The game ends when a side has no ship on the board. That side wins a race, unless ships in "
    "port decide; in the battle they always do.",
)
def board_cleared(view: View) -> Outcome | None:
    if view.turn.phase not in UNDER_WAY:
        return None
    for side in SIDES:
        if any(view.public.sea.of(side)):
            continue
        if view.settings.mode == "battle":
            return _by_count(view, f"{side} has no ship left on the board")
        if view.settings.winner == "first-off":
            return Outcome.win(side, f"{side} is the first with every ship in port")
        outcome = _by_count(view, f"{side} has brought every ship in")
        return outcome if outcome.winners else Outcome.win(side, outcome.reason)
    return None


@rules.ending("jam", "A race in which no ship can ever advance ends. More ships in port wins.")
def jam(view: View) -> Outcome | None:
    """Ships can slide along a row to bring any gap in it to any column, so a ship is held up for
    good only by a row with no gap. No wall is thick enough to hold up a U-boat.
    """
    # Each side's leading ship would have to face a full row of enemies.
    if len(ships := view.public.sea.ships) < 2 * GRID.width:
        return None
    if view.settings.mode != "race" or view.turn.phase not in UNDER_WAY:
        return None
    if not (view.setup.enforces("clear-course") and view.setup.enforces("never-back")):
        return None
    in_row = Counter(cell.row for cell in ships)
    for cell, ship in ships.items():
        if in_row[cell.row + AHEAD[ship.side].down] < GRID.width or passes_under(view, ship.kind):
            return None
    return _by_count(view, "the fleets are jammed")


def _by_count(view: View, cause: str) -> Outcome:
    in_port = view.public.in_port
    most, fewest = max(in_port.values()), min(in_port.values())
    return Outcome.highest(in_port, f"{cause}, and the ships in port are {most} to {fewest}")
