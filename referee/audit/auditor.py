"""Judges a record in which a stand-in takes the place of a seat's secret set-up.

A fault counts only if no set-up avoids it. So the verdict is that of the set-ups that get furthest.
"""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress

import attrs
from attrs import frozen

from referee.audit.completing import Chosen, Rehearsal, combinations, moved, replay_with, watched
from referee.audit.foreign import foreign_code
from referee.audit.trials import SetUpTrials
from referee.budget import Budget, Undecided
from referee.errors import Violation, crashes, fault_in, violation
from referee.faults import Fault, wordings_of
from referee.record import Tag
from referee.records.check.replay import verdict_on
from referee.records.check.report import Status
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.core_faults import core_violation
from referee.rulebook.rulebook import Rulebook
from referee.rules.solvers import Case, Proposal, Search, Solver
from referee.turns import TABLE

_STEPS_A_MOVE = 50
# An explanation changes no verdict, so it has steps of its own.
_STEPS_TO_EXPLAIN = 100_000
_STEPS_TO_DOUBT_A_RESULT = 1_000_000

_NO_PROOF = "some {} fits every answer, but being consistent does not prove honesty"
_TAKEN_AS_TRUE = "an unknown {}'s answers are taken as true while they fit, so one may be false"
_NOT_THE_LIE = (
    "the line named is the first after which no {} fits; the false answer may lie earlier, "
    "since being consistent up to there does not prove honesty"
)


@frozen(eq=False, repr=False)
class _Halt:
    """The place of a move that no choice gets past, and the verdict if one gets that far."""

    place: int
    verdict: Callable[[], Finding]
    accuses: bool = False


@frozen(eq=False, repr=False)
class _Unknown:
    """A stand-in's search, and the place of each move that its set-up answers."""

    case: Case
    search: Search
    places: list[int]


def audit(parsed: ParsedRecord, book: Rulebook, steps: int | None) -> tuple[Verdict, Chosen]:
    """The verdict, and the set-ups that it is for.

    `book` is the record's own, or a copy that counts the rules of the last replay.
    """
    assert parsed.book is not None and book.game.solver is not None
    auditor = _Auditor(parsed, parsed.book, book.game.solver, Budget(steps))
    try:
        return auditor.audit(book)
    except crashes() as error:
        crash = Finding.of(parsed.lines[auditor.stand_ins[0]], book.blame(error, "the solver"))
        return Verdict(book.first, findings=[crash]), {}


