"""From the bytes of a game to its report."""

from collections.abc import Iterator

from attrs import frozen

from referee.audit.auditor import Audit, audit, has_stand_in
from referee.errors import PluginError
from referee.frozen import FrozenMap
from referee.records.check.coverage import watched
from referee.records.check.replay import Finding, Replay, fault_of, replay
from referee.records.check.report import Problem, Report
from referee.records.read import json_form, text_form
from referee.records.read.parsed import ParsedRecord
from referee.records.read.splitting import Chunk
from referee.rulebook.given import GivenTerms
from referee.rulebook.rulebook import Rulebook

_CUT_OFF = (
    "the game is unfinished and the file has no final newline, so it may be cut off in this line"
)


@frozen
class CheckOptions:
    """How to judge: all that a worker in another process needs besides the chunks."""

    given: GivenTerms
    coverage: bool = False
    budget: int | None = None


def readings(chunk: Chunk, given: GivenTerms) -> Iterator[ParsedRecord]:
    if chunk.is_json:
        return json_form.read_chunk(chunk, given)
    return iter([text_form.read_chunk(chunk, given)])


def judge_chunks(chunks: list[Chunk], brief: CheckOptions) -> list[Report]:
    return [judge(each, brief) for chunk in chunks for each in readings(chunk, brief.given)]


def judge(reading: ParsedRecord, brief: CheckOptions) -> Report:
    first_line = reading.file_line(reading.line)
    if reading.book is None:
        fault = fault_of(reading)
        assert fault.status is not None
        problems, tags = (_problem(reading, fault),), tuple(reading.tags)
        return Report(
            reading.file, first_line, reading.game, fault.status, problems=problems, tags=tags
        )
    book, counts = watched(reading.book) if brief.coverage else (reading.book, None)
    if has_stand_in(reading, book):
        audited = audit(reading, book, brief.budget)
    else:
        audited = Audit(replay(reading, book))
    done = audited.done
    scores = _closing_words(reading, book, done)
    found, outcome = done.problems, done.state.outcome
    witness = None if found else audited.witness
    warnings = sorted((f for f in done.findings if not f.status), key=lambda f: f.line)
    return Report(
        reading.file,
        first_line,
        reading.game,
        (found[0].status if found else None) or ("consistent" if witness else "valid"),
        outcome is not None,
        outcome.winners if outcome and audited.sure_of_outcome else (),
        FrozenMap(scores),
        tuple(_problem(reading, finding) for finding in found),
        tuple(_problem(reading, finding) for finding in warnings),
        tuple(reading.tags),
        witness,
        audited.note,
        None if counts is None else FrozenMap({id: (a, b) for id, (a, b) in counts.items()}),
    )


def _closing_words(reading: ParsedRecord, book: Rulebook, done: Replay) -> dict[str, int]:
    """Add the warnings about the game as a whole, and give its scores."""
    if reading.open_line is not None and done.state.outcome is None:
        done.find(reading.open_line, None, "cut-off", _CUT_OFF)
    try:
        for remark in book.remarks(done.state):
            done.find(reading.line, None, remark.rule, remark.message)
        return book.scores(done.state)
    except PluginError as error:
        line = reading.lines[: done.actions][-1] if done.actions else reading.line
        done.find(line, "crashed", "crashed", str(error))
        return {}


def _problem(reading: ParsedRecord, finding: Finding) -> Problem:
    line, place, text = reading.locate(finding.line)
    text = text.strip().strip("\ufeff").encode("utf-8", "replace").decode()
    return Problem(line, finding.rule, place + finding.message, text[:400])
