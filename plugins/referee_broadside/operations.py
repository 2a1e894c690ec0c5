"""The changes that the game and its house rules make. Each keeps the position whole."""

from collections import Counter

from attrs import evolve

from referee.grid import Cell, Heading
from referee.hidden import EVERYONE
from referee.rules import operation
from referee.turns import Turns
from referee_broadside.events import (
    Escaped,
    Fired,
    MastsLost,
    MastsMended,
    Placed,
    Reshuffled,
    Sailed,
    Sunk,
    TurnEnded,
    WindTurned,
)
from referee_broadside.questions import armed, damage, under_fire, wind_shift
from referee_broadside.state import SAILING, Step, Vessel


@operation("add-ship")
def add_ship(step: Step, ship: Vessel) -> None:
    """Put a `Vessel` on the board. Its seat can give it orders, even if it is not of the fleet."""
    if ship.name in step.public.ships and step.setup.enforces("placed-once"):
        raise ValueError(f"{ship} is on the board already")
    if ship.seat not in step.seats or ship.cell not in step.settings.grid:
        raise ValueError(f"{ship} needs a seat of this match and a star of the board")
    step.public = step.public.with_ship(ship)
    step.emit(Placed(ship.seat, ship.name, ship.cell, ship.heading))


@operation("move-ship")
def move_ship(step: Step, name: str, cell: Cell, heading: Heading) -> None:
    """Set a ship on a star with a heading, whatever the wind and whatever lies between."""
    ship = _afloat(step, name)
    if cell not in step.settings.grid and step.setup.enforces("leaving"):
        raise ValueError(f"{cell} is not on the board")
    step.public = step.public.with_ship(ship, cell=cell, heading=heading)
    step.emit(Sailed(ship.seat, name, heading, ship.cell, cell))


@operation("escape")
def escape(step: Step, name: str, cell: Cell, heading: Heading) -> None:
    """Let a ship sail off the board from a cell."""
    sea, ship = step.public, evolve(_afloat(step, name), cell=cell, heading=heading)
    step.public = evolve(sea.without_ship(name), escaped=(*sea.escaped, ship))
    step.emit(Escaped(ship.seat, name, heading, cell))


@operation("fire")
def fire(step: Step, ship: Vessel, target: Vessel) -> int:
    """Fire one broadside, and return the masts that it is to take once all ships have fired."""
    step.emit(Fired(ship.seat, ship.name, target.name))
    return max(0, damage(step, ship, target))


@operation("damage-ship")
def damage_ship(step: Step, name: str, masts: int) -> None:
    """Take up to so many masts from a ship, and sink it if none is left."""
    before = _afloat(step, name)
    if (ship := before.damaged(masts)) == before:
        return
    step.public = step.public.with_ship(ship)
    step.emit(MastsLost(ship.seat, name, before.masts - ship.masts, ship.masts))
    if name in step.public.ships and not step.public.ships[name].masts:
        sink_ship(step, name)


@operation("mend-ship")
def mend_ship(step: Step, name: str, masts: int) -> None:
    """Give a ship back up to so many of the masts that it has lost."""
    before = _afloat(step, name)
    if (ship := before.mended(masts)) != before:
        step.public = step.public.with_ship(ship)
        step.emit(MastsMended(ship.seat, name, ship.masts - before.masts, ship.masts))


@operation("sink-ship")
def sink_ship(step: Step, name: str) -> None:
    """Sink a ship. Any masts that it still had count as shot away."""
    sea, ship = step.public, _afloat(step, name)
    step.public = evolve(sea.without_ship(name), sunk=(*sea.sunk, ship.damaged(ship.masts)))
    step.emit(Sunk(ship.seat, name, ship.cell))


@operation("draw-card")
def draw_card(step: Step, why: str) -> str:
    """Draw a card face up and return it. If the deck is empty, the discards are shuffled first."""
    if not step.public.deck:
        step.public = evolve(step.public, deck=step.settings.deck.pile())
        step.emit(Reshuffled())
    card = step.chance.draw(step.public.deck, why, EVERYONE)
    step.public = evolve(step.public, deck=step.public.deck.without(card))
    return card


@operation("turn-wind")
def turn_wind(step: Step, card: str) -> None:
    """Turn the wind as a card says."""
    shift = wind_shift(step, card)
    step.public = evolve(step.public, wind=step.public.wind.turned(shift))
    step.emit(WindTurned(card, shift, step.public.wind))


def _begin_turn(step: Step, seat: str) -> None:
    if step.public.ordered:
        step.public = evolve(step.public, ordered=frozenset())


def _end_turn(step: Step, seat: str) -> None:
    """Both sides fire, and a card turns the wind."""
    sea = step.public
    step.public = evolve(sea, turns=sea.turns.set(seat, sea.turns[seat] + 1), ordered=frozenset())
    step.emit(TurnEnded(seat, step.public.turns[seat]))
    for name, masts in _all_fire(step).items():
        if masts and name in step.public.ships:
            damage_ship(step, name, masts)
    if not step.ends():
        turn_wind(step, draw_card(step, "for the wind"))


TURNS = Turns(SAILING, "sailing, then 'end'", begins=_begin_turn, ends=_end_turn)


def _all_fire(step: Step) -> Counter[str]:
    """The masts that each ship is to lose. None falls until all have fired."""
    hits = Counter[str]()
    for name in step.public.ships:
        ship = step.public.ships.get(name)
        if ship is None or not armed(step, ship):
            continue
        for cell in under_fire(step, ship):
            for target in step.public.ships_on(cell):
                if target.seat != ship.seat:
                    hits[target.name] += fire(step, ship, target)
    return hits


def _afloat(step: Step, name: str) -> Vessel:
    if name not in step.public.ships:
        raise ValueError(f"there is no ship called {name!r} on the board")
    return step.public.ships[name]
