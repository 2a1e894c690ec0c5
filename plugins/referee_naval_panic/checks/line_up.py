"""What is legal in the line-up."""

from referee.rules import Rules
from referee.text import count, possessive
from referee_naval_panic import lineup
from referee_naval_panic.actions import Place
from referee_naval_panic.board import depth
from referee_naval_panic.questions import (
    die,
    home_rows,
    stands_in_front,
)
from referee_naval_panic.ships import in_words, one
from referee_naval_panic.state import View, own_side

rules = Rules()


@rules.check("ship-to-place", "A side lines up the ships that it won.", on=Place, basic=True)
def ship_to_place(view: View, place: Place) -> str | None:
    left = view.public.unplaced[own_side(view)]
    if place.ship in left:
        return None
    return f"your side has no {place.ship} to place; still to place: {in_words(left)}"


@rules.check(
    "home-rows",
    "A fleet lines up in the fewest rows that hold it, counted from its own edge.",
    on=Place,
    after="on-the-board",
)
def in_the_home_rows(view: View, place: Place) -> str | None:
    side = own_side(view)
    if depth(side, place.cell.row) <= (rows := home_rows(view, side)):
        return None
    first, last = sorted((depth(side, 1), depth(side, rows)))
    where = f"row {first}" if rows == 1 else f"rows {first} to {last}"
    ships = count(sum(view.public.fleets[side].values()), "ship")
    return f"{possessive(side)} fleet of {ships} lines up in {where}, not in row {place.cell.row}"


_SOUND_PLACEMENT = ("on-the-board", "ship-to-place", "home-rows")


@rules.check(
    "slower-in-front",
    "In the race, no ship lines up in a row ahead of a slower one.",
    on=Place,
    after=_SOUND_PLACEMENT,
)
def slower_in_front(view: View, place: Place) -> str | None:
    if view.settings.mode != "race":
        return None
    side, speed = own_side(view), die(view, place.ship).sides
    for cell, other in view.public.sea.of(side):
        if cell.row == place.cell.row:
            continue
        ahead = depth(side, place.cell.row) > depth(side, cell.row)
        if die(view, other).sides < speed if ahead else die(view, other).sides > speed:
            order = "ahead of the slower" if ahead else "behind the faster"
            return f"{one(place.ship)} on {place.cell} would stand {order} {other} on {cell}"
    return None


@rules.check(
    "mine-layers-in-front",
    "In the battle, every mine-layer lines up in the front row.",
    on=Place,
    after=_SOUND_PLACEMENT,
)
def mine_layers_in_front(view: View, place: Place) -> str | None:
    side = own_side(view)
    front = depth(side, home_rows(view, side))
    if place.cell.row == front or not stands_in_front(view, place.ship):
        return None
    return f"{one(place.ship)} stands in the front row, which is {front}, not {place.cell.row}"


@rules.check(
    "room-for-the-rest",
    "A placement leaves a way to complete the line-up.",
    on=Place,
    after=(*_SOUND_PLACEMENT, "free-square", "slower-in-front", "mine-layers-in-front"),
)
def room_for_the_rest(view: View, place: Place) -> str | None:
    side = own_side(view)
    rest = lineup.left_without_room(view, side, place.ship, depth(side, place.cell.row))
    return rest and f"{one(place.ship)} in row {place.cell.row} would leave no room for {rest}"
