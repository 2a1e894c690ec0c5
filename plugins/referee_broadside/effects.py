"""What a legal action does in Broadside."""

from collections import Counter

from attrs import evolve

from referee.cards import PLAYING_CARDS
from referee.frozen import FrozenMap
from referee.grid import Heading
from referee.hidden import EVERYONE, State
from referee.rules import Setup
from referee.turns import Turn
from referee_broadside.actions import End, Place, Sail
from referee_broadside.events import (
    Escaped,
    Fired,
    MastsLost,
    Placed,
    Reshuffled,
    Sailed,
    Sunk,
    TurnEnded,
    WindTurned,
)
from referee_broadside.questions import armed, damage, fleet, under_fire, wind_shift
from referee_broadside.sailing import launched, leaves_from, ordered, to_place
from referee_broadside.state import PLACING, SAILING, Sea, Settings, Step


def start(setup: Setup[Settings]) -> State:
    turns = FrozenMap(dict.fromkeys(setup.seats, 0))
    sea = Sea(Heading.E, setup.options["gauge"], PLAYING_CARDS.pile(), turns)
    return State(Turn(PLACING, (setup.settings.blue,)), sea)


def opening(step: Step) -> None:
    blue, red = (fleet(step, seat) for seat in step.seats)
    for ship in blue:
        if any(other.name == ship.name for other in red.named(ship.name)):
            raise ValueError(f"a house rule gives both fleets a ship called {ship.name}")
    _go_on_placing(step)


def place(step: Step, action: Place) -> None:
    ship = launched(step, action)
    step.public = evolve(step.public, ships=step.public.ships.set(ship.name, ship))
    step.emit(Placed(ship.seat, ship.name, ship.cell, ship.heading))
    _go_on_placing(step)


def _go_on_placing(step: Step) -> None:
    for seat, colour in zip(step.seats, ("blue", "red"), strict=True):
        if to_place(step, seat):
            step.turn = Turn(PLACING, (seat,), f"placing the {colour} ships")
            return
    _give_turn(step, step.settings.blue)


def _give_turn(step: Step, seat: str) -> None:
    step.turn = Turn(SAILING, (seat,), "sailing, then 'end'")


def sail(step: Step, action: Sail) -> None:
    sea, ship, heading = step.public, ordered(step, action), action.heading
    if edge := leaves_from(step, ship, action):
        escaped = (*sea.escaped, evolve(ship, cell=edge, heading=heading))
        step.public = evolve(sea, ships=sea.ships.without(ship.name), escaped=escaped)
        step.emit(Escaped(ship.seat, ship.name, heading, edge))
        return
    cell = ship.cell.step(heading, action.distance)
    ships = sea.ships.set(ship.name, evolve(ship, cell=cell, heading=heading))
    step.public = evolve(sea, ships=ships, ordered=sea.ordered | {ship.name})
    step.emit(Sailed(ship.seat, ship.name, heading, ship.cell, cell))


def end(step: Step, action: End) -> None:
    sea, number = step.public, step.public.turns[step.seat] + 1
    step.emit(TurnEnded(step.seat, number))
    step.public = evolve(sea, turns=sea.turns.set(step.seat, number), ordered=frozenset())
    _take_hits(step, _fire(step))
    if not step.ends():
        _turn_the_wind(step)
        _give_turn(step, step.setup.opponent(step.seat))


def _fire(step: Step) -> Counter[str]:
    """The masts that each ship is to lose. None falls until all have fired."""
    sea, hits = step.public, Counter[str]()
    for ship in sea.ships.values():
        for cell in under_fire(step, ship) if armed(step, ship) else ():
            for target in sea.ships_on(cell):
                if target.seat != ship.seat:
                    step.emit(Fired(ship.seat, ship.name, target.name))
                    hits[target.name] += max(0, damage(step, ship, target))
    return +hits


def _take_hits(step: Step, hits: Counter[str]) -> None:
    if not hits:
        return
    ships, sunk = dict(step.public.ships), list(step.public.sunk)
    for name, masts in hits.items():
        ship = ships[name]
        lost = min(masts, ship.masts)
        ship = ships[name] = evolve(ship, masts=ship.masts - lost, lost=ship.lost + lost)
        step.emit(MastsLost(ship.seat, name, lost, ship.masts))
        if not ship.masts:
            sunk.append(ships.pop(name))
            step.emit(Sunk(ship.seat, name, ship.cell))
    step.public = evolve(step.public, ships=FrozenMap(ships), sunk=tuple(sunk))


def _turn_the_wind(step: Step) -> None:
    deck = step.public.deck
    if not deck:
        deck = PLAYING_CARDS.pile()
        step.emit(Reshuffled())
    card = step.chance.draw(deck, "for the wind", EVERYONE)
    shift = wind_shift(step, card)
    wind = step.public.wind.turned(shift)
    step.public = evolve(step.public, wind=wind, deck=deck.without(card))
    step.emit(WindTurned(card, shift, wind))
