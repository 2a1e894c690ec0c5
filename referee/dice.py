"""Dice, and random picks that come out the same on every version of Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from attrs import frozen

__all__ = ["D4", "D6", "D8", "D10", "D12", "D20", "Die", "pick", "sample"]

T = TypeVar("T")


@frozen
class Die:
    """A die that counts up from `lowest`: `Die(10, lowest=0)` shows 0 to 9."""

    sides: int
    lowest: int = 1

    @property
    def faces(self) -> range:
        """Every number that it can show."""
        return range(self.lowest, self.lowest + self.sides)

    def read(self, face: str) -> int | None:
        """The number that a typed face counts for, or None if the die has no such face."""
        if not (face.isascii() and face.isdigit() and len(face) < 10):
            return None
        # A real d10 is printed with 0 for its ten.
        number = 10 if self == D10 and int(face) == 0 else int(face)
        return number if number in self.faces else None

    def __str__(self) -> str:
        return f"d{self.sides}"


D4, D6, D8, D10, D12, D20 = (Die(sides) for sides in (4, 6, 8, 10, 12, 20))
"""The usual dice, which count from 1."""


def pick(rng: Random, items: Sequence[T]) -> T:
    """One of the items. Unlike `Random.choice`, a seed gives the same one on every Python."""
    return items[int(rng.random() * len(items))]


def sample(rng: Random, items: Sequence[T], size: int) -> list[T]:
    """So many of the items in a random order, or all if there are fewer."""
    pool = list(items)
    size = min(size, len(pool))
    for place in range(size):
        other = place + int(rng.random() * (len(pool) - place))
        pool[place], pool[other] = pool[other], pool[place]
    return pool[:size]