class _Auditor:
    def __init__(
        self, parsed: ParsedRecord, book: Rulebook, solver: Solver, budget: Budget
    ) -> None:
        self.parsed, self.book, self.solver, self.budget = parsed, book, solver, budget
        moves = parsed.moves
        self.stand_ins = [n for n, move in enumerate(moves) if type(move[1]) is solver.stand_in]
        self.answerers: list[tuple[str, ...]] = []
        self.known: set[int] = set()
        self.unknown: dict[int, _Unknown] = {}
        self.chosen: dict[int, Proposal] = {}
        self.stop: _Halt | None = None
        self.foreign = bool(foreign_code(book))
        self.peeked = self.meddled = self.varied = False

    def audit(self, counting: Rulebook) -> tuple[Verdict, Chosen]:
        moves, setup = self.parsed.moves, self.book.setup
        names = (self.solver.answerer(setup, seat, action) for seat, action, _ in moves)
        # A side that answers has one set-up, for which any of its seats may have stood in.
        self.answerers = [setup.sides.get(name, (name,)) if name else () for name in names]
        doubted = {moves[place][0] for place in self.stand_ins}
        answered = zip(self.parsed.lines, self.answerers, strict=True)
        self.known = {line for line, seats in answered if seats and doubted.isdisjoint(seats)}
        for place in self.stand_ins:
            if self.stop is None or place < self.stop.place:
                self._take_up(place)
        rehearsal, doubt = self._furthest(self._replay(self.chosen))
        if counting is not self.book:
            verdict_on(rehearsal.completed, counting, rehearsal.upto)
        return self._verdict(rehearsal, doubt), rehearsal.chosen

    def _replay(self, chosen: dict[int, Proposal]) -> Rehearsal:
        rehearsal = replay_with(
            self.parsed, chosen, self.stop.place if self.stop else None, self.known
        )
        if self.foreign and (rehearsal.faults or self.stop):
            self._watch(rehearsal)
        return rehearsal

    def _watch(self, rehearsal: Rehearsal) -> None:
        last = rehearsal.reach[0] if rehearsal.faults or not self.stop else self.stop.place
        peeked, meddled = watched(self.parsed, rehearsal, last)
        self.peeked |= peeked
        self.meddled |= meddled

    def _halt(self, place: int, status: Status, said: Violation) -> None:
        finding = Finding(self.parsed.lines[place], status, said)
        self.stop = _Halt(place, lambda: finding)

    def _give_up(self, place: int, why: object) -> None:
        problem = "cannot tell whether any {what} fits from here on: {why}"
        fault = Fault("undecided", problem, what=self.solver.what, why=why)
        self._halt(place, "undecided", violation("undecided", fault))

    def _take_up(self, place: int) -> None:
        """Find the set-up for one stand-in that gives the most answers."""
        book, (seat, stand_in, _) = self.book, self.parsed.moves[place]
        before = replay_with(self.parsed, self.chosen, place, self.known)
        if before.faults:
            return self._give_up(place, "the search did not get this far")
        view = book.view(before.done.state, seat)
        refusal = book.untimely(view, attrs.evolve(book.plans[type(stand_in)].verb, not_now=None))
        if view.outcome is None and seat != TABLE and (why := self.solver.misplaced(view)):
            said = violation("core/turn", why, wordings_of(self.solver.misplaced))
            return self._halt(place, "illegal", said)
        if refusal is not None:
            return self._halt(place, "illegal", refusal.violations[0])
        places = self._answered_by(seat, place)
        told = [self.parsed.moves[each][1:] for each in places]
        try:
            case = Case(SetUpTrials(book, before.done.state, seat), told, self.budget)
            self._fit(place, _Unknown(case, self.solver.search(case), places))
        except Undecided as why:
            self._give_up(place, why)
        return None

    def _answered_by(self, seat: str, start: int) -> list[int]:
        moves, places = self.parsed.moves, []
        for place in range(start, self._end()):
            if seat not in self.answerers[place]:
                continue
            if moves[place][2] is None:
                problem = "{seat}'s {what} is unknown, so this needs its answer, after '->'"
                fault = Fault("answer-needed", problem, seat=seat, what=self.solver.what)
                self._halt(place, "unreadable", violation("unreadable", fault))
                break
            places.append(place)
        return places

    def _fit(self, place: int, unknown: _Unknown) -> None:
        """Bisect for the most answers that fit. A hard question gets half of the steps left."""
        fitting, probe = -1, len(unknown.places)
        failing, doubt = probe + 1, None
        while failing - fitting > 1:
            found, why = None, "the search ran out of its budget of steps"
            try:
                with self.budget.at_most(self.budget.left // 2):
                    found, why = unknown.search.fit(probe), ""
            except Undecided as error:
                why = str(error)
            if found is None:
                failing, doubt = probe, why
            else:
                fitting, self.chosen[place], self.unknown[place] = probe, found, unknown
            probe = (fitting + failing) // 2
        if doubt is None:
            return
        last = unknown.places[fitting] if fitting >= 0 else place
        if doubt:
            self._give_up(last, doubt)
        else:
            self.stop = _Halt(last, lambda: self._impossible(unknown, last, failing), True)

    def _impossible(self, unknown: _Unknown, place: int, answers: int) -> Finding:
        parsed, what, seat = self.parsed, self.solver.what, unknown.case.view.seat
        unknown.case.budget = Budget(_STEPS_TO_EXPLAIN)
        culprits, reason = unknown.search.explain(answers)
        lines = sorted({parsed.lines[unknown.places[n]] for n in culprits})
        # In JSON a whole game is on one line.
        named = lines if len(lines) > 1 and not parsed.places.locate(lines[0]).path else []
        cells = reason.facts.get("cells", []) if isinstance(reason, Fault) else []
        facts = {"answers": answers, "reason": str(reason), "lines": named, "cells": cells}
        said = core_violation("core/answer", Fault("nothing-fits", what=what, seat=seat, **facts))
        return Finding(parsed.lines[place], "misreported", said)

    def _furthest(self, best: Rehearsal) -> tuple[Rehearsal, Undecided | None]:
        """Search on while a fault stands that some other choice may avoid."""
        try:
            while best.faults and self.unknown:
                # Once a proposal is rejected, the solver's idea of which are alike is no guide.
                self.peeked |= best.reach[0] in best.chosen
                end, peeked = best.reach[0] + best.reach[1], self.peeked
                # What gives every answer is likeliest to be the truth, so it is tried first.
                better = None
                with suppress(Undecided), self.budget.at_most(self.budget.left // 4):
                    better = self._other(best, self._end(), end)
                better = better or self._other(best, end, end)
                if better is None and peeked == self.peeked:
                    break
                best = better or best
        except Undecided as doubt:
            return best, doubt
        return best, None

    def _end(self) -> int:
        return self.stop.place if self.stop else len(self.parsed.moves)

    def _other(
        self, best: Rehearsal, fitting: int, horizon: int, any_end: bool = False
    ) -> Rehearsal | None:
        """A choice that answers the moves before `fitting` and gets further, or ends otherwise."""
        others = {
            place: each.search.others(
                bisect_left(each.places, fitting), bisect_left(each.places, horizon), self.peeked
            )
            for place, each in self.unknown.items()
        }
        for chosen in combinations(best.chosen, others):
            self.budget.spend(_STEPS_A_MOVE * moved(self._end(), chosen) * (1 + 3 * self.foreign))
            rehearsal = self._replay(dict(chosen))
            self.varied |= rehearsal.faults != best.faults
            if rehearsal.reach > best.reach:
                self.varied = False
                return rehearsal
            if any_end and not rehearsal.faults and _result(rehearsal) != _result(best):
                return rehearsal
        return None

    def _verdict(self, rehearsal: Rehearsal, doubt: Undecided | None) -> Verdict:
        parsed, what, done = self.parsed, self.solver.what, rehearsal.done
        found = list(rehearsal.faults) or ([self.stop.verdict()] if self.stop else [])
        if found and found[0].rule == "core/answer" and rehearsal.faults:
            # The true answer for an invented set-up is nobody's business.
            done = verdict_on(
                rehearsal.completed, self.book, moved(rehearsal.reach[0], rehearsal.chosen)
            )
            said = core_violation("core/answer", Fault("nothing-gives-it", what=what))
            found = [attrs.evolve(found[0], said=said)]
        elif rehearsal.faults and self.varied:
            found = [_under_one_of_many(finding, what) for finding in found]
        if self.meddled and (rehearsal.faults or (self.stop and self.stop.accuses)):
            doubt = Undecided("a house rule acts on it in a way that the search cannot follow")
        if doubt is not None:
            problem = "cannot tell whether any {what} gets past {rule} here: {why}"
            fault = Fault("undecided-rule", problem, what=what, rule=found[0].rule, why=doubt)
            found = [Finding(found[0].line, "undecided", violation("undecided", fault))]
        # Advice about an invented set-up is about nothing that happened.
        invented = {parsed.lines[place] for place in rehearsal.chosen}
        kept = [f for f in done.findings if f not in rehearsal.faults and f.line not in invented]
        done.findings = kept + found
        if not done.problems:
            return self._consistent(rehearsal)
        note = None
        if found and found[0].rule == "core/answer":
            note = _NOT_THE_LIE.format(what)
        elif rehearsal.faults and not doubt:
            note = _TAKEN_AS_TRUE.format(what)
        return attrs.evolve(done, note=note, sure_of_outcome=not self.varied and not doubt)

    def _consistent(self, rehearsal: Rehearsal) -> Verdict:
        parsed, what, sure = self.parsed, self.solver.what, True
        if rehearsal.done.state.outcome is not None and parsed.result is None:
            if self.foreign:
                self._watch(rehearsal)
            sure, end = False, self._end()
            with suppress(Undecided), self.budget.at_most(_STEPS_TO_DOUBT_A_RESULT):
                sure = self._other(rehearsal, end, end, any_end=True) is None
        if not sure:
            said = core_violation("core/result", Fault("uncertain", what=what))
            rehearsal.done.find(parsed.lines[-1], None, said)
        record = rehearsal.completed.record()
        tags = (Tag("witness for", parsed.moves[place][0]) for place in rehearsal.chosen)
        witness = attrs.evolve(record, tags=(*record.tags, *tags))
        return attrs.evolve(
            rehearsal.done, witness=witness, note=_NO_PROOF.format(what), sure_of_outcome=sure
        )


def _under_one_of_many(finding: Finding, what: str) -> Finding:
    start = "no {unknown} that fits the answers makes this right; with one of them, {}"
    fault = fault_in(finding.said).within(start, unknown=what)
    return attrs.evolve(finding, said=violation(finding.rule, fault))


def _result(rehearsal: Rehearsal) -> object:
    outcome = rehearsal.done.state.outcome
    return outcome and (outcome.kind, outcome.winners)
