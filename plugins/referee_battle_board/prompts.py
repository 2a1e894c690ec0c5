"""What is wanted, and the words for each option. Everyone may read a prompt.

A prompt follows "waiting for SEAT", so it does not name the seat again.
"""

from collections.abc import Sequence

from referee.text import count, listing, possessive
from referee_battle_board.chart import Results
from referee_battle_board.openings import (
    affords,
    face_up,
    fee,
    may_rejoin,
    most_shifts,
    must_fire,
    spare_scouts,
)
from referee_battle_board.questions import squadron_size, surprise_cost
from referee_battle_board.ships import Ship
from referee_battle_board.state import CALLED, View, Volley, own

MUSTER = "'muster NAME (CLASS, attack N, defence N)' for each ship, and then 'ready search N'"
ABORT = "'withdraw', which ends the combat, or 'stay' for a new search"


def _any_of(ships: Sequence[Ship], last: str = "or") -> str:
    return listing([ship.name for ship in ships], last)


def _points(view: View, seat: str) -> str:
    return f"with {count(own(view, seat).surprise, 'surprise point')}"


def initiative(view: View) -> str:
    unable = [f"; {seat} has no face-up unit" for seat in view.seats if not face_up(view, seat)]
    return "'initiate with SHIP', which flips it, or 'pass'" + "".join(unable)


def scouting(view: View, seat: str) -> str:
    ships = _any_of(spare_scouts(view, seat), "and")
    return f"'scout SHIPS', with {squadron_size(view)} or more of {ships}, or go on to the 'search'"


def surprise(view: View, seat: str) -> str:
    offers = []
    if may_rejoin(view, seat):
        offers.append(f"have the scouts 'rejoin' for {surprise_cost(view, 'rejoin')}")
    if affords(view, seat, "avoid"):
        offers.append(f"'avoid' the combat for {surprise_cost(view, 'avoid')}")
    return f"{_points(view, seat)}, {', '.join(offers)}, or 'pass' and keep them for the battle"


def placement(view: View) -> str:
    stays = view.public.round > 1 and view.setup.revision >= 3
    otherwise = "stays where it is" if stays else "goes to the line or the screen, by its class"
    return (
        "'place SHIPS line', 'screen' or 'screened' under seal, and then 'done'; "
        f"a ship not placed {otherwise}"
    )


def advance(view: View, seat: str) -> str:
    ships = _any_of(own(view, seat).at("screen"), "and")
    return f"no enemy screen is left, so 'advance' any of {ships} to the line, or 'pass'"


def _shifts(view: View, words: str, most: int) -> str:
    columns = f"'{words} 1'" if most == 1 else f"'{words} N' (1 to {most})"
    return f"{columns} for {surprise_cost(view, 'shift')} a column"


def firing(view: View, seat: str, volleys: Sequence[Volley]) -> str:
    offers = []
    for volley in volleys:
        price = f" for {count(points, 'surprise point')}" if (points := fee(view, volley)) else ""
        offers.append(f"'fire {volley.guns} at {volley.zone}' ({volley}){price}")
    if not any(must_fire(view, volley) for volley in volleys):
        offers.append("'hold'")
    text = listing(offers, "or")
    if most := max(most_shifts(view, seat, volley) for volley in volleys):
        text += f"; {_points(view, seat)}, you may add {_shifts(view, 'shift up', most)}"
    return text


def shifting(view: View, seat: str, volley: Volley) -> str:
    offer = _shifts(view, "shift down", most_shifts(view, seat, volley))
    return f"{_points(view, seat)}, weaken the enemy's fire ({volley}) by {offer}, or 'pass'"


def look_up(volley: Volley) -> str:
    shifts = "" if volley.shift else ", with no shift"
    return (
        f"look up {possessive(volley.seat)} fire on the {volley.line} line: {volley}{shifts}; "
        "type 'chart N sunk, N damaged, N abort'"
    )


def targeting(view: View, volley: Volley, ships: Sequence[Ship]) -> str:
    box, cost = (volley.results or Results()).worst, surprise_cost(view, "target")
    return (
        f"{_points(view, volley.seat)}, 'target {box} SHIP' for {cost} ({_any_of(ships)}), "
        f"'pass' on this result, or 'pass all' (left: {volley.results})"
    )


def assigning(volley: Volley, ships: Sequence[Ship]) -> str:
    return (
        f"'assign {(volley.results or Results()).worst} SHIP' in the "
        f"{CALLED[volley.zone]}: {_any_of(ships)} (left: {volley.results})"
    )
