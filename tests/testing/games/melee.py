# ruff: noqa: E741
"""Free-for-all Battleship for three or four, with elimination and a ranking."""

from attrs import evolve, frozen

from referee import Outcome, hookimpl
from referee.dice import pick
from referee.fleet import Fleet
from referee.frozen import FrozenMap
from referee.grid import Cell, Grid, Heading, heading_of
from referee.hidden import State
from referee.rules import Action, Answer, Event, Game, Option, Rules, Verb
from referee.scene import Board, Caption, Hull, Mark, Scene, side_colours
from referee.turns import Turn, clockwise_from

rules = Rules()


@frozen
class Settings:
    grid: Grid
    fleet: Fleet


@frozen
class Public:
    shots: FrozenMap  # seat -> FrozenMap[Cell, result]
    out: tuple = ()


@frozen
class Place(Action):
    """Put a ship on your field."""

    words = "place {ship} {cells}"
    ship: str
    cells: tuple[Cell, ...]


@frozen
class Fire(Action):
    """Fire at one rival's field."""

    words = "fire {target} {cell}"
    target: str
    cell: Cell


@frozen
class Shot(Event):
    """A shot and its answer."""

    reveals = True
    seat: str
    target: str
    cell: Cell
    result: str

    def __str__(self):
        return f"{self.seat} fires at {self.target}'s {self.cell}: {self.result}"


def prepare(setup):
    return Settings(Grid(setup.options["size"], setup.options["size"]), setup.options["fleet"])


def start(setup):
    blank = FrozenMap({seat: FrozenMap() for seat in setup.seats})
    return State(Turn("placing", setup.seats), Public(blank), private=blank)


def lines(grid, size):
    for cell in grid.cells:
        for heading in (Heading.E, Heading.S):
            cells = tuple(cell.step(heading, n) for n in range(size))
            if not grid.outside(cells):
                yield cells


@rules.check("on-the-field", "Every cell is on the field.", on=(Place, Fire), basic=True)
def on_the_field(view, action):
    off = view.settings.grid.outside(action.cells if isinstance(action, Place) else [action.cell])
    return f"{off[0]} is off the field" if off else None


@rules.check("ship-in-fleet", "The ship is one of yours, not yet placed.", on=Place, basic=True)
def in_fleet(view, place):
    left = [s.name for s in view.settings.fleet.ships if s.name not in view.private]
    return None if place.ship in left else f"you have only {', '.join(left)} to place"


@rules.check("shape", "A ship is a line of its length.", on=Place, after="ship-in-fleet")
def shape(view, place):
    size = view.settings.fleet.named(place.ship)[0].size
    if len(place.cells) != size or heading_of(place.cells) not in (Heading.E, Heading.S):
        return f"the {place.ship} is {size} cells across or down"
    return None


@rules.check("no-overlap", "No cell holds two ships.", on=Place)
def no_overlap(view, place):
    taken = {c for cells in view.private.values() for c in cells}
    return "it overlaps another ship" if taken & set(place.cells) else None


@rules.check("rival", "You fire at a rival who is still in.", on=Fire, basic=True)
def rival(view, fire):
    return None if fire.target in rivals(view, view.seat) else f"{fire.target} is no rival afloat"


@rules.check("fresh", "No cell is fired at twice.", on=Fire, after="rival")
def fresh(view, fire):
    return f"{fire.cell} was fired at" if fire.cell in view.public.shots[fire.target] else None


def rivals(view, seat):
    return [s for s in clockwise_from(view.seats, seat)[1:] if s not in view.public.out]


def placements(view):
    for ship in view.settings.fleet.ships:
        if ship.name not in view.private:
            yield from (Place(ship.name, cells) for cells in lines(view.settings.grid, ship.size))


def shots(view):
    return [Fire(s, c) for s in rivals(view, view.seat) for c in view.settings.grid.cells]


def place(step, action):
    step.private = step.private.set(action.ship, action.cells)
    if len(step.private) == len(step.settings.fleet.ships):
        step.say(f"{step.seat} is ready")
        step.turn = step.turn.without(step.seat)
        if not step.turn.waiting:
            step.turn = Turn("firing", step.seats[:1])


