"""The house rules of Naval Panic. Each stands alone, and serves as an example."""

from referee import HouseRule
from referee.dice import D10, Die
from referee_naval_panic.ships import Kind
from referee_naval_panic.state import View

zero_is_ten = HouseRule(
    "zero-is-ten", "The 0 on a destroyer's die counts as ten.", games="naval-panic"
)


@zero_is_ten.adjusts("die")
def one_to_ten(answer: Die, view: View, ship: Kind) -> Die:
    return D10 if answer.sides == D10.sides else answer


open_port = HouseRule(
    "open-port", "A ship reaches port on any roll that is high enough.", games="naval-panic"
)


@open_port.adjusts("exact-into-port")
def enough_will_do(answer: bool, view: View, ship: Kind) -> bool:
    return False


HOUSE_RULES = (zero_is_ten, open_port)
