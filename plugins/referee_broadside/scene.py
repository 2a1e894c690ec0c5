"""The board with its ships, the wind gauge, the masts and the deck."""

from collections.abc import Iterator, Sequence

from referee.grid import Heading
from referee.rules import Event
from referee.scene import (
    Arrow,
    Board,
    Caption,
    Colour,
    Compass,
    Mark,
    Outline,
    Outlines,
    Scene,
    Shape,
    side_colours,
)
from referee.text import count, listing
from referee_broadside.events import Escaped, Fired, MastsLost, MastsMended, Placed, Sailed, Sunk
from referee_broadside.maps import DOT, ISLAND, LAND, LEGEND
from referee_broadside.sailing import command, placed
from referee_broadside.state import SAILING, Vessel, View

_GROUND: dict[str, tuple[Shape, Colour]] = {
    LAND: ("ground", "green"),
    ISLAND: ("ground", "sand"),
    DOT: ("dot", "white"),
}
_HINTS = {**LEGEND, DOT: "a white dot, where Blue may start"}


def scene(view: View, events: Sequence[Event] | None = None) -> Scene:
    """It picks out what the `events` tell of, or without them the ships that have sailed."""
    sea = view.public
    gauge = Compass(f"wind blowing {sea.wind}", sea.wind, tuple(str(sea.gauge[h]) for h in Heading))
    masts = (_masts(view, seat, events or ()) for seat in view.seats)
    return Scene(((_board(view, events),), (gauge, *masts, _progress(view))))


def _colour(view: View, seat: str) -> Colour:
    return side_colours(view.setup.sides, ("blue", "red"))[seat]


def _board(view: View, events: Sequence[Event] | None) -> Board:
    terrain = view.settings.map
    marks = [
        Mark(cell, shape, colour, hint=_HINTS[mark])
        for mark, (shape, colour) in _GROUND.items()
        for cell in terrain.where(mark)
    ]
    ships, told = view.public.ships, events or ()
    moved = {event.ship for event in told if isinstance(event, Placed | Sailed)}
    latest = view.public.ordered if events is None else moved
    marks += (
        Mark(event.cell, "cross", _colour(view, event.seat), hint=str(event), latest=True)
        for event in told
        if isinstance(event, Sunk)
    )
    marks += (_counter(view, s, s.name in latest) for s in ships.values() if s.cell in terrain.grid)
    placing = view.seat in view.turn.waiting and view.turn.phase != SAILING
    arrows = tuple(_arrows(view, told))
    return Board("the sea", terrain.grid, tuple(marks), active=placing, arrows=arrows)


def _arrows(view: View, events: Sequence[Event]) -> Iterator[Arrow]:
    ships = placed(view)
    for event in events:
        match event:
            case Sailed():
                yield Arrow(event.start, event.cell, str(event))
            case Escaped():
                yield Arrow(event.cell, event.cell.step(event.heading), str(event))
            case Fired() if event.ship in ships and event.target in ships:
                yield Arrow(ships[event.ship].cell, ships[event.target].cell, str(event), shot=True)


def _counter(view: View, ship: Vessel, latest: bool) -> Mark:
    initials = ship.kind[0].upper() + ship.name.removeprefix(ship.kind).lstrip("-")
    hint = f"{ship.name}, facing {ship.heading}, {count(ship.masts, 'mast')}"
    colour = _colour(view, ship.seat)
    return Mark(ship.cell, "counter", colour, initials[:3], ship.heading, hint, latest=latest)


def _masts(view: View, seat: str, events: Sequence[Event]) -> Outlines:
    ships, colour = placed(view), _colour(view, seat)
    changed = {event.ship for event in events if isinstance(event, MastsLost | MastsMended | Sunk)}
    outlines = []
    for ship in command(view, seat):
        now = ships.get(ship.name)
        masts, lost = (now.masts, now.lost) if now else (ship.size, 0)
        slots = ("",) * masts + ("x",) * lost
        outlines.append(Outline(ship.name, slots, colour, not masts, ship.name in changed))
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
