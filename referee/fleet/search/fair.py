"""Picks among the layouts that fit some answers, so that each is as likely as any other."""

from collections.abc import Iterable
from itertools import count
from random import Random

from referee.budget import Budget, Undecided
from referee.dice import pick, sample
from referee.fleet.layout import Layout
from referee.fleet.search.berths import Candidates
from referee.fleet.search.clues import Clues, Need
from referee.fleet.search.odds import Odds
from referee.fleet.search.packing import Packing, Placed, Puzzle
from referee.grid import CellSet

_TRIES_BEFORE_SIFTING = 100
_TRIES_BEFORE_LISTING, _STEPS_TO_LIST = 20_000, 500_000


class NoFleet(Undecided):
    """No fleet fits at all."""

    def __init__(self, *_: object) -> None:
        super().__init__("no fleet that stays put is legal and gives the answers")


class FairLayouts:
    """The layouts that fit the clues, have no ship on the cells of `clear`, and meet `needs`.

    A subclass brings in further rules of placing, through `legal_order` and `sift`.
    """

    def __init__(
        self,
        candidates: Candidates,
        clues: Clues,
        budget: Budget,
        clear: int = 0,
        needs: Iterable[Need] = (),
    ) -> None:
        self.berths = berths = candidates.berths
        self._grid, self._groups, self._budget = candidates.grid, candidates.groups, budget
        self._listed: list[Placed] | None = None
        puzzle = Puzzle.of(berths, clues.all, budget).without(berths.through_any(clear))
        # Taken cell by cell, few hits are ever half explained, which keeps the count small.
        hits = sorted({clue.hit for clue in clues.all if clue.hit})
        on_hits = [Need(berths.through_any(hit), 1, 1) for hit in hits]
        counted = [need for clue in clues.all if not clue.hit for need in clue.needs]
        self.odds = self._odds(Puzzle(puzzle.open, (*on_hits, *counted, *needs), puzzle.hits))

    def at_random(self, rng: Random) -> Placed:
        """A legal fleet, in an order in which it may be placed."""
        for tries in count():
            if tries == _TRIES_BEFORE_SIFTING:
                self.sift()
            if tries == _TRIES_BEFORE_LISTING and self._listed is None:
                self._list_all()
            if not self.odds.most or self._listed == []:
                break
            placed = pick(rng, self._listed) if self._listed else self._attempt(rng)
            if placed is None:
                continue
            self._budget.spend(len(placed))
            if (order := self.legal_order(tuple(sample(rng, placed, len(placed))))) is not None:
                return order
        raise NoFleet

    def legal_order(self, placed: Placed) -> Placed | None:
        """An order in which ships may go down on these berths, if there is one."""
        return placed

    def sift(self) -> None:
        """Called when many tries have failed, to `leave_out` berths that are never legal."""

    def leave_out(self, berths: int) -> None:
        """Try some berths no more."""
        self.odds = self._odds(self.odds.puzzle.without(berths))

    def layout(self, placed: Placed) -> Layout:
        """The ships on those berths."""
        layout, waiting = Layout.empty(self._grid), [iter(group) for group in self._groups]
        for berth in map(self.berths.__getitem__, placed):
            layout = layout.with_ship(next(waiting[berth.group]), CellSet(self._grid, berth.cells))
        return layout

    def _attempt(self, rng: Random) -> Placed | None:
        berths, random = self.berths, rng.random
        placed: list[int] = []
        pools, barred = self.odds.pools(rng), 0
        for _, _, numbers in pools:
            number = numbers[int(random() * len(numbers))]
            if barred >> number & 1:
                break
            barred |= berths[number].barred
            placed.append(number)
        self._budget.spend(len(pools) + 2 * berths.cost_to_look_up * len(placed))
        whole = len(placed) == len(pools) and self.odds.meets_the_rest(tuple(placed))
        return tuple(placed) if whole else None

    def _list_all(self) -> None:
        """Where ships nearly always collide, the fleets may be few enough to list."""
        budget = self._budget
        with budget.at_most(min(_STEPS_TO_LIST, budget.left // 3)):
            packing = Packing(self.berths, self.odds.ships, budget)
            self._listed = list(packing.solutions(self.odds.puzzle))

    def _odds(self, puzzle: Puzzle) -> Odds:
        ships = [len(group) for group in self._groups]
        return Odds(self.berths, ships, puzzle, self._budget)
