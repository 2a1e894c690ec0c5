"""The selection table."""

from typing import Literal, TypeAlias, cast

from attrs import frozen

Category: TypeAlias = Literal[
    "destroyer", "submarine", "torpedo", "aviation", "cruiser", "battleship"
]

_TABLE = """
60 destroyer, 50 destroyer, 40 destroyer, 40 submarine, 40 torpedo,    free
50 destroyer, 40 destroyer, 50 submarine, 50 torpedo,   free,          40 aviation
40 destroyer, 50 submarine, 60 torpedo,   free,         50 aviation,   40 cruiser
40 submarine, 50 torpedo,   free,         60 aviation,  50 cruiser,    60 cruiser
40 torpedo,   free,         50 aviation,  50 cruiser,   40 battleship, 50 battleship
free,         40 aviation,  40 cruiser,   60 cruiser,   50 battleship, 60 battleship
"""

COUNTED: dict[str, str] = {
    "destroyer": "destroyers and torpedo boats",
    "submarine": "submarines",
    "torpedo": "cards with a torpedo attack",
    "aviation": "aircraft and carriers",
    "cruiser": "cruisers",
    "battleship": "battleships",
}


@frozen
class Quota:
    """The least share of the agreed points that must go on one category of cards."""

    percent: int
    category: Category

    def of(self, points: int) -> int:
        """This share of so many points, rounded up."""
        return -(-self.percent * points // 100)

    def __str__(self) -> str:
        return f"{self.percent}% {self.category}"


def _cell(text: str) -> Quota | None:
    percent, _, category = text.strip().partition(" ")
    return Quota(int(percent), cast(Category, category)) if category else None


TABLE = {
    (first, second): _cell(cell)
    for first, row in enumerate(_TABLE.strip().splitlines(), 1)
    for second, cell in enumerate(row.split(","), 1)
}


def counted(quota: Quota) -> str:
    """What counts toward a quota, in words."""
    return COUNTED.get(quota.category, quota.category)
