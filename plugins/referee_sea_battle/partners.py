"""Keeps partners' copies of their side's layout and waters alike."""

from collections.abc import Mapping
from typing import TypeVar

from referee.hidden import State
from referee_sea_battle.state import Step, set_layout, set_waters

T = TypeVar("T")


def settle(step: Step, before: State) -> None:
    """A house rule that changes one seat's copy by hand means the whole side's."""
    for side, seats in step.setup.sides.items():
        if len(seats) == 1:
            continue
        seats = tuple(sorted(seats, key=lambda seat: seat != step.seat))
        layouts = {seat: step.private_of(seat) for seat in seats}
        if (layout := _changed(layouts, before.private)) is not None:
            set_layout(step, side, layout)
        waters = {seat: step.public[seat] for seat in seats}
        if (newest := _changed(waters, before.public)) is not None:
            set_waters(step, side, newest)


def _changed(copies: Mapping[str, T], before: Mapping[str, T]) -> T | None:
    return next((copy for seat, copy in copies.items() if copy is not before[seat]), None)
