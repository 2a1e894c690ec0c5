"""What the two sides and the table can do in a sea combat."""

from referee_battle_board.actions.combat import (
    Advance,
    Assign,
    Fire,
    Initiate,
    Place,
    ReadChart,
    Scout,
    ShiftDown,
    Target,
    results_of,
)
from referee_battle_board.actions.muster import Dismiss, Muster, Ready, Refit, counter_of
from referee_battle_board.actions.signals import (
    Avoid,
    Done,
    Hold,
    Pass,
    PassAll,
    Rejoin,
    Search,
    Stay,
    Withdraw,
)

__all__ = [
    "Advance",
    "Assign",
    "Avoid",
    "Dismiss",
    "Done",
    "Fire",
    "Hold",
    "Initiate",
    "Muster",
    "Pass",
    "PassAll",
    "Place",
    "ReadChart",
    "Ready",
    "Refit",
    "Rejoin",
    "Scout",
    "Search",
    "ShiftDown",
    "Stay",
    "Target",
    "Withdraw",
    "counter_of",
    "results_of",
]
