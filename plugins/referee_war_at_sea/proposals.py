"""Finds the legal fleet nearest to the points in a collection, or proves that there is none.

Sums say which choices can still end on a given total, so the game's own rules never make the search
turn back. Every card is taken in a real match all the same, since a house rule may refuse it.
"""

from collections.abc import Iterator, Sequence
from random import Random

from attrs import evolve, frozen

from referee import Match
from referee.dice import sample
from referee.text import count
from referee_war_at_sea.actions import Lock, Take
from referee_war_at_sea.collection import Collection, Entry
from referee_war_at_sea.fleets import SEAT, Line, Verdict, tally
from referee_war_at_sea.nations import SIDES, Side
from referee_war_at_sea.quotas import counted

# In rulings. Only a house rule, or a fleet past the limit on cards, can use them up.
_BUDGET = 30_000
_FIRST_TRY = 3_000
_LATER_TRY = 150
_LATER_TRIES = 20


@frozen
class Proposal:
    """A fleet, or none and `why`.

    It is `proved` unless the search gave up on a better one. `left_out` says why the rules refuse
    some of the collection's cards altogether.
    """

    fleet: tuple[Entry, ...]
    proved: bool
    why: str = ""
    left_out: tuple[str, ...] = ()


def propose(match: Match, collection: Collection, seed: int | None = None) -> Proposal:
    """The best fleet of one side, once the player has rolled. A seed picks among equal ones."""
    options = match.view(SEAT).options
    year, by_side = options["year"], {}
    in_time = [e for e in collection.entries if not year or (e.card.year or 0) <= year]
    present = [side for side in SIDES if any(e.card.side == side for e in in_time)]
    sides: Sequence[Side | None] = [options["side"]] if options["side"] or not present else present
    for side in sides:
        entries = [entry for entry in in_time if entry.card.side in (side, None)]
        by_side[side] = _propose(match, entries, seed)
    found = list(by_side.values())
    proved = all(proposal.proved for proposal in found)
    best = max(found[::-1] if (seed or 0) % 2 else found, key=_points)
    if best.fleet or (len(found) == 1 and len(entries) == len(collection.entries)):
        return evolve(best, proved=proved)
    until = f" up to {year}" if year else ""
    whys = (f"for the {side or 'cards'}{until}, {each.why}" for side, each in by_side.items())
    return evolve(best, proved=proved, why="; ".join(whys))


def _points(proposal: Proposal) -> int:
    return sum(entry.card.points * entry.copies for entry in proposal.fleet)


def _propose(match: Match, entries: Sequence[Entry], seed: int | None) -> Proposal:
    view, rng = match.view(SEAT), Random(seed or 0)
    figures = tally(view, entries)
    needed = figures.needed if view.setup.enforces("quota") else 0
    usable, left_out = [], []
    for line in figures.lines:
        if line.entry.card.points > figures.allowed:
            continue
        if ruling := match.judge(SEAT, Take(line.entry.card)):
            usable.append(line)
        else:
            left_out.append(f"{line.entry.card.name} is left out: {ruling}")
    lines = usable if seed is None else sample(rng, usable, len(usable))
    first = _Search(lines, needed, figures.allowed)
    budget, proved, totals = _BUDGET, True, first.totals()
    for total in totals:
        search, effort = first, _FIRST_TRY
        for _ in range(1 + _LATER_TRIES):
            fleet = search.run(match, total, effort)
            if fleet is not None:
                return Proposal(fleet, proved, left_out=tuple(left_out))
            budget -= effort - search.effort
            if search.effort > 0 or budget <= 0:
                break
            effort = _LATER_TRY
            search = _Search(sample(rng, lines, len(lines)), needed, figures.allowed)
        proved = proved and search.effort > 0
        if budget <= 0:
            proved = False
            break
    if not totals:
        why = _why_not(figures, usable, first.counting[0])
    elif proved:
        why = f"every fleet that meets the points and the quota is refused, as by {first.refusal}"
    else:
        why = f"the search gave up; the fleets that it tried were refused, as by {first.refusal}"
    return Proposal((), proved, why, tuple(left_out))


