"""Which ship an order means, and where it takes that ship."""

from referee.fleet import Fleet, Ship
from referee.grid import Cell, Heading
from referee_broadside.actions import Place, Sail
from referee_broadside.questions import fleet
from referee_broadside.state import Vessel, View


def placed(view: View) -> dict[str, Vessel]:
    """Each ship that has been on the board, by name, as it lies now or as it left."""
    sea = view.public
    return {ship.name: ship for ship in (*sea.sunk, *sea.escaped, *sea.ships.values())}


def to_place(view: View, seat: str) -> list[Ship]:
    """The seat's ships that are still to be placed."""
    known = placed(view)
    return [ship for ship in fleet(view, seat) if ship.name not in known]


def command(view: View, seat: str) -> Fleet:
    """The seat's fleet, and any ships that have joined it since."""
    own = fleet(view, seat)
    names = {ship.name for ship in own}
    others = (s for s in placed(view).values() if s.seat == seat and s.name not in names)
    joined = [Ship(ship.name, ship.kind, ship.masts + ship.lost) for ship in others]
    return Fleet((*own, *joined)) if joined else own


def called_so(view: View, seat: str, name: str) -> tuple[Ship, ...]:
    """The seat's ships that a name can mean."""
    return fleet(view, seat).named(name) or command(view, seat).named(name)


def meant(view: View, action: Place | Sail) -> Ship:
    """The acting seat's ship that an action names. To place a kind is to place its next ship."""
    ships = called_so(view, view.seat, action.ship)
    waiting = to_place(view, view.seat) if isinstance(action, Place) else []
    return next((ship for ship in ships if ship in waiting), ships[0])


def launched(view: View, place: Place) -> Vessel:
    """The ship as it would lie once placed."""
    ship, heading = meant(view, place), place.heading or Heading.E
    return Vessel(ship.name, ship.kind, view.seat, place.cell, heading, ship.size)


def ordered(view: View, sail: Sail) -> Vessel:
    """The ship that gets an order, as it lies before that."""
    ships = view.public.ships
    return ships.get(sail.ship) or ships[meant(view, sail).name]


def edge_crossed(view: View, ship: Vessel, sail: Sail) -> Cell | None:
    """The cell from which an order would take the ship off the board, if it would."""
    course = (ship.cell, *view.grid.ray(ship.cell, sail.heading))
    return course[-1] if sail.distance >= len(course) else None
