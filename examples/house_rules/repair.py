"""Once a game, in place of a shot, repair one hit on a ship that is still afloat."""

from attrs import frozen

import referee
from referee.grid import Cell
from referee.rules import Action
from referee_sea_battle import FIRING, end_turn, repair_hit

rule = referee.HouseRule("repair", __doc__, games="battleship")


@frozen
class Repair(Action):
    """Take a peg out of one of your ships. The enemy must hit that cell again."""

    words = "repair {cell}"
    cell: Cell


@rule.check("one-repair", "A side repairs one hit, on a ship afloat.", on=Repair)
def one_repair(view, repair):
    waters = view.public[view.seat]
    if waters.repairs:
        return "you have made your repair"
    if repair.cell not in waters.repairable(view.private):
        return f"{repair.cell} is no hit on a ship afloat"
    return None


@rule.action(Repair, during=FIRING)
def mend(step, repair):
    repair_hit(step, step.seat, repair.cell)
    end_turn(step, step.seat, damage=False)


@referee.hookimpl
def referee_house_rules():
    return [rule]
