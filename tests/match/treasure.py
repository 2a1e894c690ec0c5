"""A toy game with a secret, an operation and content: dig up the other seat's chest."""

from attrs import evolve, frozen

import referee
from referee.dice import pick
from referee.grid import Cell, Grid
from referee.hidden import State
from referee.rules import Action, Event, Game, Rules, Verb, operation
from referee.scene import Board, Scene
from referee.turns import Outcome, Turn

rules = Rules()


@frozen
class Spade:
    name: str


@frozen
class Settings:
    grid: Grid
    spades: tuple[str, ...]


@frozen
class Bury(Action):
    words = "bury {cell}"
    cell: Cell


@frozen
class Dig(Action):
    words = "dig {cell}"
    cell: Cell


@frozen
class Dug(Event):
    reveals = True
    seat: str
    cell: Cell
    found: bool

    def __str__(self):
        return f"{self.seat} digs at {self.cell}: {'gold' if self.found else 'sand'}"


@rules.check("on-the-beach", "A cell is on the beach.", on=(Bury, Dig), basic=True)
def on_the_beach(view, action):
    return None if action.cell in view.settings.grid else f"{action.cell} is in the sea"


@rules.ending("gold", "Finding the chest wins.")
def gold(view):
    return Outcome.win(view.public, "gold") if view.public else None


@operation("look")
def look(step, seat, cell) -> bool:
    """Whether a seat's chest is on a cell."""
    return step.private_of(seat) == cell


def bury(step, action):
    step.private, step.turn = action.cell, step.turn.without(step.seat)
    if not step.turn.waiting:
        step.turn = Turn("digging", step.seats[:1])


def dig(step, action):
    other = step.setup.opponent(step.seat)
    found = look(step, other, action.cell)
    step.emit(Dug(step.seat, action.cell, found))
    step.say("the tide turns")
    step.public, step.turn = step.seat if found else None, Turn("digging", (other,))


def sampler(world):
    for seat in world.seats:
        if world.turn.phase == "digging" or seat not in world.turn.waiting:
            digs = [e for e in world.events if isinstance(e, Dug) and e.seat != seat]
            cells = world.settings.grid.cells
            fitting = [c for c in cells if all((d.cell == c) == d.found for d in digs)]
            world.set_private(seat, pick(world.rng, fitting))


GAME = Game(
    name="treasure",
    text="Dig up the other seat's chest.",
    seats=("ann", "bob"),
    prepare=lambda setup: Settings(Grid(3, 2), tuple(s.name for s in setup.added(Spade))),
    start=lambda setup: State(Turn("burying", setup.seats), None),
    verbs=[Verb(Bury, bury, during="burying", secret=True), Verb(Dig, dig, during="digging")],
    events=[Dug],
    operations=[look],
    content=[Spade],
    scene=lambda view: Scene(tuple((Board(s, view.settings.grid, owner=s),) for s in view.seats)),
    sampler=sampler,
)


class Plugin:
    def __init__(self, game):
        self.referee_games = referee.hookimpl(lambda: [game])
        self.referee_checks = referee.hookimpl(lambda game: rules.checks)
        self.referee_endings = referee.hookimpl(lambda game: rules.endings)


def start(*house_rules, chance=None, **changes):
    plugins = [Plugin(evolve(GAME, **changes))]
    return referee.start("treasure", plugins=plugins, house_rules=house_rules, chance=chance)


def buried(*house_rules, bob="C2", **more):
    match = start(*house_rules, **more)
    match.play("ann", "bury A1")
    match.play("bob", f"bury {bob}")
    return match
