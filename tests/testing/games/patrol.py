# ruff: noqa: B905, RUF009
"""Positions are public, and ranks are secret until two pieces fight."""

from typing import Literal

from attrs import evolve, frozen

from referee import Outcome, hookimpl
from referee.dice import sample
from referee.frozen import FrozenMap
from referee.grid import Cell, Grid, Heading
from referee.hidden import State
from referee.rules import Action, Game, Rules, Verb
from referee.scene import Board, Caption, Mark, Scene, side_colours
from referee.turns import Turn

rules = Rules()
GRID = Grid(6, 5)
ARMY = ("flag", "mine", "sweeper", "destroyer", "cruiser", "battleship")
FIXED = ("flag", "mine")
LIMIT = 120


@frozen
class Settings:
    grid: Grid


@frozen
class Piece:
    seat: str
    home: Cell  # its identity: the owner's private part maps this to a rank
    moved: bool = False


@frozen
class Field:
    pieces: FrozenMap = FrozenMap()
    shown: FrozenMap = FrozenMap()  # home -> rank, once it has fought
    lost: tuple = ()
    moves: int = 0


@frozen
class Post(Action):
    """Stand a piece, face hidden, on your home row."""

    words = "post {rank} {cell}"
    rank: Literal["flag", "mine", "sweeper", "destroyer", "cruiser", "battleship"]
    cell: Cell


@frozen
class Move(Action):
    """Move one square, or attack the enemy on it."""

    words = "move {start} {end}"
    start: Cell
    end: Cell


def home_row(view, seat):
    return [c for c in GRID.cells if c.row == (1 if seat == view.seats[0] else GRID.height)]


def start(setup):
    return State(Turn("posting", setup.seats), Field(), {s: FrozenMap() for s in setup.seats})


@rules.check("home-row", "Each piece is posted once, on a free home square.", on=Post, basic=True)
def home(view, post):
    if post.rank in view.private.values():
        return f"your {post.rank} is posted"
    free = post.cell in home_row(view, view.seat) and post.cell not in view.private
    return None if free else f"{post.cell} is not a free square of your home row"


@rules.check("own-piece", "You move your own piece.", on=Move, basic=True)
def own_piece(view, move):
    piece = view.public.pieces.get(move.start)
    return None if piece and piece.seat == view.seat else f"you have no piece on {move.start}"


@rules.check("one-square", "A move is one square, not onto your own.", on=Move, basic=True)
def one_square(view, move):
    if GRID.outside([move.end]) or move.end not in beside(move.start):
        return f"{move.end} is not next to {move.start}"
    there = view.public.pieces.get(move.end)
    return f"your own piece is on {move.end}" if there and there.seat == view.seat else None


@rules.check("moored", "Flags and mines never move.", on=Move, after="own-piece")
def moored(view, move):
    rank = view.private[view.public.pieces[move.start].home]
    return f"a {rank} cannot move" if rank in FIXED else None


def beside(cell):
    return [cell.step(h) for h in Heading if not h.diagonal]


def posts(view):
    return [Post(r, c) for r in ARMY for c in home_row(view, view.seat)]


def moves(view, seat=None):
    own = [c for c, p in view.public.pieces.items() if p.seat == (seat or view.seat)]
    return [Move(c, end) for c in own for end in beside(c)]


def post(step, action):
    step.private = step.private.set(action.cell, action.rank)
    pieces = step.public.pieces.set(action.cell, Piece(step.seat, action.cell))
    step.public = evolve(step.public, pieces=pieces)
    # `secret=True` is all or nothing, so the public half of the action must pose as a reveal.
    step.say(f"{step.seat} posts a piece on {action.cell}", reveals=True)
    if len(step.private) == len(ARMY):
        step.turn = step.turn.without(step.seat)
    if not step.turn.waiting:
        step.turn = Turn("moving", step.seats[:1])


def move(step, action):
    field = step.public
    piece, foe = evolve(field.pieces[action.start], moved=True), field.pieces.get(action.end)
    pieces, shown, lost = field.pieces.without(action.start), field.shown, field.lost
    step.say(f"{step.seat} moves {action.start} to {action.end}")
    if foe is None:
        pieces = pieces.set(action.end, piece)
    else:
        a, d = step.private[piece.home], step.private_of(foe.seat)[foe.home]
        step.say(f"a {a} meets a {d}", reveals=True)
        shown = shown.set(piece.home, a).set(foe.home, d)
        edge = (1 if a == "sweeper" else -1) if d == "mine" else ARMY.index(a) - ARMY.index(d)
        lost += ((step.seat, a),) * (edge <= 0) + ((foe.seat, d),) * (edge >= 0)
        if edge >= 0:
            pieces = pieces.set(action.end, piece) if edge else pieces.without(action.end)
    step.public = Field(pieces, shown, lost, field.moves + 1)
    other = step.setup.opponent(step.seat)
    step.turn = Turn("moving", (other,))
    if not any(step.allows(other, m) for m in moves(step, other)):
        step.say(f"{other} cannot move", reveals=True)
        step.public = evolve(step.public, lost=(*lost, (other, "flag")))


@rules.score("taken", "A point for each enemy piece taken.")
def taken(view, side):
    return sum(seat != side for seat, _ in view.public.lost)


@rules.ending("flag", "Taking the flag wins; otherwise more pieces taken, at the limit.")
def flag(view):
    for seat, rank in view.public.lost:
        if rank == "flag":
            return Outcome.win(view.setup.opponent(seat), "the flag is taken")
    if view.public.moves >= LIMIT:
        return Outcome.highest({s: taken(view, s) for s in view.seats}, "time is up")
    return None


def sampler(world):
    field = world.public
    for seat in world.seats:
        if seat == world.seat:
            continue
        known = {h: r for h, r in field.shown.items() if h in home_row(world, seat)}
        hidden = [p for p in field.pieces.values() if p.seat == seat and p.home not in known]
        ranks = [r for r in ARMY if r not in known.values()]
        while True:
            world.budget.spend(1)
            guess = dict(zip(hidden, sample(world.rng, ranks, len(hidden))))
            if not any(p.moved and r in FIXED for p, r in guess.items()):
                break
        world.set_private(seat, FrozenMap({**known, **{p.home: r for p, r in guess.items()}}))


def scene(view):
    colours, marks = side_colours(view.setup.sides), []
    for cell, p in view.public.pieces.items():
        rank = view.public.shown.get(p.home) or (view.private_of(p.seat) or {}).get(p.home, "?")
        marks.append(Mark(cell, "counter", colours[p.seat], rank[:2], hint=f"{p.seat} {rank}"))
    lost = Caption("Lost", tuple(f"{s} {r}" for s, r in view.public.lost))
    return Scene(((Board("The strait", GRID, tuple(marks), active=True),), (lost,)))


PATROL = Game(
    name="patrol",
    text=__doc__,
    seats=("red", "blue"),
    prepare=lambda setup: Settings(GRID),
    start=start,
    verbs=[
        Verb(Post, post, during="posting", secret=True, choices=posts),
        Verb(Move, move, during="moving", choices=moves),
    ],
    scene=scene,
    sampler=sampler,
)


@hookimpl
def referee_games():
    return [PATROL]


@hookimpl
def referee_checks(game):
    return rules.checks


@hookimpl
def referee_scoring(game):
    return rules.scoring


@hookimpl
def referee_endings(game):
    return rules.endings
