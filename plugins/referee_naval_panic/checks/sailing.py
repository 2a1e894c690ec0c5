"""What is legal in the race and the battle."""

from collections import Counter

from referee.grid import Cell
from referee.rules import Fault, Rules, says
from referee.text import listing, one
from referee_naval_panic import courses
from referee_naval_panic.actions import Attack, Move, Roll
from referee_naval_panic.board import GRID, OPEN_SEA, depth, rows_to_port
from referee_naval_panic.questions import bends, starts_fights
from referee_naval_panic.ships import Kind
from referee_naval_panic.state import View, own_side, throw_of

rules = Rules()


@rules.check(
    "type-afloat",
    "A seat rolls for a type that its side has on the board.",
    on=Roll,
    after="known-type",
)
@says("none-afloat", "your side has no {ship} on the board, only {afloat:counts}")
def type_afloat(view: View, roll: Roll) -> Fault | None:
    afloat = [kind for _, kind in view.public.sea.of(own_side(view))]
    if roll.ship in afloat:
        return None
    return Fault("none-afloat", ship=roll.ship, afloat=Counter(afloat))


@rules.check(
    "own-ship", "A seat moves a ship of its own side.", on=Move, after="on-the-board", basic=True
)
@says("no-ship", "there is no ship on {cells}")
@says("enemy-ship", "the {ship} on {cells} is an enemy")
def own_ship(view: View, move: Move) -> Fault | None:
    ship = view.public.sea.ships.get(move.start)
    if ship is None:
        return Fault("no-ship", cells=move.start)
    if ship.side != own_side(view):
        return Fault("enemy-ship", ship=ship.kind, cells=move.start)
    return None


@rules.check("type-rolled", "The ship is of the type that was named.", on=Move, after="own-ship")
@says("wrong-type", "you rolled for {ship:a}, not for the {other} on {cells}")
def type_rolled(view: View, move: Move) -> Fault | None:
    kind, named = view.public.sea.ships[move.start].kind, throw_of(view).ship
    return None if kind == named else Fault("wrong-type", ship=named, other=kind, cells=move.start)


@rules.check("never-back", "A ship goes forward or sideways.", on=Move, after="own-ship")
@says("backward", "{cells} is behind {start}: {side} sails toward row {row}")
def never_back(view: View, move: Move) -> Fault | None:
    side = own_side(view)
    if not isinstance(move.end, Cell) or depth(side, move.end.row) >= depth(side, move.start.row):
        return None
    return Fault(
        "backward", cells=move.end, start=move.start, side=side, row=depth(side, GRID.height)
    )


@rules.check(
    "straight-line", "Unless paths bend, a move is one straight line.", on=Move, after="own-ship"
)
@says("not-straight", "{start} to {cells} is not straight: keep to one column, row or diagonal")
def straight_line(view: View, move: Move) -> Fault | None:
    start, end = move.start, move.end
    if not isinstance(end, Cell) or bends(view, view.public.sea.ships[start].kind):
        return None
    if end == start or start.heading_to(end):
        return None
    return Fault("not-straight", start=start, cells=end)


_SOUND_COURSE = ("own-ship", "type-rolled", "never-back", "straight-line")
_CANNOT = "{ship:a} that rolled {rolled} cannot "


@rules.check(
    "exact-count",
    "A move is exactly the count rolled. Port is one space past the far row.",
    on=Move,
    after=_SOUND_COURSE,
)
@says("must-move", _CANNOT + "stay on {cells}")
@says(
    "repeats-square",
    _CANNOT + "reach {cells:else port} in that many steps without repeating a square",
)
@says(
    "wrong-count", _CANNOT + "stop at {cells:else port}, which is {away:count space} from {start}"
)
def exact_count(view: View, move: Move) -> Fault | None:
    start, end, rolled = move.start, move.end, throw_of(view).count
    bending = bends(view, view.public.sea.ships[start].kind)
    if bending and courses.can_bend_to(view, start, end, rolled, OPEN_SEA):
        return None
    if isinstance(end, Cell):
        away = start.distance(end)
        fits = away == rolled
    else:
        away = rows_to_port(own_side(view), start)
        fits = courses.enough_for_port(view, start, rolled)
    if fits and not bending:
        return None
    ship, goal = throw_of(view).ship, _goal(move)
    if end == start:
        return Fault("must-move", ship=ship, rolled=rolled, cells=start)
    if bending and away <= rolled:
        return Fault("repeats-square", ship=ship, rolled=rolled, cells=goal)
    return Fault("wrong-count", ship=ship, rolled=rolled, start=start, away=away, cells=goal)


def _blocked(ship: Kind, rolled: int, cells: list[str], others: list[Kind | None]) -> str:
    """`others` has the type of the ship on each cell, or None for a closed square."""
    blockers = (
        f"the {other} on {cell}" if other else f"the closed square {cell}"
        for cell, other in zip(cells, others, strict=True)
    )
    return f"{one(ship)} that rolled {rolled} cannot pass {listing(blockers, 'or')}"


@rules.check(
    "clear-course",
    "No ship passes through another, but a U-boat passes under any.",
    on=Move,
    after=(*_SOUND_COURSE, "exact-count"),
)
@says("blocked", _blocked)
@says(
    "no-clear-path",
    "{ship:a} that rolled {rolled} has no clear path of that length "
    "from {start} to {cells:else port}",
)
def clear_course(view: View, move: Move) -> Fault | None:
    ship, rolled, ships = throw_of(view).ship, throw_of(view).count, view.public.sea.ships
    found = courses.in_the_way(view, move.start, move.end, rolled)
    if found is None:
        return None
    if found:
        others = [ships[cell].kind if cell in ships else None for cell in found]
        return Fault("blocked", ship=ship, rolled=rolled, cells=found, others=others)
    return Fault("no-clear-path", ship=ship, rolled=rolled, start=move.start, cells=_goal(move))


@rules.check("merchant-defends", "A merchant never ends on an enemy.", on=Move, after="free-square")
@says("only-defends", "{ship:a} only defends, so it cannot attack the {other} on {cells}")
def merchant_defends(view: View, move: Move) -> Fault | None:
    ships, end = view.public.sea.ships, move.end
    kind = ships[move.start].kind
    if not isinstance(end, Cell) or end not in ships or end == move.start:
        return None
    if starts_fights(view, kind):
        return None
    return Fault("only-defends", ship=kind, other=ships[end].kind, cells=end)


@rules.check(
    "enemy-alongside",
    "The ship that has moved attacks an enemy on one of the eight squares around it.",
    on=Attack,
    after="on-the-board",
    basic=True,
)
@says("no-enemy-there", "the {ship} on {at} can attack {enemies:or}, not {cells}")
def enemy_alongside(view: View, attack: Attack) -> Fault | None:
    attacker = view.public.attacker
    assert attacker is not None
    if attack.cell in (enemies := courses.enemies_around(view, attacker)):
        return None
    ship = view.public.sea.ships[attacker].kind
    return Fault(
        "no-enemy-there", ship=ship, at=attacker, enemies=sorted(enemies), cells=attack.cell
    )


def _goal(move: Move) -> list[Cell]:
    """Port is no square, so a move into it has no cell at fault."""
    return [move.end] if isinstance(move.end, Cell) else []
