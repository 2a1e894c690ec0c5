"""The house rules of War at Sea. Each stands alone, and serves as an example."""

from referee import HouseRule
from referee.rules import Fault, says
from referee_war_at_sea.actions import Take
from referee_war_at_sea.state import View

_CAPITAL = ("battleship", "carrier")

unique_capital_ships = HouseRule(
    "unique-capital-ships",
    "A fleet has only one copy of each battleship and carrier.",
    games="war-at-sea",
)


@unique_capital_ships.check("one-copy", "A battleship or a carrier is taken once.", on=Take)
@says("second-copy", "there is only one {card}")
def one_copy(view: View, take: Take) -> Fault | None:
    card = take.card
    again = take.copies > 1 or view.private.roster.card_named(card.name)
    is_capital = view.settings.plays_as(card) in _CAPITAL
    return Fault("second-copy", card=card.name) if again and is_capital else None


HOUSE_RULES = (unique_capital_ships,)
