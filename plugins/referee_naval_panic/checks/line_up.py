"""What is legal in the line-up."""

from referee.rules import Fault, Rules, says
from referee.text import count, possessive
from referee_naval_panic import lineup
from referee_naval_panic.actions import Place
from referee_naval_panic.board import depth
from referee_naval_panic.questions import die, home_rows, stands_in_front
from referee_naval_panic.state import View, own_side

rules = Rules()


@rules.check(
    "ship-to-place",
    "A side lines up the ships that it won.",
    on=Place,
    after="known-type",
    basic=True,
)
@says("none-to-place", "your side has no {ship} to place; still to place: {left:counts}")
def ship_to_place(view: View, place: Place) -> Fault | None:
    left = view.public.unplaced[own_side(view)]
    if place.ship in left:
        return None
    return Fault("none-to-place", ship=place.ship, left=left)


def _outside(side: str, ships: int, first: int, last: int, row: int) -> str:
    where = f"row {first}" if first == last else f"rows {first} to {last}"
    fleet = f"{possessive(side)} fleet of {count(ships, 'ship')}"
    return f"{fleet} lines up in {where}, not in row {row}"


@rules.check(
    "home-rows",
    "A fleet lines up in the fewest rows that hold it, counted from its own edge.",
    on=Place,
    after="on-the-board",
)
@says("outside-home-rows", _outside, "cells")
def in_the_home_rows(view: View, place: Place) -> Fault | None:
    side = own_side(view)
    if depth(side, place.cell.row) <= (rows := home_rows(view, side)):
        return None
    first, last = sorted((depth(side, 1), depth(side, rows)))
    ships, cell = sum(view.public.fleets[side].values()), place.cell
    return Fault(
        "outside-home-rows",
        side=side,
        ships=ships,
        first=first,
        last=last,
        row=cell.row,
        cells=cell,
    )


_SOUND_PLACEMENT = ("on-the-board", "ship-to-place", "home-rows")
_NO_ROOM = "{ship:a} in row {row} would leave no room for {rest:counts}"


@rules.check(
    "slower-in-front",
    "In the race, no ship lines up in a row ahead of a slower one.",
    on=Place,
    after=_SOUND_PLACEMENT,
)
@says("ahead-of-slower", "{ship:a} on {cells} would stand ahead of the slower {other} on {at}")
@says("behind-faster", "{ship:a} on {cells} would stand behind the faster {other} on {at}")
def slower_in_front(view: View, place: Place) -> Fault | None:
    if view.settings.mode != "race":
        return None
    side, speed = own_side(view), die(view, place.ship).sides
    for cell, other in view.public.sea.of(side):
        if cell.row == place.cell.row:
            continue
        ahead = depth(side, place.cell.row) > depth(side, cell.row)
        if die(view, other).sides < speed if ahead else die(view, other).sides > speed:
            code = "ahead-of-slower" if ahead else "behind-faster"
            return Fault(code, ship=place.ship, cells=place.cell, other=other, at=cell)
    return None


@rules.check(
    "mine-layers-in-front",
    "In the battle, every mine-layer lines up in the front row.",
    on=Place,
    after=_SOUND_PLACEMENT,
)
@says("not-in-front", "{ship:a} stands in the front row, which is {front}, not {row}", "cells")
def mine_layers_in_front(view: View, place: Place) -> Fault | None:
    side = own_side(view)
    front = depth(side, home_rows(view, side))
    if place.cell.row == front or not stands_in_front(view, place.ship):
        return None
    return Fault("not-in-front", ship=place.ship, front=front, row=place.cell.row, cells=place.cell)


@rules.check(
    "room-for-the-rest",
    "A placement leaves a way to complete the line-up.",
    on=Place,
    after=(*_SOUND_PLACEMENT, "free-square", "slower-in-front", "mine-layers-in-front"),
)
@says("no-room", _NO_ROOM, "cells")
@says("no-room-in-front", _NO_ROOM + " in the front row", "cells")
@says("no-room-in-order", _NO_ROOM + ", with slower ships ahead of faster ones", "cells")
def room_for_the_rest(view: View, place: Place) -> Fault | None:
    side = own_side(view)
    rest = lineup.left_without_room(view, side, place.ship, depth(side, place.cell.row))
    if rest is None:
        return None
    if rest.in_front:
        code = "no-room-in-front"
    else:
        code = "no-room-in-order" if lineup.keeps_order(view) else "no-room"
    return Fault(code, ship=place.ship, row=place.cell.row, rest=rest.ships, cells=place.cell)
