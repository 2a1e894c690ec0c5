"""A mine-layer leaves a mine where it stood. The next ship to reach it stops there."""

import referee
from referee.scene import Layer, Mark
from referee_naval_panic import squares_entered

rule = referee.HouseRule("minefields", "Mine-layers leave mines behind.", games="naval-panic")
mines = rule.note("mines", frozenset())


@rule.reacts("moved")
def lay_a_mine(step, moved):
    if moved.ship == "mine-layer":
        mines.set(step, mines.get(step) | {moved.start})
        step.say(f"a mine is left on {moved.start}")


@rule.instead("move-ship")
def stop_at_a_mine(usual, step, start, end):
    for square in squares_entered(step, start, end):
        if square in mines.get(step):
            mines.set(step, mines.get(step) - {square})
            step.say(f"the mine on {square} goes off, and stops the ship from {start}")
            return usual(step, start, square)
    return usual(step, start, end)


@rule.draws()
def show_mines(view):
    marks = [Mark(square, "peg", "grey", "*", hint="a mine") for square in sorted(mines.get(view))]
    yield Layer(marks, "a mine")


@rule.samples()
def nothing_hidden(world):
    """Mines lie in the open, so a bot has nothing more to guess."""


@referee.hookimpl
def referee_house_rules():
    return [rule]
