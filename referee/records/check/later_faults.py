"""Looks for more faults after an illegal move, without blaming a later move for that one.

A record does not say whether its program carried the move out or dropped it, so both readings are
followed. A later fault counts only if every reading that has held so far finds it.
"""

from bisect import bisect_right
from collections.abc import Iterator
from math import inf

from attrs import evolve, frozen

from referee.errors import PluginError, Violation
from referee.hidden import State
from referee.records.check.attempts import fault_in_attempt
from referee.records.check.replay import faults_in_answer, replay
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Played, run_step
from referee.rules.chance import ChanceFeed
from referee.rules.checks import Check

_MOST_READINGS = 16
_SPOILT = "play is not judged past this line, since an earlier fault may have changed the position"
# What any difference in the position leads to, sooner or later.
_SYMPTOMS = "core/answer", "core/result", "core/turn", "core/game-over", "core/chance"

Lie = tuple[State, State]
"""The true states before and after a move whose answer was false."""


@frozen(eq=False, repr=False)
class _Snag:
    """The first step of a reading that has faults, and the states before and after it."""

    number: int
    faults: list[Finding]
    before: State
    after: State | None
    # What is wrong with the attempts on the way.
    attempts: list[Finding]


def add_later_faults(record: ParsedRecord, verdict: Verdict, audited: bool) -> None:
    """Add the faults that lie beyond the point at which the verdict stopped."""
    illegal = [found for found in verdict.problems if found.status == "illegal"]
    if illegal and (line := _past(record, verdict, illegal, audited)) is not None:
        verdict.find(line, None, Violation("not-judged", _SPOILT))
    known = {(found.line, found.status) for found in verdict.findings}
    unread = [Finding.of(*fault) for fault in (record.fault, *record.later_faults()) if fault]
    verdict.findings += [found for found in unread if (found.line, found.status) not in known]


def _past(
    record: ParsedRecord, verdict: Verdict, illegal: list[Finding], audited: bool
) -> int | None:
    """Go past the first illegal move, and give the line past which nothing can be told, if any."""
    book, line = record.book, illegal[0].line
    assert book is not None
    number = bisect_right(record.lines, line)
    first = _Snag(number, illegal, verdict.state, None, [])
    lies = [] if audited else list(_lies_in(record, book))
    lied = any(found.rule == "core/answer" for found in verdict.problems)
    if lied and _may_follow_from(lies, record, book, first):
        verdict.findings = [evolve(f, status=None) if f in illegal else f for f in verdict.findings]
        return line
    if number == len(record.moves) and record.result is None and not record.attempts:
        return None
    if audited or not number or verdict.actions != number - 1:
        return line
    return _follow(evolve(record, fault=None), book, first, lies, verdict.findings)


def _follow(
    record: ParsedRecord, book: Rulebook, first: _Snag, lies: list[Lie], found: list[Finding]
) -> int | None:
    """Go from one stop to the next in all readings at once, and add their faults to `found`."""
    stops, murky = [first], False
    while True:
        number, readings = stops[0].number, list[State]()
        for stop in stops:
            if stop.after is not None:
                lies.append((stop.before, stop.after))
                states = [stop.after]
            elif played := _carried_out(record, book, stop):
                murky |= _is_murky(record, book, stop, played)
                states = [played.state, stop.before]
            else:
                return stop.faults[0].line
            readings += [state for state in states if state not in readings]
        if len(readings) > _MOST_READINGS:
            return stops[0].faults[0].line
        stops = [_next_stop(record, book, number, state) for state in readings]
        furthest = max(map(_reach, stops))
        stops = [stop for stop in stops if _reach(stop) == furthest]
        if not lies and not murky:
            found += _agreed([stop.attempts for stop in stops])
        if not stops[0].faults:
            return None
        faults = _agreed([stop.faults for stop in stops])
        doubtful = not faults or (murky and faults[0].rule in _SYMPTOMS)
        if doubtful or (lies and _may_follow_from(lies, record, book, stops[0])):
            return record.lines[stops[0].number - 2]
        found += faults
        if stops[0].number > len(record.moves):
            return None


def _lies_in(record: ParsedRecord, book: Rulebook) -> Iterator[Lie]:
    state = book.first
    for step in replay(record, book):
        if isinstance(step.result, Played):
            if any(found.rule == "core/answer" for found in step.findings):
                yield state, step.result.state
            state = step.result.state


def _may_follow_from(lies: list[Lie], record: ParsedRecord, book: Rulebook, stop: _Snag) -> bool:
    """Whether a fault may be an honest move of a player who believed a false answer.

    It is not if it lies in the move's own cells, and no falsely answered move has made it a fault.
    """
    if stop.after is not None:
        return False  # It is a false answer itself.
    if any(each.rule in _SYMPTOMS or not each.said.facts.get("cells") for each in stop.faults):
        return True
    seat, action, _ = record.moves[stop.number - 1]

    def refuses(rule: str, state: State) -> bool:
        check = book.active.rules[rule]
        assert isinstance(check, Check)
        with book.blaming(rule):
            return check.run(book.view(state, seat), action) is not None

    try:
        return any(
            refuses(each.rule, after) and not refuses(each.rule, before)
            for each in stop.faults
            for before, after in lies
        )
    except PluginError:
        return True


def _reach(stop: _Snag) -> tuple[int, bool, bool]:
    return stop.number, not stop.faults, stop.after is not None


def _agreed(each: list[list[Finding]]) -> list[Finding]:
    def kind(found: Finding) -> tuple[object, ...]:
        return found.line, found.rule, found.said.code

    common = set.intersection(*({kind(found) for found in faults} for faults in each))
    return [found for found in each[0] if kind(found) in common]


def _carried_out(record: ParsedRecord, book: Rulebook, stop: _Snag) -> Played | None:
    """An illegal move as if it were legal. None if it cannot be carried out at all."""
    if stop.faults[0].crash or stop.faults[0].rule in ("core/chance", "core/game-over"):
        return None
    seat, action, _ = record.moves[stop.number - 1]
    feed = ChanceFeed(given=record.outcomes(stop.number))
    result = run_step(book, stop.before, seat, action, feed, judged=True)
    return result if isinstance(result, Played) else None


def _is_murky(record: ParsedRecord, book: Rulebook, stop: _Snag, played: Played) -> bool:
    """Whether a program may have made something else of an illegal move than either reading.

    Ships that overlap may answer for each other, and a cell off the board may wrap round.
    """
    _, action, claim = record.moves[stop.number - 1]
    grid = book.setup.grid
    named = {cell for found in stop.faults for cell in found.said.facts.get("cells", ())}
    return bool(
        book.plans[type(action)].verb.secret
        or (grid and named - set(map(str, grid.cells)))
        or (claim is not None and faults_in_answer(book, stop.before, played.entry, claim, 0))
    )


def _next_stop(record: ParsedRecord, book: Rulebook, number: int, state: State) -> _Snag:
    attempts: list[Finding] = []
    tried = bisect_right(record.attempts, record.lines[number - 1], key=lambda each: each.line)
    for step in replay(record, book, after=(number, state)):
        line = record.lines[step.number - 1] if step.number <= len(record.lines) else inf
        while tried < len(record.attempts) and record.attempts[tried].line < line:
            if found := fault_in_attempt(book, record.attempts[tried], state):
                attempts.append(found)
            tried += 1
        after = step.result.state if isinstance(step.result, Played) else None
        if faults := [each for each in step.findings if each.status]:
            return _Snag(step.number, faults, state, None if faults[0].crash else after, attempts)
        state = after or state
    return _Snag(len(record.moves) + 1, [], state, None, attempts)
