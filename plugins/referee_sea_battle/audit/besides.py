"""What the course of play tells of a fleet, besides the answers."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from referee.rules import Event, Undecided
from referee_sea_battle.actions import Fire
from referee_sea_battle.declarations import fires_again, most_shots
from referee_sea_battle.events import FiresAgain, FleetReady, Reply, Salvo
from referee_sea_battle.state import PLACING, View, defender


class Besides(NamedTuple):
    """A ship lies on some cell of each set in `held`, and none on `clear`.

    `placed` has the name and the cells of each ship that is down already. Unless this `is_all`,
    the result of the game has told more.
    """

    held: tuple[int, ...] = ()
    clear: int = 0
    placed: tuple[tuple[str, int], ...] = ()
    is_all: bool = True


def answers_of(view: View, events: Iterable[Event], side: str) -> list[tuple[Fire, Reply]]:
    """Each salvo at a side with its answer, if they tell the whole story of its fleet."""
    waters, grid = view.public[side], view.settings.grid
    if waters.fresh != grid.everywhere - [cell for salvo in waters.salvos for cell in salvo.cells]:
        raise Undecided(f"{side}'s field has changed by other means than shots")
    if view.turn.phase != PLACING and FleetReady(side) not in events:
        raise Undecided(f"a house rule has begun the firing without {side}'s whole fleet")
    return [(Fire(salvo.cells, salvo.target), salvo.answer) for salvo in waters.salvos]


def besides_answers(
    view: View, events: Iterable[Event], side: str, foreign_in_play: bool, salvos: int | None = None
) -> Besides:
    """What is known of a side's fleet by now, or was after so many salvos at it."""
    waters, settings = view.public[side], view.settings
    if waters.repairs or waters.joined:
        raise Undecided(f"a ship of {side}'s was repaired or brought on, which no search follows")
    held, clear, is_all = [], 0, True
    if salvos in (None, waters.salvos.length):
        counted = view.outcome is not None and most_shots(view.setup) is not None
        is_all = not (counted and settings.announce == "hits")
        if not waters.afloat:
            clear = waters.fresh.bits
        elif not view.setup.enforces("ship-length"):
            held.append(waters.fresh.bits)
    # Anywhere else, the answer itself shows whether a salvo did damage.
    hides_damage = settings.repeats and settings.announce == "counts"
    if hides_damage and foreign_in_play:
        raise Undecided("a house rule may have told by the turns whether a salvo did damage")
    if hides_damage and fires_again(view.setup):
        for cells, damage in islice(_damage_told(view, events, side), salvos):
            if damage:
                held.append(cells)
            else:
                clear |= cells
    return Besides(tuple(held), clear, is_all=is_all)


def _damage_told(view: View, events: Iterable[Event], side: str) -> Iterator[tuple[int, bool]]:
    """The new cells of each salvo, and whether it did damage, which an extra turn shows."""
    waters = view.public[side]
    limit = most_shots(view.setup)
    spent = not waters.afloat or (limit is not None and waters.shots >= limit)
    fresh = view.settings.grid.everywhere
    firing = [event for event in events if isinstance(event, Salvo | FiresAgain)]
    for salvo, following in pairwise([*firing, None]):
        if isinstance(salvo, Salvo) and defender(view, salvo) == side:
            if not (spent and salvo.number == waters.salvos.length):
                yield (fresh & salvo.cells).bits, isinstance(following, FiresAgain)
            fresh = fresh.without(salvo.cells)
