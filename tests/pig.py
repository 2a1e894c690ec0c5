"""A tiny game with dice, a secret card and teams, so that the core is tested apart from any."""

from attrs import frozen

from referee import Outcome, hookimpl
from referee.cards import Deck
from referee.dice import D6
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rules import Action, Game, Option, Rules, Verb, question
from referee.turns import Turn, alternating_sides, next_seat

DECK = Deck(["hare", "hare", "owl", "fox"])
rules = Rules()


@frozen
class Throw(Action):
    """Roll so many dice."""

    words = "throw {dice}"
    dice: int


@frozen
class Greet(Action):
    """Say hello."""

    words = "greet {name} from {town}"
    name: str
    town: str


@question("most-dice")
def most_dice(view) -> int:
    """How many dice may be thrown."""
    return 3


def start(setup):
    points = FrozenMap(dict.fromkeys(setup.sides, 0))
    return State(Turn("throwing", setup.seats[:1]), points, secret=DECK.pile())


def deal(step):
    for seat in step.seats:
        card = step.chance.draw(step.secret, f"{seat}'s mascot", seen_by=seat)
        step.secret = step.secret.without(card)
        step.set_private(seat, card)


def throw(step, action):
    step.say(f"{step.seat} picks up the dice")
    side = step.setup.side_of(step.seat)
    total = sum(step.chance.roll(D6, f"{step.seat}'s throw") for _ in range(action.dice))
    step.public = step.public.set(side, step.public[side] + total)
    step.turn = Turn("throwing", (next_seat(step.seats, step.seat),))


def greet(step, action):
    step.say(f"hello, {action.name} from {action.town}")


@rules.check("some-dice", "At least one die is thrown.", on=Throw, basic=True)
def some_dice(view, action):
    return None if action.dice else "throw at least one die"


@rules.check("dice-limit", "No more dice than allowed.", on=Throw)
def dice_limit(view, action):
    return f"at most {most_dice(view)} dice" if action.dice > most_dice(view) else None


@rules.warning("timid", "One die is timid.", on=Throw)
def timid(view, action):
    return "one die gets you nowhere" if action.dice == 1 else None


@rules.remark("short", "A low goal makes a short game.")
def short(view):
    return "this will be short" if view.options["goal"] < 10 else None


@rules.score("points", "The pips thrown.")
def points(view, side):
    return view.public[side]


@rules.ending("goal", "Reaching the goal wins.")
def goal(view):
    if max(view.public.values()) >= view.options["goal"]:
        return Outcome.highest(view.public, "the goal is reached")
    return None


GAME = Game(
    name="pig",
    text="Throw dice.",
    seats=("ann", "bo"),
    seat_counts=(2, 4),
    sides=lambda seats: alternating_sides(seats, ("odd", "even")),
    options=[Option.number("goal", "The points that win.", 30, 1, 999)],
    start=start,
    opening=deal,
    verbs=[
        Verb(Throw, throw, choices=lambda view: map(Throw, range(9))),
        Verb(Greet, greet, anytime=True, random=False),
    ],
    questions=[most_dice],
    deck=DECK,
)


@hookimpl
def referee_games():
    return [GAME]


@hookimpl
def referee_checks(game):
    return rules.checks


@hookimpl
def referee_scoring(game):
    return rules.scoring


@hookimpl
def referee_endings(game):
    return rules.endings
