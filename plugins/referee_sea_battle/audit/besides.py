"""What the course of play tells of a fleet, besides the answers."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from referee.rules import Event
from referee_sea_battle.declarations import fires_again, most_shots
from referee_sea_battle.events import FiresAgain, Salvo
from referee_sea_battle.state import View


class Besides(NamedTuple):
    """A ship lies on some cell of each set in `held`, and none on `clear`.

    `placed` has the name and the cells of each ship that is down already.
    """

    held: tuple[int, ...] = ()
    clear: int = 0
    placed: tuple[tuple[str, int], ...] = ()


def besides_answers(
    view: View, events: Iterable[Event], side: str, salvos: int | None = None
) -> Besides:
    """What is known of a side's fleet by now, or was after so many salvos at it."""
    waters, settings = view.public[side], view.settings
    held, clear = [], 0
    if salvos in (None, waters.salvos.length):
        if not waters.afloat:
            clear = waters.fresh.bits
        elif not view.setup.enforces("ship-length"):
            held.append(waters.fresh.bits)
    # Anywhere else, the answer itself shows whether a salvo did damage.
    if settings.repeats and settings.announce == "counts" and fires_again(view.setup):
        for cells, damage in islice(_damage_told(view, events, side), salvos):
            if damage:
                held.append(cells)
            else:
                clear |= cells
    return Besides(tuple(held), clear)


def _damage_told(view: View, events: Iterable[Event], side: str) -> Iterator[tuple[int, bool]]:
    """The new cells of each salvo, and whether it did damage, which an extra turn shows."""
    enemy, waters = view.settings.enemy, view.public[side]
    limit = most_shots(view.setup)
    spent = not waters.afloat or (limit is not None and waters.shots >= limit)
    fresh = view.settings.grid.everywhere
    firing = [event for event in events if isinstance(event, Salvo | FiresAgain)]
    for salvo, following in pairwise([*firing, None]):
        if isinstance(salvo, Salvo) and enemy[salvo.seat] == side:
            if not (spent and salvo.number == waters.salvos.length):
                yield (fresh & salvo.cells).bits, isinstance(following, FiresAgain)
            fresh = fresh.without(salvo.cells)
