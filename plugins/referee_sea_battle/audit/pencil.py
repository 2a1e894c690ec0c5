"""Works out a hint, cell by cell."""

from contextlib import suppress

from referee import Illegal, Violation
from referee.fleet.search import Need, Puzzle, members
from referee.grid import CellSet
from referee.rules import Case, Undecided
from referee_sea_battle.audit.besides import Besides
from referee_sea_battle.audit.fleets import Fleets


class Pencil:
    """Starts from knowing nothing, and rules a cell out or in only once that is proved."""

    def __init__(self, case: Case, besides: Besides) -> None:
        self.case, self.grid, self.besides = case, case.view.settings.grid, besides
        # By ship, and under None for the fleet.
        names = [None, *(ship.name for ship in case.view.settings.fleet)]
        self.possible = dict.fromkeys(names, self.grid.everywhere.bits)
        self.certain = dict.fromkeys(names, 0)

    def work(self, whole: bool) -> bool:
        """Fill in `possible` and `certain`, and say whether they are exact."""
        exact = False
        with suppress(Undecided):
            exact = self._fill_in(Fleets(self.case, whole))
        self.possible[None] = 0
        for name in self.possible:
            self.possible[None] |= self.possible[name]
            self.certain[None] |= self.certain[name]
        return exact

    def cells(self, ship: str | None) -> tuple[CellSet, CellSet]:
        return CellSet(self.grid, self.possible[ship]), CellSet(self.grid, self.certain[ship])

    def _fill_in(self, fleets: Fleets) -> bool:
        fleets.vouch()
        self.fleets, self.clues = fleets, fleets.clues(len(self.case.told))
        berths, groups, puzzle = fleets.berths, fleets.shapes.groups, fleets.puzzle(self.clues)
        puzzle = puzzle.without(berths.through_any(self.besides.clear))
        puzzle = puzzle.needing(*(Need(berths.through_any(cells)) for cells in self.besides.held))
        # The cells that each group has held in some fleet; that each of its ships, and some ship,
        # has held in all.
        self.held, self.always = [0] * len(groups), [self.grid.everywhere.bits] * (len(groups) + 1)
        self.exact, self.certain[None] = True, puzzle.hits
        self.case.budget.spend(len(groups) * len(self.grid.cells) * berths.cost)
        for ships, own in zip(groups, berths.of_group, strict=True):
            own &= puzzle.open
            cells = sum(1 << n for n in range(len(self.grid.cells)) if berths.through(n) & own)
            self.possible |= dict.fromkeys((ship.name for ship in ships), cells)
        if self._rules_out(puzzle):
            problem = "no fleet that stays put gives these answers"
            raise Illegal([Violation("core/answer", problem, code="fleet-moved")])
        for group, ships in enumerate(groups):
            own, names = berths.of_group[group], [ship.name for ship in ships]
            for place in members(self.possible[names[0]]):
                through = berths.through(place) & own
                there, elsewhere = (
                    puzzle.needing(Need(through)),
                    puzzle.needing(Need(own ^ through)),
                )
                if not self.held[group] >> place & 1 and self._rules_out(there):
                    puzzle = puzzle.without(through)
                    self.possible |= {n: self.possible[n] & ~(1 << place) for n in names}
                elif self.always[group] >> place & 1 and self._rules_out(elsewhere):
                    self.certain |= {n: self.certain[n] | 1 << place for n in names}
        for place in members(self.always[-1] & ~puzzle.hits):
            clear = puzzle.without(berths.through(place))
            if self.always[-1] >> place & 1 and self._rules_out(clear):
                self.certain[None] |= 1 << place
        return self.exact

    def _rules_out(self, puzzle: Puzzle) -> bool:
        budget = self.case.budget
        with budget.at_most(budget.left // 4):
            if (placed := self.fleets.find(puzzle, self.clues)) is None:
                return True
            cells = 0
            for berth in map(self.fleets.berths.__getitem__, placed):
                self.held[berth.group] |= berth.cells
                self.always[berth.group] &= berth.cells
                cells |= berth.cells
            self.always[-1] &= cells
            return False
        self.exact = False
        return False
