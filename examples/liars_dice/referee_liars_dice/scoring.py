"""The score, and the end of the game."""

from referee import Outcome
from referee.rules import Rules

rules = Rules()


@rules.score("dice-left", "A point for each die that a seat still has.")
def dice_left(view, side):
    return view.public.dice[side]


@rules.ending("last-with-dice", "The last seat with any dice wins.")
def last_with_dice(view):
    left = [seat for seat, dice in view.public.dice.items() if dice]
    return Outcome.win(left[0], "nobody else has a die") if len(left) == 1 else None
