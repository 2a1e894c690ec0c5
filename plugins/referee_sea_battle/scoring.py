"""The score and the end of Sea Battle and its relatives."""

from referee import Outcome
from referee.rules import Rules
from referee_sea_battle.questions import is_sunk
from referee_sea_battle.state import View

rules = Rules()


@rules.score("ships-sunk", "A point for each enemy ship sunk, as far as that has been announced.")
def ships_sunk(view: View, side: str) -> int:
    return len(view.public[view.settings.enemy[side]].sunk)


@rules.ending("fleet-sunk", "Sinking the whole enemy fleet wins at once.")
def fleet_sunk(view: View) -> Outcome | None:
    for seat, waters in view.public.items():
        if not waters.afloat and is_sunk(view, seat):
            return Outcome.win(view.settings.enemy[seat], f"{seat}'s whole fleet is sunk")
    return None


def rematch(view: View) -> dict[str, str]:
    """The loser starts the next game. After a draw, the same seat starts again."""
    end = view.outcome
    return {"first": end.ranking[-1][0] if end and end.winners else view.settings.first}
