"""Draws from the fleets that fit what a seat was told, so that each is as likely as any other."""

from collections.abc import Sequence
from itertools import count
from random import Random

from referee.dice import pick, sample
from referee.grid import CellSet
from referee.rules import Case, Undecided
from referee.text import listing
from referee_sea_battle.actions import Fire
from referee_sea_battle.audit.besides import Besides
from referee_sea_battle.audit.clues import Clues, Need
from referee_sea_battle.audit.odds import Odds
from referee_sea_battle.audit.placing import Placing
from referee_sea_battle.audit.search import Packing, Placed, Puzzle, puzzle_of
from referee_sea_battle.audit.shapes import has_steady_directions, shapes_of
from referee_sea_battle.state import Layout

_TRIES_BEFORE_SIFTING = 100
_TRIES_BEFORE_LISTING, _STEPS_TO_LIST = 20_000, 500_000


class NoFleet(Undecided):
    """No fleet fits at all."""

    def __init__(self, *_: object) -> None:
        super().__init__("no fleet that stays put is legal and gives the answers")


class FairFleets:
    """The fleets that fit a case. With `whole`, no answer leaves a sinking out."""

    def __init__(self, case: Case, besides: Besides, whole: bool = True) -> None:
        self.case, self.settings = case, case.view.settings
        self._told = tuple((f.cells, reply) for f, reply in case.told if isinstance(f, Fire))
        names = dict.fromkeys(said.ship for _, reply in self._told for said in reply if said.ship)
        self.shapes = shapes = shapes_of(case, names, True, has_steady_directions(case))
        self.berths = shapes.berths
        unknown = list(shapes.unlisted)
        if "no-overlap" in shapes.loosened:
            unknown.append("no-overlap")
        if unknown:
            raise Undecided(f"a house rule changes {listing(unknown)}, so no fleet is drawn fairly")
        self._placing = Placing(case, shapes)
        self._sifted = not case.foreign
        self._listed: list[Placed] | None = None
        self.odds = self._odds(self._puzzle(besides, whole))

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
            self.case.budget.spend(len(placed))
            if (order := self.legal_order(tuple(sample(rng, placed, len(placed))))) is not None:
                return order
        raise NoFleet

    def legal_order(self, placed: Placed) -> Placed | None:
        return self._placing.order(placed, ())

    def sift(self) -> None:
        """Leave out each berth that a stranger's rule refuses wherever the other ships lie."""
        if not self._sifted:
            never = self._placing.never(self.odds.open)
            self.odds, self._sifted = self._odds(self.odds.puzzle.without(never)), True

    def layout(self, placed: Placed) -> Layout:
        grid, waiting = self.settings.grid, [iter(group) for group in self.shapes.groups]
        layout = Layout.empty(grid)
        for berth in map(self.berths.__getitem__, placed):
            cells = tuple(CellSet(grid, berth.cells))
            layout = layout.with_ship(next(waiting[berth.group]), cells)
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
        self.case.budget.spend(len(pools) + 2 * berths.cost_to_look_up * len(placed))
        whole = len(placed) == len(pools) and self.odds.meets_the_rest(tuple(placed))
        return tuple(placed) if whole else None

    def _list_all(self) -> None:
        """Where ships nearly always collide, the fleets may be few enough to list."""
        budget = self.case.budget
        with budget.at_most(min(_STEPS_TO_LIST, budget.left // 3)):
            packing = Packing(self.berths, self.odds.ships, budget)
            self._listed = list(packing.solutions(self.odds.puzzle))

    def _odds(self, puzzle: Puzzle) -> Odds:
        ships = [len(group) for group in self.shapes.groups]
        return Odds(self.berths, ships, puzzle, self.case.budget)

    def _puzzle(self, besides: Besides, whole: bool) -> Puzzle:
        berths, budget = self.berths, self.case.budget
        clues = Clues(self.settings, self.shapes, self._told, budget, whole)
        puzzle = puzzle_of(berths, clues.all, budget).without(berths.through_any(besides.clear))
        # Taken cell by cell, few hits are ever half explained, which keeps the count small.
        needs = [Need(berths.through_any(hit), 1, 1) for hit in _hits(clues)]
        needs += [need for clue in clues.all if not clue.hit for need in clue.needs]
        needs += [Need(berths.through_any(cells)) for cells in besides.held]
        for name, cells in besides.placed:
            kind = self.settings.fleet.named(name)[0].kind
            there = clues.of(kind) & ~berths.through_any(self.settings.grid.everywhere.bits ^ cells)
            needs.append(Need(there, 1, 1))
        return puzzle._replace(needs=tuple(needs))


def _hits(clues: Clues) -> Sequence[int]:
    return sorted({clue.hit for clue in clues.all if clue.hit})
