"""An age-of-sail skirmish on hexes, with sealed simultaneous orders."""

from typing import Literal

from attrs import evolve, frozen

from referee import Outcome, hooks_for
from referee.dice import D6
from referee.fleet import OpenSea
from referee.grid import Cell, Heading, HexGrid
from referee.hidden import State
from referee.rules import Action, Game, Option, ShipName, Squadrons, Verb
from referee.scene import Compass, Mark
from referee.turns import Turn, Turns

GRID = HexGrid(9, 8)
ISLANDS = GRID.set_of(map(Cell.parse, ["E4", "E5", "C6"]))
ORDERS = "0", "L", "R", "F", "FF", "FFF", "LF", "RF", "FL", "FR", "LFF", "RFF", "FLF", "FRF"
POINTS = 2, 3, 2, 1  # What a ship may spend, by how far it heads off the wind.
squadrons = Squadrons("victory B3 SE, ajax B5 NE", "pluton H4 SW, aigle H6 NW", masts=4)


@frozen
class Sea(OpenSea):
    wind: Heading = Heading.NE
    round: int = 1
    fired: tuple[str, ...] = ()


@frozen
class Plot(Action):
    """Write a ship's sealed order: L and R turn, F goes a hex ahead, 0 lies still."""

    words = "plot {ship} {order}"
    ship: ShipName
    order: Literal[ORDERS]


@frozen
class Fire(Action):
    """Fire a broadside."""

    words = "fire {ship} at {target}"
    ship: ShipName
    target: ShipName


@frozen
class Hold(Action):
    """Fire no more in this round."""

    words = "hold"


rules = squadrons.rules(Plot, Fire)


@rules.check("one-order", "A ship gets one order.", on=Plot)
def one_order(view, plot):
    return f"{plot.ship} has its order" if any(o.ship == plot.ship for o in view.sealed) else None


@rules.check("allowance", "An order is within the wind's allowance.", on=Plot, after="own-ship")
def allowance(view, plot):
    points = POINTS[abs(GRID.turn(view.public.wind, view.public.ships[plot.ship].heading))]
    return f"{plot.ship} has {points} points" if len(plot.order) > points else None


@rules.check("bears", "A ship fires once, abeam, in range and sight.", on=Fire, after="own-ship")
def bears(view, fire):
    ship, target = view.public.ships[fire.ship], view.public.ships.get(fire.target)
    if target is None or target.seat == view.seat:
        return f"{fire.target} is no enemy"
    if fire.ship in view.public.fired:
        return f"{fire.ship} has fired"
    port, starboard = (GRID.arc(ship.cell, ship.heading, n, n + 1, most=4) for n in (-2, 1))
    if target.cell not in port | starboard:
        return f"{fire.target} is outside the broadside's arc"
    island = GRID.in_the_way(ship.cell, target.cell, ISLANDS)
    return f"the island on {island} is in the way" if island else None


def sail(step, orders):
    plots = {plot.ship: plot.order for own in orders.values() for plot in own}
    for impulse in range(3):
        moves = {name: order[impulse] for name, order in plots.items() if impulse < len(order)}
        for name, move in moves.items():
            ship, helm = step.public.ships[name], {"L": -1, "R": 1}.get(move, 0)
            step.public = step.public.with_ship(ship, heading=GRID.turned(ship.heading, helm))
        ahead = [name for name in moves if moves[name] == "F"]
        step.public, stopped = step.public.advanced(ahead, GRID.everywhere - ISLANDS)
        for name in stopped:
            del plots[name]
            step.say(f"{name} is brought up short")
    step.turn = Turn("firing", step.seats)


def fire(step, action):
    sea, target = step.public, step.public.ships[action.target]
    roll = step.chance.roll(D6, f"{action.ship}'s broadside")
    hits = (roll > GRID.distance(sea.ships[action.ship].cell, target.cell)) + (roll == 6)
    step.say(f"{action.ship} scores {hits} on {action.target}")
    step.public = evolve(sea.with_ship(target.damaged(hits)), fired=(*sea.fired, action.ship))


def next_round(step):
    sea, shift = step.public, {1: -1, 6: 1}.get(step.chance.roll(D6, "the wind"), 0)
    step.public = Sea(sea.afloat, GRID.turned(sea.wind, shift), sea.round + 1)
    step.turn = Turn("plotting", step.seats)


@rules.score("hull", "A point for each hit that your ships can still take.")
def hull(view, side):
    return sum(ship.masts for ship in view.public.ships_of(side))


@rules.ending("struck", "At nightfall, or when a side has no ship, more hull wins.")
def struck(view):
    if view.public.round > view.options["rounds"] or not all(map(view.public.ships_of, view.seats)):
        return Outcome.highest({seat: hull(view, seat) for seat in view.seats}, "more hull is left")
    return None


def scene(view):
    wind = Compass(f"round {view.public.round}: the wind", view.public.wind, hexes=True)
    return squadrons.scene(view, [Mark(c, "ground", "sand", hint="island") for c in ISLANDS], wind)


HEXSAIL = Game(
    name="hexsail",
    text=__doc__,
    seats=("red", "blue"),
    options=[Option.number("rounds", "Rounds until nightfall.", 10, 1, 50)],
    grid=GRID,
    fleet=squadrons.fleet,
    start=lambda setup: State(Turn("plotting", setup.seats), Sea(squadrons.ships(setup))),
    turns=Turns(together={"firing": next_round}),
    verbs=[
        Verb(Plot, sail, during="plotting", sealed=lambda v: len(v.public.ships_of(v.seat))),
        Verb(Fire, fire, during="firing"),
        Verb(Hold, lambda step, hold: step.end_turn(), during="firing"),
    ],
    scene=scene,
)

referee_games, referee_checks, referee_scoring, referee_endings = hooks_for(HEXSAIL, rules)
