"""What a legal action does on the board. The draft has a file of its own."""

from attrs import evolve

from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.hidden import State
from referee.rules import Setup
from referee.text import count, one, possessive
from referee.turns import Turn
from referee_naval_panic.actions import Attack, Move, Place, Roll
from referee_naval_panic.board import SIDES
from referee_naval_panic.courses import enemies_around
from referee_naval_panic.operations import add_ship, fight, move_ship, pass_if_stuck
from referee_naval_panic.options import given_fleets
from referee_naval_panic.questions import die, starts_fights
from referee_naval_panic.ships import fleet_of
from referee_naval_panic.state import ATTACKING, DRAFT, MOVING, Public, Sea, Settings, Step, Throw


def start(setup: Setup[Settings]) -> State:
    none_yet = FrozenMap(dict.fromkeys(SIDES, fleet_of({})))
    fleets = given_fleets(setup.options, setup.settings) or none_yet
    in_port = FrozenMap(dict.fromkeys(SIDES, 0))
    return State(
        Turn(DRAFT, setup.seats, "drafting cards"),
        Public(fleets, fleets, in_port, Sea(FrozenMap()), setup.seats[0]),
        dict.fromkeys(setup.seats, ()),
    )


def place(step: Step, action: Place) -> None:
    add_ship(step, step.seat, action.ship, action.cell)


def roll(step: Step, action: Roll) -> None:
    seat, kind = step.seat, action.ship
    rolled = step.chance.roll(die(step, kind), f"{possessive(seat)} {kind}")
    if not step.overruled:
        step.public = evolve(step.public, throw=Throw(kind, rolled))
        step.turn = Turn(MOVING, (seat,), f"moving {one(kind)} {count(rolled, 'space')}")
        pass_if_stuck(step)


def move(step: Step, action: Move) -> None:
    # A house rule that acted before the move may have ended the turn, or taken the ship.
    if step.overruled:
        return
    step.public = evolve(step.public, throw=None)
    ship = step.public.sea.ships.get(action.start)
    end = ship and move_ship(step, action.start, action.end)
    if ship and end and step.settings.mode == "battle" and starts_fights(step, ship.kind):
        _fight_on(step, end, None)
    else:
        step.end_turn()


def attack(step: Step, action: Attack) -> None:
    if attacker := step.public.attacker:
        step.public = evolve(step.public, attacker=None)
        _fight_on(step, attacker, action.cell)


def _fight_on(step: Step, cell: Cell, picked: Cell | None) -> None:
    """Let the ship on `cell` fight until it is taken, is alone, or has an enemy to pick."""
    while not step.overruled and (ship := step.public.sea.ships.get(cell)):
        enemies = enemies_around(step, cell)
        if picked and picked in enemies:
            enemies = [picked]
        if len(enemies) > 1:
            step.public = evolve(step.public, attacker=cell)
            prompt = f"picking an enemy for the {ship.kind} on {cell} to attack"
            step.turn = Turn(ATTACKING, (step.seat,), prompt)
            return
        # An enemy that a house rule has spared is not fought again and again.
        if not (enemies and fight(step, cell, enemies[0])) or enemies[0] in step.public.sea.ships:
            break
        picked = None
    step.end_turn()
