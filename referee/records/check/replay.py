"""Plays a parsed record through its rulebook. Checking, resuming and showing all consume this."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from attrs import define

from referee.errors import CRASH
from referee.hidden import State
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.records.record import result_of, result_text
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Entry, Played, Refused, StepResult, Waiting, run_step
from referee.rules.chance import NO_CHANCE, ChanceFeed, wanted
from referee.text import shown
from referee.turns import TABLE, Outcome


@define
class Replayed:
    """The step with that `number`, the set-up being 0, and all that is wrong with it.

    It has no `result` if it did not count. Neither has the record's end, which comes last.
    """

    number: int
    result: Played | Waiting | None
    findings: list[Finding]


def replay(record: ParsedRecord, book: Rulebook, upto: int | None = None) -> Iterator[Replayed]:
    """The set-up and the first `upto` actions, or else all of them and the record's end.

    It stops at a step that is illegal or crashes. After a false answer it goes on from the truth.
    """
    state = book.first
    moves = chain([(TABLE, None, None)], islice(record.moves, upto))
    for number, (seat, action, claim) in enumerate(moves):
        line = record.lines[number - 1] if number else record.line
        feed = ChanceFeed(given=record.outcomes(number)) if number in record.chance else NO_CHANCE
        result = run_step(book, state, seat, action, feed)
        found = [Finding(line, None, each.rule, each.message) for each in result.warnings]
        if faults := _faults(record, number, line, result):
            yield Replayed(number, None, found + faults)
            return
        assert isinstance(result, Played | Waiting)
        if isinstance(result, Played):
            if claim is not None:
                found += _faults_in_answer(book, state, result.entry, claim, line)
            state = result.state
        yield Replayed(number, result, found)
        if found and found[-1].crash:
            return
    if upto is None:
        yield Replayed(len(record.moves) + 1, None, _faults_at_end(record, state.outcome))


def verdict_on(record: ParsedRecord, book: Rulebook, upto: int | None = None) -> Verdict:
    verdict = Verdict(book.first)
    for step in replay(record, book, upto):
        if isinstance(step.result, Played):
            verdict.state, verdict.actions = step.result.state, step.number
        verdict.findings += step.findings
    return verdict


def _faults(record: ParsedRecord, number: int, line: int, result: StepResult) -> list[Finding]:
    """Why a step cannot count, each on the line of the action or of the outcome at fault."""
    outcomes = record.chance.get(number, ())
    if isinstance(result, Played):
        used = len(result.entry.outcomes)
        if used == len(outcomes):
            return []
        line, outcome = outcomes[used]
        needed = f"only {used} of these outcomes" if used else "no chance"
        what = "the action above" if number else "the set-up"
        problem = f"{shown(outcome)} is left over: {what} uses {needed}"
    elif isinstance(result, Refused):
        line = line if result.bad_outcome is None else outcomes[result.bad_outcome][0]
        return [Finding(line, "illegal", each.rule, each.message) for each in result.violations]
    elif isinstance(result, Crashed):
        return [Finding.of(line, result.error)]
    elif number == len(record.moves):
        return []  # A record may simply stop while it waits for chance.
    else:
        problem = f"an outcome is missing: a 'chance:' line must give {wanted(result.request)}"
    return [Finding(line, "illegal", "core/chance", problem)]


def _faults_in_answer(
    book: Rulebook, before: State, entry: Entry, claim: Any, line: int
) -> list[Finding]:
    verb = book.plans[type(entry.action)].verb
    answer = verb.answer
    assert answer is not None
    try:
        truth = answer.tell(entry.events)
        if claim == truth:
            return []
        if answer.judge is not None:
            everything = book.view(before, TABLE)
            everything.seat, everything.private = entry.seat, before.private.get(entry.seat)
            problem = answer.judge(everything, entry.action, claim, entry.events)
        else:
            told = "nothing" if truth is None else shown(answer.write(truth))
            problem = f"the true answer is {told}, not {shown(answer.write(claim))}"
    except CRASH as error:
        return [Finding.of(line, book.blame(error, verb.name))]
    return [Finding(line, "misreported", "core/answer", problem)] if problem else []


def _faults_at_end(record: ParsedRecord, outcome: Outcome | None) -> list[Finding]:
    if record.fault is not None:
        return [Finding.of(*record.fault)]
    result = record.result
    real = (outcome.kind, set(outcome.winners)) if outcome else ("unfinished", set())
    if result is None or real == (result.kind, set(result.winners)):
        return []
    truth = f"'{result_of(outcome)}' ({outcome.reason})" if outcome else "'unfinished'"
    problem = f"the result is {truth}, not '{result_text(result.kind, result.winners)}'"
    return [Finding(result.line, "misreported", "core/result", problem)]
