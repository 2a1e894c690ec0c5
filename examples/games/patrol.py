"""Positions are public, and ranks are secret until two pieces fight."""

from typing import Literal

from attrs import frozen

from referee import Outcome, hooks_for
from referee.grid import Cell, Grid
from referee.hidden import State
from referee.rules import Action, Game, Ranks, Rules, Verb
from referee.turns import Turn, Turns

GRID = Grid(6, 5)
ARMY = "flag", "mine", "sweeper", "destroyer", "cruiser", "battleship"  # From the weakest up.
MOORED = "flag", "mine"
ranks, rules = Ranks(ARMY), Rules()


@frozen
class Post(Action):
    """Stand a piece, face hidden, on your home row."""

    words = "post {rank} {cell}"
    rank: Literal[ARMY]
    cell: Cell


@frozen
class Move(Action):
    """Move one square, or attack the enemy on it."""

    words = "move {start} {end}"
    start: Cell
    end: Cell


def home(view):
    return GRID.row(1 if view.seat == view.seats[0] else GRID.height)


@rules.check("home-row", "Each piece is posted once, on a free home square.", on=Post, basic=True)
def home_row(view, post):
    if post.rank not in ranks.left(view):
        return f"your {post.rank} is posted"
    is_free = post.cell in home(view) and not ranks.owner(view, post.cell)
    return None if is_free else f"{post.cell} is not a free square of your home row"


@rules.check("own-piece", "You move your own piece.", on=Move, basic=True)
def own_piece(view, move):
    return None if ranks.owner(view, move.start) == view.seat else f"{move.start} is not yours"


@rules.check("one-square", "A move is one square, not onto your own.", on=Move, basic=True)
def one_square(view, move):
    if move.end not in GRID.beside(move.start):
        return f"{move.end} is not next to {move.start}"
    return f"your own piece is on {move.end}" if ranks.owner(view, move.end) == view.seat else None


@rules.check("moored", "Flags and mines never move.", on=Move, after="own-piece")
def moored(view, move):
    rank = ranks.of(view, move.start)
    return f"a {rank} cannot move" if rank in MOORED else None


def posts(view):
    return [Post(rank, cell) for rank in ranks.left(view) for cell in home(view)]


def moves(view, seat=None):
    own = ranks.places(view, seat or view.seat)
    return [Move(start, end) for start in own for end in GRID.beside(start) if end not in own]


def post(step, action):
    ranks.give(step, action.cell, action.rank)
    step.say(f"{step.seat} posts a piece on {action.cell}")
    if not ranks.left(step):
        step.end_turn()


def move(step, action):
    step.say(f"{step.seat} moves {action.start} to {action.end}")
    if step.setup.enforces("moored"):
        ranks.rule_out(step, action.start, MOORED)
    if not ranks.owner(step, action.end) or wins_fight(step, action.start, action.end):
        ranks.move(step, action.start, action.end)
    step.public += 1  # The public part only counts the moves.
    step.end_turn()
    other = step.setup.opponent(step.seat)
    if not any(step.allows(other, each) for each in moves(step, other)):
        step.put_out(other, "no piece can move")


def wins_fight(step, start, end):
    attacker, defender = ranks.show(step, start), ranks.show(step, end)
    step.say(f"a {attacker} meets a {defender}", reveals=True)
    edge = ARMY.index(attacker) - ARMY.index(defender)
    if defender == "mine" and attacker != "sweeper":
        edge = -1
    if edge <= 0:
        ranks.remove(step, start)
    if edge >= 0:
        ranks.remove(step, end)
    return edge > 0


@rules.score("taken", "A point for each enemy piece taken, and one if the enemy cannot move.")
def taken(view, side):
    other = view.setup.opponent(side)
    return len(ranks.lost(view, other)) + (other in view.out)


@rules.ending("flag", "Taking the flag wins; otherwise more pieces taken, after 120 moves.")
def flag(view):
    for seat in view.seats:
        if "flag" in ranks.lost(view, seat):
            return Outcome.win(view.setup.opponent(seat), "the flag is taken")
    counts = {seat: taken(view, seat) for seat in view.seats}
    return Outcome.highest(counts, "time is up") if view.public >= 120 else None


def opponent(world):
    """Send the strongest ship at the nearest enemy that is not known to be a mine."""
    foes = ranks.places(world, world.setup.opponent(world.seat))
    prey = [cell for cell in foes if ranks.of(world, cell) != "mine"]
    far = GRID.reach(prey, avoiding=foes, headings=GRID.sides)
    nearest_first = sorted((m for m in moves(world) if m.end in far), key=lambda m: far[m.end])
    return max(nearest_first, key=lambda m: ARMY.index(ranks.of(world, m.start)), default=None)


PATROL = Game(
    name="patrol",
    text=__doc__,
    seats=("red", "blue"),
    grid=GRID,
    start=lambda setup: State(Turn("posting", setup.seats), public=0),
    turns=Turns("moving", together="posting"),
    verbs=[
        Verb(Post, post, during="posting", secret="rank", choices=posts),
        Verb(Move, move, during="moving", choices=moves),
    ],
    scene=ranks.scene,
    sampler=ranks.sample,
    opponent=opponent,
)

referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(PATROL, rules)
