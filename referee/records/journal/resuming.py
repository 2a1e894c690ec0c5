"""A match again, from its record."""

from itertools import islice
from typing import Any

from referee.errors import BadSetup, Illegal, Unreadable, Violation
from referee.match.match import Match
from referee.match.sources import Source
from referee.records.check.replay import replay
from referee.records.check.reporting import readings
from referee.records.read import json_form
from referee.records.read.files import ENDINGS, blocks_of_text, ending_of
from referee.records.read.parsed import ParsedRecord
from referee.records.read.splitting import chunks
from referee.records.record import Record
from referee.rulebook.given import GivenTerms
from referee.text import count, fold, shown
from referee.turns import TABLE


def read_one(record: Record | str | bytes | dict[str, Any], given: GivenTerms) -> ParsedRecord:
    """One game. Of options, `given` may give only those that records leave out."""
    if isinstance(record, dict):
        record = json_form.record_of(record)
    if isinstance(record, Record):
        reading = json_form.read_record(record, given)
    else:
        reading = _from_text(record, given)
    named = {fold(name) for name, _ in given.options}
    for option in reading.book.terms.declared if reading.book else ():
        if option.recorded != "never" and fold(option.name) in named:
            raise BadSetup(f"the record settles the option {option.name}", option.name)
    return reading


def _from_text(text: str | bytes, given: GivenTerms) -> ParsedRecord:
    if not isinstance(text, str | bytes):
        raise Unreadable(f"expected a record or its text, not {text!r:.80}; read a file first")
    if isinstance(text, str) and "\n" not in text and ending_of(text) in ENDINGS:
        raise Unreadable(f"{shown(text)} looks like a file's name; pass the text that it holds")
    found = (r for c in chunks("<text>", blocks_of_text(text)) for r in readings(c, given))
    first, *more = islice(found, 2)
    if more:
        first.raise_fault()
        line = more[0].file_line(more[0].line)
        raise Unreadable("a second game starts here; give one game at a time", line)
    return first


def resumed(
    record: Record | str | dict[str, Any], step: int | None, source: Source, given: GivenTerms
) -> Match:
    reading = read_one(record, given)
    refuse_faults(reading, step)
    match = rebuilt(reading, step, source)
    match._go_on()
    return match


def refuse_faults(reading: ParsedRecord, step: int | None = None) -> None:
    """Raise for the first thing wrong in the first `step` actions, or in the whole record."""
    actions = len(reading.moves)
    if reading.book is None or (type(step) is int and step > actions):
        reading.raise_fault()
    if step is not None and (type(step) is not int or not 0 <= step <= actions):
        raise Unreadable(f"there is no step {step!r}: the record has {count(actions, 'action')}")
    assert reading.book is not None
    done = replay(reading, reading.book, step)
    if not (problems := done.problems):
        return
    if problems[0].status in ("unreadable", "crashed"):
        if done.crash is not None:
            raise done.crash
        reading.raise_fault()
    line, place, _ = reading.locate(problems[0].line)
    raise Illegal(
        Violation(problem.rule, f"{place or f'line {line}: '}{problem.message}")
        for problem in problems
        if problem.line == problems[0].line
    )


def rebuilt(reading: ParsedRecord, step: int | None, source: Source) -> Match:
    """The match after so many actions, which must have been judged. It may be left paused."""
    assert reading.book is not None
    match = Match(reading.book, source, tuple(reading.tags))
    actions = [(TABLE, None), *(move[:2] for move in reading.moves[:step])]
    match._repeat((seat, action, reading.outcomes(n)) for n, (seat, action) in enumerate(actions))
    return match
