"""What to offer a player, and what random play tries."""

from collections.abc import Iterable, Iterator
from random import Random

from referee.dice import pick
from referee.rules import Field, Form, list_or_forms
from referee.text import count, quote
from referee_sea_battle.actions import Fire, Lift, Place
from referee_sea_battle.questions import directions, shots_due, targets
from referee_sea_battle.state import View, to_place


def placements(view: View) -> Iterator[Form]:
    free = view.settings.grid.everywhere
    if view.setup.enforces("no-overlap"):
        free -= view.private.cells
    for kind, size in {ship.kind: ship.size for ship in to_place(view)}.items():
        least, most = (size, size) if view.setup.enforces("ship-length") else (1, len(free))
        line = view.setup.enforces("ship-shape")
        yield Form(
            Place,
            f"place {quote(kind)} {{cells}}",
            f"{count(size, 'cell')} in a line" if line and size > 1 else count(size, "cell"),
            (Field("cells", "line" if line else "cells", free, least, most),),
        )


def lifts(view: View) -> Iterator[Lift]:
    return map(Lift, view.private.berths)


def salvos(view: View) -> Iterable[Fire | Form]:
    cells, due = targets(view, view.seat), shots_due(view, view.seat)
    least, most = (due, due) if view.setup.enforces("salvo-size") else (1, len(cells))
    field = Field("cells", "cells", cells, least, most)
    forms = [Form(Fire, Fire.words, f"{due} of these cells", (field,))]
    return list_or_forms((Fire((cell,)) for cell in cells), forms) if most == 1 else forms


def random_placement(view: View, rng: Random) -> Place | None:
    # The longest ship first, which leaves the best hope of room for the rest.
    ship = max(to_place(view), key=lambda ship: ship.size)
    grid, heading, reach = view.settings.grid, pick(rng, directions(view)), ship.size - 1
    column = pick(rng, range(1, max(1, grid.width - reach * heading.across) + 1))
    row = pick(rng, range(1, max(1, grid.height - reach * abs(heading.down)) + 1))
    bow = grid.cell(column, row + reach if heading.down < 0 else row)
    return Place(ship.kind, tuple(bow.step(heading, along) for along in range(ship.size)))


def random_salvo(view: View, rng: Random) -> Fire:
    return Fire(targets(view, view.seat).sample(rng, shots_due(view, view.seat)))