class _Search:
    """A set of sums is an int, with bit n set if some cards add up to n."""

    def __init__(self, lines: Sequence[Line], needed: int, allowed: int) -> None:
        self.needed, self.allowed = needed, allowed
        self.for_quota = [line.entry for line in lines if line.counts]
        self.others = [line.entry for line in lines if not line.counts]
        self.counting, self.filling = self._sums(self.for_quota), self._sums(self.others)
        self.effort, self.refusal = 0, ""
        self.total = self.handovers = 0

    def _sums(self, entries: Sequence[Entry]) -> list[int]:
        """For each place, the sums that the entries from there on can make."""
        sums, within = [1], (2 << self.allowed) - 1
        for entry in reversed(entries):
            reach, left, batch = sums[-1], self._most(entry, 0), 1
            while left:
                batch = min(batch, left)
                reach = (reach | reach << batch * entry.card.points) & within
                left, batch = left - batch, batch * 2
            sums.append(reach)
        return sums[::-1]

    def _most(self, entry: Entry, spent: int) -> int:
        return min(entry.copies, (self.allowed - spent) // max(1, entry.card.points))

    def totals(self) -> list[int]:
        """The points of all the fleets that meet the quota, highest first."""
        reach = 0
        for spent in range(self.needed, self.allowed + 1):
            if self.counting[0] >> spent & 1:
                reach |= self.filling[0] << spent
        return [total for total in range(self.allowed, 0, -1) if reach >> total & 1]

    def run(self, match: Match, total: int, effort: int) -> tuple[Entry, ...] | None:
        """A fleet of just so many points. With none, and effort to spare, there is none."""
        self.total, self.effort = total, effort
        # The points of quota cards from which the other cards can make up the total.
        ways = (n for n in range(self.needed, total + 1) if self.filling[0] >> (total - n) & 1)
        self.handovers = sum(1 << spent for spent in ways)
        fleet: list[Entry] = []
        path = [(match, self._steps(0, 0))]
        while path and self.effort > 0:
            if (step := next(path[-1][1], None)) is None:
                path.pop()
                del fleet[-1:]
                continue
            entry, place, spent = step
            if (after := self._taking(path[-1][0], entry, spent == total)) is not None:
                if spent == total:
                    return (*fleet, entry)
                fleet.append(entry)
                path.append((after, self._steps(place, spent)))
        return None

    def _taking(self, match: Match, entry: Entry, last: bool) -> Match | None:
        self.effort -= 1
        if ruling := match.judge(SEAT, take := Take(entry.card, entry.copies)):
            match = match.fork()
            match.play(SEAT, take)
            if not last or (ruling := match.judge(SEAT, Lock())):
                return match
        self.refusal = str(ruling.violations[0])
        return None

    def _steps(self, start: int, spent: int) -> Iterator[tuple[Entry, int, int]]:
        """Each next entry that can lead to the total, with the place and the points after it.

        Places run through the quota's cards and then the others. The others are tried first once
        the quota is met, and few copies before many, which makes for a mixed fleet.
        """
        split = len(self.for_quota)
        if spent >= self.needed:
            rest = max(0, start - split)
            for entry, place, after in self._among(self.others, self.filling, rest, spent):
                yield entry, split + place, after
        yield from self._among(self.for_quota, self.counting, start, spent)

    def _among(
        self, entries: Sequence[Entry], sums: Sequence[int], start: int, spent: int
    ) -> Iterator[tuple[Entry, int, int]]:
        goals = self.handovers if entries is self.for_quota else 1 << self.total
        for place in range(start, len(entries)):
            if not sums[place] << spent & goals:
                return
            card = entries[place].card
            for copies in range(1, self._most(entries[place], spent) + 1):
                after = spent + copies * card.points
                if sums[place + 1] << after & goals:
                    yield Entry(card, copies), place + 1, after


def _why_not(figures: Verdict, usable: Sequence[Line], sums: int) -> str:
    share, needed, allowed = figures.quota, figures.needed, figures.allowed
    if share is None or not needed:
        return f"no card of the collection can be taken within {count(allowed, 'point')}"
    wanted = f"{share} takes {count(needed, 'point')} in {counted(share)}"
    owned = figures.counted
    if owned < needed:
        return f"{wanted}, and the collection has {owned}, which is {needed - owned} short"
    which = "the collection's" if len(usable) == len(figures.lines) else "those that can be taken"
    return (
        f"{wanted}, and no choice of {which} comes to between {needed} and {allowed}: "
        f"the most that fits is {sums.bit_length() - 1}"
    )