def answer(layout, fired, cell):
    for cells in layout.values():
        if cell in cells:
            return "sunk" if all(c in fired or c == cell for c in cells) else "hit"
    return "miss"


def fire(step, action):
    layout, fired = step.private_of(action.target), step.public.shots[action.target]
    result = answer(layout, fired, action.cell)
    fired = fired.set(action.cell, result)
    step.public = evolve(step.public, shots=step.public.shots.set(action.target, fired))
    step.emit(Shot(step.seat, action.target, action.cell, result))
    if list(fired.values()).count("sunk") == len(layout):
        step.public = evolve(step.public, out=(*step.public.out, action.target))
        step.say(f"{action.target} is out")
    step.turn = Turn("firing", tuple(rivals(step, step.seat)[:1]))


@rules.score("outlasted", "A point for each rival outlasted: the ranking.")
def outlasted(view, side):
    out = view.public.out
    return out.index(side) if side in out else len(out)


@rules.ending("last-afloat", "The last fleet afloat wins.")
def last_afloat(view):
    left = [s for s in view.seats if s not in view.public.out]
    if len(left) > 1:
        return None
    return Outcome.win(left[0], "ranking " + ", ".join((*left, *reversed(view.public.out))))


def fits(layout, fired):
    so_far = set()
    for cell, result in fired.items():
        if answer(layout, so_far, cell) != result:
            return False
        so_far.add(cell)
    return True


def sampler(world):
    """Rejection sampling of each rival's fleet, since the bundled one cannot be borrowed."""
    for seat in world.seats:
        if seat == world.seat or (world.turn.phase == "placing" and seat in world.turn.waiting):
            continue
        fired = world.public.shots[seat]
        misses = {c for c, r in fired.items() if r == "miss"}
        room = {
            s.name: [l for l in lines(world.settings.grid, s.size) if misses.isdisjoint(l)]
            for s in world.settings.fleet.ships
        }
        while True:
            world.budget.spend(1)
            layout = {name: pick(world.rng, berths) for name, berths in room.items()}
            cells = [c for line in layout.values() for c in line]
            if len(set(cells)) == len(cells) and fits(layout, fired):
                break
        world.set_private(seat, FrozenMap(layout))


def scene(view):
    colours = side_colours(view.setup.sides, ("red", "blue", "green", "gold"))
    boards = []
    for seat in view.seats:
        hulls = [Hull(c, colours[seat], n) for n, c in (view.private_of(seat) or {}).items()]
        marks = [
            Mark(c, "peg", "white") if r == "miss" else Mark(c, "cross", "red")
            for c, r in view.public.shots[seat].items()
        ]
        boards.append((Board(seat, view.settings.grid, tuple(marks), tuple(hulls), owner=seat),))
    return Scene((*boards, (Caption("Out", view.public.out),)))


def write_fleet(fleet):
    return ", ".join(f"{s.kind} {s.size}" for s in fleet.ships)


ANSWER = Answer(
    read=lambda words: words.one_of(("miss", "hit", "sunk"), "answer"),
    write=str,
    tell=lambda events: next(e.result for e in events if isinstance(e, Shot)),
)

MELEE = Game(
    name="melee",
    text=__doc__,
    seats=("red", "blue", "green"),
    seat_counts=(3, 4),
    options=[
        Option.number("size", "The side of a field.", 5, 4, 12),
        Option("fleet", "Each seat's ships.", "cruiser 3, boat 2", Fleet.read, write=write_fleet),
    ],
    prepare=prepare,
    start=start,
    verbs=[
        Verb(Place, place, during="placing", secret=True, choices=placements),
        Verb(Fire, fire, during="firing", choices=shots, answer=ANSWER),
    ],
    events=[Shot],
    scene=scene,
    sampler=sampler,
)


@hookimpl
def referee_games():
    return [MELEE]


@hookimpl
def referee_checks(game):
    return rules.checks


@hookimpl
def referee_scoring(game):
    return rules.scoring


@hookimpl
def referee_endings(game):
    return rules.endings
