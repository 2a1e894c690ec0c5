"""Counts the fleets that would solve a puzzle if ships never got in each other's way.

Drawing evenly from those, and starting again whenever two ships do collide, is exactly fair.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import factorial, prod
from random import Random
from typing import NamedTuple

from referee.budget import Budget
from referee.fleet.search.berths import Berths, members
from referee.fleet.search.clues import Need
from referee.fleet.search.packing import Placed, Puzzle

_STEPS_A_WAY = 12
_FINEST = 1e-6


class Pool(NamedTuple):
    """Berths of one group that meet the same needs, as a set and by number."""

    group: int
    berths: int
    numbers: tuple[int, ...]


class _Stage(NamedTuple):
    """What the needs are still `owed`, as packed counters, and the `ships` left in each group."""

    owed: int
    ships: tuple[int, ...]


class _Fork(NamedTuple):
    """The ways on from a stage, and the share of its fleets that take each or an earlier one."""

    ways: Sequence[tuple[Pool, _Stage]]
    shares: Sequence[float]


class Odds:
    """`most` is that count, with like ships told apart. No more fleets than that fit.

    It allows for the needs that take an exact number of ships, and `meets_the_rest` for the others.
    """

    def __init__(self, berths: Berths, ships: Sequence[int], puzzle: Puzzle, budget: Budget):
        self.berths, self.ships = berths, tuple(ships)
        exact = [need for need in puzzle.needs if need.least == need.most]
        self.rest = [need for need in puzzle.needs if need.least != need.most]
        self.open = _narrowed(berths, puzzle.open, exact, budget)
        self.puzzle = Puzzle(self.open, puzzle.needs, puzzle.hits)
        # A counter has a spare top bit, which is set when more is taken from it than it holds.
        self._width = max([1, *(need.least for need in exact)]).bit_length() + 1
        self._overdrawn = sum(1 << (n + 1) * self._width - 1 for n in range(len(exact)))
        self._sort_into_pools(exact, budget)
        owed = sum(need.least << n * self._width for n, need in enumerate(exact))
        self._start = _Stage(owed, self.ships)
        self._forks: dict[_Stage, _Fork] = {}
        self.most = self._count(budget)

    def pools(self, rng: Random, spot: float | None = None) -> list[Pool]:
        """A pool for each ship, as likely as its share of the count.

        Spots that are spread evenly from 0 to 1 give each choice its share with less noise.
        """
        stage, pools, width = self._start, [], 0.0 if spot is None else 1.0
        while stage.owed:
            (ways, shares), way = self._forks[stage], 0
            if len(ways) > 1:
                if spot is None or width < _FINEST or spot >= 1:
                    spot = rng.random()
                way = bisect_right(shares, spot)
                low = shares[way - 1] if way else 0.0
                spot, width = (spot - low) / (shares[way] - low), width * (shares[way] - low)
            pool, stage = ways[way]
            pools.append(pool)
        return pools + self._idle_pools(stage)

    def every_choice(self) -> Iterator[tuple[list[Pool], float]]:
        """All that `pools` can give, each with a weight that offsets finding a fleet twice."""
        stack: list[tuple[_Stage, list[Pool], int]] = [(self._start, [], 1)] if self.most else []
        while stack:
            stage, pools, times = stack.pop()
            if stage.owed:
                times *= self._first_owed(stage)[1]
                stack += [(after, [*pools, pool], times) for pool, after in self._forks[stage].ways]
            else:
                times *= prod(map(factorial, stage.ships))
                yield pools + self._idle_pools(stage), 1 / times

    def meets_the_rest(self, placed: Placed) -> bool:
        return all(
            need.least <= sum(need.among >> number & 1 for number in placed) <= need.most
            for need in self.rest
        )

    def _idle_pools(self, stage: _Stage) -> list[Pool]:
        return [p for p, left in zip(self._idle, stage.ships, strict=True) for _ in range(left)]

    def _sort_into_pools(self, needs: Sequence[Need], budget: Budget) -> None:
        meets: dict[int, int] = {}
        busy = 0
        for n, need in enumerate(needs):
            among = need.among & self.open
            budget.spend(self.berths.cost + among.bit_count())
            busy |= among
            for number in members(among):
                meets[number] = meets.get(number, 0) | 1 << n * self._width
        self._idle: list[Pool] = []
        self._meeting: list[list[tuple[Pool, int]]] = [[] for _ in needs]
        for group, own in enumerate(self.berths.of_group):
            idle = own & self.open & ~busy
            budget.spend(self.berths.cost + idle.bit_count())
            self._idle.append(Pool(group, idle, tuple(members(idle))))
            alike: dict[int, list[int]] = {}
            for number in members(own & busy):
                alike.setdefault(meets[number], []).append(number)
            for met, numbers in alike.items():
                budget.spend(self.berths.cost * len(numbers))
                pool = Pool(group, sum(1 << number for number in numbers), tuple(numbers))
                for bit in members(met):
                    self._meeting[bit // self._width].append((pool, met))

    def _first_owed(self, stage: _Stage) -> tuple[int, int]:
        """The place of the first need that is not met, and how many ships it still takes."""
        place = ((stage.owed & -stage.owed).bit_length() - 1) // self._width
        return place, stage.owed >> place * self._width & (1 << self._width) - 1

    def _ways_from(self, stage: _Stage, budget: Budget) -> Iterator[tuple[Pool, _Stage]]:
        (owed, ships), pools = stage, self._meeting[self._first_owed(stage)[0]]
        budget.spend(len(pools) * (_STEPS_A_WAY + len(ships)))
        for pool, met in pools:
            if ships[group := pool.group] and not (owed - met) & self._overdrawn:
                left = (*ships[:group], ships[group] - 1, *ships[group + 1 :])
                yield pool, _Stage(owed - met, left)

    def _count(self, budget: Budget) -> int:
        # Each way takes a ship, so stages come in layers, and the last can be counted first.
        ways: dict[_Stage, list[tuple[Pool, _Stage]]] = {}
        layer = [self._start]
        while layer:
            for stage in layer:
                ways[stage] = list(self._ways_from(stage, budget)) if stage.owed else []
            layer = list(dict.fromkeys(after for stage in layer for _, after in ways[stage]))
        counts: dict[_Stage, int] = {}
        sizes = [len(pool.numbers) for pool in self._idle]
        for stage in reversed(ways):
            if not stage.owed:
                counts[stage] = prod(map(pow, sizes, stage.ships))
                continue
            live = [(pool, after) for pool, after in ways[stage] if counts[after]]
            fleets = [stage.ships[p.group] * len(p.numbers) * counts[after] for p, after in live]
            total = sum(fleets)
            # Any of the ships that the need takes may have been chosen first.
            counts[stage] = total // self._first_owed(stage)[1]
            if live:
                self._forks[stage] = _Fork(live, [part / total for part in accumulate(fleets)])
        return counts[self._start]


def _narrowed(berths: Berths, open_berths: int, needs: Sequence[Need], budget: Budget) -> int:
    """Less the berths that collide with every way to meet some need, or to place some ship."""
    wanted = [need.among for need in needs if need.least] + berths.of_group
    before = None
    while open_berths != before:
        before = open_berths
        for among in wanted:
            doomed = open_berths & ~among
            for number in members(among & open_berths):
                budget.spend(2 * berths.cost_to_look_up)
                if not (doomed := doomed & berths[number].barred):
                    break
            open_berths &= ~doomed
    return open_berths
