"""The actions that every game has."""

from typing import Self

from attrs import frozen

from referee.faults import Fault
from referee.rules.actions import Action
from referee.rules.step import AnyStep, order_of
from referee.rules.verbs import Verb
from referee.rules.view import AnyView
from referee.rules.words import Words
from referee.turns import Outcome

CORE_RULES = {
    "core/turn": "A seat acts only in its turn, and only as the moment allows.",
    "core/game-over": "Nothing is played after the end.",
    "core/chance": "Each roll and card is one that could happen, and none is missing or left over.",
    "core/answer": "What is announced is what happened.",
    "core/result": "The result that is recorded is the game's.",
    "core/refusal": "An attempt that a record marks as refused breaks the rule that it names.",
    "core/stale": "An action that comes with a token is played only at that token's moment.",
    "core/undo": "Only what was played is taken back, and past a roll or a reveal only by force.",
}


@frozen
class Resign(Action):
    """Give up the game for your side."""

    words = "resign"


@frozen
class Forfeit(Action):
    """Rule that a seat has lost, as on a time-out."""

    words = "forfeit {seat}"
    seat: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.seat())


@frozen
class AgreeDraw(Action):
    """End the game as a draw, by agreement."""

    words = "draw"


@frozen
class Abandon(Action):
    """End the game unfinished, with no winner."""

    words = "abandon"


def _lose(step: AnyStep, seat: str, reason: str, rule: str) -> None:
    gone = step.setup.side_of(seat), *step.out
    winners = tuple(side for side in step.setup.sides if side not in gone)
    # Only the core's own turns can pass a side over.
    if len(winners) > 1 and order_of(step) is not None:
        step.put_out(seat, reason)
        return
    step.outcome = Outcome("win" if winners else "complete", winners, reason, rule=rule)


def _resign(step: AnyStep, action: Resign) -> None:
    _lose(step, step.seat, f"{step.seat} resigned", "core/resign")


def _forfeit(step: AnyStep, action: Forfeit) -> None:
    _lose(step, action.seat, f"{action.seat} forfeited", "core/forfeit")


def _agree_draw(step: AnyStep, action: AgreeDraw) -> None:
    step.outcome = Outcome("draw", (), "the players agreed to it", rule="core/draw")


def _abandon(step: AnyStep, action: Abandon) -> None:
    step.outcome = Outcome("complete", (), "the game was abandoned", rule="core/abandon")


def names_a_seat(view: AnyView, action: Forfeit) -> Fault | None:
    if action.seat not in view.seats:
        return Fault.unknown("seat", action.seat, view.seats)
    side = view.setup.side_of(action.seat)
    return Fault("side-out", "{side} is out of the game", side=side) if side in view.out else None


COMMON_VERBS = (
    Verb(Resign, _resign, anytime=True, random=False),
    Verb(Forfeit, _forfeit, table=True, random=False, choices=lambda v: map(Forfeit, v.seats)),
    Verb(AgreeDraw, _agree_draw, table=True, random=False),
    Verb(Abandon, _abandon, table=True, random=False),
)
