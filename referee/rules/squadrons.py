"""Ready-made rules for ships of one cell that begin in plain sight, on squares or hexes."""

from collections.abc import Iterable
from typing import Any

from referee.faults import Fault, says
from referee.fleet import Fleet, OpenSea, Vessel
from referee.frozen import FrozenMap
from referee.grid import Cell, Heading
from referee.rules.actions import Action
from referee.rules.checks import Rules
from referee.rules.view import Setup, View
from referee.scene import (
    Board,
    Caption,
    Colour,
    Mark,
    Outline,
    Outlines,
    Panel,
    Scene,
    side_colours,
)
from referee.text import count, split

Sailor = View[Any, OpenSea[Vessel], Any]


class Squadrons:
    """Each seat's ships and where they begin, such as `"victory B3 SE, ajax B5 NE"`.

    Every ship has so many `masts`. Give `fleet` to the game, whose public part is an `OpenSea`.
    """

    def __init__(self, *squadrons: str, masts: int = 1) -> None:
        self._posts = [
            (number, *_post(ship)) for number, text in enumerate(squadrons) for ship in split(text)
        ]
        self.fleet = Fleet.of((kind, masts) for _, kind, _, _ in self._posts)

    def ships(self, setup: Setup[Any]) -> FrozenMap[str, Vessel]:
        """The ships as they begin. A squadron for which there is no seat stays at home."""
        ships = {}
        for ship, (number, _, cell, heading) in zip(self.fleet, self._posts, strict=True):
            if setup.grid is None or cell not in setup.grid or heading not in setup.grid.headings:
                raise ValueError(f"the game's grid has no room for {ship} on {cell} {heading}")
            if number < len(setup.seats):
                seat = setup.seats[number]
                ships[ship.name] = Vessel(ship.name, ship.kind, seat, cell, heading, ship.size)
        return FrozenMap(ships)

    def rules(self, *orders: type[Action]) -> Rules:
        """New `Rules` that hold the `ship` of each of those actions to be the seat's own."""
        rules = Rules()
        rules.check("own-ship", "You command your own ships.", on=orders, basic=True)(_own_ship)
        return rules

    def scene(self, view: Sailor, marks: Iterable[Mark] = (), *panels: Panel) -> Scene:
        """The board with the ships above the `marks`, and beside it their masts and `panels`."""
        sides, ships = side_colours(view.setup.sides), view.public.ships.values()
        colours = {seat: sides[view.setup.side_of(seat)] for seat in view.seats}
        counters = (_counter(ship, colours[ship.seat]) for ship in ships)
        board = Board("the sea", view.grid, (*marks, *counters))
        masts = Outlines("ships", tuple(_outline(ship, colours[ship.seat]) for ship in ships))
        orders = [Caption("your orders", map(str, view.sealed))] if view.sealed else []
        return Scene(((board,), (masts, *panels, *orders)))


def _post(text: str) -> tuple[str, Cell, Heading]:
    if len(words := text.rsplit(maxsplit=2)) < 3:
        raise ValueError(f"{text!r} should be a ship, a cell and a heading, such as 'ajax B5 NE'")
    return words[0], Cell.parse(words[1]), Heading(words[2].upper())


@says("not-your-ship", "you have no {ship}")
def _own_ship(view: Sailor, order: Any) -> Fault | None:
    ship = view.public.ships.get(order.ship)
    return None if ship and ship.seat == view.seat else Fault("not-your-ship", ship=order.ship)


def _counter(ship: Vessel, colour: Colour) -> Mark:
    copy = ship.name.removeprefix(ship.kind).lstrip("-")
    initials = ship.kind[0].upper() + copy[:2] if copy else ship.kind[:2].title()
    hint = f"{ship.name}, facing {ship.heading}, {count(ship.masts, 'mast')}"
    return Mark(ship.cell, "counter", colour, initials, ship.heading, hint)


def _outline(ship: Vessel, colour: Colour) -> Outline:
    return Outline(ship.name, ("",) * ship.masts + ("x",) * ship.lost, colour, not ship.masts)
