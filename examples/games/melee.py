"""Free-for-all Battleship for three or four, with elimination and a ranking."""

from collections import Counter

from attrs import frozen

from referee import hooks_for
from referee.fleet import Call, Fleet, Layout, Waters
from referee.frozen import FrozenMap
from referee.grid import Cell, Grid
from referee.hidden import State
from referee.rules import Action, Answer, Event, Game, Option, Placing, SeatName, Verb
from referee.scene import Board, Hull, Mark, Scene, side_colours
from referee.turns import Turn, Turns


@frozen
class Fire(Action):
    """Fire at one rival's field."""

    words = "fire {target} {cell}"
    target: SeatName
    cell: Cell


@frozen
class Shot(Event):
    """A shot and its answer."""

    reveals = True
    seat: str
    target: str
    cells: tuple[Cell]
    answer: tuple[Call]

    def __str__(self):
        return f"{self.seat} fires at {self.target}'s {self.cells[0]}: {self.answer[0]}"


placing = Placing()
rules = placing.rules(Fire)


def start(setup):
    # All know the shots in each seat's waters, and only the seat knows its layout.
    waters = FrozenMap(dict.fromkeys(setup.seats, Waters.empty(setup.grid)))
    layouts = dict.fromkeys(setup.seats, Layout.empty(setup.grid))
    return State(Turn("placing", setup.seats), waters, layouts)


def rivals(view):
    return [seat for seat in view.seats if seat != view.seat and seat not in view.out]


@rules.check("rival", "You fire at a rival who is still in.", on=Fire, basic=True)
def rival(view, fire):
    return None if fire.target in rivals(view) else f"{fire.target} is no rival afloat"


@rules.check("fresh", "No cell is fired at twice.", on=Fire, after=["rival", "on-the-field"])
def fresh(view, fire):
    return None if fire.cell in view.public[fire.target].fresh else f"{fire.cell} was fired at"


def shots(view):
    return [Fire(seat, cell) for seat in rivals(view) for cell in view.public[seat].fresh]


def fire(step, action):
    waters, layout = step.public[action.target], step.private_of(action.target)
    shot = Shot(step.seat, action.target, (action.cell,), waters.answer(layout, [action.cell]))
    waters, _ = waters.after(layout, shot)
    step.public = step.public.set(action.target, waters)
    step.emit(shot)
    if not waters.afloat:
        step.put_out(action.target, "its fleet is sunk")
    step.end_turn()


@rules.score("outlasted", "A point for each rival outlasted: the ranking.")
def outlasted(view, side):
    return view.out.index(side) if side in view.out else len(view.out)


def sampler(world):
    for seat in world.seats:
        if seat != world.seat:
            world.set_private(seat, placing.sample(world, seat, world.public[seat]))


def opponent(world):
    """Fire where a ship lies most often, in layouts that fit the answers so far."""
    if world.turn.phase == "placing":
        return placing.at_random(world, world.rng)
    hits = Counter()
    for seat in rivals(world) * 20:
        layout = placing.sample(world, seat, world.public[seat])
        hits.update(Fire(seat, cell) for cell in layout.cells & world.public[seat].fresh)
    return max(hits, key=hits.get)


def board(view, seat, colour):
    berths = layout.berths.items() if (layout := view.private_of(seat)) else ()
    hulls = tuple(Hull(tuple(berth.cells), colour, name) for name, berth in berths)
    looks = {"miss": ("dot", "white"), "hit": ("cross", "gold"), "sunk": ("cross", "grey")}
    marks = (Mark(s.cells[0], *looks[s.answer[0].result]) for s in view.public[seat].salvos)
    title = f"{seat} is out" if seat in view.out else seat
    return Board(title, view.grid, tuple(marks), hulls, owner=seat)


def scene(view):
    return Scene(tuple((board(view, *each),) for each in side_colours(view.setup.sides).items()))


ANSWER = Answer(
    read=lambda words: words.one_of(("miss", "hit", "sunk"), "answer"),
    write=str,
    tell=lambda events: next(e.answer[0].result for e in events if isinstance(e, Shot)),
)

MELEE = Game(
    name="melee",
    text=__doc__,
    seats=("red", "blue", "green"),
    seat_counts=(3, 4),
    options=[
        Option.number("size", "The side of a field.", 5, 4, 12),
        Option("fleet", "Each seat's ships.", "cruiser 3, boat 2", Fleet.read),
    ],
    grid=lambda setup: Grid(setup.options["size"], setup.options["size"]),
    fleet=lambda setup: setup.options["fleet"],
    start=start,
    turns=Turns("firing", together="placing"),
    verbs=[placing.verb(), Verb(Fire, fire, during="firing", choices=shots, answer=ANSWER)],
    events=[Shot],
    scene=scene,
    sampler=sampler,
    opponent=opponent,
)

referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(MELEE, rules)
