"""What is legal in Sea Battle and its relatives."""

from collections import Counter
from collections.abc import Callable

from referee.grid import CellSet
from referee.rules import Fault, Placing, says
from referee_sea_battle import sentences
from referee_sea_battle.actions import Fire, numbers_typed
from referee_sea_battle.declarations import all_declared, keeps_apart
from referee_sea_battle.questions import directions, firepower, ships_lost, shots_due, targets
from referee_sea_battle.state import PLACING, View, aimed, rivals


def _spacing(view: View) -> bool | None:
    """Whether ships keep apart. A house rule that says nothing of itself may want them to."""
    return keeps_apart(view.setup) or (False if all_declared(view.setup) else None)


PLACING_RULES = Placing(ways=directions, apart=_spacing)

# The core's checks on placing come first: on-the-field, ship-in-fleet, ship-length, ship-shape
# and no-overlap.
rules = PLACING_RULES.rules(Fire, lifts=True)


def _at_a_rival(
    check: Callable[[View, Fire], Fault | None], view: View, fire: Fire
) -> Fault | None:
    """Among several rivals, a salvo is judged against the one that it names, if that is one."""
    if fire.target is None or fire.target not in rivals(view, view.seat):
        return None
    return check(aimed(view, view.seat, fire.target), fire)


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
    if not view.settings.enemy:
        return _at_a_rival(salvo_size, view, fire)
    side = view.settings.side[view.seat]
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
    if not view.settings.enemy:
        return _at_a_rival(fresh_target, view, fire)
    open_cells = targets(view, view.settings.side[view.seat])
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
    # An undeclared house rule may make room, as by placing ships itself.
    if view.turn.phase == PLACING and all_declared(view.setup) and PLACING_RULES.cannot_fit(view):
        return Fault("no-room", width=view.settings.grid.width, height=view.settings.grid.height)
    return None
