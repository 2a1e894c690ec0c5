"""Each side's half of the battle board."""

from collections.abc import Iterator, Sequence

from referee.rules import Event
from referee.scene import Caption, Colour, Panel, Piece, Scene, Zone, Zones, side_colours
from referee.text import count, possessive
from referee_battle_board.chart import BOXES
from referee_battle_board.classes import HEAVY, LIGHT, ShipClass
from referee_battle_board.events import Deployed, Fired, Initiated, Moved, Mustered, Placed, Tested
from referee_battle_board.scoring import morale
from referee_battle_board.ships import SUNK, Ship, Whereabouts
from referee_battle_board.state import CALLED, View, own

COLOURS: tuple[Colour, ...] = ("blue", "red")

# Each place with its title, and whether it is drawn while it is empty.
_PLACES: tuple[tuple[Whereabouts, str, bool], ...] = (
    ("unplaced", "not yet on the board", False),
    ("scouts", "scouts", True),
    ("screened", "screened", True),
    ("screen", "screen", True),
    ("line", "battle line", True),
    ("submarines", "submarines", False),
    ("repair pool", "repair pool", False),
    ("port", "port", False),
    ("sunk this turn", "sunk this turn", True),
    ("locker", "Davy Jones's Locker", True),
)
_CLASSES = {"scouts": ("PC", "AC", "BC"), "screen": LIGHT, "line": HEAVY}


def scene(view: View, events: Sequence[Event] = ()) -> Scene:
    colours = side_colours(view.setup.sides, COLOURS)
    columns: list[tuple[Panel, ...]] = [
        (_half(view, seat, colours[seat], set(_involved(view, seat, events))), _tally(view, seat))
        for seat in view.seats
    ]
    return Scene(tuple(columns))


def _involved(view: View, seat: str, events: Sequence[Event]) -> Iterator[str]:
    """The seat's ships that have just moved, been tested or come under fire."""
    for event in events:
        match event:
            case Mustered() | Placed() | Deployed() | Moved() if event.seat == seat:
                yield from event.ships
            case Initiated() | Tested() if event.seat == seat:
                yield event.ship
            case Fired(volley) if volley.seat != seat:
                ships = own(view, seat).ships.values()
                yield from (ship.name for ship in ships if ship.place == volley.zone)


def _half(view: View, seat: str, colour: Colour, latest: set[str]) -> Zones:
    plan = dict(view.private_of(seat) or {})
    pieces: dict[str, list[Piece]] = {}
    for ship in own(view, seat).ships.values():
        piece = _piece(ship, colour, sealed=ship.name in plan, latest=ship.name in latest)
        pieces.setdefault(plan.get(ship.name, ship.place), []).append(piece)
    zones = [
        Zone(title + _admitted(view, place), tuple(pieces.get(place, ())))
        for place, title, always in _PLACES
        if always or place in pieces
    ]
    for volley in view.public.volleys:
        for box in BOXES if volley.seat != seat and volley.results else ():
            if number := getattr(volley.results, box):
                due = Piece(count(number, "result"), "gold", f"for the {CALLED[volley.zone]}")
                zones.append(Zone(f"{box} box", (due,)))
    return Zones(f"{possessive(seat)} ships", tuple(zones))


def _admitted(view: View, place: str) -> str:
    usual = _CLASSES.get(place, ())
    added = [each.name for each in view.setup.added(ShipClass) if each.like in usual]
    return f" ({', '.join([*usual, *added])})" if usual else ""


def _piece(ship: Ship, colour: Colour, sealed: bool, latest: bool) -> Piece:
    # A flipped counter hides nothing, so it is not drawn as a face-down card would be.
    marks = {
        "damaged": ship.damaged,
        "aborted": ship.place in ("repair pool", "port") and not ship.damaged,
        "face down": ship.face_down,
        "sealed": sealed,
    }
    detail = [f"{ship.kind} {ship.attack}/{ship.defence}", *(m for m, on in marks.items() if on)]
    colour = "grey" if ship.place in SUNK else colour
    return Piece(ship.name, colour, ", ".join(detail), latest=latest)


def _tally(view: View, seat: str) -> Caption:
    force = own(view, seat)
    lines = [
        f"search number: {'not given yet' if force.search is None else force.search}",
        f"surprise points: {force.surprise}",
        f"morale loss: {morale(view, view.settings.enemy[seat])}",
    ]
    if view.settings.chart.source == "practice":
        lines.append("practice chart, not the published one")
    return Caption(
        f"{seat}, the initiator" if seat == view.public.initiator else seat, tuple(lines)
    )
