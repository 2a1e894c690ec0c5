"""After five shots at it, a side may bring on a corvette in place of a shot."""

from attrs import frozen

import referee
from referee.grid import Cell, heading_of
from referee.rules import Action
from referee_sea_battle import FIRING, ShipClass, bring_on, end_turn, sea_room

corvette = ShipClass("corvette", 2, reserve=True)
rule = referee.HouseRule("reinforcement", __doc__, games="battleship", adds=[corvette])


@frozen
class Reinforce(Action):
    """Bring your corvette on, to two free cells that were never fired at."""

    words = "reinforce {cells}"
    cells: tuple[Cell, ...]


@rule.check("due", "One corvette comes after five shots, to free and fresh cells.", on=Reinforce)
def due(view, action):
    waters = view.public[view.seat]
    if waters.shots < 5 or waters.joined:
        return "no corvette is due"
    if len(action.cells) != 2 or heading_of(action.cells) not in view.ask("directions"):
        return "the corvette takes two cells, across or down"
    room = sea_room(view, "corvette")
    return None if all(cell in room for cell in action.cells) else "there is no room there"


@rule.action(Reinforce, during=FIRING, secret=True)
def arrive(step, action):
    bring_on(step, step.seat, "corvette", action.cells)
    end_turn(step, step.seat, damage=False)


@referee.hookimpl
def referee_house_rules():
    return [rule]
