"""The steps that a search may take, and what it says when it cannot decide."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import RefereeError, Unreadable

BUDGET = 10_000_000
"""The steps that a search may take by default, which is at most a few seconds' work."""


class Undecided(RefereeError):
    """A search that can neither find what it looks for nor rule it out. It says why."""


class _Spent(Undecided):
    pass


class Budget:
    """The steps `left` to a search. A step is about one operation on a set of candidates."""

    def __init__(self, steps: int | None = None) -> None:
        if steps is not None and (type(steps) is not int or steps < 1):
            raise Unreadable(
                "a budget is a whole number of steps, 1 or more, not {got}",
                code="bad-budget",
                got=repr(steps),
            )
        self.left = self._steps = BUDGET if steps is None else steps
        self._floor = 0

    def spend(self, steps: int) -> None:
        """Count some steps, and raise `Undecided` if there were not so many left."""
        self.left -= steps
        if self.left < self._floor:
            raise _Spent(f"the search ran out of its budget of {self._steps:,} steps")

    @contextmanager
    def at_most(self, steps: int) -> Iterator[None]:
        """Leave the block quietly once it has spent so many steps."""
        floor, self._floor = self._floor, max(self._floor, self.left - steps)
        try:
            yield
        except _Spent:
            if self.left < floor:
                raise
        finally:
            self._floor = floor
