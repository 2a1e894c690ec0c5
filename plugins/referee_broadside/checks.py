"""What is legal in Broadside."""

from referee.rules import Rules
from referee.text import count, listing, unknown
from referee_broadside.actions import Place, Sail
from referee_broadside.maps import south_shore, steps_to_the_south_edge
from referee_broadside.questions import (
    fleet,
    may_leave,
    obstacle,
    reach,
    sharpest_turn,
    starting_headings,
    starting_stars,
)
from referee_broadside.sailing import edge_crossed, launched, meant, ordered, room_ahead, to_place
from referee_broadside.ships import called
from referee_broadside.state import View

rules = Rules()


@rules.check("own-ship", "You place and sail only your own ships.", on=(Place, Sail), basic=True)
def own_ship(view: View, action: Place | Sail) -> str | None:
    own, enemy = fleet(view, view.seat), view.setup.opponent(view.seat)
    if ships := own.named(action.ship):
        return f"say which ship: {listing(ships, 'or')}" if len(ships) > 1 else None
    if fleet(view, enemy).named(action.ship):
        return f"{called(action.ship)} is {enemy}'s; your ships are {listing(own)}"
    return unknown("ship", action.ship, (ship.name for ship in own))


# Setting up


@rules.check("placed-once", "Each ship is placed once.", on=Place, after="own-ship")
def placed_once(view: View, place: Place) -> str | None:
    if ship := view.public.ships.get(meant(view, place).name):
        left = to_place(view, view.seat)
        return f"{ship} is on {ship.cell} already; still to place: {listing(left)}"
    return None


@rules.check("on-the-board", "A ship is placed on the board.", on=Place, basic=True)
def on_the_board(view: View, place: Place) -> str | None:
    grid = view.settings.grid
    return None if place.cell in grid else f"{place.cell} is off the board, which runs from {grid}"


@rules.check(
    "starting-star",
    "Blue starts on the white dots, and Red south of the whole island.",
    on=Place,
    after="on-the-board",
)
def starting_star(view: View, place: Place) -> str | None:
    settings, allowed = view.settings, starting_stars(view, view.seat)
    if place.cell in allowed:
        return None
    if view.seat == settings.blue and allowed == settings.dots:
        return f"{place.cell} is not a white dot; those are on {listing(allowed)}"
    if view.seat == settings.red and allowed == settings.south:
        shore = south_shore(settings.map)
        return f"{place.cell} is not south of the whole island, which ends in row {shore}"
    return f"you may not start on {place.cell}, only on {listing(allowed, 'or')}"


@rules.check(
    "free-star",
    "No ship is placed on land or on another ship.",
    on=Place,
    after=("on-the-board", "placed-once"),
)
def free_star(view: View, place: Place) -> str | None:
    found = obstacle(view, launched(view, place), place.cell)
    return f"there is no room on {place.cell}: {found} is there" if found else None


@rules.check(
    "starting-heading",
    "Blue's ships start facing east. Red says which way each of its own faces.",
    on=Place,
    after="own-ship",
    basic=True,
)
def starting_heading(view: View, place: Place) -> str | None:
    allowed = starting_headings(view, view.seat)
    if place.heading in allowed:
        return None
    if place.heading is None:
        return f"say which way {called(place.ship)} faces: {listing(allowed, 'or')}"
    return f"{called(place.ship)} starts facing {listing(allowed, 'or')}, not {place.heading}"


# Sailing


@rules.check("afloat", "Only a ship on the board sails.", on=Sail, after="own-ship", basic=True)
def afloat(view: View, sail: Sail) -> str | None:
    sea, name = view.public, meant(view, sail).name
    if name in sea.ships:
        return None
    sunk = any(ship.name == name for ship in sea.sunk)
    return f"{called(name)} {'is sunk' if sunk else 'is not on the board'}"


@rules.check("one-order", "A ship gets at most one order in a turn.", on=Sail, after="afloat")
def one_order(view: View, sail: Sail) -> str | None:
    ship = ordered(view, sail)
    return f"{ship} has had its order in this turn" if ship.name in view.public.ordered else None


@rules.check(
    "turning",
    "A ship turns before it moves, by at most one of the eight directions; the brig by two.",
    on=Sail,
    after="afloat",
)
def turning(view: View, sail: Sail) -> str | None:
    ship = ordered(view, sail)
    turn, most = abs(ship.heading.turn_to(sail.heading)), sharpest_turn(view, ship)
    if turn <= most:
        return None
    allowed = [ship.heading.turned(points) for points in range(-most, most + 1)]
    return (
        f"{ship} faces {ship.heading} and may turn {count(most, 'direction')}, not {turn}: "
        f"it can head {listing(allowed or [ship.heading], 'or')}"
    )


@rules.check(
    "wind-gauge",
    "A ship moves no further than the gauge allows for its new heading.",
    on=Sail,
    after="afloat",
)
def wind_gauge(view: View, sail: Sail) -> str | None:
    stars = max(0, reach(view, ordered(view, sail), sail.heading))
    if sail.distance <= stars:
        return None
    return (
        f"heading {sail.heading} with the wind blowing {view.public.wind} "
        f"allows {count(stars, 'star')}, not {sail.distance}"
    )


@rules.check(
    "clear-way", "No ship enters or passes through land or another ship.", on=Sail, after="afloat"
)
def clear_way(view: View, sail: Sail) -> str | None:
    ship = ordered(view, sail)
    for clear in range(min(sail.distance, room_ahead(view, ship.cell, sail.heading))):
        cell = ship.cell.step(sail.heading, clear + 1)
        if found := obstacle(view, ship, cell):
            return (
                f"{found} is in the way on {cell}: {ship} has {count(clear, 'clear star')} "
                f"heading {sail.heading} from {ship.cell}, not {sail.distance}"
            )
    return None


@rules.check(
    "leaving",
    "Only the merchant leaves the board: by the south edge, and not outward from a corner.",
    on=Sail,
    after="afloat",
    basic=True,
)
def leaving(view: View, sail: Sail) -> str | None:
    ship = ordered(view, sail)
    edge = edge_crossed(view, ship, sail)
    if edge is None or may_leave(view, ship, edge, sail.heading):
        return None
    fault = f"{ship} would sail {sail.heading} off the board from {edge}"
    if not ship.is_merchant:
        return f"{fault}; only the merchant may leave"
    beyond, grid = edge.step(sail.heading), view.settings.grid
    if beyond.row <= grid.height:
        return f"{fault}; it leaves only from the south edge, heading S, SE or SW"
    if not 1 <= beyond.column <= grid.width:
        return f"{fault}; it may not leave diagonally outward from a corner"
    return f"{fault}, and may not leave there"


@rules.remark("way-out", "The map and the gauge give the merchant a way to the south edge.")
def way_out(view: View) -> str | None:
    if not any(view.options["gauge"]):
        return "every number on the gauge is 0, so no ship can move"
    steps = steps_to_the_south_edge(view.settings.map)
    if not any(dot in steps for dot in view.settings.dots):
        return "land cuts every white dot off from the south edge, so the merchant cannot leave"
    return None
