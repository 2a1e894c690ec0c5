"""Looks for more faults after an illegal move, without blaming a later move for that one.

A record does not say whether its program carried the move out or dropped it, so both readings are
followed. A later fault counts only if every reading that has held so far finds it.
"""

from bisect import bisect_right

from attrs import evolve, frozen

from referee.errors import Violation
from referee.hidden import State
from referee.records.check.attempts import fault_in_attempt
from referee.records.check.replay import faults_in_answer, replay
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Played, run_step
from referee.rules.chance import ChanceFeed

_MOST_READINGS = 16
_SPOILT = "play is not judged past this line, since an earlier fault may have changed the position"
# What any difference in the position leads to, sooner or later.
_SYMPTOMS = "core/answer", "core/result", "core/turn", "core/game-over", "core/chance"


@frozen
class _Stop:
    """The first step of a reading that has faults, and the states before and after it."""

    number: int
    faults: list[Finding]
    before: State
    after: State | None
    # What is wrong with the attempts on the way.
    attempts: list[Finding]


def go_on(record: ParsedRecord, verdict: Verdict, audited: bool) -> None:
    """Add the faults that lie beyond the point at which the verdict stopped."""
    assert record.book is not None
    problems = verdict.problems
    illegal = next((found for found in problems if found.status == "illegal"), None)
    number = bisect_right(record.lines, illegal.line) if illegal else 0
    if illegal and number < len(record.moves) + bool(record.result):
        # After a false answer, the players' position was not the true one even before this move.
        lied = any(found.rule == "core/answer" for found in problems)
        if audited or lied or not number or verdict.actions != number - 1:
            spoilt: int | None = illegal.line
        else:
            faults = [found for found in problems if found.line >= illegal.line]
            first = _Stop(number, faults, verdict.state, None, [])
            spoilt = _follow(record, record.book, first, verdict.findings)
        if spoilt is not None:
            verdict.find(spoilt, None, Violation("not-judged", _SPOILT))
    known = {(found.line, found.status) for found in verdict.findings}
    unread = [Finding.of(*fault) for fault in (record.fault, *record.later_faults) if fault]
    verdict.findings += [found for found in unread if (found.line, found.status) not in known]


def _follow(record: ParsedRecord, book: Rulebook, first: _Stop, found: list[Finding]) -> int | None:
    """Add to `found`, and give the line past which nothing can be told, if there is one."""
    record, stops, lied, murky = evolve(record, fault=None), [first], False, False
    while True:
        number, line = stops[0].number, stops[0].faults[0].line
        readings: list[State] = []
        for stop in stops:
            states = [stop.after] if stop.after else _readings(record, book, stop)
            if not states:
                return line
            readings += [state for state in states if state not in readings]
            lied |= stop.after is not None
            murky |= stop.after is None and _is_murky(record, book, stop)
        if len(readings) > _MOST_READINGS:
            return line
        stops = [_next_stop(record, book, number, state) for state in readings]
        furthest = max(map(_reach, stops))
        stops = [stop for stop in stops if _reach(stop) == furthest]
        if not lied and not murky:
            found += _agreed([stop.attempts for stop in stops])
        if not stops[0].faults:
            return None
        faults, at_end = _agreed([stop.faults for stop in stops]), furthest[0] > len(record.moves)
        if (
            not faults
            or (murky and faults[0].rule in _SYMPTOMS)
            or (lied and faults[0].rule != "core/answer")
        ):
            return record.lines[furthest[0] - 2]
        found += faults
        if at_end:
            return None


def _reach(stop: _Stop) -> tuple[int, bool, bool]:
    return stop.number, not stop.faults, stop.after is not None


def _agreed(each: list[list[Finding]]) -> list[Finding]:
    def kind(found: Finding) -> tuple[object, ...]:
        return found.line, found.rule, found.said.code

    common = set.intersection(*({kind(found) for found in faults} for faults in each))
    return [found for found in each[0] if kind(found) in common]


def _carried_out(record: ParsedRecord, book: Rulebook, stop: _Stop) -> Played | None:
    seat, action, _ = record.moves[stop.number - 1]
    feed = ChanceFeed(given=record.outcomes(stop.number))
    result = run_step(book, stop.before, seat, action, feed, judged=True)
    return result if isinstance(result, Played) else None


def _readings(record: ParsedRecord, book: Rulebook, stop: _Stop) -> list[State]:
    """Where an illegal move may have led. Nowhere known, if it cannot be carried out."""
    if stop.faults[0].crash or stop.faults[0].rule in ("core/chance", "core/game-over"):
        return []
    played = _carried_out(record, book, stop)
    return [played.state, stop.before] if played else []


def _is_murky(record: ParsedRecord, book: Rulebook, stop: _Stop) -> bool:
    """Whether a program may have made something else of an illegal move than either reading.

    Ships that overlap may answer for each other, and a cell off the board may wrap round.
    """
    _, action, claim = record.moves[stop.number - 1]
    played, grid = _carried_out(record, book, stop), book.setup.grid
    assert played is not None
    named = {cell for found in stop.faults for cell in found.said.facts.get("cells", ())}
    return bool(
        book.plans[type(action)].verb.secret
        or (grid and named - set(map(str, grid.cells)))
        or (claim is not None and faults_in_answer(book, stop.before, played.entry, claim, 0))
    )


def _next_stop(record: ParsedRecord, book: Rulebook, number: int, state: State) -> _Stop:
    attempts: list[Finding] = []
    tried = bisect_right(record.attempts, record.lines[number - 1], key=lambda each: each.line)
    for step in replay(record, book, after=(number, state)):
        for attempt in record.attempts[tried:]:
            if step.number <= len(record.lines) and attempt.line > record.lines[step.number - 1]:
                break
            tried += 1
            attempts += filter(None, [fault_in_attempt(book, attempt, state)])
        after = step.result.state if isinstance(step.result, Played) else None
        if faults := [found for found in step.findings if found.status]:
            return _Stop(step.number, faults, state, None if faults[0].crash else after, attempts)
        state = after or state
    return _Stop(len(record.moves) + 1, [], state, None, attempts)
