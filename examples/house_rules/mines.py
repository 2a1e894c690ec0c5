"""Each side hides two mines, and firing on one costs the next turn."""

import referee
from referee.scene import Layer, Mark
from referee_sea_battle import Salvo, miss_turn

rule = referee.HouseRule("mines", __doc__, games="battleship")
mines = rule.note("mines", (), "private")
found = rule.note("found", ())


@rule.opens()
def scatter(step):
    field = step.settings.grid.everywhere
    for side, seats in step.setup.sides.items():
        first = step.chance.pick(field, f"{side}'s first mine", seen_by=seats)
        second = step.chance.pick(field - [first], f"{side}'s second mine", seen_by=seats)
        for seat in seats:
            mines.set(step, (first, second), seat)


@rule.reacts(Salvo, at_once=True)
def explode(step, salvo):
    side = step.settings.enemy[salvo.seat]
    for cell in salvo.cells:
        if cell in mines.get(step, side) and (side, cell) not in found.get(step):
            found.set(step, (*found.get(step), (side, cell)))
            step.say(f"{salvo.seat} sets off a mine on {cell}", reveals=True)
            miss_turn(step, salvo.seat)


@rule.draws()
def draw(view):
    for seat in filter(view.private_of, view.seats):
        yield Layer([Mark(cell, "ground", "grey") for cell in mines.get(view, seat)], "mine", seat)
    for side in view.setup.sides:
        cells = [cell for owner, cell in found.get(view) if owner == side]
        yield Layer([Mark(cell, "peg", "gold", "!") for cell in cells], "mine, set off", side)


@referee.hookimpl
def referee_house_rules():
    return [rule]
