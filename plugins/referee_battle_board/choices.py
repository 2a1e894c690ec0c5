"""What to offer a player, and what random play tries."""

from collections.abc import Iterator, Sequence
from random import Random

from referee.dice import pick, sample
from referee.rules import Action, Field, Form
from referee.text import quote
from referee_battle_board.actions import (
    Advance,
    Assign,
    Dismiss,
    Fire,
    Initiate,
    Muster,
    Place,
    ReadChart,
    Ready,
    Refit,
    Scout,
    ShiftDown,
    Target,
)
from referee_battle_board.chart import BOXES, MOST_RESULTS, Box
from referee_battle_board.classes import KINDS, Kind, ShipClass, kinds_with
from referee_battle_board.openings import aim, face_up, most_shifts, spare_scouts, under_fire
from referee_battle_board.questions import squadron_size, zones_open
from referee_battle_board.ships import AT_SEA, MOST_ATTACK, MOST_DEFENCE, MOST_SHIPS, ZONES, Ship
from referee_battle_board.state import View, at_hand, own

# The attack and defence of the invented ships of random play.
_TYPICAL: dict[str, tuple[int, int]] = {
    "BB": (8, 3),
    "B": (5, 5),
    "BC": (6, 5),
    "AC": (3, 6),
    "PC": (2, 7),
    "DD": (1, 8),
    "CV": (0, 7),
    "SUB": (3, 6),
    "transport": (0, 8),
    "convoy": (0, 9),
}
_MIX: tuple[Kind, ...] = (*KINDS, "BB", "BB", "AC", "PC", "DD", "DD")


def _some_of(
    action: type[Action], template: str, prompt: str, ships: Sequence[Ship], least: int = 1
) -> Iterator[Form]:
    if ships:
        # Quoted, since a form puts nothing but a space between them.
        names = [quote(ship.name, always=True) for ship in ships]
        yield Form(action, template, prompt, (Field("ships", "words", names, least, len(names)),))


def musters(view: View) -> Iterator[Form]:
    if (room := MOST_SHIPS - len(own(view).at(*AT_SEA, "repair pool"))) > 0:
        fields = (
            Field("ship", "text", example="Resolute"),
            Field("kind", "words", kinds_with(view.setup.added(ShipClass))),
            Field("attack", "number", least=0, most=MOST_ATTACK),
            Field("defence", "number", least=0, most=MOST_DEFENCE),
            Field("damaged", "words", ("false", "true"), default="false"),
            Field("face_down", "words", ("false", "true"), default="false"),
            Field("copies", "number", least=1, most=room, default="1"),
        )
        template = (
            Muster.words[:-1] + ", damaged {damaged}, face down {face_down}, copies {copies})"
        )
        yield Form(Muster, template, "a ship, or several that are alike", fields)


def dismissals(view: View) -> Iterator[Form]:
    ships = own(view).at(*AT_SEA, "repair pool")
    return _some_of(Dismiss, Dismiss.words, "ships that take no part", ships)


def refits(view: View) -> Iterator[Form]:
    ships = own(view).at(*AT_SEA, "repair pool")
    return _some_of(Refit, Refit.words, "ships that are now repaired and face up", ships)


def search_numbers(view: View) -> Iterator[Ready]:
    return map(Ready, range(5 if view.setup.enforces("search-number") else 11))


def flips(view: View) -> Iterator[Initiate]:
    return (Initiate(ship.name) for ship in face_up(view, view.seat))


def squadrons(view: View) -> Iterator[Form]:
    least, ships = squadron_size(view), spare_scouts(view, view.seat)
    return _some_of(Scout, Scout.words, f"a squadron of {least} or more", ships, least)


def placements(view: View) -> Iterator[Form]:
    unplaced = [(ship, zones_open(view, ship)) for ship in at_hand(view, view.seat)]
    for zone in reversed(ZONES):
        ships = [ship for ship, zones in unplaced if zone in zones]
        yield from _some_of(Place, f"place {{ships}} {zone}", "any of these ships", ships)


def advances(view: View) -> Iterator[Form]:
    return _some_of(Advance, Advance.words, "ships to enter the line", own(view).at("screen"))


def fires(view: View) -> Iterator[Fire]:
    seat, guns = view.public.due[0]
    for zone in ZONES:
        volley = aim(view, seat, guns, zone)
        if volley.ships:
            shifts = range(max(0, most_shifts(view, seat, volley)) + 1)
            yield from (Fire(guns, zone, shift) for shift in shifts)


def shifts_down(view: View) -> Iterator[ShiftDown]:
    return map(ShiftDown, range(1, most_shifts(view, view.seat, view.public.volleys[-1]) + 1))


def readings(view: View) -> Iterator[Form]:
    fields = tuple(Field(box, "number", least=0, most=MOST_RESULTS, default="0") for box in BOXES)
    yield Form(ReadChart, ReadChart.words, "what the printed chart says", fields)


def _hits(view: View) -> Iterator[tuple[Box, str]]:
    results = view.public.volleys[0].results
    boxes = [box for box in BOXES if getattr(results, box)]
    for box in boxes[:1] if view.setup.enforces("worst-first") else boxes:
        yield from ((box, ship.name) for ship in under_fire(view))


def assignments(view: View) -> Iterator[Assign]:
    return (Assign(*hit) for hit in _hits(view))


def chosen_targets(view: View) -> Iterator[Target]:
    return (Target(*hit) for hit in _hits(view))


def random_ready(view: View, rng: Random) -> Ready:
    return Ready(pick(rng, (1, 2, 3, 3, 4, 4, 4)))


def random_muster(view: View, rng: Random) -> Muster | None:
    if any(ship.place in AT_SEA for ship in view.settings.ships_of(view.seat).values()):
        return None
    added = {each.name: each.like for each in view.setup.added(ShipClass)}
    kind = pick(rng, (*_MIX, *added))
    name, copies = f"{kind.upper()}-{len(own(view).ships) + 1}", pick(rng, (1, 1, 1, 2))
    name += pick(rng, "ABCDEFGH")
    factors = _TYPICAL[added.get(kind, kind)]
    return Muster(name, kind, *factors, copies, rng.random() < 0.1, rng.random() < 0.1)


def random_squadron(view: View, rng: Random) -> Scout | None:
    ships = sample(rng, spare_scouts(view, view.seat), squadron_size(view))
    return Scout(tuple(ship.name for ship in ships)) if ships else None


def random_placement(view: View, rng: Random) -> Place:
    ship = pick(rng, at_hand(view, view.seat))
    return Place((ship.name,), pick(rng, zones_open(view, ship)))


def random_reading(view: View, rng: Random) -> ReadChart:
    return ReadChart(pick(rng, (0, 0, 1)), pick(rng, (0, 1, 2)), pick(rng, (0, 1, 2)))
