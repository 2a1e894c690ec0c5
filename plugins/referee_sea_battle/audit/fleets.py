"""The fleets that fit what one seat was told."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator, Sequence

from referee.fleet.search import Clue, Clues, Need, Placed, Puzzle
from referee.rules import Case, Fault, Undecided
from referee.text import listing
from referee_sea_battle.audit.explaining import cells_of, fewest, sentence
from referee_sea_battle.audit.placing import LegalFleets, Placements
from referee_sea_battle.audit.shapes import LegalShapes
from referee_sea_battle.declarations import fires_again, most_shots


class Fleets:
    """The search for one unknown fleet. With `whole`, no answer leaves a sinking out."""

    def __init__(self, case: Case, whole: bool = False) -> None:
        self.case, self.settings = case, case.view.settings
        by_kind = case.foreign or self.settings.announce == "counts"
        self.shapes = shapes = LegalShapes(case, by_kind)
        self.berths = shapes.berths
        self._clues = Clues(shapes, self.settings.announce, shapes.told, case.budget, whole)
        self._placing = LegalFleets(case, self.shapes)

    def clues(self, answers: int) -> list[Clue]:
        clues = self._clues.all
        return clues[: bisect_left(clues, answers, key=lambda clue: clue.answer)]

    def puzzle(self, clues: Sequence[Clue]) -> Puzzle:
        return Puzzle.of(self.berths, clues, self.case.budget)

    def find(self, puzzle: Puzzle, clues: Sequence[Clue]) -> Placed | None:
        found = self._placing.find(puzzle, clues)
        return found[0] if found else None

    def fit(self, answers: int) -> Placements | None:
        clues = self.clues(answers)
        if found := self._placing.find(self.puzzle(clues), clues):
            return found[1]
        self.vouch()
        return None

    def vouch(self) -> None:
        """Raise unless every legal berth was among those tried."""
        if rules := self.shapes.unlisted:
            raise Undecided(f"a house rule changes {listing(rules)}, so not every fleet was tried")

    def explain(self, answers: int) -> tuple[Sequence[int], Fault]:
        def fit(clues: Sequence[Clue]) -> bool:
            return self.find(self.puzzle(clues), clues) is not None

        clues = fewest(self.clues(answers), fit, self.case.budget)
        shots = [cells for cells, _ in self.shapes.told]
        why = sentence(clues, shots, self.settings, self.shapes)
        fault = Fault("no-fleet-fits", lambda cells: why, cells=cells_of(clues, shots))
        return [clue.answer for clue in clues], fault

    def others(self, answers: int, horizon: int, every: bool) -> Iterator[Placements]:
        """Each fleet found splits the rest by the first of its sorts that they have fewer of."""
        if not every and self._all_play_alike():
            return
        every |= not {"ship-length", "no-overlap"}.isdisjoint(self.shapes.loosened)
        clues, marks = self.clues(answers), [] if every else self._marks(horizon)
        puzzles = deque([self.puzzle(clues)])
        while puzzles:
            puzzle = puzzles.popleft()
            if (found := self._placing.find(puzzle, clues, varied=every)) is None:
                continue
            yield found[1]
            self.case.budget.spend(len(found[0]) * (len(marks) + len(found[0])) * self.berths.cost)
            sorts = Counter(1 << n if every else self._sort_of(n, marks) for n in found[0])
            for sort, ships in sorts.items():
                puzzles.append(puzzle.needing(*self._fewer_than(ships, sort)))
                puzzle = puzzle.needing(Need(sort, ships))
        self.vouch()

    def _fewer_than(self, ships: int, sort: int) -> tuple[Need, Need]:
        """Said both ways, since the search acts early only on what there must be enough of."""
        elsewhere = others = 0
        for group, berths in zip(self.shapes.groups, self.berths.of_group, strict=True):
            if berths & sort:
                elsewhere, others = elsewhere | berths & ~sort, others + len(group)
        return Need(sort, 0, ships - 1), Need(elsewhere, others - ships + 1)

    def _all_play_alike(self) -> bool:
        """Whether the answers settle all that a rule can learn without seeing the fleet."""
        level, loosened = self.settings.announce, self.shapes.loosened
        if "ship-length" in loosened or ("no-overlap" in loosened and level != "counts"):
            return False
        if self.shapes.unlisted and level in ("counts", "hits"):
            return False
        copies = any(len(self.settings.fleet.named(name)) > 1 for name in set(self.shapes.names))
        if level == "counts":
            return not copies and not self._clues.repeats
        if level == "hits":
            return most_shots(self.case.view.setup) is None
        if level == "plain" or not self.case.foreign:
            return True
        named = ("sunk",) if level == "sinkings" else ("hit", "sunk")
        calls = (said for _, reply in self.shapes.told for said in reply)
        return not copies and all(s.ship for s in calls if getattr(s, "result", "") in named)

    def _marks(self, horizon: int) -> list[int]:
        """Sets of berths. Ships that are in the same ones play alike up to the horizon."""
        berths, clues, level = self.berths, self._clues, self.settings.announce
        unshot = self.settings.grid.everywhere.bits - sum(map(sum, clues.fresh[:horizon]))
        marks = [afloat := berths.through_any(unshot)]
        if level == "hits":
            return marks
        for shots, fresh in zip(
            clues.shots[:horizon][::-1], clues.fresh[:horizon][::-1], strict=True
        ):
            self.case.budget.spend(8 * berths.cost * len(shots))
            if level != "counts":
                marks += map(berths.through_any, shots if level == "ships" else ())
                for shot in reversed(fresh):
                    marks.append(afloat := afloat | berths.through_any(shot))
                continue
            damaged = berths.through_any(sum(fresh))
            marks.append(afloat := afloat | damaged)
            if self.case.foreign:
                marks += clues.struck(shots)
            if self.case.foreign or fires_again(self.case.view.setup):
                marks.append(damaged)
        return marks + berths.of_group

    def _sort_of(self, number: int, marks: list[int]) -> int:
        sort = self.berths.all
        for mark in marks:
            sort &= mark if mark >> number & 1 else ~mark
        return sort
