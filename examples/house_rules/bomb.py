"""Once a game, a shot covers 3 by 3 cells."""

from attrs import frozen

import referee
from referee.grid import Cell
from referee.rules import Action
from referee.scene import Caption
from referee_sea_battle import ANSWER, FIRING, end_turn, fire_at

rule = referee.HouseRule("bomb", __doc__, games="battleship", conflicts="free-for-all")
dropped = rule.note("dropped", ())


@frozen
class Bomb(Action):
    """Fire at a cell and all around it. The answers come row by row, for the cells still open."""

    words = "bomb {cell}"
    cell: Cell


@rule.check("one-bomb", "A side has one bomb, for a cell that it may fire at.", on=Bomb)
def one_bomb(view, bomb):
    side = view.setup.side_of(view.seat)
    if side in dropped.get(view):
        return "you have dropped your bomb already"
    return None if bomb.cell in view.ask("targets", side) else f"{bomb.cell} is not open to fire"


@rule.action(Bomb, during=FIRING, answer=ANSWER)
def drop(step, bomb):
    side = step.setup.side_of(step.seat)
    dropped.set(step, (*dropped.get(step), side))
    blast = step.settings.grid.set_of([bomb.cell]).spread() & step.ask("targets", side)
    damage = fire_at(step, step.seat, blast)
    end_turn(step, step.seat, damage)


@rule.draws()
def draw(view):
    yield Caption("Bombs left", tuple(s for s in view.setup.sides if s not in dropped.get(view)))


@referee.hookimpl
def referee_house_rules():
    return [rule]
