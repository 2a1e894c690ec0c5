"""A match's engine again, from its record."""

from typing import Any

from attrs import evolve

from referee.continuity import gone_back
from referee.errors import BadSetup, Illegal, Unreadable, own_name
from referee.match.engine import Engine, Position
from referee.match.sources import Source, SystemDice, TableDice
from referee.record import Record
from referee.records.check.attempts import faults_in_attempts
from referee.records.check.replay import replay
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.records.read.sources import parse_one
from referee.rulebook.given import GivenTerms
from referee.text import fold


def read_to_resume(
    record: Record | str | bytes | dict[str, Any], given: GivenTerms, encoding: str | None = None
) -> ParsedRecord:
    """One game. Of options, only those that records leave out may be `given`, and they must be."""
    parsed, named = parse_one(record, given, encoding), {fold(name) for name, _ in given.options}
    for option in parsed.book.terms.declared if parsed.book else ():
        if option.recorded != "never" and fold(option.name) in named:
            raise BadSetup(
                "the record settles the option {option}",
                option.name,
                code="option-settled",
                option=option.name,
            )
    for name in parsed.continuity.options:
        # An option whose name another owner has gained since is known by its full name.
        if parsed.book and not any(
            own_name(name) == own_name(n) for n in parsed.book.terms.left_out
        ):
            problem = "this game needs its option {option} again, which records leave out"
            raise BadSetup(problem, name, code="option-needed", option=name)
    return parsed


def source_for(record: ParsedRecord, now: Position, crashed: bool = False) -> Source:
    """The chance of a match that is resumed without naming any.

    A record that stops within a step is waiting for real dice, unless a crash cut the step short.
    A header alone is a game yet to begin.
    """
    has_answer = bool(record.moves) and record.moves[-1][2] is not None
    is_waiting = now.paused and (record.moves or record.chance) and not (crashed or has_answer)
    return TableDice() if record.continuity.real_dice or is_waiting else SystemDice()


def rebuilt(record: ParsedRecord, upto: int | None = None) -> Engine:
    """The engine after so many actions, or all. It has no source of chance yet, and may be paused.

    Raises for the first thing that is wrong on the way.
    """
    actions = len(record.moves)
    if record.book is None or (type(upto) is int and upto > actions):
        record.raise_fault()
    if upto is not None and (type(upto) is not int or not 0 <= upto <= actions):
        problem = "there is no step {step}: the record has {actions:count action}"
        raise Unreadable(
            problem,
            code="no-such-step",
            step=repr(upto) if type(upto) is not int else upto,
            actions=actions,
        )
    assert record.book is not None
    engine = Engine(record.book, tuple(record.tags), record.continuity.series)
    verdict = Verdict(record.book.first)
    for step in replay(record, record.book, upto):
        verdict.findings += step.findings
        for result in (*step.earlier, step.result) if step.result else ():
            engine.keep(result)
    verdict.findings += faults_in_attempts(record, record.book, upto)
    if problems := verdict.problems:
        _raise_first(record, problems)
    now, take_backs = engine.position, record.continuity.take_backs
    if take_backs and max(take_backs) >= now.steps:
        take_backs = gone_back(take_backs, max(0, now.steps - 1), [])
    engine.position = evolve(now, take_backs=take_backs)
    return engine


def _raise_first(record: ParsedRecord, problems: list[Finding]) -> None:
    first = problems[0]
    if first.crash is not None:
        raise first.crash
    if first.status == "unreadable":
        record.raise_fault()
    line, path, _ = record.places.locate(first.line)
    raise Illegal(
        evolve(
            problem.said,
            message=f"{path or f'line {line}: '}{problem.message}",
            facts=problem.said.facts | {"line": line},
        )
        for problem in problems
        if problem.line == first.line
    )
