"""What is legal in Sea Battle and its relatives."""

from collections import Counter
from typing import Any

from referee.fleet import Ship, copies_meant
from referee.grid import CellSet, heading_of
from referee.rules import Fault, Rules, says
from referee_sea_battle import sentences
from referee_sea_battle.actions import Fire, Lift, Place, numbers_typed
from referee_sea_battle.placing import cannot_fit
from referee_sea_battle.questions import directions, firepower, ships_lost, shots_due, targets
from referee_sea_battle.state import PLACING, View, side_of, to_place

rules = Rules()


@rules.check(
    "on-the-field", "Every cell placed or fired at is on the field.", on=(Place, Fire), basic=True
)
@says(
    "off-the-field",
    "{cells} {cells:is/are} off the field, "
    "which runs from {first} to {last}, or by number from 1 to {highest}",
)
def on_the_field(view: View, action: Any) -> Fault | None:
    """The check that an action's `cells`, or its one `cell`, are on the field."""
    grid = view.settings.grid
    if outside := grid.outside(action.cells if hasattr(action, "cells") else [action.cell]):
        first, last, highest = grid.cells[0], grid.cells[-1], len(grid.cells)
        return Fault("off-the-field", cells=outside, first=first, last=last, highest=highest)
    return None


@rules.check(
    "ship-in-fleet",
    "The ship is one of the fleet's: not placed yet or, to be lifted, on the field.",
    on=(Place, Lift),
    basic=True,
)
@says("unknown-ship")
@says("placed-already", "your {ship} is placed already; still to place: {left}", "cells")
@says("all-copies-placed", "every {ship} is placed already; still to place: {left}", "cells")
@says("not-placed", "your {ship} is not on the field")
@says("which-copy", "say which to lift: {ships:or}")
def ship_in_fleet(view: View, action: Place | Lift) -> Fault | None:
    fleet, berths = view.settings.fleet, view.private.berths
    if not fleet.named(action.ship):
        return Fault.unknown("ship", action.ship, fleet.kinds)
    ships = meant(view, action)
    is_placed = ships[0].name in berths
    if isinstance(action, Place):
        if not is_placed:
            return None
        code = "placed-already" if len(ships) == 1 else "all-copies-placed"
        cells = [cell for ship in ships for cell in berths[ship.name].cells]
        return Fault(code, ship=action.ship, left=to_place(view), cells=cells)
    if not is_placed:
        return Fault("not-placed", ship=action.ship)
    return Fault("which-copy", ships=ships) if len(ships) > 1 else None


@rules.check("ship-length", "A ship has its own number of cells.", on=Place)
@says("wrong-length", "the {ship} takes {size:count cell}, not {got}", "cells")
def ship_length(view: View, place: Place) -> Fault | None:
    ships, got = view.settings.fleet.named(place.ship), len(place.cells)
    two_loose_ends = got == 2 and heading_of(place.cells) is None
    if ships and got != ships[0].size and not two_loose_ends:
        ship = ships[0]
        return Fault("wrong-length", ship=ship.kind, size=ship.size, got=got, cells=place.cells)
    return None


@rules.check("ship-shape", "A ship's cells form an unbroken straight line.", on=Place, basic=True)
@says("gap", "{cells} have a gap between; for a ship's two ends, write {cells[0]}-{cells[1]}")
@says("not-a-line", sentences.not_a_line)
@says("wrong-direction", sentences.wrong_direction)
def ship_shape(view: View, place: Place) -> Fault | None:
    cells = place.cells
    if len(cells) == 1 or view.settings.grid.outside(cells):
        return None
    heading, allowed = heading_of(cells), directions(view)
    if heading in allowed:
        return None
    if heading is not None:
        return Fault("wrong-direction", cells=cells, heading=heading, allowed=allowed)
    if len(cells) == 2 and cells[0].heading_to(cells[1]):
        return Fault("gap", cells=cells)
    return Fault("not-a-line", cells=cells, allowed=allowed)


