"""The eight points of the compass. North is the top of the board."""

from enum import Enum


class Heading(Enum):
    """A direction on a grid. `across` and `down` are what one step adds to column and row.

    Those, `turned` and `turn_to` count in squares. The methods of a `Grid` suit hexes too.
    """

    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"

    def __init__(self, letters: str) -> None:
        self.across = ("E" in letters) - ("W" in letters)
        self.down = ("S" in letters) - ("N" in letters)

    @property
    def diagonal(self) -> bool:
        """Whether a step changes both column and row."""
        return bool(self.across and self.down)

    def turned(self, points: int) -> "Heading":
        """The heading so many eighths of a circle clockwise, or anticlockwise if negative."""
        return _CLOCKWISE[(_CLOCKWISE.index(self) + points) % 8]

    def turn_to(self, other: "Heading") -> int:
        """The shortest turn that reaches `other`: -3 to 4 eighths, clockwise being positive."""
        return (_CLOCKWISE.index(other) - _CLOCKWISE.index(self) + 3) % 8 - 3

    # An enum hashes its name in Python, which is slow for the key of every step on a grid.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.name


_CLOCKWISE = tuple(Heading)
