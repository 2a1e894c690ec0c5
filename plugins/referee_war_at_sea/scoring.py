"""The score and the end of War at Sea."""

from referee import Outcome
from referee.rules import Rules
from referee_war_at_sea.state import TURNS, View, lists_are_shown

rules = Rules()


@rules.score("deployed", "The points of the cards deployed so far.")
def deployed(view: View, side: str) -> int:
    return sum(unit.card.points for unit in view.public.forces[side].units if unit.deployed)


@rules.ending("fleets-chosen", "Without arrival, the game is complete once both have locked.")
def fleets_chosen(view: View) -> Outcome | None:
    if not view.settings.arrival and lists_are_shown(view):
        return Outcome.complete("both fleets are chosen")
    return None


@rules.ending("fleets-arrived", "The game is complete after turn 6, with no winner.")
def fleets_arrived(view: View) -> Outcome | None:
    return Outcome.complete("both fleets have arrived") if view.public.turn > TURNS[-1] else None
