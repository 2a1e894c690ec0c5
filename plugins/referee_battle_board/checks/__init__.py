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

PARTS = [
    part.rules for part in (names, muster, search, placement, fire, surprise, results, remarks)
]
