"""Where a ship may lie. The seat's private part is its `Layout`."""

from typing import Any

from referee.faults import Fault, says
from referee.fleet import Layout
from referee.grid import Cell, Heading, heading_of
from referee.rules.placing.actions import Lift, Place
from referee.rules.view import View
from referee.text import listing

Placer = View[Any, Any, Layout]

_WAYS = {"E": "across", "S": "down", "SE": "diagonally", "NE": "diagonally"}


def _off_the_field(cells: list[str], first: str, last: str, highest: int | None) -> str:
    numbers = f", or by number from 1 to {highest}" if highest else ""
    are = "is" if len(cells) == 1 else "are"
    return f"{listing(cells)} {are} off the field, which runs from {first} to {last}{numbers}"


@says("off-the-field", _off_the_field)
def on_the_field(view: Placer, action: Any) -> Fault | None:
    """The check that an action's `cells`, or its one `cell`, are on the field."""
    grid = view.settings.grid
    if not (outside := grid.outside(action.cells if hasattr(action, "cells") else [action.cell])):
        return None
    first, last, highest = grid.cells[0], grid.cells[-1], len(grid.cells) if grid.numbers else None
    return Fault("off-the-field", cells=outside, first=first, last=last, highest=highest)


@says("unknown-ship")
@says("placed-already", "your {ship} is placed already; still to place: {left}", "cells")
@says("all-copies-placed", "every {ship} is placed already; still to place: {left}", "cells")
@says("not-placed", "your {ship} is not on the field")
@says("which-copy", "say which to lift: {ships:or}")
def ship_in_fleet(view: Placer, action: Place | Lift) -> Fault | None:
    fleet, layout = view.fleet, view.private
    if not (ships := layout.meant(fleet, action.ship, placed=isinstance(action, Lift))):
        return Fault.unknown("ship", action.ship, fleet.kinds)
    is_placed = ships[0].name in layout.berths
    if isinstance(action, Place):
        if not is_placed:
            return None
        code = "placed-already" if len(ships) == 1 else "all-copies-placed"
        cells = [cell for ship in ships for cell in layout.berths[ship.name].cells]
        return Fault(code, ship=action.ship, left=layout.lacking(fleet), cells=cells)
    if not is_placed:
        return Fault("not-placed", ship=action.ship)
    return Fault("which-copy", ships=ships) if len(ships) > 1 else None


@says("wrong-length", "the {ship} takes {size:count cell}, not {got}", "cells")
def ship_length(view: Placer, place: Place) -> Fault | None:
    ships, got = view.fleet.named(place.ship), len(place.cells)
    if not ships or got == (ship := ships[0]).size:
        return None
    two_loose_ends = got == 2 and not ship.shape and heading_of(place.cells) is None
    if two_loose_ends:
        return None
    return Fault("wrong-length", ship=ship.kind, size=ship.size, got=got, cells=place.cells)


def _lies(allowed: list[str]) -> str:
    return f"a ship lies {listing(dict.fromkeys(_WAYS[way] for way in allowed), 'or')}"


def not_a_line(cells: list[str], allowed: list[str]) -> str:
    return f"{listing(cells)} are not one unbroken line; {_lies(allowed)}"


def wrong_direction(cells: list[str], heading: str, allowed: list[str]) -> str:
    return f"{cells[0]}-{cells[-1]} runs {_WAYS[heading]}; {_lies(allowed)}"


def fault_in_line(cells: tuple[Cell, ...], allowed: tuple[Heading, ...]) -> Fault | None:
    if (heading := heading_of(cells)) in allowed:
        return None
    if heading is not None:
        return Fault("wrong-direction", cells=cells, heading=heading, allowed=allowed)
    if len(cells) == 2 and cells[0].heading_to(cells[1]):
        return Fault("gap", cells=cells)
    return Fault("not-a-line", cells=cells, allowed=allowed)


def _overlap(cells: list[str], ships: dict[str, list[str]]) -> str:
    return listing(f"your {ship} is on {listing(on)}" for ship, on in ships.items()) + " already"


@says("overlap", _overlap)
def no_overlap(view: Placer, place: Place) -> Fault | None:
    ships = view.private.overlapping(place.cells)
    return Fault("overlap", cells=view.private.cells & place.cells, ships=ships) if ships else None


@says("touching", "it would touch your {ships}; leave a cell between", "cells")
def keep_apart(view: Placer, place: Place) -> Fault | None:
    """The check that a ship touches none of its side's others, even at a corner."""
    if not (ships := view.private.touching(place.cells)):
        return None
    return Fault("touching", ships=ships, cells=view.private.cells.spread() & place.cells)
