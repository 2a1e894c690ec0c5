"""What is legal in Broadside."""

from referee.grid import Cell, Heading
from referee.rules import Fault, Rules, says
from referee.text import called, count
from referee_broadside.actions import Place, Sail
from referee_broadside.maps import ISLAND, LAND, LEGEND, south_shore, steps_to_the_south_edge
from referee_broadside.options import STAND_INS
from referee_broadside.questions import (
    may_leave,
    obstacle,
    reach,
    sharpest_turn,
    starting_headings,
    starting_stars,
)
from referee_broadside.sailing import (
    called_so,
    command,
    edge_crossed,
    launched,
    meant,
    ordered,
    placed,
    to_place,
)
from referee_broadside.state import PLACING, View

rules = Rules()

_SAILS_OFF = "{ship:the} would sail {heading} off the board from {cells}"


def _in_words(obstacle: str, name: str | None) -> str:
    if name is None:
        return "the island" if obstacle == "island" else obstacle
    return called(name) if obstacle == "ship" else name


def _star_taken(cells: list[str], obstacle: str, name: str | None) -> str:
    return f"there is no room on {cells[0]}: {_in_words(obstacle, name)} is there"


def _blocked(
    obstacle: str,
    name: str | None,
    cells: list[str],
    ship: str,
    clear: int,
    heading: str,
    start: str,
    distance: int,
) -> str:
    return (
        f"{_in_words(obstacle, name)} is in the way on {cells[0]}: {called(ship)} has "
        f"{count(clear, 'clear star')} heading {heading} from {start}, not {distance}"
    )


@rules.check("own-ship", "You place and sail only your own ships.", on=(Place, Sail), basic=True)
@says("which-ship", "say which ship: {ships:or}")
@says("enemy-ship", "{ship:the} is {enemy}'s; your ships are {own}")
@says("unknown-ship")
def own_ship(view: View, action: Place | Sail) -> Fault | None:
    if ships := called_so(view, view.seat, action.ship):
        # In revision 1 a ship was placed only by its full name.
        any_will_do = isinstance(action, Place) and view.setup.revision > 1
        return None if any_will_do or len(ships) == 1 else Fault("which-ship", ships=ships)
    own, enemy = command(view, view.seat), view.setup.opponent(view.seat)
    if called_so(view, enemy, action.ship):
        return Fault("enemy-ship", ship=action.ship, enemy=enemy, own=list(own))
    return Fault.unknown("ship", action.ship, (ship.name for ship in own))


# Setting up


@rules.check("placed-once", "Each ship is placed once.", on=Place, after="own-ship")
@says("placed-already", "{ship:the} is on {cells} already; still to place: {left}")
def placed_once(view: View, place: Place) -> Fault | None:
    if ship := placed(view).get(meant(view, place).name):
        left = to_place(view, view.seat)
        return Fault("placed-already", ship=ship.name, cells=ship.cell, left=left)
    return None


@rules.check("on-the-board", "A ship is placed on the board.", on=Place, basic=True)
@says("off-the-board", "{cells} is off the board, which runs from {first} to {last}")
def on_the_board(view: View, place: Place) -> Fault | None:
    grid = view.settings.grid
    if place.cell in grid:
        return None
    return Fault("off-the-board", cells=place.cell, first=grid.cells[0], last=grid.cells[-1])


@rules.check(
    "starting-star",
    "Blue starts on the white dots, and Red south of the whole island.",
    on=Place,
    after="on-the-board",
)
@says("not-a-dot", "{cells} is not a white dot; those are on {allowed}")
@says("not-south", "{cells} is not south of the whole island, which ends in row {row}")
@says("not-a-start", "you may not start on {cells}, only on {allowed:or}")
def starting_star(view: View, place: Place) -> Fault | None:
    settings, allowed = view.settings, starting_stars(view, view.seat)
    if place.cell in allowed:
        return None
    if view.seat == settings.blue and allowed == settings.dots:
        return Fault("not-a-dot", cells=place.cell, allowed=allowed)
    if view.seat == settings.red and allowed == settings.south:
        return Fault("not-south", cells=place.cell, row=south_shore(settings.map))
    return Fault("not-a-start", cells=place.cell, allowed=allowed)


@rules.check(
    "free-star",
    "No ship is placed on land or on another ship.",
    on=Place,
    after=("on-the-board", "placed-once"),
)
@says("star-taken", _star_taken)
def free_star(view: View, place: Place) -> Fault | None:
    if found := obstacle(view, launched(view, place), place.cell):
        return Fault("star-taken", cells=place.cell, **_identified(view, place.cell, found))
    return None


@rules.check(
    "starting-heading",
    "Blue's ships start facing east. Red says which way each of its own faces.",
    on=Place,
    after="own-ship",
    basic=True,
)
@says("heading-missing", "say which way {ship:the} faces: {allowed:or}")
@says("wrong-heading", "{ship:the} starts facing {allowed:or}, not {heading}")
def starting_heading(view: View, place: Place) -> Fault | None:
    allowed = starting_headings(view, view.seat)
    if place.heading in allowed:
        return None
    if place.heading is None:
        added = view.settings.extra_ships.get(view.settings.blue, ())
        if Heading.E in allowed and meant(view, place) in added:
            return None
        return Fault("heading-missing", ship=place.ship, allowed=allowed)
    return Fault("wrong-heading", ship=place.ship, allowed=allowed, heading=place.heading)


