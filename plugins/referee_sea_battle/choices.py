"""What to offer a player, and what random play tries."""

from collections.abc import Iterable, Iterator
from random import Random

from referee.rules import Field, Form, Lift, list_or_forms
from referee_sea_battle.actions import Fire
from referee_sea_battle.questions import shots_due, targets
from referee_sea_battle.state import View, side_of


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
    return Fire(targets(view, side).sample(rng, shots_due(view, side)))
