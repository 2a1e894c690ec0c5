"""The house rules of Broadside."""

from referee import HouseRule, Outcome
from referee.rules import Option
from referee.text import count
from referee_broadside.state import View

turn_limit = HouseRule(
    "turn-limit",
    "The merchant has only so many turns in which to leave.",
    games="broadside",
    options=[Option.number("turns", "How many turns each side has.", 20, 1, 1_000_000_000)],
)


@turn_limit.ending(
    "out-of-time", "Red wins if the merchant is on the board after the fire of Red's last turn."
)
def out_of_time(view: View) -> Outcome | None:
    red, turns = view.settings.red, view.options["turns"]
    if view.public.turns[red] < turns:
        return None
    return Outcome.win(red, f"the merchant is still on the board after {count(turns, 'turn')}")


HOUSE_RULES = (turn_limit,)
