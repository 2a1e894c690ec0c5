"""The numbers on the hulls of the wind gauge, clockwise from the way that the wind blows."""

import re

from referee import Unreadable
from referee.text import tidy

DEFAULT_GAUGE = "2, 3, 2, 1, 0"

# No board is longer.
_FURTHEST = 100


def read_gauge(text: str) -> tuple[int, ...]:
    """All eight numbers, from eight or from the five of one side. `#` starts a comment."""
    typed = tidy(" ".join(line.partition("#")[0] for line in text.splitlines()))
    numbers = re.findall(r"[^ ,;/]+", typed.strip("[]()"))
    for place, number in enumerate(numbers, 1):
        if not re.fullmatch("[0-9]{1,9}", number) or int(number) > _FURTHEST:
            raise Unreadable(
                "number {place} is {got:quoted}; expected a whole number of stars from 0 to {most}",
                code="gauge-bad-number",
                place=place,
                got=number,
                most=_FURTHEST,
            )
    if gap := re.search(r"(?:^|[,;]) ?[,;] ?[0-9]", typed):
        # Three gaps in eight numbers would pass for five.
        place = len(re.findall("[0-9]+", typed[: gap.start()])) + 1
        raise Unreadable(
            "number {place} is missing; write 0 where a ship may not move",
            code="gauge-gap",
            place=place,
        )
    hulls = tuple(map(int, numbers))
    if len(hulls) not in (5, 8):
        raise Unreadable(
            "it has {numbers:count number}; expected 5, for 0, 45, 90, 135 and 180 degrees "
            "from the way the wind blows, or 8 clockwise from that way",
            code="gauge-length",
            numbers=len(hulls),
        )
    return hulls if len(hulls) == 8 else hulls + hulls[3:0:-1]


def write_gauge(hulls: tuple[int, ...]) -> str:
    """Five numbers where both sides are alike, and otherwise all eight."""
    return ", ".join(map(str, hulls[:5] if hulls[5:] == hulls[3:0:-1] else hulls))
