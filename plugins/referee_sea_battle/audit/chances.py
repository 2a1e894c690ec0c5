"""How likely each berth is to hold a ship: counted where that is cheap, and else estimated."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import prod
from operator import or_
from random import Random
from struct import iter_unpack
from typing import NamedTuple

from referee.fleet.search import NoFleet, Packing, Placed, Pool
from referee_sea_battle.audit.fair import FairFleets

FLEETS = 1000
"""The fair draws that an estimate is worth: fewer in a huge game, or under a stranger's rule."""

_FULL_SIZE, _FEWEST = 3000, 30
_COUNTED_A_FLEET = 10
_MOST_TRIES_A_FLEET = 20
_DEARER_IF_JUDGED = 3
_GOLDEN = 0.6180339887498949
_DIGITS = str.maketrans("01", "\0\1")


class Chances(NamedTuple):
    """The chance of each berth and of each cell, by number, and whether they are `exact`."""

    berths: dict[int, float]
    cells: list[float]
    exact: bool


def chances_of(fleets: FairFleets, rng: Random, effort: int = FLEETS) -> Chances:
    """Raises `Undecided` if the budget runs out, or no fleet fits."""
    size = len(fleets.settings.grid.cells) * len(fleets.settings.fleet)
    effort = min(effort, max(_FEWEST, effort * _FULL_SIZE // size))
    if fleets.case.foreign:
        fleets.sift()
        effort //= _DEARER_IF_JUDGED
    if not fleets.odds.most:
        raise NoFleet
    if fleets.case.foreign or fleets.odds.rest:
        exact = fleets.odds.most <= effort * _DEARER_IF_JUDGED
        weights = _tallied(_every_fleet(fleets)) if exact else None
    elif exact := _is_cheap_to_count(fleets, effort * _COUNTED_A_FLEET):
        weights = _counted(fleets)
    else:
        weights = _estimated(fleets, rng, effort)
    if weights is None:
        weights = _tallied(fleets.at_random(rng) for _ in range(effort))
    if not (total := sum(weights.values()) / sum(fleets.odds.ships)):
        raise NoFleet
    berths = {number: weight / total for number, weight in weights.items()}
    cells = [0.0] * len(fleets.settings.grid.cells)
    for number, chance in berths.items():
        for place in fleets.berths.places(number):
            cells[place] += chance
    return Chances(berths, cells, exact)


class _Tally:
    """Adds to every berth of a set at once, in an integer that has a 32-bit lane for each."""

    def __init__(self) -> None:
        self._sums: defaultdict[tuple[int, float], int] = defaultdict(int)

    def add(self, pool: Pool, berths: int, times: int, unit: float = 1.0) -> None:
        first = pool.numbers[0]
        lanes = bin(berths >> first)[:1:-1].translate(_DIGITS).encode("utf-32-le")
        self._sums[first, unit] += times * int.from_bytes(lanes, "little")

    def weights(self) -> defaultdict[int, float]:
        weights: defaultdict[int, float] = defaultdict(float)
        for (first, unit), total in self._sums.items():
            lanes = total.to_bytes((total.bit_length() + 31) // 32 * 4, "little")
            for number, (times,) in enumerate(iter_unpack("<I", lanes), first):
                if times:
                    weights[number] += times * unit
        return weights


def _tallied(found: Iterable[Placed]) -> dict[int, float]:
    return dict(Counter(number for placed in found for number in placed))


def _every_fleet(fleets: FairFleets) -> Iterator[Placed]:
    packing = Packing(fleets.berths, fleets.odds.ships, fleets.case.budget)
    return (p for p in packing.solutions(fleets.odds.puzzle) if fleets.legal_order(p) is not None)


def _is_cheap_to_count(fleets: FairFleets, most: int) -> bool:
    """The ship with the most berths costs nothing, since those are added all at once."""
    for pools, _ in fleets.odds.every_choice():
        most -= len(pools) + prod(sorted(len(pool.numbers) for pool in pools)[:-1])
        if most < 0:
            return False
    return True


def _counted(fleets: FairFleets) -> dict[int, float]:
    berths, tally = fleets.berths, _Tally()
    weights: defaultdict[int, float] = defaultdict(float)
    for pools, unit in fleets.odds.every_choice():
        *others, last = sorted(pools, key=lambda pool: len(pool.numbers))
        partial: list[tuple[Placed, int]] = [((), 0)]
        for pool in others:
            fleets.case.budget.spend(len(partial) * len(pool.numbers) * berths.cost_to_look_up)
            partial = [
                ((*placed, number), barred | berths[number].barred)
                for placed, barred in partial
                for number in pool.numbers
                if not barred >> number & 1
            ]
        fleets.case.budget.spend(len(partial) * (len(pools) + _steps_to_add(fleets)))
        for placed, barred in partial:
            if left := last.berths & ~barred:
                tally.add(last, left, 1, unit)
                weight = unit * left.bit_count()
                for number in placed:
                    weights[number] += weight
    for number, weight in tally.weights().items():
        weights[number] += weight
    return weights


def _estimated(fleets: FairFleets, rng: Random, effort: int) -> dict[int, float] | None:
    """None if ships collide so often that the weighted draws are not worth `effort` fair ones."""
    drawn, total, squares, spot = [], 0.0, 0.0, rng.random()
    for _ in range(effort * _MOST_TRIES_A_FLEET):
        spot = (spot + _GOLDEN) % 1
        pools = fleets.odds.pools(rng, spot)
        fleets.case.budget.spend(len(pools) * 4 * fleets.berths.cost_to_look_up)
        weight, barred = _weighted_draw(fleets, pools, rng)
        if weight * weight:
            drawn.append((weight, pools, barred))
            total, squares = total + weight, squares + weight * weight
            if total * total >= effort * squares:
                break
    else:
        return None
    tally, scale = _Tally(), (1 << 31) / sum(fleets.odds.ships) / total
    for weight, pools, barred in drawn:
        fleets.case.budget.spend(len(pools) * _steps_to_add(fleets))
        # Each ship is spread over all the berths that the others leave it, which cuts the noise.
        before, later = 0, [*accumulate(barred[:0:-1], or_, initial=0)]
        for pool, own in zip(pools, barred, strict=True):
            left = pool.berths & ~(before | later.pop())
            tally.add(pool, left, round(weight * scale / left.bit_count()))
            before |= own
    return tally.weights()


def _weighted_draw(fleets: FairFleets, pools: list[Pool], rng: Random) -> tuple[float, list[int]]:
    """Places each ship clear of the others, and gives what each bars.

    That favours crowded fleets, and the weight makes up for it exactly.
    """
    weight, barred, each = 1.0, 0, []
    berths, random = fleets.berths, rng.random
    for _, among, numbers in pools:
        if not (left := (among & ~barred).bit_count()):
            return 0.0, []
        weight *= left / len(numbers)
        while barred >> (number := numbers[int(random() * len(numbers))]) & 1:
            pass
        each.append(berths[number].barred)
        barred |= each[-1]
    return weight, each


def _steps_to_add(fleets: FairFleets) -> int:
    return 8 + len(fleets.settings.grid.cells) // 16
