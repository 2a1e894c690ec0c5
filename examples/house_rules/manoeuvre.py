"""In place of a shot, move an unhurt ship one cell."""

from attrs import frozen

import referee
from referee.grid import Heading
from referee.rules import Action, ShipName
from referee_sea_battle import FIRING, end_turn, move_ship, sea_room

rule = referee.HouseRule("manoeuvre", __doc__, games="battleship")


@frozen
class Steam(Action):
    """Move an unhurt ship one cell, in any of the eight directions."""

    words = "steam {ship} {heading}"
    ship: ShipName
    heading: Heading


@rule.check("sea-room", "An unhurt ship moves to free cells that were never fired at.", on=Steam)
def has_room(view, steam):
    if (berth := view.private.named(steam.ship)) is None:
        return f"you have no {steam.ship}; your ships are {', '.join(view.private.berths)}"
    if berth.cells - view.public[view.seat].fresh:
        return f"your {berth.ship} has been hit"
    room = sea_room(view, berth.ship.name)
    fits = all(cell.step(steam.heading) in room for cell in berth.cells)
    return None if fits else f"your {berth.ship} has no room to the {steam.heading}"


def orders(view):
    return [Steam(ship, heading) for ship in view.private.berths for heading in Heading]


@rule.action(Steam, during=FIRING, secret=True, choices=orders)
def move(step, steam):
    cells = step.private.named(steam.ship).cells
    move_ship(step, step.seat, steam.ship, [cell.step(steam.heading) for cell in cells])
    step.say(f"{step.seat} moves a ship")
    end_turn(step, step.seat, damage=False)


@referee.hookimpl
def referee_house_rules():
    return [rule]
