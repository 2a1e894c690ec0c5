"""The small changes to the board that every step is made of."""

from collections.abc import Iterable, Sequence

from referee.text import fold
from referee.turns import Turn
from referee_battle_board.events import MoraleLost, Spent, StepBegan
from referee_battle_board.operations import move_ships
from referee_battle_board.questions import morale_loss, surprise_cost
from referee_battle_board.ships import Ship, Whereabouts
from referee_battle_board.state import END, Cause, Stage, Step, Use, in_order, note, note_force, own


def move(step: Step, seat: str, ships: Sequence[Ship], to: Whereabouts) -> None:
    if ships:
        move_ships(step, seat, [ship.name for ship in ships], to)


def spend(step: Step, seat: str, use: Use, times: int = 1) -> None:
    if points := surprise_cost(step, use) * times:
        left = max(0, own(step, seat).surprise - points)
        note_force(step, seat, surprise=left)
        step.emit(Spent(seat, use, points, left))


def begin(step: Step, stage: Stage) -> None:
    note(step, stage=stage)
    step.emit(StepBegan(step.public.round, stage, step.public.title))


def ask(step: Step, phase: str, seats: Iterable[str], wanted: str) -> None:
    step.turn = Turn(phase, tuple(seats), f"{step.public.title}: {wanted}")


def halts(step: Step, cause: Cause, seat: str = "") -> bool:
    """End the combat for this cause, unless a house rule has waived it."""
    note(step, halt=(cause, seat))
    if not step.ends():
        note(step, halt=None)
        return False
    step.turn = Turn(END, ())
    begin(step, "end")
    for side in in_order(step):
        force = own(step, side)
        lost = [force.ships[fold(name)] for name in force.lost]
        losses = tuple((ship.name, morale_loss(step, ship)) for ship in lost)
        assumed = any(
            ship.kind not in step.settings.morale and morale_loss(step, ship) == 1 for ship in lost
        )
        step.emit(MoraleLost(side, losses, sum(loss for _, loss in losses), assumed))
        move(step, side, own(step, side).at("sunk this turn"), "locker")
    return True
