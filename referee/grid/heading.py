"""The eight points of the compass. North is the top of the board."""

from enum import Enum


class Heading(Enum):
    """A direction on a grid. `across` and `down` are what one step adds to column and row."""

    N = "N", 0, -1
    NE = "NE", 1, -1
    E = "E", 1, 0
    SE = "SE", 1, 1
    S = "S", 0, 1
    SW = "SW", -1, 1
    W = "W", -1, 0
    NW = "NW", -1, -1

    across: int
    down: int
    _point: int

    def __new__(cls, name: str, across: int = 0, down: int = 0) -> "Heading":
        heading = object.__new__(cls)
        heading._value_ = name
        heading.across, heading.down, heading._point = across, down, len(cls.__members__)
        return heading

    @property
    def diagonal(self) -> bool:
        """Whether a step changes both column and row."""
        return bool(self.across and self.down)

    def turned(self, points: int) -> "Heading":
        """The heading so many eighths of a circle clockwise, or anticlockwise if negative."""
        return _CLOCKWISE[(self._point + points) % 8]

    def turn_to(self, other: "Heading") -> int:
        """The shortest turn that reaches `other`: -3 to 4 eighths, clockwise being positive."""
        return (other._point - self._point + 3) % 8 - 3

    def __str__(self) -> str:
        return self.name


_CLOCKWISE = tuple(Heading)
