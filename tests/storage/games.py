"""A small game whose steps take every shape that a journal must hold. It is also a plugin file."""

from attrs import frozen

import referee
from referee.dice import D6, D20
from referee.hidden import State
from referee.rules import Action, Answer, Game, Option, Rolled, Rules, Verb
from referee.turns import Outcome, Turn, next_seat


@frozen
class Throw(Action):
    """Throw so many dice, and add them to the pot."""

    words = "throw {dice}"
    dice: int


def opening(step):
    step.public = step.chance.roll(D20, "the pot")


def throw(step, action):
    step.public += sum(step.chance.roll(D6, "a throw") for _ in range(action.dice))
    step.turn = Turn("throwing", (next_seat(step.seats, step.seat),))


TOTAL = Answer(
    lambda words: words.number("the total"),
    str,
    lambda events: sum(event.value for event in events if isinstance(event, Rolled)),
)
POT = Game(
    name="pot",
    text="Throw dice until the pot overflows.",
    seats=("Zoë", "Björn"),
    options=[Option.number("brim", "What the pot holds.", 10**9, 1, 10**9)],
    start=lambda setup: State(Turn("throwing", setup.seats[:1]), 0),
    opening=opening,
    verbs=[Verb(Throw, throw, answer=TOTAL)],
)
rules = Rules()


@rules.ending("overflow", "The game ends when the pot overflows.")
def overflow(step):
    return Outcome.complete("it overflowed") if step.public > step.options["brim"] else None


@referee.hookimpl
def referee_games():
    return [POT]


@referee.hookimpl
def referee_endings(game):
    return rules.endings
