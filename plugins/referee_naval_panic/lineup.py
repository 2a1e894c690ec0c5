"""Whether a line-up can still be completed. Rows are counted from the side's own edge."""

from attrs import frozen

from referee_naval_panic.board import GRID, depth
from referee_naval_panic.questions import die, home_rows, stands_in_front
from referee_naval_panic.ships import Kind
from referee_naval_panic.state import View


@frozen
class Crowded:
    """Ships for which there is no room: in the front row, or else anywhere."""

    ships: dict[Kind, int]
    in_front: bool = False


def keeps_order(view: View) -> bool:
    """Whether slower ships must stand in front."""
    return view.settings.mode == "race" and view.setup.enforces("slower-in-front")


def must_lead(view: View, kind: Kind) -> bool:
    return stands_in_front(view, kind) and view.setup.enforces("mine-layers-in-front")


def usable_rows(view: View, side: str) -> range:
    return range(
        1, (home_rows(view, side) if view.setup.enforces("home-rows") else GRID.height) + 1
    )


def left_without_room(view: View, side: str, kind: Kind, deep: int) -> Crowded | None:
    """Which ships could no longer be lined up once one of that type is in that row, if any.

    Squares of one row are alike, so only their number matters. The fastest ships are put as far
    back as they can go, which leaves the most room for the rest: if that fails, so does any way.
    """
    rows, front = usable_rows(view, side), home_rows(view, side)
    free = [GRID.width] * (GRID.height + 1)
    free[deep] -= 1
    placed = {(kind, deep)}
    for cell, ship in view.public.sea.ships.items():
        free[row := depth(side, cell.row)] -= 1
        if ship.side == side:
            placed.add((ship.kind, row))
    left = dict(view.public.unplaced[side])
    left[kind] = left.get(kind, 1) - 1
    left = {other: number for other, number in left.items() if number}

    leaders = {other: left.pop(other) for other in tuple(left) if must_lead(view, other)}
    placed.update((other, front) for other in leaders)
    free[front] -= sum(leaders.values())
    if free[front] < 0:
        return Crowded(leaders, in_front=True)

    ordered = keeps_order(view)
    speed = {other: die(view, other).sides if ordered else 0 for other in view.public.fleets[side]}
    rearmost = 1
    for pace in sorted(set(speed.values()), reverse=True):
        foremost = min([rows[-1], *(row for other, row in placed if speed[other] < pace)])
        wanted = sum(number for other, number in left.items() if speed[other] == pace)
        while wanted > free[rearmost] and rearmost < foremost:
            wanted -= free[rearmost]
            rearmost += 1
        free[rearmost] -= wanted
        full = free[rearmost] < 0
        rearmost = max([rearmost, *(row for other, row in placed if speed[other] == pace)])
        if full or rearmost > foremost:
            rest = {other: n for other, n in left.items() if speed[other] == pace} or left
            return Crowded(rest)
    return None