@rules.check("no-overlap", "No cell holds two ships.", on=Place)
@says("overlap", sentences.overlap)
def no_overlap(view: View, place: Place) -> Fault | None:
    layout = view.private
    if layout.cells.isdisjoint(place.cells):
        return None
    taken = layout.cells & place.cells
    ships = {name: on for name, berth in layout.berths.items() if (on := berth.cells & taken)}
    return Fault("overlap", cells=taken, ships=ships)


@rules.check("salvo-size", "A salvo has exactly the shots that are due.", on=Fire)
@says("wrong-shot-count", "you have {due:count shot}, not {got}")
@says("few-shots-left", "you have {due:count shot}, not {got}: no more {due:is/are} left to fire")
@says("shots-lost", "you have {due:count shot}, not {got}: your {ships} {ships:is/are} sunk")
@says(
    "read-as-numbers",
    "you have {due:count shot}, not {got}: {numbers} were read as cell numbers, "
    "which are {cells}; name a cell by its column's letter and its row, such as {example}",
)
def salvo_size(view: View, fire: Fire) -> Fault | None:
    side = side_of(view, view.seat)
    due = shots_due(view, side)
    return None if len(fire.cells) == due else _wrong_size(view, fire, side, due)


def _wrong_size(view: View, fire: Fire, side: str, due: int) -> Fault:
    grid, got = view.settings.grid, len(fire.cells)
    numbers = numbers_typed(fire, grid) if got == 2 * due else []
    # Two small numbers a shot were most likely meant as a column and a row.
    if numbers and max(numbers) <= max(grid.width, grid.height):
        example = grid.cell(min(numbers[0], grid.width) or 1, min(numbers[1], grid.height) or 1)
        facts = {"numbers": numbers, "cells": fire.cells, "example": example}
        return Fault("read-as-numbers", due=due, got=got, **facts)
    if due < firepower(view, side):
        return Fault("few-shots-left", due=due, got=got)
    if view.settings.announce == "counts" and (lost := ships_lost(view, side)):
        return Fault("shots-lost", due=due, got=got, ships=lost)
    return Fault("wrong-shot-count", due=due, got=got)


@rules.check("fresh-target", "No cell is fired at twice, in one salvo or over the game.", on=Fire)
@says("fired-already", sentences.bad_targets)
@says("named-twice", sentences.bad_targets)
@says("not-open", sentences.bad_targets)
@says("bad-targets", sentences.bad_targets)
def fresh_target(view: View, fire: Fire) -> Fault | None:
    open_cells = targets(view, side_of(view, view.seat))
    return None if open_cells.holds_each_once(fire.cells) else _bad_targets(view, fire, open_cells)


def _bad_targets(view: View, fire: Fire, open_cells: CellSet) -> Fault | None:
    waters, grid = view.public[view.settings.enemy[view.seat]], view.settings.grid
    named = Counter(cell for cell in fire.cells if cell in grid)
    cells = [cell for cell, times in named.items() if times > 1 or cell not in open_cells]
    first_shot = {cell: salvo.number for salvo in reversed(waters.salvos) for cell in salvo.cells}
    salvos = {c: first_shot[c] for c in cells if c not in open_cells and c in first_shot}
    times = {cell: named[cell] for cell in cells if cell in open_cells}
    closed = [cell for cell in cells if cell not in salvos and cell not in times]
    kinds = {"fired-already": salvos, "named-twice": times, "not-open": closed}
    code = next((code for code, some in kinds.items() if len(some) == len(cells)), "bad-targets")
    return Fault(code, cells=cells, salvos=salvos, times=times, closed=closed) if cells else None


@rules.remark("room-for-the-fleet", "The field has room for the whole fleet.")
@says("no-room", "the fleet cannot be placed on a field of {width} by {height} under these rules")
def room_for_the_fleet(view: View) -> Fault | None:
    if view.turn.phase == PLACING and cannot_fit(view):
        return Fault("no-room", width=view.settings.grid.width, height=view.settings.grid.height)
    return None


def meant(view: View, action: Place | Lift) -> list[Ship]:
    """The copies that an action can mean: those still to be placed, or those there to lift."""
    berths, lifting = view.private.berths, isinstance(action, Lift)
    copies = view.settings.fleet.named(action.ship)
    if len(copies) == 1:
        return list(copies)
    return copies_meant(copies, lambda ship: (ship.name in berths) == lifting)
