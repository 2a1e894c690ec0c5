"""The sentences that a template cannot make, since they say `a` or `an`, or list a fleet."""

from collections.abc import Mapping

from referee.text import count, listing, possessive
from referee_naval_panic.ships import Kind, in_words, one

Cells = list[str]
Ships = Mapping[Kind, int]


def outside_home_rows(side: str, ships: int, first: int, last: int, row: int, cells: Cells) -> str:
    where = f"row {first}" if first == last else f"rows {first} to {last}"
    fleet = f"{possessive(side)} fleet of {count(ships, 'ship')}"
    return f"{fleet} lines up in {where}, not in row {row}"


def ahead_of_slower(ship: Kind, cells: Cells, other: Kind, at: str) -> str:
    return f"{one(ship)} on {cells[0]} would stand ahead of the slower {other} on {at}"


def behind_faster(ship: Kind, cells: Cells, other: Kind, at: str) -> str:
    return f"{one(ship)} on {cells[0]} would stand behind the faster {other} on {at}"


def not_in_front(ship: Kind, front: int, row: int, cells: Cells) -> str:
    return f"{one(ship)} stands in the front row, which is {front}, not {row}"


def no_room(ship: Kind, row: int, rest: Ships, cells: Cells) -> str:
    return f"{one(ship)} in row {row} would leave no room for {in_words(rest)}"


def no_room_in_front(ship: Kind, row: int, rest: Ships, cells: Cells) -> str:
    return f"{no_room(ship, row, rest, cells)} in the front row"


def no_room_in_order(ship: Kind, row: int, rest: Ships, cells: Cells) -> str:
    return f"{no_room(ship, row, rest, cells)}, with slower ships ahead of faster ones"


def square_taken(ship: Kind, cells: Cells, side: str, other: Kind) -> str:
    return f"{one(ship)} cannot stop on {cells[0]}, where {side} has {one(other)}"


def wrong_type(ship: Kind, other: Kind, cells: Cells) -> str:
    return f"you rolled for {one(ship)}, not for the {other} on {cells[0]}"


def must_move(ship: Kind, rolled: int, cells: Cells) -> str:
    return f"{_cannot(ship, rolled)} stay on {cells[0]}"


def repeats_square(ship: Kind, rolled: int, cells: Cells) -> str:
    how = "in that many steps without repeating a square"
    return f"{_cannot(ship, rolled)} reach {_goal(cells)} {how}"


def wrong_count(ship: Kind, rolled: int, start: str, away: int, cells: Cells) -> str:
    distance = f"{count(away, 'space')} from {start}"
    return f"{_cannot(ship, rolled)} stop at {_goal(cells)}, which is {distance}"


def blocked(ship: Kind, rolled: int, cells: Cells, others: list[Kind | None]) -> str:
    """`others` has the type of the ship on each cell, or None for a closed square."""
    blockers = (
        f"the {other} on {cell}" if other else f"the closed square {cell}"
        for cell, other in zip(cells, others, strict=True)
    )
    return f"{_cannot(ship, rolled)} pass {listing(blockers, 'or')}"


def no_clear_path(ship: Kind, rolled: int, start: str, cells: Cells) -> str:
    path = f"clear path of that length from {start} to {_goal(cells)}"
    return f"{one(ship)} that rolled {rolled} has no {path}"


def only_defends(ship: Kind, other: Kind, cells: Cells) -> str:
    return f"{one(ship)} only defends, so it cannot attack the {other} on {cells[0]}"


def _cannot(ship: Kind, rolled: int) -> str:
    return f"{one(ship)} that rolled {rolled} cannot"


def _goal(cells: Cells) -> str:
    """Port is no square, so a move into it has no cell at fault."""
    return cells[0] if cells else "port"
