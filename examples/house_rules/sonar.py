"""Spend a turn to learn how far the nearest ship is from a cell."""

from attrs import frozen

import referee
from referee.grid import Cell
from referee.rules import Action
from referee.scene import Layer, Mark
from referee_sea_battle import FIRING, end_turn, on_the_field

rule = referee.HouseRule("sonar", __doc__, games="battleship", conflicts="free-for-all")
pings = rule.note("pings", ())


@frozen
class Sonar(Action):
    """Learn how many steps, diagonal ones too, lead from a cell to the nearest ship or wreck."""

    words = "sonar {cell}"
    cell: Cell


rule.check("in-range", "The sonar listens at a cell of the field.", on=Sonar)(on_the_field)


def nearest(step, side, cell):
    return min(map(cell.distance, step.private_of(side).cells))


@rule.action(Sonar, during=FIRING)
def listen(step, sonar):
    enemy = step.settings.enemy[step.seat]
    steps = nearest(step, enemy, sonar.cell)
    pings.set(step, (*pings.get(step), (enemy, sonar.cell, steps)))
    step.say(f"{step.seat}'s sonar finds a ship {steps} from {sonar.cell}", reveals=True)
    end_turn(step, step.seat, damage=False)


@rule.draws()
def draw(view):
    for side, cell, steps in pings.get(view):
        yield Layer([Mark(cell, "ground", "green", str(steps))], "sonar: steps to a ship", side)


@rule.samples()
def fits_the_pings(world):
    return all(nearest(world, side, cell) == steps for side, cell, steps in pings.get(world))


@referee.hookimpl
def referee_house_rules():
    return [rule]
