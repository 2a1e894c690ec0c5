"""What is legal on the battle board, in the order of its steps."""

from referee_battle_board.checks import (
    fire,
    muster,
    names,
    placement,
    remarks,
    results,
    search,
    surprise,
)

_PARTS = names, muster, search, placement, fire, surprise, results, remarks

CHECKS = tuple(check for part in _PARTS for check in part.rules.checks)
