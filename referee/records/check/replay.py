"""Plays a game that has been read through its rulebook, keeping no snapshots."""

from typing import Any

from attrs import Factory, define, frozen

from referee.errors import CRASH, PluginError
from referee.hidden import State
from referee.match.sources import TableDice
from referee.records.check.report import Status
from referee.records.read.parsed import ParsedRecord
from referee.records.record import result_of, result_text
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.ruling import LEGAL
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, Impossible, Paused
from referee.rules.step import AnyStep
from referee.text import shown
from referee.turns import TABLE

_NO_LUCK = ChanceFeed(TableDice())


@frozen
class Finding:
    """A problem, with the status that it gives a game if it is the first; None for a warning."""

    line: int
    status: Status | None
    rule: str
    message: str


@define
class Replay:
    """How far a record got: the `state` after so many `actions`, and what was found on the way."""

    state: State
    actions: int = 0
    findings: list[Finding] = Factory(list)
    crash: PluginError | None = None

    def find(self, line: int, status: Status | None, rule: str, message: str) -> None:
        self.findings.append(Finding(line, status, rule, message))

    @property
    def problems(self) -> list[Finding]:
        return sorted((f for f in self.findings if f.status), key=lambda finding: finding.line)


def replay(reading: ParsedRecord, book: Rulebook, upto: int | None = None) -> Replay:
    """Judge the first `upto` actions, or else all of them and the result."""
    done = Replay(book.first)
    line = reading.line
    moves, chance, view, judge = reading.moves, reading.chance, book.view, book.judge
    try:
        going = _step(reading, book, done, 0, line, TABLE, None) is not None
        for number, (seat, action, claim) in enumerate(moves[:upto] if going else (), 1):
            line, before = reading.lines[number - 1], done.state
            ruling = judge(view(before, seat), action)
            if ruling is not LEGAL:
                for warning in ruling.warnings:
                    done.find(line, None, warning.rule, warning.message)
                for violation in ruling.violations:
                    done.find(line, "illegal", violation.rule, violation.message)
                if ruling.violations:
                    return done
            step = _step(reading, book, done, number, line, seat, action, number in chance)
            if step is None:
                break
            done.actions = number
            if claim is not None and (fault := _false(book, before, step, action, claim)):
                done.find(line, "misreported", "core/answer", fault)
    except PluginError as error:
        done.crash = error
        done.find(line, "crashed", "crashed", str(error))
        return done
    if upto is None and not any(finding.status == "illegal" for finding in done.findings):
        _finish(reading, done)
    return done


def _step(
    reading: ParsedRecord,
    book: Rulebook,
    done: Replay,
    number: int,
    line: int,
    seat: str,
    action: Action | None,
    has_outcomes: bool = True,
) -> AnyStep | None:
    """Take one step with the record's outcomes. None means that the game goes no further."""
    luck = ChanceFeed(_NO_LUCK.source, given=reading.outcomes(number)) if has_outcomes else _NO_LUCK
    try:
        state, step = book.run(done.state, seat, action, luck)
    except Impossible as impossible:
        line = reading.chance[number][impossible.index][0]
        done.find(line, "illegal", "core/chance", impossible.message)
        return None
    except Paused as paused:
        # A record may simply stop while it waits for chance.
        if number < len(reading.moves):
            problem = f"an outcome is missing: a 'chance:' line must give {paused.request._wanted}"
            done.find(line, "illegal", "core/chance", problem)
        return None
    if luck.given and (used := len(step._chance._outcomes if step._chance else ())) < len(
        luck.given
    ):
        line, outcome = reading.chance[number][used]
        needed = f"only {used} of these outcomes" if used else "no chance"
        what = "the set-up" if action is None else "the action above"
        done.find(
            line, "illegal", "core/chance", f"{shown(outcome)} is left over: {what} uses {needed}"
        )
        return None
    done.state = state
    return step


def _false(book: Rulebook, before: State, step: AnyStep, action: Action, claim: Any) -> str | None:
    """What is wrong with an announced answer, if anything."""
    verb = book.plans[type(action)].verb
    answer = verb.answer
    assert answer is not None
    try:
        truth = answer.tell(step._events)
        if claim == truth:
            return None
        if answer.judge is not None:
            everything = book.view(before, TABLE)
            everything.seat, everything.private = step.seat, before.private.get(step.seat)
            return answer.judge(everything, action, claim, step._events)
        told = "nothing" if truth is None else shown(answer.write(truth))
        return f"the true answer is {told}, not {shown(answer.write(claim))}"
    except CRASH as error:
        raise book.blame(error, verb.name) from error


def _finish(reading: ParsedRecord, done: Replay) -> None:
    if reading.fault is not None:
        done.findings.append(fault_of(reading))
    elif (result := reading.result) is not None:
        outcome = done.state.outcome
        real = (outcome.kind, set(outcome.winners)) if outcome else ("unfinished", set())
        if real != (result.kind, set(result.winners)):
            truth = f"'{result_of(outcome)}' ({outcome.reason})" if outcome else "'unfinished'"
            problem = f"the result is {truth}, not '{result_text(result.kind, result.winners)}'"
            done.find(result.line, "misreported", "core/result", problem)


def fault_of(reading: ParsedRecord) -> Finding:
    assert reading.fault is not None
    line, error = reading.fault
    if isinstance(error, PluginError):
        return Finding(line, "crashed", "crashed", str(error))
    return Finding(line, "unreadable", "unreadable", error.message)
