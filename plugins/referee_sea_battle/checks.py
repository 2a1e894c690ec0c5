"""What is legal in Sea Battle and its relatives."""

from collections import Counter

from referee.fleet import Ship, copies_meant
from referee.grid import Heading, heading_of
from referee.rules import Rules
from referee.text import count, listing, unknown
from referee_sea_battle.actions import Fire, Lift, Place
from referee_sea_battle.questions import directions, firepower, ships_lost, shots_due, targets
from referee_sea_battle.state import View

rules = Rules()

WAYS = {Heading.E: "across", Heading.S: "down", Heading.SE: "diagonally", Heading.NE: "diagonally"}


@rules.check(
    "on-the-field", "Every cell placed or fired at is on the field.", on=(Place, Fire), basic=True
)
def on_the_field(view: View, action: Place | Fire) -> str | None:
    grid = view.settings.grid
    if outside := grid.outside(action.cells):
        return (
            f"{listing(outside)} {'is' if len(outside) == 1 else 'are'} off the field, "
            f"which runs from {grid}, or by number from 1 to {len(grid.cells)}"
        )
    return None


@rules.check(
    "ship-in-fleet",
    "The ship is one of the fleet's: not placed yet or, to be lifted, on the field.",
    on=(Place, Lift),
    basic=True,
)
def ship_in_fleet(view: View, action: Place | Lift) -> str | None:
    fleet = view.settings.fleet
    if not fleet.named(action.ship):
        return unknown("ship", action.ship, fleet.kinds)
    ships = meant(view, action)
    is_placed = ships[0].name in view.private.berths
    if isinstance(action, Place):
        if not is_placed:
            return None
        left = [ship for ship in fleet if ship.name not in view.private.berths]
        which = "your" if len(ships) == 1 else "every"
        return f"{which} {action.ship} is placed already; still to place: {listing(left)}"
    if not is_placed:
        return f"your {action.ship} is not on the field"
    return f"say which to lift: {listing(ships, 'or')}" if len(ships) > 1 else None


@rules.check("ship-length", "A ship has its own number of cells.", on=Place)
def ship_length(view: View, place: Place) -> str | None:
    ships, length = view.settings.fleet.named(place.ship), len(place.cells)
    two_loose_ends = length == 2 and heading_of(place.cells) is None
    if ships and length != ships[0].size and not two_loose_ends:
        return f"the {ships[0].kind} takes {count(ships[0].size, 'cell')}, not {length}"
    return None


@rules.check("ship-shape", "A ship's cells form an unbroken straight line.", on=Place, basic=True)
def ship_shape(view: View, place: Place) -> str | None:
    if len(place.cells) == 1 or view.settings.grid.outside(place.cells):
        return None
    heading, allowed = heading_of(place.cells), directions(view)
    if heading in allowed:
        return None
    ways = listing(dict.fromkeys(WAYS[way] for way in allowed), "or")
    if heading is None and len(place.cells) == 2 and place.cells[0].heading_to(place.cells[1]):
        first, last = place.cells
        return f"{first} and {last} have a gap between; for a ship's two ends, write {first}-{last}"
    if heading is None:
        return f"{listing(place.cells)} are not one unbroken line; a ship lies {ways}"
    return f"{place.cells[0]}-{place.cells[-1]} runs {WAYS[heading]}; a ship lies {ways}"


@rules.check("no-overlap", "No cell holds two ships.", on=Place)
def no_overlap(view: View, place: Place) -> str | None:
    if view.private.cells.isdisjoint(place.cells):
        return None
    return (
        listing(
            f"your {name} is on {listing(shared)}"
            for name, berth in view.private.berths.items()
            if (shared := berth.cells & place.cells)
        )
        + " already"
    )


@rules.check("salvo-size", "A salvo has exactly the shots that are due.", on=Fire)
def salvo_size(view: View, fire: Fire) -> str | None:
    due = shots_due(view, view.seat)
    if len(fire.cells) == due:
        return None
    message = f"you have {count(due, 'shot')}, not {len(fire.cells)}"
    lost = ships_lost(view, view.seat)
    if due < firepower(view, view.seat):
        return f"{message}: no more {'are' if due > 1 else 'is'} left to fire"
    if lost and view.settings.announce == "counts":
        return f"{message}: your {listing(lost)} {'is' if len(lost) == 1 else 'are'} sunk"
    return message


@rules.check("fresh-target", "No cell is fired at twice, in one salvo or over the game.", on=Fire)
def fresh_target(view: View, fire: Fire) -> str | None:
    open_cells = targets(view, view.seat)
    if open_cells.holds_each_once(fire.cells):
        return None
    waters, faults = view.public[view.settings.enemy[view.seat]], []
    for cell, times in Counter(fire.cells).items():
        if cell not in view.settings.grid:
            continue
        if cell not in open_cells and cell in waters.fresh:
            faults.append(f"{cell} is not open to fire")
        elif cell not in open_cells:
            number = next(salvo.number for salvo in waters.salvos if cell in salvo.cells)
            faults.append(f"you fired at {cell} in salvo {number}")
        elif times > 1:
            faults.append(f"{cell} is named {times} times in this salvo")
    return listing(faults) or None


def meant(view: View, action: Place | Lift) -> list[Ship]:
    """The copies that an action can mean: those still to be placed, or those there to lift."""
    berths, lifting = view.private.berths, isinstance(action, Lift)
    copies = view.settings.fleet.named(action.ship)
    return copies_meant(copies, lambda ship: (ship.name in berths) == lifting)
