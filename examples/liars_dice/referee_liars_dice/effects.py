"""What a legal action does."""

from referee.dice import D6
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.turns import Turn

from .events import Raised, Showdown
from .questions import counts_as
from .state import Public


def start(setup):
    dice = FrozenMap(dict.fromkeys(setup.seats, setup.options["dice"]))
    return State(Turn("bidding", setup.seats[:1]), Public(dice), dict.fromkeys(setup.seats, ()))


def shake(step):
    for seat, dice in step.public.dice.items():
        cup = [step.chance.roll(D6, f"{seat}'s cup", seen_by=seat) for _ in range(dice)]
        step.set_private(seat, tuple(sorted(cup)))


def bid(step, action):
    raised = Raised(step.seat, action.number, action.face)
    step.emit(raised)
    step.public = Public(step.public.dice, raised)
    step.end_turn()


def call(step, action):
    last, dice = step.public.bid, step.public.dice
    cups = FrozenMap({seat: step.private_of(seat) for seat in step.seats if dice[seat]})
    found = sum(counts_as(step, die, last.face) for cup in cups.values() for die in cup)
    loser = step.seat if found >= last.number else last.seat
    step.emit(Showdown(step.seat, cups, found, loser))
    step.public = Public(dice.set(loser, dice[loser] - 1))
    if not step.public.dice[loser]:
        step.put_out(loser, "no dice are left")
    if not step.ends():
        shake(step)
        step.give_turn(loser)
