"""What to offer a player, and what random play tries."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random

from referee.grid import Cell
from referee.rules import Field, Form, list_or_forms
from referee.text import count, quote
from referee_sea_battle.actions import Fire, Lift, Place
from referee_sea_battle.placing import cells_for
from referee_sea_battle.questions import shots_due, targets
from referee_sea_battle.state import View, side_of, to_place


def placements(view: View) -> Iterator[Form]:
    sizes = {ship.kind: ship.size for ship in to_place(view)}
    cells = cells_for(view, sizes.values())
    for kind, size in sizes.items():
        if not (free := cells[size]):
            continue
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
    side = side_of(view, view.seat)
    cells, due = targets(view, side), shots_due(view, side)
    least, most = (due, due) if view.setup.enforces("salvo-size") else (1, len(cells))
    field = Field("cells", "cells", cells, least, most)
    forms = [Form(Fire, Fire.words, f"{due} of these cells", (field,))]
    return list_or_forms((Fire((cell,)) for cell in cells), forms) if most == 1 else forms


def random_salvo(view: View, rng: Random) -> Fire:
    side = side_of(view, view.seat)
    cells = targets(view, side).sample(rng, shots_due(view, side))
    return _shot(cells, view.settings.grid.columns) if len(cells) == 1 else Fire(cells)


@lru_cache(maxsize=1024)
def _shot(cells: tuple[Cell, ...], columns: str) -> Fire:
    """Cells that are lettered otherwise are equal, so the `columns` keep them apart."""
    return Fire(cells)
