"""What is wanted of whom, and the words for each option. Everyone may read a prompt."""

from collections.abc import Sequence

from referee.text import count, listing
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


def _any_of(ships: Sequence[Ship], last: str = "or") -> str:
    return listing([ship.name for ship in ships], last)


def _has(view: View, seat: str) -> str:
    return f"{seat} has {count(own(view, seat).surprise, 'surprise point')}, and"


def muster(seats: Sequence[str]) -> str:
    return (
        f"{listing(seats)} may 'muster NAME (CLASS, attack N, defence N)', "
        "and then 'ready search N'"
    )


def initiative(view: View, seats: Sequence[str]) -> str:
    unable = [f"; {seat} has no face-up unit" for seat in view.seats if not face_up(view, seat)]
    offer = f"{listing(seats, 'or')} may 'initiate with SHIP', which flips it, or 'pass'"
    return offer + "".join(unable)


def scouting(view: View, seat: str) -> str:
    ships = _any_of(spare_scouts(view, seat), "and")
    return (
        f"{seat} may 'scout SHIPS', with {squadron_size(view)} or more of {ships}, "
        "or go on to the 'search'"
    )


def surprise(view: View, seat: str) -> str:
    offers = []
    if may_rejoin(view, seat):
        offers.append(f"have its scouts 'rejoin' for {surprise_cost(view, 'rejoin')}")
    if affords(view, seat, "avoid"):
        offers.append(f"'avoid' the combat for {surprise_cost(view, 'avoid')}")
    return f"{_has(view, seat)} may {', '.join(offers)}, or 'pass' and keep them for the battle"


def placement(seats: str) -> str:
    return (
        f"{seats} may 'place SHIPS line', 'screen' or 'screened' under seal, and then say 'done'; "
        "a ship not placed goes to the line or the screen, by its class"
    )


def advance(view: View, seat: str) -> str:
    ships = _any_of(own(view, seat).at("screen"), "and")
    return f"no enemy screen is left, so {seat} may 'advance' any of {ships} to its line, or 'pass'"


def _shifts(view: View, words: str, most: int) -> str:
    columns = f"'{words} 1'" if most == 1 else f"'{words} N' (1 to {most})"
    return f"{columns} for {surprise_cost(view, 'shift')} a column"


def firing(view: View, seat: str, volleys: Sequence[Volley]) -> str:
    offers = [f"'fire {volley.guns} at {volley.zone}' ({volley})" for volley in volleys]
    if points := fee(view, seat, volleys[0].guns):
        offers = [f"{offer} for {count(points, 'surprise point')}" for offer in offers]
    if any(must_fire(view, volley) for volley in volleys):
        text = f"{seat} must {listing(offers, 'or')}"
    else:
        text = f"{seat} may {listing([*offers, repr('hold')], 'or')}"
    if most := max(most_shifts(view, seat, volley) for volley in volleys):
        text += f"; {_has(view, seat)} may add {_shifts(view, 'shift up', most)}"
    return text


def shifting(view: View, seat: str, volley: Volley) -> str:
    offer = _shifts(view, "shift down", most_shifts(view, seat, volley))
    return f"{_has(view, seat)} may weaken the enemy's fire ({volley}) with {offer}, or 'pass'"


def look_up(volley: Volley) -> str:
    shifts = "" if volley.shift else ", with no shift"
    return (
        f"the table looks up {volley.seat}'s fire on the {volley.line} line: {volley}{shifts}; "
        "type 'chart N sunk, N damaged, N abort'"
    )


def targeting(view: View, volley: Volley, ships: Sequence[Ship]) -> str:
    box, cost = (volley.results or Results()).worst, surprise_cost(view, "target")
    return (
        f"{_has(view, volley.seat)} may 'target {box} SHIP' for {cost} ({_any_of(ships)}), "
        f"'pass' on this result, or 'pass all' (left: {volley.results})"
    )


def assigning(owner: str, volley: Volley, ships: Sequence[Ship]) -> str:
    return (
        f"{owner} must 'assign {(volley.results or Results()).worst} SHIP' in its "
        f"{CALLED[volley.zone]}: {_any_of(ships)} (left: {volley.results})"
    )


def abort(seat: str) -> str:
    return f"{seat} may 'withdraw', which ends the combat, or 'stay' for a new search"
