"""What each answer says about where the ships can be."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.budget import Budget
from referee.fleet.search.berths import Candidates
from referee.fleet.waters import Announce, Call, Hits, Reply
from referee.grid import Cell

ANY_NUMBER = 1 << 30
# Keeping a set costs more than making one, so that the budget bounds memory too.
_STEPS_TO_KEEP = 32
# Only repeated shots hit a ship more often than this.
_LONGEST_SHIP = 100


class Need(NamedTuple):
    """At `least` and at `most` so many ships have their berths `among` these."""

    among: int
    least: int = 1
    most: int = ANY_NUMBER


class Clue(NamedTuple):
    """Part of the `answer` with that place: about one shot, or with `counts` one kind of ship.

    It bars berths, and has needs. `hit` is the cell that a ship must hold, as a bit. A miss
    bars nothing itself but gives the cell that is `clear`, which keeps a long game small.
    """

    answer: int
    about: Cell | str | None
    said: tuple[Call, ...] | tuple[Hits, ...]
    barred: int = 0
    needs: tuple[Need, ...] = ()
    hit: int = 0
    clear: int = 0


def _bit(cell: Cell, width: int, height: int) -> int:
    column, row = cell
    return 1 << (row - 1) * width + column - 1 if 0 < column <= width and 0 < row <= height else 0


class Clues:
    """The clues in some salvos and their answers, in order.

    With `whole`, an answer that does not call a ship sunk means that it is afloat.
    """

    def __init__(
        self,
        candidates: Candidates,
        announce: Announce,
        told: Sequence[tuple[tuple[Cell, ...], Reply]],
        budget: Budget,
        whole: bool,
    ) -> None:
        self._fleet, self._groups = candidates.fleet, candidates.groups
        self._announce, self._whole = announce, whole
        self._budget = budget
        self._berths = berths = candidates.berths
        self._named: dict[str | None, int] = {None: berths.all}
        self._kinds = candidates.fleet.kinds
        grid = candidates.grid
        # Each shot as a bit, which is 0 off the field; and the same for first shots only.
        self.shots = [[_bit(cell, grid.width, grid.height) for cell in cells] for cells, _ in told]
        self.fresh: list[list[int]] = []
        self.repeats, unshot = False, grid.everywhere.bits
        for salvo in self.shots:
            self.fresh.append([])
            for shot in salvo:
                self.fresh[-1].append(shot & unshot)
                self.repeats |= shot & unshot != shot
                unshot &= ~shot
        budget.spend(berths.cost * (len(grid.cells) + sum(map(len, self.shots))))
        # Going backwards, each first shot sets afloat again the berths through its cell.
        afloat, backwards = berths.through_any(unshot), []
        for answer in reversed(range(len(told))):
            cells, reply = told[answer]
            if announce == "counts":
                budget.spend(berths.cost * _STEPS_TO_KEEP * len(self._kinds))
                hits = [said for said in reply if isinstance(said, Hits)]
                backwards += self._counted(answer, hits, afloat)[::-1]
                afloat |= berths.through_any(sum(self.fresh[answer]))
                continue
            if len(cells) != len(reply):
                backwards.append(Clue(answer, None, reply, berths.all))
            for turn in reversed(range(len(cells))):
                said = reply[turn] if len(cells) == len(reply) else None
                if isinstance(said, Call):
                    budget.spend(berths.cost * _STEPS_TO_KEEP * (said.result != "miss"))
                    shot = self.shots[answer][turn]
                    backwards.append(self._called(answer, cells[turn], shot, said, afloat))
                if first := self.fresh[answer][turn]:
                    afloat |= berths.through(first.bit_length() - 1)
        self.all = backwards[::-1]

    def of(self, name: str | None) -> int:
        """The berths of the ships that a name can mean."""
        if name not in self._named:
            meant = set(self._fleet.named(name or ""))
            groups = zip(self._groups, self._berths.of_group, strict=True)
            self._named[name] = sum(berths for ships, berths in groups if ships[0] in meant)
        return self._named[name]

    def _called(self, answer: int, cell: Cell, shot: int, said: Call, afloat: int) -> Clue:
        if said.result == "miss":
            return Clue(answer, cell, (said,), clear=shot)
        through = self._berths.through_any(shot)
        giving = through & self.of(said.ship)
        if said.result == "sunk":
            giving &= ~afloat
        elif self._announce != "hits":
            giving &= afloat
        # Where ships overlap only one of them answers, and the others go unheard.
        barred = 0 if self._berths.spacing == "overlapping" else through & ~giving
        return Clue(answer, cell, (said,), barred, (Need(giving),), shot)

    def struck(self, shots: Iterable[int], most: int = ANY_NUMBER) -> list[int]:
        """The berths that some shots hit at least 0 times, at least once, and so on past `most`."""
        times = [self._berths.all, 0]
        for shot in shots:
            through = self._berths.through(shot.bit_length() - 1) if shot else 0
            for n in range(len(times) - 1, 0, -1):
                times[n] |= times[n - 1] & through
            if len(times) > _LONGEST_SHIP:
                self._budget.spend(len(times) * self._berths.cost)
            if times[-1] and len(times) < most + 2:
                times.append(0)
        return times

    def _counted(self, answer: int, reply: list[Hits], afloat: int) -> list[Clue]:
        fleet = self._fleet
        times = self.struck(self.shots[answer], sum(said.hits for said in reply))

        def giving(hits: int, sunk: bool) -> int:
            if hits >= len(times) - 1 or (sunk and not hits):
                return 0
            berths = times[hits] & ~times[hits + 1]
            return berths & ~afloat if sunk else berths & afloat if self._whole else berths

        by_kind: dict[str, list[Hits]] = {kind: [] for kind in self._kinds}
        for said in reply:
            by_kind[fleet.named(said.ship)[0].kind].append(said)
        clues = []
        for kind, claims in by_kind.items():
            if not claims:
                clues.append(Clue(answer, kind, (), self.of(kind) & times[1]))
                continue
            rest, allowed, needs = self.of(kind), 0, []
            named: dict[str, list[Hits]] = {}
            bare: dict[int, list[bool]] = {}
            for said in claims:
                if len(fleet.named(said.ship)) > 1:
                    bare.setdefault(said.hits, []).append(said.sunk)
                else:
                    named.setdefault(said.ship, []).append(said)
            for name, own in named.items():
                hits, sunk = sum(said.hits for said in own), any(said.sunk for said in own)
                allowed |= self.of(name) & giving(hits, sunk)
                rest &= ~self.of(name)
            allowed |= rest & ~times[1]
            for hits, sinkings in bare.items():
                if hits:
                    allowed |= rest & giving(hits, False)
                    needs.append(Need(rest & giving(hits, False), len(sinkings), len(sinkings)))
                if any(sinkings):
                    needs.append(Need(rest & giving(hits, True), sum(sinkings)))
            clues.append(Clue(answer, kind, tuple(claims), self.of(kind) & ~allowed, tuple(needs)))
        return clues
