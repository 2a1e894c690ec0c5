"""The score, the ways in which a combat ends, and what the next one inherits."""

from attrs import evolve

from referee import Outcome
from referee.rules import Rules
from referee.text import fold
from referee_battle_board.options import by_side
from referee_battle_board.questions import morale_loss
from referee_battle_board.ships import AT_SEA, SUNK, write_ships
from referee_battle_board.spreadsheets import SIDES
from referee_battle_board.state import Cause, View, enemy_of, own

rules = Rules()


@rules.score(
    "morale",
    "A side scores the enemy's morale loss. 1 for each ship sunk is this project's own default.",
)
def morale(view: View, side: str) -> int:
    enemy = enemy_of(view, side)
    return sum(morale_loss(view, enemy.ships[fold(name)]) for name in enemy.lost)


def _if(view: View, cause: Cause, reason: str) -> Outcome | None:
    halt = view.public.halt
    return Outcome.complete(reason.format(halt[1])) if halt and halt[0] == cause else None


@rules.ending("no-initiative", "There is no combat if neither side initiates.")
def no_initiative(view: View) -> Outcome | None:
    return _if(view, "unsought", "neither side initiated")


@rules.ending("failed-search", "Step 10: the combat ends when both sides fail a search.")
def failed_search(view: View) -> Outcome | None:
    return _if(view, "unfound", "both searches failed")


@rules.ending("avoided", "The combat ends when a side spends surprise to avoid it.")
def avoided(view: View) -> Outcome | None:
    return _if(view, "avoided", "{} avoided the combat")


@rules.ending("withdrawal", "Steps 6 and 10: the combat ends when a side withdraws.")
def withdrawal(view: View) -> Outcome | None:
    return _if(view, "withdrawal", "{} withdrew")


@rules.ending("no-ships-left", "Step 10: the combat ends when a step leaves a side with no ship.")
def no_ships_left(view: View) -> Outcome | None:
    one_side = view.public.halt and view.public.halt[1]
    return _if(view, "losses", "{} has no ship left" if one_side else "no ship is left at all")


def rematch(view: View) -> dict[str, str]:
    """Each side's survivors, its repair pool and its Locker, as the next combat's options."""
    options = {}
    for side, seat in zip(SIDES, by_side(view.seats), strict=True):
        force = own(view, seat)
        from_port = [evolve(ship, face_down=True) for ship in force.at("port")]
        options[f"{side} forces"] = write_ships([*force.at(*AT_SEA), *from_port])
        options[f"{side} repair pool"] = write_ships(force.at("repair pool"))
        options[f"{side} locker"] = write_ships(force.at(*SUNK))
    return options
