"""Words a verdict as a report, with each finding at its place in the file."""

from bisect import bisect_left
from contextlib import suppress

from referee.errors import PluginError, Unreadable, Violation
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.records.check.report import Problem, Report
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.core_faults import core_violation

_CUT_OFF = (
    "the game is unfinished and the file has no final newline, so it may be cut off in this line"
)


def report_on_unread(record: ParsedRecord) -> Report:
    """For a record whose header gives no rulebook."""
    assert record.fault is not None
    fault = Finding.of(*record.fault)
    assert fault.status is not None
    problems, tags = (_problem(record, fault),), tuple(record.tags)
    return Report(
        record.file,
        record.first_line,
        record.game,
        fault.status,
        problems=problems,
        tags=tags,
    )


def report_on(
    record: ParsedRecord, verdict: Verdict, counts: dict[str, list[int]] | None
) -> Report:
    scores = _closing_words(record, verdict)
    found, outcome = verdict.problems, verdict.state.outcome
    witness = None if found else verdict.witness
    warnings = sorted((f for f in verdict.findings if not f.status), key=lambda f: f.line)
    return Report(
        record.file,
        record.first_line,
        record.game,
        (found[0].status if found else None) or ("consistent" if witness else "valid"),
        outcome is not None,
        outcome.winners if outcome and verdict.sure_of_outcome else (),
        FrozenMap(scores),
        tuple(_problem(record, finding, verdict.sure_of_outcome) for finding in found),
        tuple(_problem(record, finding) for finding in warnings),
        tuple(record.tags),
        witness,
        verdict.note,
        None if counts is None else FrozenMap({id: (a, b) for id, (a, b) in counts.items()}),
    )


def require_an_end(record: ParsedRecord, verdict: Verdict) -> None:
    """Find fault with a game that was followed to its last line, and has not ended there."""
    if verdict.state.outcome is not None or any(
        found.status != "misreported" or found.rule == "core/result" for found in verdict.problems
    ):
        return
    if verdict.problems and verdict.witness is None and verdict.note:
        return  # An audit stops at its first fault.
    lines = [record.line, *record.lines[-1:], *(each.line for each in record.attempts[-1:])]
    fault = Fault("unfinished", waiting=verdict.state.turn.waiting)
    line = record.result.line if record.result else max(lines)
    verdict.find(line, "misreported", core_violation("core/result", fault))


def _closing_words(record: ParsedRecord, verdict: Verdict) -> dict[str, int]:
    """Add the warnings about the game as a whole, and give its scores."""
    assert record.book is not None
    if record.open_line is not None and verdict.state.outcome is None:
        verdict.find(record.open_line, None, Violation("cut-off", _CUT_OFF))
    try:
        for remark in record.book.remarks(verdict.state):
            verdict.find(record.line, None, remark)
        return record.book.scores(verdict.state)
    except PluginError as error:
        line = record.lines[: verdict.actions][-1] if verdict.actions else record.line
        verdict.findings.append(Finding.of(line, error))
        return {}


def _problem(record: ParsedRecord, finding: Finding, sure: bool = True) -> Problem:
    line, path, text = record.places.locate(finding.line)
    text = text.strip().strip("\ufeff").encode("utf-8", "replace").decode()
    said = finding.said
    if said.code == "nothing-fits" and said.facts.get("lines"):
        # The lines that it names must be the file's too.
        lines = sorted({record.places.line_of(each) for each in said.facts["lines"]})
        said = core_violation(said.rule, Fault(said.code, **said.facts | {"lines": lines}))
    expected, got = _compared(record, finding) if finding.status == "misreported" else (None, None)
    return Problem(
        line,
        said.rule,
        path + said.message,
        text[:400],
        code=said.code,
        facts=said.facts,
        index=None if said.rule == "core/result" else record.index_of(finding.line),
        expected=expected if sure or said.rule != "core/result" else None,
        got=got,
    )


def _compared(record: ParsedRecord, finding: Finding) -> tuple[str | None, str | None]:
    """What is true and what the record says, for an answer or a result."""
    said = finding.said
    if said.code == "unfinished":
        return None, "unfinished"
    if said.rule == "core/result":
        return said.facts.get("expected"), said.facts.get("got")
    if said.rule != "core/answer" or record.book is None:
        return None, None
    _, action, claim = record.moves[bisect_left(record.lines, finding.line)]
    got = None
    with suppress(Unreadable, PluginError):
        got = record.book.language.written(action, claim)[1]
    # The true answer for an invented set-up is no truth.
    return None if said.code == "nothing-gives-it" else finding.truth, got
