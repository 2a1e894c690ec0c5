"""What to offer a player, and what random play tries."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from operator import itemgetter
from random import Random

from referee.dice import pick, sample
from referee.grid import Cell
from referee.rules import Field, Form, list_or_forms
from referee.text import count, quote
from referee_naval_panic import courses, lineup
from referee_naval_panic.actions import Attack, ContestedPanic, Move, Pass, Place, Roll
from referee_naval_panic.board import GRID, OFF, Destination, row_at
from referee_naval_panic.questions import home_rows
from referee_naval_panic.ships import Kind
from referee_naval_panic.state import View, four_of_a_kind, own_side, throw_of

_SHAPE_OF_A_MOVE = ("type-rolled", "never-back", "straight-line", "exact-count")


def passes(view: View) -> Iterator[Pass]:
    return map(Pass, dict.fromkeys(view.private))


def contests(view: View) -> Iterator[Form]:
    """A form for each order of naming the hands, since that settles equal shares."""
    ready = [seat for seat in view.seats if four_of_a_kind(view.private_of(seat))]
    for size in range(2, len(ready) + 1):
        fields = tuple(Field(f"share{n + 1}", "text", example="50") for n in range(size))
        for seats in permutations(ready, size):
            # Braces in a name must not pass for a blank.
            names = (quote(seat, always="{" in seat) for seat in seats)
            hands = (f"{name} {{{blank.name}}}" for name, blank in zip(names, fields, strict=True))
            prompt = "each hand's share of the button, as a whole number"
            yield Form(ContestedPanic, f"panic {', '.join(hands)}", prompt, fields)


def _berths(view: View, kind: Kind) -> list[Cell]:
    """The squares on which a ship of the type can be lined up."""
    side, ships = own_side(view), view.public.sea.ships
    rows = (
        [home_rows(view, side)] if lineup.must_lead(view, kind) else lineup.usable_rows(view, side)
    )
    if view.setup.enforces("room-for-the-rest"):
        rows = [deep for deep in rows if not lineup.left_without_room(view, side, kind, deep)]
    return [cell for deep in rows for cell in row_at(side, deep) if cell not in ships]


def placements(view: View) -> Iterable[Place | Form]:
    berths = {kind: _berths(view, kind) for kind in view.public.unplaced[own_side(view)]}
    prompt = "one of these squares"
    forms = (
        Form(Place, f"place {quote(kind)} {{cell}}", prompt, (Field("cell", "cells", at),))
        for kind, at in berths.items()
        if at
    )
    return list_or_forms((Place(kind, cell) for kind, at in berths.items() for cell in at), forms)


def rolls(view: View) -> Iterator[Roll]:
    return map(Roll, view.settings.kinds)


def moves(view: View) -> Iterator[Move | Form]:
    side, throw = own_side(view), throw_of(view)
    ends: dict[Cell, list[Destination]] = {}
    for start, end in sorted(courses.moves(view, side, throw.ship, throw.count), key=itemgetter(0)):
        ends.setdefault(start, []).append(end)
    each = (Move(start, end) for start, places in ends.items() for end in places)
    yield from list_or_forms(each, _move_forms(view, ends))
    if not all(map(view.setup.enforces, _SHAPE_OF_A_MOVE)):
        starts = Field("start", "cells", [cell for cell, _ in view.public.sea.of(side)])
        anywhere = Field("end", "words", (*GRID.cells, OFF))
        yield Form(Move, Move.words, "any move that the house rules allow", (starts, anywhere))


def _move_forms(view: View, ends: dict[Cell, list[Destination]]) -> Iterator[Move | Form]:
    """A form for each ship's squares. Port is no square, so a move into it is listed."""
    throw = throw_of(view)
    for start, places in ends.items():
        if OFF in places:
            yield Move(start, OFF)
        if squares := [end for end in places if end != OFF]:
            prompt = f"where the {throw.ship} on {start} ends its {count(throw.count, 'step')}"
            yield Form(Move, f"move {start} {{end}}", prompt, (Field("end", "cells", squares),))


def attacks(view: View) -> Iterator[Attack]:
    assert view.public.attacker is not None
    return map(Attack, courses.enemies_around(view, view.public.attacker))


def random_placement(view: View, rng: Random) -> Place | None:
    kinds = list(view.public.unplaced[own_side(view)])
    for kind in sample(rng, kinds, len(kinds)):
        if cells := _berths(view, kind):
            return Place(kind, pick(rng, cells))
    return None


def random_roll(view: View, rng: Random) -> Roll:
    return Roll(pick(rng, [kind for _, kind in view.public.sea.of(own_side(view))]))
