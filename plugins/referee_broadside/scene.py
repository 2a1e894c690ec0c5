"""The board with its ships, the wind gauge, the masts and the deck."""

from referee.grid import Heading
from referee.scene import Board, Caption, Colour, Compass, Mark, Outline, Outlines, Scene, Shape
from referee.text import count, listing
from referee_broadside.maps import DOT, ISLAND, LAND, LEGEND
from referee_broadside.sailing import command
from referee_broadside.state import SAILING, Vessel, View

_GROUND: dict[str, tuple[Shape, Colour]] = {
    LAND: ("ground", "green"),
    ISLAND: ("ground", "sand"),
    DOT: ("dot", "white"),
}
_HINTS = {**LEGEND, DOT: "a white dot, where Blue may start"}


def scene(view: View) -> Scene:
    sea = view.public
    gauge = Compass(f"wind blowing {sea.wind}", sea.wind, tuple(str(sea.gauge[h]) for h in Heading))
    masts = (_masts(view, seat) for seat in view.seats)
    return Scene(((_board(view),), (gauge, *masts, _progress(view))))


def _colour(view: View, seat: str) -> Colour:
    return "blue" if seat == view.settings.blue else "red"


def _board(view: View) -> Board:
    terrain = view.settings.map
    marks = [
        Mark(cell, shape, colour, hint=_HINTS[mark])
        for mark, (shape, colour) in _GROUND.items()
        for cell in terrain.where(mark)
    ]
    marks += (_counter(view, s) for s in view.public.ships.values() if s.cell in terrain.grid)
    placing = view.seat in view.turn.waiting and view.turn.phase != SAILING
    return Board("the sea", terrain.grid, tuple(marks), active=placing)


def _counter(view: View, ship: Vessel) -> Mark:
    initials = ship.kind[0].upper() + ship.name.removeprefix(ship.kind).lstrip("-")
    hint = f"{ship.name}, facing {ship.heading}, {count(ship.masts, 'mast')}"
    colour, sailed = _colour(view, ship.seat), ship.name in view.public.ordered
    return Mark(ship.cell, "counter", colour, initials[:3], ship.heading, hint, latest=sailed)


def _masts(view: View, seat: str) -> Outlines:
    sea = view.public
    placed = {ship.name: ship for ship in (*sea.ships.values(), *sea.sunk, *sea.escaped)}
    outlines = []
    for ship in command(view, seat):
        now = placed.get(ship.name)
        masts, lost = (now.masts, now.lost) if now else (ship.size, 0)
        slots = ("",) * masts + ("x",) * lost
        outlines.append(Outline(ship.name, slots, _colour(view, seat), sunk=not masts))
    return Outlines(f"{seat}'s masts", tuple(outlines))


def _progress(view: View) -> Caption:
    sea = view.public
    lines = [f"{count(len(sea.deck), 'card')} in the deck"]
    if view.turn.phase == SAILING:
        for seat in view.turn.waiting:
            idle = [ship.name for ship in sea.ships_of(seat) if ship.name not in sea.ordered]
            lines.append(f"{seat}'s turn {sea.turns[seat] + 1}")
            lines.append(f"yet to sail: {listing(idle) or 'none'}")
    return Caption("play", tuple(lines))