# Sailing


@rules.check("afloat", "Only a ship on the board sails.", on=Sail, after="own-ship", basic=True)
@says("sunk", "{ship:the} is sunk")
@says("not-afloat", "{ship:the} is not on the board")
def afloat(view: View, sail: Sail) -> Fault | None:
    sea, name = view.public, meant(view, sail).name
    if name in sea.ships:
        return None
    sunk = any(ship.name == name for ship in sea.sunk)
    return Fault("sunk" if sunk else "not-afloat", ship=name)


@rules.check("one-order", "A ship gets at most one order in a turn.", on=Sail, after="afloat")
@says("ordered-already", "{ship:the} has had its order in this turn")
def one_order(view: View, sail: Sail) -> Fault | None:
    ship = ordered(view, sail)
    return Fault("ordered-already", ship=ship.name) if ship.name in view.public.ordered else None


@rules.check(
    "turning",
    "A ship turns before it moves, by at most one of the eight directions; the brig by two.",
    on=Sail,
    after="afloat",
)
@says(
    "turn-too-sharp",
    "{ship:the} faces {heading} and may turn {most:count direction}, not {turn}: "
    "it can head {allowed:or}",
)
def turning(view: View, sail: Sail) -> Fault | None:
    ship = ordered(view, sail)
    turn, most = abs(ship.heading.turn_to(sail.heading)), max(0, sharpest_turn(view, ship))
    if turn <= most:
        return None
    allowed = [ship.heading.turned(points) for points in range(-most, most + 1)]
    return Fault(
        "turn-too-sharp",
        ship=ship.name,
        heading=ship.heading,
        most=most,
        turn=turn,
        allowed=allowed,
    )


@rules.check(
    "wind-gauge",
    "A ship moves no further than the gauge allows for its new heading.",
    on=Sail,
    after="afloat",
)
@says(
    "too-far",
    "heading {heading} with the wind blowing {wind} allows {most:count star}, not {distance}",
)
def wind_gauge(view: View, sail: Sail) -> Fault | None:
    stars = max(0, reach(view, ordered(view, sail), sail.heading))
    if sail.distance <= stars:
        return None
    wind = view.public.wind
    return Fault("too-far", heading=sail.heading, wind=wind, most=stars, distance=sail.distance)


@rules.check(
    "clear-way", "No ship enters or passes through land or another ship.", on=Sail, after="afloat"
)
@says("blocked", _blocked)
def clear_way(view: View, sail: Sail) -> Fault | None:
    ship = ordered(view, sail)
    for clear, cell in enumerate(view.grid.ray(ship.cell, sail.heading)[: sail.distance]):
        if found := obstacle(view, ship, cell):
            return Fault(
                "blocked",
                **_identified(view, cell, found),
                cells=cell,
                ship=ship.name,
                clear=clear,
                heading=sail.heading,
                start=ship.cell,
                distance=sail.distance,
            )
    return None


@rules.check(
    "leaving",
    "Only the merchant leaves the board: southward, from any star on the south edge.",
    on=Sail,
    after="afloat",
    basic=True,
)
@says("not-the-merchant", _SAILS_OFF + "; only the merchant may leave")
@says("wrong-edge", _SAILS_OFF + "; it leaves only from the south edge, heading S, SE or SW")
@says("exit-closed", _SAILS_OFF + ", and may not leave there")
def leaving(view: View, sail: Sail) -> Fault | None:
    ship = ordered(view, sail)
    edge = edge_crossed(view, ship, sail)
    if edge is None or may_leave(view, ship, edge, sail.heading):
        return None
    if not ship.is_merchant:
        code = "not-the-merchant"
    elif edge.step(sail.heading).row <= view.settings.grid.height:
        code = "wrong-edge"
    else:
        code = "exit-closed"
    return Fault(code, ship=ship.name, heading=sail.heading, cells=edge)


@rules.remark("stand-ins", "During the set-up, it is said if the map or the gauge is our own.")
@says(
    "stand-ins",
    "the {options} {options:is/are} this project's own, and not the real game's; "
    "to play with yours, start with the {options:option/options} {options}",
)
def stand_ins(view: View) -> Fault | None:
    if view.turn.phase != PLACING or view.setup.revision < 2:
        return None
    ours = [name for name, value in STAND_INS.items() if view.options[name] == value]
    return Fault("stand-ins", options=ours) if ours else None


@rules.remark("way-out", "The map and the gauge give the merchant a way to the south edge.")
@says("becalmed", "every number on the gauge is 0, so no ship can move")
@says(
    "landlocked",
    "land cuts every white dot off from the south edge, so the merchant cannot leave",
    "cells",
)
def way_out(view: View) -> Fault | None:
    if not any(view.options["gauge"]):
        return Fault("becalmed")
    steps = steps_to_the_south_edge(view.settings.map)
    if not any(dot in steps for dot in view.settings.dots):
        return Fault("landlocked", cells=view.settings.dots)
    return None


def _identified(view: View, cell: Cell, found: str) -> dict[str, str | None]:
    """As facts: `land`, `island`, a `ship` by name, or `other` in a house rule's words."""
    for ship in view.public.ships_on(cell):
        if found == str(ship):
            return {"obstacle": "ship", "name": ship.name}
    ground = {LEGEND[LAND]: "land", LEGEND[ISLAND]: "island"}.get(found)
    return {"obstacle": ground or "other", "name": None if ground else found}
