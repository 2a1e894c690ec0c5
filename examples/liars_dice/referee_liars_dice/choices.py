"""What to offer a player. The checks weed out what is not legal."""

from referee.dice import D6

from .actions import Bid


def bids(view):
    dice = sum(view.public.dice.values())
    return [Bid(number, face) for number in range(1, dice + 1) for face in D6.faces]
