"""A game for three that takes placing, hits and sampling from the core, as a stranger's would."""

from attrs import frozen

from referee import Outcome, hookimpl
from referee.fleet import Call, Fleet, Layout, Waters
from referee.frozen import FrozenMap
from referee.grid import Cell, Grid
from referee.hidden import State
from referee.rules import Action, Event, Game, Option, Placing, Verb
from referee.turns import Turn, Turns, next_seat


@frozen
class Fire(Action):
    """Fire at the field of the next seat."""

    words = "fire {cell}"
    cell: Cell


@frozen
class Shot(Event):
    """A shot and its answer."""

    reveals = True
    cells: tuple[Cell, ...]
    answer: tuple[Call, ...]

    def __str__(self):
        return f"{self.cells[0]}: {self.answer[0]}"


def start(setup):
    waters = FrozenMap(dict.fromkeys(setup.seats, Waters.empty(setup.grid)))
    layouts = dict.fromkeys(setup.seats, Layout.empty(setup.grid))
    return State(Turn("placing", setup.seats), waters, layouts)


def fire(step, action):
    target = next_seat(step.seats, step.seat)
    waters, layout = step.public[target], step.private_of(target)
    shot = Shot((action.cell,), waters.answer(layout, [action.cell]))
    step.public = step.public.set(target, waters.after(layout, shot)[0])
    step.emit(shot)
    step.end_turn()


def first_fleet_down(view):
    down = [seat for seat, waters in view.public.items() if not waters.afloat]
    return (
        Outcome.win(view.seats[view.seats.index(down[0]) - 1], "a fleet is sunk") if down else None
    )


class Skirmish:
    def __init__(self, apart=False):
        self.placing = Placing(apart=apart)
        self.rules = self.placing.rules(Fire)
        self.rules.ending("fleet-down", "Sinking a fleet wins.")(first_fleet_down)
        self.game = Game(
            name="skirmish",
            text="Three hidden fleets.",
            seats=("red", "blue", "green"),
            options=[Option("fleet", "Each seat's ships.", "hook XX/X., boat 2", Fleet.read)],
            grid=Grid(4, 3),
            fleet=lambda setup: setup.options["fleet"],
            start=start,
            turns=Turns("firing", together="placing"),
            verbs=[self.placing.verb(), Verb(Fire, fire, during="firing")],
            events=[Shot],
            sampler=self.sample,
        )

    def sample(self, world):
        for seat in world.seats:
            if seat != world.seat:
                world.set_private(seat, self.placing.sample(world, seat, world.public[seat]))

    @hookimpl
    def referee_games(self):
        return [self.game]

    @hookimpl
    def referee_checks(self, game):
        return self.rules.checks

    @hookimpl
    def referee_endings(self, game):
        return self.rules.endings
