"""What a match needs, besides its moves, to be the same match when it is resumed.

A record says it in `to resume:` lines. No verdict depends on them, and they never hold a seed.
"""

import re
from collections.abc import Iterator

from attrs import evolve, field, frozen

from referee.errors import Unreadable
from referee.fleet import read_numbered
from referee.frozen import FrozenMap
from referee.text import fold, quote, unquote

TakeBacks = FrozenMap[int, FrozenMap[str, int]]
"""For each action that play went back to, how many take-backs each actor had seen by then."""

_NUMBER = r"\s+([0-9]{1,9})"
_SERIES = rf"(?i)game{_NUMBER},\s*after{_NUMBER}\s+outcomes?"
_OPTION = r"(?i)option\s+(.+)"
_TAKE_BACKS = rf"(?i)take-backs\s+by\s+action{_NUMBER}\s*:(.+)"


@frozen(repr=False)
class Series:
    """Which `game` of a series this is, and how many `outcomes` the earlier ones have used.

    The count of outcomes runs on from game to game, so that a seed repeats nothing.
    """

    game: int = 1
    outcomes: int = 0


FIRST_GAME = Series()


@frozen(repr=False)
class Continuity:
    """`options` names those that were given, but whose values records leave out."""

    real_dice: bool = False
    series: Series = FIRST_GAME
    options: tuple[str, ...] = ()
    take_backs: TakeBacks = field(factory=FrozenMap)

    def lines(self) -> Iterator[str]:
        if self.real_dice:
            yield "real dice"
        if self.series != FIRST_GAME:
            yield f"game {self.series.game}, after {self.series.outcomes} outcomes"
        for name in self.options:
            yield f"option {quote(name)}"
        for action, seen in self.take_backs.items():
            counts = ", ".join(f"{quote(actor)} {count}" for actor, count in seen.items())
            yield f"take-backs by action {action}: {counts}"

    def with_line(self, line: str) -> "Continuity":
        """With what one more of the `lines` says."""
        line = line.strip()
        if fold(line) == "realdice":
            return evolve(self, real_dice=True)
        if found := re.fullmatch(_SERIES, line):
            return evolve(self, series=Series(int(found[1]), int(found[2])))
        if found := re.fullmatch(_OPTION, line):
            return evolve(self, options=(*self.options, unquote(found[1])))
        if found := re.fullmatch(_TAKE_BACKS, line):
            seen = FrozenMap(read_numbered(found[2], "red 1"))
            return evolve(self, take_backs=self.take_backs.set(int(found[1]), seen))
        problem = "'to resume:' takes what a match wrote, such as 'real dice', not {got:quoted}"
        raise Unreadable(problem, code="bad-to-resume", got=line)


def seen_by_action(take_backs: TakeBacks, action: int) -> FrozenMap[str, int]:
    """How many take-backs each actor had seen when play last went on from that action."""
    latest = max((number for number in take_backs if number <= action), default=None)
    return FrozenMap() if latest is None else take_backs[latest]


def gone_back(take_backs: TakeBacks, action: int, noticed_by: list[str]) -> TakeBacks:
    """With one more take-back. Later ones move to that action, since no count may ever fall."""
    seen = take_backs[max(take_backs)] if take_backs else FrozenMap()
    seen = FrozenMap(seen | {actor: seen.get(actor, 0) + 1 for actor in noticed_by})
    return FrozenMap({n: counts for n, counts in take_backs.items() if n < action} | {action: seen})
