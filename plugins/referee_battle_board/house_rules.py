"""The house rules of the battle board."""

from referee import HouseRule
from referee_battle_board.chart import Box
from referee_battle_board.ships import Ship, Whereabouts
from referee_battle_board.state import View

abort_to_port = HouseRule(
    "abort-to-port",
    "A failed Abort test sends the ship to port, not to the repair pool.",
    games="battle-board",
)


@abort_to_port.adjusts("after-failure")
def to_port(answer: Whereabouts, view: View, ship: Ship, box: Box) -> Whereabouts:
    return "port" if box == "abort" else answer


HOUSE_RULES = (abort_to_port,)
