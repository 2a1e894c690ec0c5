"""From data to objects. Nothing is coerced, dropped or guessed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from referee.data.kinds import to_data
from referee.data.misfits import MISSING, at
from referee.errors import RefereeError, Unreadable, crashes
from referee.faults import Fault
from referee.grid import Cell
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.turns import TABLE

T = TypeVar("T")


def from_data(data: object, kind: type[T], place: str = "$", cells: type = Cell) -> T:
    """An object from its data. A wrong type or an unknown key is `Unreadable`, with its place."""
    # Imported here, to keep cattrs out of a plain match.
    from referee.data.converter import structured

    return structured(data, kind, place, cells)


def action_from_data(data: Mapping[str, Any], book: Rulebook, seat: str, place: str) -> Action:
    """The action of a rulebook that `to_data` would write so."""
    seat, data = book.language.actor(seat), dict(data)
    verbs = book.language.keywords[seat == TABLE]
    if "action" not in data:
        raise Unreadable(at(f"{place}.action", MISSING))
    if (keyword := from_data(data["action"], str, f"{place}.action")) not in verbs:
        raise Unreadable(at(f"{place}.action", Fault.unknown("action", keyword, verbs)))
    verb, grid = verbs[keyword], book.setup.grid
    cells = type(grid.cells[0]) if grid else Cell
    try:
        return _as_written(data, book, seat, verb.action) or from_data(
            data, verb.action, place, cells
        )
    except RefereeError:
        raise
    except crashes() as error:
        raise book.blame(error, verb.name) from error


def _as_written(
    data: dict[str, Any], book: Rulebook, seat: str, kind: type[Action]
) -> Action | None:
    """The action that the data's text names, if `to_data` gives just this data for it.

    The fields alone may say too little: not which deck a pile is from, or where a die starts.
    """
    if type(data.get("text")) is not str:
        return None
    with suppress(Unreadable):
        action = book.language.action(seat, data["text"])
        return action if _same(to_data(action), data) else None
    # An action made of plain cells is written in A to Z, whatever the board's own letters.
    grid = book.setup.grid
    if grid and grid.columns and not any(letter.isascii() for letter in grid.columns):
        with suppress(Unreadable):
            return book.language.action(seat, from_data(data, kind))
    return None


def _same(ours: Any, given: Any) -> bool:
    """Stricter than `==`, to which true is 1."""
    if type(ours) is dict and isinstance(given, Mapping):
        return ours.keys() == given.keys() and all(_same(ours[key], given[key]) for key in ours)
    if type(ours) is list and type(given) is list:
        return len(ours) == len(given) and all(map(_same, ours, given))
    return ours == given and (
        type(ours) is type(given) or (type(ours), type(given)) == (float, int)
    )
