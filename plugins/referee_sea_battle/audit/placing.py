"""Turns berths into placements that the active rules accept, in an order that they accept."""

from collections.abc import Sequence
from random import Random

from referee.fleet.search import Clue, Packing, Placed, Puzzle, members
from referee.rules import Case, Place
from referee_sea_battle.audit.shapes import LegalShapes

Placements = tuple[Place, ...]

_FIRST_EFFORT = 40_000


class LegalFleets:
    """Finds legal fleets. A foreign rule cannot be reasoned about, so it is asked."""

    def __init__(self, case: Case, shapes: LegalShapes) -> None:
        self._case, self._shapes, self._berths = case, shapes, shapes.berths
        self._ships = [len(group) for group in shapes.groups]
        self._rng = Random(0)
        self._never = 0
        self._asked: set[int] = set()
        self._guessed = False

    def find(
        self, puzzle: Puzzle, clues: Sequence[Clue], varied: bool = False
    ) -> tuple[Placed, Placements] | None:
        """A legal fleet that solves the puzzle, or None if there is none."""
        if not self._case.foreign and self._berths.spacing != "overlapping":
            return self._first(puzzle, clues, hasty=False, varied=varied)
        # A ship that is refused now might be allowed in another order or beside another ship. So
        # a hasty search can find a fleet, but as a rule only a thorough one can rule all out.
        effort = _FIRST_EFFORT * self._berths.cost
        while True:
            for hasty in (True, False):
                with self._case.budget.at_most(effort):
                    self._guessed = False
                    found = self._first(puzzle.without(self._never), clues, hasty, varied)
                    if found or not self._guessed:
                        return found
                varied = True
            effort += effort // 2

    def never(self, berths: int) -> int:
        """Berths that are refused wherever the other ships lie, with all such among these."""
        for number in members(berths):
            self._refused_always((), number)
        return self._never

    def _first(
        self, puzzle: Puzzle, clues: Sequence[Clue], hasty: bool, varied: bool
    ) -> tuple[Placed, Placements] | None:
        refused = self._refused_now if hasty else self._refused_always
        packing = Packing(
            self._berths,
            self._ships,
            self._case.budget,
            refused if self._case.foreign else None,
            self._rng if varied else None,
        )
        for placed in packing.solutions(puzzle):
            if (order := self.order(placed if hasty else tuple(sorted(placed)), clues)) is not None:
                return placed, self._placements(order)
        return None

    def _refused_always(self, placed: Placed, number: int) -> bool:
        if number not in self._asked:
            self._refusal((), number)
            self._asked.add(number)
        return self._never >> number & 1 == 1

    def _refused_now(self, placed: Placed, number: int) -> bool:
        refusal = self._refusal(placed, number)
        self._guessed |= refusal == "here"
        return refusal is not None

    def _refusal(self, placed: Placed, number: int) -> str | None:
        if self._never >> number & 1:
            return "always"
        *earlier, last = self._placements((*placed, number))
        refusal = self._case.refuses(tuple(earlier), last)
        # A copy that goes down out of its turn might be allowed under the bare name.
        if refusal == "always" and last.ship in self._case.view.settings.fleet.kinds:
            self._never |= 1 << number
            return refusal
        return refusal and "here"

    def order(self, placed: Placed, clues: Sequence[Clue]) -> Placed | None:
        """An order in which the ships may be placed, and give the answers, if there is one."""
        overlapping = self._berths.spacing == "overlapping"
        if not self._case.foreign and not overlapping:
            return placed
        stack: list[tuple[Placed, Placed]] = [((), placed)]
        while stack:
            order, rest = stack.pop()
            self._case.budget.spend(len(placed) + overlapping * len(clues))
            if order and overlapping and not self._answers(order, clues):
                continue
            if order and self._case.foreign and (refusal := self._refusal(order[:-1], order[-1])):
                if refusal == "always":
                    return None
                continue
            if not rest:
                return order
            for n in reversed(range(len(rest))):
                stack.append(((*order, rest[n]), rest[:n] + rest[n + 1 :]))
        return None

    def _answers(self, order: Placed, clues: Sequence[Clue]) -> bool:
        """Whether the last ship gives the answers for the cells that it is the first to hold."""
        own = self._berths[order[-1]].cells
        for number in order[:-1]:
            own &= ~self._berths[number].cells
        return all(clue.needs[0].among >> order[-1] & 1 for clue in clues if clue.hit & own)

    def _placements(self, order: Placed) -> Placements:
        settings, placements = self._case.view.settings, []
        waiting = [iter(group) for group in self._shapes.groups]
        down = set()
        for number in order:
            berth = self._berths[number]
            ship = next(waiting[berth.group])
            # Players give only the kind, so that is what a house rule will expect to see.
            is_next = next(s for s in settings.fleet.named(ship.kind) if s not in down) is ship
            name = ship.kind if is_next else ship.name
            down.add(ship)
            placements.append(Place(name, tuple(settings.grid.cells[n] for n in berth.places)))
        return tuple(placements)
