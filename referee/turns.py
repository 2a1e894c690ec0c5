"""Whose turn it is, and how a game ends."""

from collections.abc import Mapping, Sequence
from typing import Literal

import attrs
from attrs import frozen

from referee.frozen import quick
from referee.text import listing

__all__ = ["TABLE", "Turn", "alternating_sides", "clockwise_from", "next_seat"]

TABLE = "table"
"""The actor for whatever the people round the table decide, and the view that sees everything."""


@quick
@attrs.frozen
class Turn:
    """The phase of the game and the seats that may act in it. Everyone may know both.

    Several seats wait at once where they act in any order, and `table` waits when the game needs
    a look-up. `prompt` tells players what is wanted of them.
    """

    phase: str
    waiting: tuple[str, ...]
    prompt: str = ""

    def without(self, seat: str) -> "Turn":
        """The same phase, once `seat` has finished its part."""
        return Turn(
            self.phase, tuple(other for other in self.waiting if other != seat), self.prompt
        )


@frozen
class Outcome:
    """How a game ended. `winners` are sides, and `complete` is an end that nobody wins.

    The core fills in `rule`: the id of the end condition, or `core/resign`, `core/forfeit`,
    `core/draw` or `core/abandon`.
    """

    kind: Literal["win", "draw", "complete"]
    winners: tuple[str, ...]
    reason: str
    rule: str | None = attrs.field(default=None, eq=False, kw_only=True)

    @classmethod
    def win(cls, side: str, reason: str) -> "Outcome":
        """A win for one side."""
        return cls("win", (side,), reason)

    @classmethod
    def draw(cls, reason: str) -> "Outcome":
        """A draw."""
        return cls("draw", (), reason)

    @classmethod
    def complete(cls, reason: str) -> "Outcome":
        """The end of a game that has no winner."""
        return cls("complete", (), reason)

    @classmethod
    def highest(cls, counts: Mapping[str, int], reason: str) -> "Outcome":
        """A win for the side with the highest count, or a draw if that is shared."""
        leaders = [side for side, number in counts.items() if number == max(counts.values())]
        return cls.win(leaders[0], reason) if len(leaders) == 1 else cls.draw(reason)

    def __str__(self) -> str:
        verb = "wins" if len(self.winners) == 1 else "win"
        result = f"{listing(self.winners)} {verb}" if self.winners else self.kind
        return f"{result}: {self.reason}"


def next_seat(seats: Sequence[str], seat: str) -> str:
    """The seat to the left of `seat`, which is next clockwise."""
    return seats[(seats.index(seat) + 1) % len(seats)]


def clockwise_from(seats: Sequence[str], first: str) -> tuple[str, ...]:
    """All the seats in playing order, starting with `first`."""
    place = seats.index(first)
    return (*seats[place:], *seats[:place])


def alternating_sides(seats: Sequence[str], sides: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Teams whose members sit alternately, the first seat being on the first side."""
    return {side: tuple(seats[place :: len(sides)]) for place, side in enumerate(sides)}
