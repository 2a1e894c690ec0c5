"""Once a game, a defender may have a hit called a miss."""

from attrs import frozen

import referee
from referee.rules import Action
from referee.scene import Caption
from referee_sea_battle import FIRING, Call

rule = referee.HouseRule("one-lie", __doc__, games="battleship")
lie = rule.note("lie", "unused", "private")


@frozen
class Lie(Action):
    """Have the next hit on you called a miss. It still does damage, and a sinking is told."""

    words = "lie"


@rule.check("only-one", "A side has one lie.", on=Lie)
def only_one(view, action):
    return None if lie.get(view) == "unused" else f"your lie is {lie.get(view)} already"


@rule.action(Lie, during=FIRING, anytime=True, secret=True)
def make_ready(step, action):
    for seat in step.setup.sides[step.setup.side_of(step.seat)]:
        lie.set(step, "ready", seat)


@rule.instead("answer-salvo")
def tell(usual, step, side, cells):
    calls = list(usual(step, side, cells))
    for place, call in enumerate(calls):
        if call.result == "hit" and lie.get(step, side) == "ready":
            calls[place] = Call("miss")
            for seat in step.setup.sides[side]:
                lie.set(step, "told", seat)
    return tuple(calls)


@rule.draws()
def draw(view):
    return [Caption("Your lie", (lie.get(view),))] if view.seat in view.seats else []


@referee.hookimpl
def referee_house_rules():
    return [rule]
