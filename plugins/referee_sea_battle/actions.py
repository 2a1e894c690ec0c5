"""Firing. The actions that place and lift a ship are the core's."""

import re
from typing import Self

from attrs import frozen

from referee.grid import Cell, Grid
from referee.rules import Action, Words


class _Typed(Action):
    """Keeps how an action was typed, which is no part of its value, for the sake of a message."""

    __slots__ = ("_typed",)


@frozen
class Fire(_Typed):
    """Fire every shot that is due, at cells of the enemy's field."""

    words = "fire {cells}"
    cells: tuple[Cell, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.done and not words.setup.enforces("salvo-size"):
            return cls(())
        words.mark(",;")
        start = words.place
        fire = cls(words.cells())
        if len(fire.cells) > 1:
            object.__setattr__(fire, "_typed", words.text[start:])
        return fire


def numbers_typed(fire: Fire, grid: Grid) -> list[int]:
    """The cell numbers by which several shots were named, if they were."""
    words = re.split(r"(?:[\s,;]|\band\b)+", getattr(fire, "_typed", ""))
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 10]
    return numbers if tuple(map(grid.numbered, numbers)) == fire.cells else []
