"""What is legal in the race and the battle."""

from collections import Counter

from referee.grid import Cell
from referee.rules import Rules
from referee.text import count, listing
from referee_naval_panic import courses
from referee_naval_panic.actions import Attack, Move, Roll
from referee_naval_panic.board import GRID, OFF, depth, rows_to_port
from referee_naval_panic.checks.squares import what_is_on
from referee_naval_panic.questions import (
    bends,
    starts_fights,
)
from referee_naval_panic.ships import in_words, one
from referee_naval_panic.state import View, own_side, throw_of

rules = Rules()


@rules.check("type-afloat", "A seat rolls for a type that its side has on the board.", on=Roll)
def type_afloat(view: View, roll: Roll) -> str | None:
    afloat = Counter(kind for _, kind in view.public.sea.of(own_side(view)))
    if roll.ship in afloat:
        return None
    return f"your side has no {roll.ship} on the board, only {in_words(afloat)}"


@rules.check(
    "own-ship", "A seat moves a ship of its own side.", on=Move, after="on-the-board", basic=True
)
def own_ship(view: View, move: Move) -> str | None:
    ship = view.public.sea.ships.get(move.start)
    if ship is None:
        return f"there is no ship on {move.start}"
    return None if ship.side == own_side(view) else f"{what_is_on(view, move.start)} is an enemy"


@rules.check("type-rolled", "The ship is of the type that was named.", on=Move, after="own-ship")
def type_rolled(view: View, move: Move) -> str | None:
    if view.public.sea.ships[move.start].kind == (named := throw_of(view).ship):
        return None
    return f"you rolled for {one(named)}, not for {what_is_on(view, move.start)}"


@rules.check("never-back", "A ship goes forward or sideways.", on=Move, after="own-ship")
def never_back(view: View, move: Move) -> str | None:
    side = own_side(view)
    if not isinstance(move.end, Cell) or depth(side, move.end.row) >= depth(side, move.start.row):
        return None
    return f"{move.end} is behind {move.start}: {side} sails toward row {depth(side, GRID.height)}"


@rules.check(
    "straight-line", "Unless paths bend, a move is one straight line.", on=Move, after="own-ship"
)
def straight_line(view: View, move: Move) -> str | None:
    start, end = move.start, move.end
    if not isinstance(end, Cell) or bends(view, view.public.sea.ships[start].kind):
        return None
    if end == start or start.heading_to(end):
        return None
    return f"{start} to {end} is not straight: keep to one column, row or diagonal"


_SOUND_COURSE = ("own-ship", "type-rolled", "never-back", "straight-line")


@rules.check(
    "exact-count",
    "A move is exactly the count rolled. Port is one space past the far row.",
    on=Move,
    after=_SOUND_COURSE,
)
def exact_count(view: View, move: Move) -> str | None:
    start, end, rolled = move.start, move.end, throw_of(view).count
    bending = bends(view, view.public.sea.ships[start].kind)
    if bending and courses.can_bend_to(view, start, end, rolled, courses.OPEN_SEA):
        return None
    if isinstance(end, Cell):
        goal, away = str(end), start.distance(end)
        fits = away == rolled
    else:
        goal, away = "port", rows_to_port(own_side(view), start)
        fits = courses.enough_for_port(view, start, rolled)
    if fits and not bending:
        return None
    if end == start:
        return f"{_rolled(view)} cannot stay on {start}"
    if bending and away <= rolled:
        return f"{_rolled(view)} cannot reach {goal} in that many steps without repeating a square"
    return f"{_rolled(view)} cannot stop at {goal}, which is {count(away, 'space')} from {start}"


@rules.check(
    "clear-course",
    "No ship passes through another, but a U-boat passes under any.",
    on=Move,
    after=(*_SOUND_COURSE, "exact-count"),
)
def clear_course(view: View, move: Move) -> str | None:
    found = courses.in_the_way(view, move.start, move.end, throw_of(view).count)
    if found is None:
        return None
    if found:
        blockers = listing((what_is_on(view, cell) for cell in found), "or")
        return f"{_rolled(view)} cannot pass {blockers}"
    goal = "port" if move.end == OFF else move.end
    return f"{_rolled(view)} has no clear path of that length from {move.start} to {goal}"


@rules.check("merchant-defends", "A merchant never ends on an enemy.", on=Move, after="free-square")
def merchant_defends(view: View, move: Move) -> str | None:
    ships, end = view.public.sea.ships, move.end
    kind = ships[move.start].kind
    if not isinstance(end, Cell) or end not in ships or end == move.start:
        return None
    if starts_fights(view, kind):
        return None
    return f"{one(kind)} only defends, so it cannot attack {what_is_on(view, end)}"


@rules.check(
    "enemy-alongside",
    "The ship that has moved attacks an enemy on one of the eight squares around it.",
    on=Attack,
    after="on-the-board",
    basic=True,
)
def enemy_alongside(view: View, attack: Attack) -> str | None:
    attacker = view.public.attacker
    assert attacker is not None
    if attack.cell in (enemies := courses.enemies_around(view, attacker)):
        return None
    ship = what_is_on(view, attacker)
    return f"{ship} can attack {listing(sorted(enemies), 'or')}, not {attack.cell}"


def _rolled(view: View) -> str:
    throw = throw_of(view)
    return f"{one(throw.ship)} that rolled {throw.count}"
