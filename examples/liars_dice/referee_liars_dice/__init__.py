"""Liar's Dice: bid on dice that you cannot see, or call the last bid a lie."""

from referee import hookimpl
from referee.rules import Game, Option, Verb
from referee.turns import Turns

from . import checks, choices, effects, scoring
from .actions import Bid, Call
from .events import Raised, Showdown
from .house_rules import wild_ones
from .questions import counts_as
from .sampler import sampler
from .scene import scene
from .state import Public, Step, View

__all__ = ["Bid", "Call", "Public", "Raised", "Showdown", "Step", "View"]

GAME = Game(
    name="liars-dice",
    text="Bid on dice that you cannot see, or call the last bid a lie.",
    seats=("north", "south"),
    seat_counts=(2, 3, 4, 5, 6),
    options=[Option.number("dice", "How many dice each seat starts with.", 5, 1, 10)],
    start=effects.start,
    turns=Turns("bidding"),
    opening=effects.shake,
    verbs=[Verb(Bid, effects.bid, choices=choices.bids), Verb(Call, effects.call)],
    questions=[counts_as],
    events=[Raised, Showdown],
    scene=scene,
    sampler=sampler,
)


@hookimpl
def referee_games():
    return [GAME]


@hookimpl
def referee_checks(game):
    return checks.rules.checks


@hookimpl
def referee_scoring(game):
    return scoring.rules.scoring


@hookimpl
def referee_endings(game):
    return scoring.rules.endings


@hookimpl
def referee_house_rules():
    return [wild_ones]
