"""What to offer a player, and what random play tries."""

from collections.abc import Iterable, Iterator
from random import Random

from referee.dice import pick
from referee.rules import Field, Form, Lift, list_or_forms
from referee.text import quote
from referee_sea_battle.actions import Fire
from referee_sea_battle.questions import shots_due, targets
from referee_sea_battle.state import View, aimed, rivals, side_of


def lifts(view: View) -> Iterator[Lift]:
    return map(Lift, view.private.berths)


def salvos(view: View) -> Iterator[Fire | Form]:
    side = side_of(view, view.seat)
    if view.settings.paired:
        yield from _salvos_at(view, side, None)
        return
    for rival in rivals(view, side):
        yield from _salvos_at(aimed(view, side, rival), side, rival)


def _salvos_at(view: View, side: str, rival: str | None) -> Iterable[Fire | Form]:
    cells, due = targets(view, side), shots_due(view, side)
    least, most = (due, due) if view.setup.enforces("salvo-size") else (1, len(cells))
    field = Field("cells", "cells", cells, least, most)
    words = Fire.words if rival is None else f"{Fire.words} at {quote(rival, always='{' in rival)}"
    forms = [Form(Fire, words, f"{due} of these cells", (field,))]
    return list_or_forms((Fire((cell,), rival) for cell in cells), forms) if most == 1 else forms


def random_salvo(view: View, rng: Random) -> Fire:
    side, rival = view.settings.side[view.seat], None
    if not view.settings.paired:
        view = aimed(view, side, rival := pick(rng, rivals(view, side)))
    return Fire(targets(view, side).sample(rng, shots_due(view, side)), rival)
