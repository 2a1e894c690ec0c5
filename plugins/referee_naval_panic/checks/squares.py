"""Which types and squares an action may name."""

from referee.grid import Cell
from referee.rules import Fault, Rules, says
from referee_naval_panic.actions import Attack, Move, Place, Roll
from referee_naval_panic.board import GRID, rows_to_port
from referee_naval_panic.questions import closed_squares
from referee_naval_panic.state import View, own_side

rules = Rules()

_OFF_THE_BOARD = "{cells} {cells:is/are} not on the board, which runs from {first} to {last}"


@rules.check("known-type", "A type named is one of this match.", on=(Place, Roll), basic=True)
@says("unknown-ship")
def known_type(view: View, action: Place | Roll) -> Fault | None:
    kinds = view.settings.kinds
    return None if action.ship in kinds else Fault.unknown("ship", action.ship, kinds)


@rules.check(
    "on-the-board", "Every square named is on the board.", on=(Place, Move, Attack), basic=True
)
@says("off-the-board", _OFF_THE_BOARD)
@says("port-as-square", _OFF_THE_BOARD + "; port is written 'off'")
def on_the_board(view: View, action: Place | Move | Attack) -> Fault | None:
    named = (action.start, action.end) if isinstance(action, Move) else (action.cell,)
    outside = [cell for cell in named if isinstance(cell, Cell) and cell not in GRID]
    if not outside:
        return None
    to_port = (
        isinstance(action, Move)
        and action.start in GRID
        and rows_to_port(own_side(view), outside[0]) <= 0
    )
    code = "port-as-square" if to_port else "off-the-board"
    return Fault(code, cells=outside, first=GRID.cells[0], last=GRID.cells[-1])


@rules.check(
    "free-square",
    "No ship stops where another is, except on an enemy in the battle.",
    on=(Place, Move),
    after="own-ship",
    basic=True,
)
@says("in-the-way", "the {other} on {cells} is in the way")
@says("square-closed", "{cells} is closed to {ship:a}")
@says("square-taken", "{ship:a} cannot stop on {cells}, where {side} has {other:a}")
def free_square(view: View, action: Place | Move) -> Fault | None:
    ships = view.public.sea.ships
    if isinstance(action, Place):
        other = ships.get(action.cell)
        return Fault("in-the-way", other=other.kind, cells=action.cell) if other else None
    end, kind = action.end, ships[action.start].kind
    if not isinstance(end, Cell) or end == action.start:
        return None
    if end in closed_squares(view, kind):
        return Fault("square-closed", ship=kind, cells=end)
    if end not in ships or (view.settings.mode == "battle" and ships[end].side != own_side(view)):
        return None
    return Fault("square-taken", ship=kind, cells=end, side=ships[end].side, other=ships[end].kind)
