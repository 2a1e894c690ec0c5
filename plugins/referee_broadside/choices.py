"""What to offer a player, and what random play tries."""

from collections.abc import Iterable, Iterator
from random import Random

from referee.dice import pick
from referee.fleet import Ship
from referee.grid import Cell, CellSet, Heading
from referee.rules import Field, Form, list_or_forms
from referee.text import called, quote
from referee_broadside.actions import Place, Sail
from referee_broadside.maps import ISLAND, LAND
from referee_broadside.questions import (
    fleet,
    obstacle,
    reach,
    sharpest_turn,
    starting_headings,
    starting_stars,
)
from referee_broadside.sailing import launched, to_place
from referee_broadside.state import Vessel, View

# Past this, asking what lies on every star takes longer than a front end should wait.
_MOST_SIFTED = 500


def _starts(view: View) -> tuple[list[Ship], CellSet, tuple[Heading, ...]]:
    """The ships, stars and headings that a placement may have. A waived rule widens them."""
    enforces, seat = view.setup.enforces, view.seat
    return (
        to_place(view, seat) if enforces("placed-once") else list(fleet(view, seat)),
        starting_stars(view, seat) if enforces("starting-star") else view.settings.grid.everywhere,
        starting_headings(view, seat) if enforces("starting-heading") else tuple(Heading),
    )


def placements(view: View) -> Iterable[Place | Form]:
    ships, stars, headings = _starts(view)
    each = (Place(ship.name, cell, way) for ship in ships for cell in stars for way in headings)
    return list_or_forms(each, _placement_forms(view))


def _placement_forms(view: View) -> Iterator[Form]:
    ships, stars, headings = _starts(view)
    doubtful = stars
    if len(stars) > _MOST_SIFTED:
        taken = (ship.cell for ship in view.public.ships.values() if ship.cell in stars)
        doubtful &= view.settings.grid.set_of((*view.settings.map.where(LAND + ISLAND), *taken))
    for ship in ships:
        free, unsaid = stars, Place(ship.name, Cell(1, 1))
        default = str(unsaid.heading) if unsaid.heading in headings else None
        if view.setup.enforces("free-star"):
            afloat = launched(view, unsaid)
            free -= [cell for cell in doubtful if obstacle(view, afloat, cell)]
        if free:
            yield Form(
                Place,
                f"place {quote(ship.name)} {{cell}} {{heading}}",
                f"a star for {called(ship.name)}, and the way it faces",
                (
                    Field("cell", "cells", free),
                    Field("heading", "words", headings, default=default),
                ),
            )


def to_order(view: View) -> list[Vessel]:
    """The acting seat's ships that may still get an order."""
    done = view.public.ordered if view.setup.enforces("one-order") else ()
    return [ship for ship in view.public.ships_of(view.seat) if ship.name not in done]


def courses(view: View, ship: Vessel) -> dict[Heading, int]:
    """The headings that a ship may take, from port to starboard, with its reach on each."""
    enforces, grid = view.setup.enforces, view.settings.grid
    turn = max(0, min(4, sharpest_turn(view, ship))) if enforces("turning") else 4
    headings = [ship.heading.turned(points) for points in range(-turn, turn + 1)]
    if not enforces("wind-gauge"):
        return dict.fromkeys(headings, max(grid.width, grid.height))
    return {heading: max(0, reach(view, ship, heading)) for heading in headings}


def orders(view: View) -> Iterable[Sail | Form]:
    ships = {ship.name: courses(view, ship) for ship in to_order(view)}
    each = (
        Sail(name, heading, distance)
        for name, ways in ships.items()
        for heading, most in ways.items()
        for distance in range(most + 1)
    )
    return list_or_forms(each, (_order_form(name, ways) for name, ways in ships.items()))


def _order_form(name: str, ways: dict[Heading, int]) -> Form:
    distance = Field("distance", "number", least=0, most=max(ways.values()))
    return Form(
        Sail,
        f"sail {quote(name)} {{heading}} {{distance}}",
        f"a heading for {called(name)}, and how many stars it moves",
        (Field("heading", "words", ways), distance),
    )


def random_placement(view: View, rng: Random) -> Place | None:
    ships, stars, headings = _starts(view)
    if not (stars and headings):
        return None
    return Place(pick(rng, ships).name, stars.sample(rng, 1)[0], pick(rng, headings))
