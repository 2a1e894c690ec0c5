"""A game with hexes, a half-secret action, sealed orders and sides that are put out."""

import attrs

import referee
from referee.frozen import FrozenMap
from referee.grid import Cell, HexGrid
from referee.hidden import State
from referee.rules import Action, Game, Verb
from referee.scene import Board, Mark, Scene
from referee.turns import Turn, Turns

GRID = HexGrid(8, 14)


@attrs.frozen
class Post(Action):
    words = "post {rank} {cell}"
    rank: int
    cell: Cell


@attrs.frozen
class Shell(Action):
    words = "shell {cell}"
    cell: Cell


def post(step, action):
    step.public, step.private = step.public.set(step.seat, action.cell), action.rank
    step.say(f"{step.seat} posts on {action.cell}")
    step.finish(step.seat)


def take_aim(step):
    step.turn = Turn("aiming", tuple(seat for seat in step.seats if seat not in step.out))


def shell(step, orders):
    for seat, cell in step.public.items():
        if seat not in step.out and any(Shell(cell) in each for each in orders.values()):
            step.put_out(seat, "shelled")
    take_aim(step)


def scene(view):
    marks = tuple(Mark(cell, "counter", "red", seat[0]) for seat, cell in view.public.items())
    return Scene(((Board("the front", GRID, marks),),))


@referee.hookimpl
def referee_games():
    return [
        Game(
            name="front",
            text="Post a piece of secret rank on a hex, and shell the others by sealed orders.",
            seats=("ann", "bo", "cy"),
            grid=GRID,
            start=lambda setup: State(Turn("posting", setup.seats), FrozenMap()),
            turns=Turns(together={"posting": take_aim}),
            verbs=[
                Verb(Post, post, during="posting", secret=("rank",)),
                Verb(Shell, shell, during="aiming", sealed=2),
            ],
            scene=scene,
        )
    ]
