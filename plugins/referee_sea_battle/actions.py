"""Firing. The actions that place and lift a ship are the core's."""

import re
from typing import Self

from attrs import frozen

from referee.grid import Cell, Grid
from referee.rules import Action, Words
from referee.text import quote


class _Typed(Action):
    """Keeps how an action was typed, which is no part of its value, for the sake of a message."""

    __slots__ = ("_typed",)


@frozen
class Fire(_Typed):
    """Fire every shot that is due, at cells of the enemy's field."""

    words = "fire {cells}"
    cells: tuple[Cell, ...]
    target: str | None = None
    """Whose field, where there are more than two sides."""

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.done and not words.setup.enforces("salvo-size"):
            return cls(())
        words.mark(",;")
        start = words.place
        cells = words.cells()
        names_one = len(words.setup.sides) > 2 and words.accept("at")
        fire = cls(cells, words.seat() if names_one else None)
        if len(fire.cells) > 1:
            object.__setattr__(fire, "_typed", words.text[start:])
        return fire

    def __str__(self) -> str:
        at = "" if self.target is None else f" at {quote(self.target)}"
        return f"fire {' '.join(map(str, self.cells))}{at}"


def numbers_typed(fire: Fire, grid: Grid) -> list[int]:
    """The cell numbers by which several shots were named, if they were."""
    words = re.split(r"(?:[\s,;]|\band\b)+", getattr(fire, "_typed", ""))
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 10]
    return numbers if tuple(map(grid.numbered, numbers)) == fire.cells else []
