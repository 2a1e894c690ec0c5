"""Which squares an action may name."""

from referee.grid import Cell
from referee.rules import Rules
from referee.text import listing
from referee_naval_panic.actions import Attack, Move, Place
from referee_naval_panic.board import GRID, rows_to_port
from referee_naval_panic.questions import (
    closed_squares,
)
from referee_naval_panic.ships import one
from referee_naval_panic.state import View, own_side

rules = Rules()


@rules.check(
    "on-the-board", "Every square named is on the board.", on=(Place, Move, Attack), basic=True
)
def on_the_board(view: View, action: Place | Move | Attack) -> str | None:
    named = (action.start, action.end) if isinstance(action, Move) else (action.cell,)
    outside = [cell for cell in named if isinstance(cell, Cell) and cell not in GRID]
    if not outside:
        return None
    problem = f"{listing(outside)} {'is' if len(outside) == 1 else 'are'} not on the board"
    to_port = (
        isinstance(action, Move)
        and action.start in GRID
        and rows_to_port(own_side(view), outside[0]) <= 0
    )
    return f"{problem}, which runs from {GRID}" + ("; port is written 'off'" if to_port else "")


@rules.check(
    "free-square",
    "No ship stops where another is, except on an enemy in the battle.",
    on=(Place, Move),
    after="own-ship",
    basic=True,
)
def free_square(view: View, action: Place | Move) -> str | None:
    ships = view.public.sea.ships
    if isinstance(action, Place):
        return f"{what_is_on(view, action.cell)} is in the way" if action.cell in ships else None
    end, kind = action.end, ships[action.start].kind
    if not isinstance(end, Cell) or end == action.start:
        return None
    if end in closed_squares(view, kind):
        return f"{end} is closed to {one(kind)}"
    if end not in ships or (view.settings.mode == "battle" and ships[end].side != own_side(view)):
        return None
    return f"{one(kind)} cannot stop on {end}, where {ships[end].side} has {one(ships[end].kind)}"


def what_is_on(view: View, cell: Cell) -> str:
    ship = view.public.sea.ships.get(cell)
    return f"the {ship.kind} on {cell}" if ship else f"the closed square {cell}"
