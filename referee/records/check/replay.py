"""Plays a parsed record through its rulebook. Checking, resuming and showing all consume this."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import Any

from attrs import define

from referee.errors import crashes, violation
from referee.faults import Fault, wordings_of
from referee.hidden import State
from referee.record import result_of, result_text
from referee.records.check.forced import ForcedMoves, Stretch
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.core_faults import core_violation
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import (
    Accepted,
    Crashed,
    Entry,
    Played,
    Refused,
    StepResult,
    Waiting,
    run_step,
)
from referee.rules.chance import NO_CHANCE, ChanceFeed
from referee.turns import TABLE, Outcome


@define(eq=False, repr=False)
class ReplayedStep:
    """The step with that `number`, the set-up being 0, and all that is wrong with it.

    It has no `result` if it did not count. Neither has the record's end, which comes last, nor a
    line that writes out a `forced` move: that is part of the step before, with its outcomes.
    If the record implies moves after it, `result` is the last of them, and `earlier` has the rest,
    from the step's own on.
    """

    number: int
    result: Played | Waiting | None
    findings: list[Finding]
    forced: bool = False
    earlier: tuple[Played, ...] = ()


def replay(
    record: ParsedRecord,
    book: Rulebook,
    upto: int | None = None,
    after: tuple[int, State] | None = None,
) -> Iterator[ReplayedStep]:
    """The set-up and the first `upto` actions, or else all of them and the record's end.

    It stops at a step that is illegal or crashes. After a false answer it goes on from the truth.
    Given a step's number and a state, it starts `after` that step, from that state.
    """
    first, state = (after[0] + 1, after[1]) if after else (0, book.new_state())
    forced, stretch = (
        ForcedMoves(record, book, lambda end: not _faults_in_result(record, end)),
        None,
    )
    moves = chain([(TABLE, None, None)], islice(record.moves, upto))
    steps = zip(count(), chain([record.line], record.lines), moves, strict=False)
    chance, implies = record.chance, book.game.implied is not None
    for number, line, (seat, action, claim) in islice(steps, first, None):
        if stretch and number <= stretch.last:
            faults = _faults_in_stretch(record, stretch, line) if number == stretch.last else []
            yield ReplayedStep(number, None, faults, forced=not faults)
            if faults:
                return
            continue
        has_chance = number in chance
        feed = ChanceFeed(given=record.outcomes(number)) if has_chance else NO_CHANCE
        result = own = run_step(book, state, seat, action, feed)
        found = [Finding(line, None, each) for each in result.warnings] if result.warnings else []
        earlier: tuple[Played, ...] = ()
        if has_chance or implies or not isinstance(result, Played) or result.entry.forced:
            if isinstance(result, Accepted) and (implies or result.entry.forced):
                stretch = forced.stretch(state, (seat, action), number, result)
                counted, faults = _counted(record, stretch, line)
                result, earlier = counted.result, counted.earlier
                own = earlier[0] if earlier else result
            else:
                faults = _faults(record, number, line, result, chance.get(number, ()))
            if faults:
                yield ReplayedStep(number, None, found + faults)
                return
            assert isinstance(result, Accepted)
        if claim is not None and isinstance(own, Played):
            found += faults_in_answer(book, state, own.entry, claim, line)
        if isinstance(result, Played):
            state = result.state
        yield ReplayedStep(number, result, found, False, earlier)
        if found and found[-1].crash:
            return
    if upto is None:
        yield ReplayedStep(len(record.moves) + 1, None, _faults_at_end(record, state.outcome))


def verdict_on(record: ParsedRecord, book: Rulebook, upto: int | None = None) -> Verdict:
    verdict = Verdict(book.first)
    for step in replay(record, book, upto):
        if isinstance(step.result, Played):
            verdict.state, verdict.actions = step.result.state, step.number
        elif step.earlier:
            verdict.state, verdict.actions = step.earlier[-1].state, step.number
        elif step.forced and verdict.actions == step.number - 1:
            verdict.actions = step.number
        if step.findings:
            verdict.findings += step.findings
    return verdict


def _counted(record: ParsedRecord, stretch: Stretch, line: int) -> tuple[Stretch, list[Finding]]:
    """As much of a stretch as counts, and why its first line cannot."""
    faults = _faults_in_stretch(record, stretch, line)
    if stretch.shorter is None:
        return stretch, faults
    # A fault is the last line's, and the step counts as far as the line before.
    return stretch.shorter if faults else stretch, []


def _faults_in_stretch(record: ParsedRecord, stretch: Stretch, line: int) -> list[Finding]:
    return _faults(record, stretch.last, line, stretch.result, stretch.outcomes)


def _faults(
    record: ParsedRecord,
    number: int,
    line: int,
    result: StepResult,
    outcomes: Sequence[tuple[int, str]],
) -> list[Finding]:
    """Why a step cannot count, each on the line of the action or of the outcome at fault."""
    if isinstance(result, Played):
        used = len(result.entry.outcomes)
        if used == len(outcomes):
            return []
        line, outcome = outcomes[used]
        fault = Fault("left-over", outcome=outcome, used=used, in_set_up=not number)
    elif isinstance(result, Refused):
        line = line if result.bad_outcome is None else outcomes[result.bad_outcome][0]
        return [Finding(line, "illegal", each) for each in result.violations]
    elif isinstance(result, Crashed):
        return [Finding.of(line, result.error)]
    elif number == len(record.moves):
        return []  # A record may simply stop while it waits for chance.
    else:
        fault = Fault("missing", what=result.request.what, why=result.request.why)
    return [Finding(line, "illegal", core_violation("core/chance", fault))]


def faults_in_answer(
    book: Rulebook, before: State, entry: Entry, claim: Any, line: int
) -> list[Finding]:
    verb = book.plans[type(entry.action)].verb
    answer = verb.answer
    assert answer is not None
    try:
        truth = answer.tell(entry.events)
        if claim == truth:
            return []
        expected = None if truth is None else answer.write(truth)
        if answer.judge is None:
            fault = Fault("false-answer", expected=expected, got=answer.write(claim))
            said = core_violation("core/answer", fault)
        else:
            everything = book.view(before, TABLE)
            everything.seat, everything.private = entry.seat, before.private.get(entry.seat)
            if not (problem := answer.judge(everything, entry.action, claim, entry.events)):
                return []
            said = violation("core/answer", problem, wordings_of(answer.judge))
    except crashes() as error:
        return [Finding.of(line, book.blame(error, verb.name))]
    return [Finding(line, "misreported", said, truth=expected)]


def _faults_at_end(record: ParsedRecord, outcome: Outcome | None) -> list[Finding]:
    if record.fault is not None:
        return [Finding.of(*record.fault)]
    return _faults_in_result(record, outcome)


def _faults_in_result(record: ParsedRecord, outcome: Outcome | None) -> list[Finding]:
    result = record.result
    real = (outcome.kind, set(outcome.winners)) if outcome else ("unfinished", set())
    if result is None or real == (result.kind, set(result.winners)):
        return []
    expected, got = result_of(outcome) or "unfinished", result_text(result.kind, result.winners)
    fault = Fault("false-result", expected=expected, got=got, reason=outcome and outcome.reason)
    return [Finding(result.line, "misreported", core_violation("core/result", fault))]
