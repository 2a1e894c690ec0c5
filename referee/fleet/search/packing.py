"""Finds a berth for every ship, such that all needs are met."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from referee.budget import Budget
from referee.dice import sample
from referee.fleet.search.berths import Berths, members
from referee.fleet.search.clues import Clue, Need

Placed = tuple[int, ...]
"""The numbers of the berths that ships have been given."""

_STEPS_A_SHIP = 12


class Puzzle(NamedTuple):
    """The berths that are still `open`, the needs, and the cells of `hits` that ships must hold."""

    open: int
    needs: tuple[Need, ...]
    hits: int

    @classmethod
    def of(cls, berths: Berths, clues: Sequence[Clue], budget: Budget) -> "Puzzle":
        """What some clues leave open, and what they need."""
        barred = clear = hits = 0
        needs: list[Need] = []
        for clue in clues:
            if clue.clear:
                clear |= clue.clear
                continue
            barred |= clue.barred
            hits |= clue.hit
            needs += clue.needs
        budget.spend(len(clues) * berths.cost)
        return cls(berths.all & ~barred & ~berths.through_any(clear), tuple(needs), hits)

    def needing(self, *needs: Need) -> "Puzzle":
        """The same with more needs."""
        return Puzzle(self.open, self.needs + needs, self.hits)

    def without(self, berths: int) -> "Puzzle":
        """The same with fewer berths open."""
        return Puzzle(self.open & ~berths, self.needs, self.hits)


class Packing:
    """A depth-first search that always settles whatever has the fewest berths left.

    `refused(placed, berth)` can turn a berth down. With `rng`, berths are tried in any order.
    """

    def __init__(
        self,
        berths: Berths,
        ships: Sequence[int],
        budget: Budget,
        refused: Callable[[Placed, int], bool] | None = None,
        rng: Random | None = None,
    ) -> None:
        self.berths, self.ships, self.budget = berths, tuple(ships), budget
        self.refused, self.rng = refused, rng

    def solutions(self, puzzle: Puzzle) -> Iterator[Placed]:
        """Each set of berths that solves the puzzle."""
        open_berths = puzzle.open
        for need in puzzle.needs:
            if need.most == 0:
                open_berths &= ~need.among
        # What has led to dead ends is settled sooner: each need by its place, then each group.
        self._trouble = [1] * (len(puzzle.needs) + len(self.ships))
        needs = [(*need, place) for place, need in enumerate(puzzle.needs)]
        room = sum(map(int.__mul__, self.ships, self.berths.longest))
        # A fleet may have more ships than Python has room for calls.
        stack = [self._branches((), open_berths, needs, self.ships, puzzle.hits, room)]
        while stack:
            branch = next(stack[-1], None)
            if branch is None:
                stack.pop()
            elif any(branch[3]):
                stack.append(self._branches(*branch))
            elif not any(need[1] > 0 for need in branch[2]):
                yield branch[0]

    def _branches(
        self,
        placed: Placed,
        open_berths: int,
        needs: list[tuple[int, int, int, int]],
        ships: tuple[int, ...],
        hits: int,
        room: int,
    ) -> Iterator[tuple[Placed, int, list[tuple[int, int, int, int]], tuple[int, ...], int, int]]:
        berths = self.berths
        steps = (_STEPS_A_SHIP + len(needs) + len(ships)) * berths.cost
        self.budget.spend(steps)
        for number in self._in_order(self._tightest(open_berths, needs, ships), hits):
            self.budget.spend(steps)
            group, _, cells, barred = berths[number]
            bit, room_left = 1 << number, room - berths.longest[group]
            if (hits & ~cells).bit_count() <= room_left:
                if self.refused is not None and self.refused(placed, number):
                    open_berths &= ~bit
                    continue
                after, unmet = open_berths & ~barred, []
                for need in needs:
                    if not need[0] & bit:
                        unmet.append(need)
                    elif need[2] == 1:
                        after &= ~need[0]
                    elif need[1] > 1 or need[2] < sum(ships):
                        unmet.append((need[0], need[1] - 1, need[2] - 1, need[3]))
                if ships[group] == 1:
                    after &= ~berths.of_group[group]
                left = (*ships[:group], ships[group] - 1, *ships[group + 1 :])
                yield (*placed, number), after, unmet, left, hits & ~cells, room_left
            # Every fleet with this berth has now been seen, whichever of the like ships takes it.
            open_berths &= ~bit

    def _tightest(
        self, open_berths: int, needs: list[tuple[int, int, int, int]], ships: tuple[int, ...]
    ) -> int:
        """The berths of the need or the group that has the fewest; none at a dead end."""
        trouble, shared = self._trouble, self.berths.spacing == "overlapping"
        best, fewest = 0, float("inf")
        taken, spare = 0, sum(ships)
        for among, least, _, place in needs:
            if least > 0:
                among &= open_berths
                number = among.bit_count()
                # Needs with no berth in common each take ships of their own.
                if not among & taken:
                    taken |= among
                    spare -= least
                if number < (1 if shared else least) or spare < 0:
                    trouble[place] += 1
                    return 0
                if number < fewest * trouble[place]:
                    best, fewest = among, number / trouble[place]
        for group, wanted in enumerate(ships):
            if wanted:
                among, place = self.berths.of_group[group] & open_berths, -1 - group
                number = among.bit_count()
                if number < (1 if shared else wanted):
                    trouble[place] += 1
                    return 0
                if number < fewest * trouble[place]:
                    best, fewest = among, number / trouble[place]
        return best

    def _in_order(self, candidates: int, hits: int) -> Iterable[int]:
        number = candidates.bit_count()
        if self.rng is not None:
            self.budget.spend(2 * number)
            return sample(self.rng, list(members(candidates)), number)
        if not hits or not 1 < number < 64:
            return members(candidates)
        self.budget.spend(number * self.berths.cost)
        return sorted(members(candidates), key=lambda n: -(self.berths[n].cells & hits).bit_count())
