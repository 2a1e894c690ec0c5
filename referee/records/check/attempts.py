"""Judges the attempts that a record says were refused. They have no part in its replay."""

from bisect import bisect_left
from collections.abc import Iterator

from referee.errors import PluginError
from referee.faults import Fault
from referee.hidden import State
from referee.record import UNREADABLE
from referee.records.check.replay import replay
from referee.records.check.verdict import Finding
from referee.records.read.attempts import Attempt
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.core_faults import core_violation
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Played, Waiting

RULE = "core/refusal"


def faults_in_attempts(
    record: ParsedRecord, book: Rulebook, upto: int | None = None
) -> list[Finding]:
    """What is wrong with the attempts that play reaches, within `upto` actions if given."""
    found = (fault_in_attempt(book, *each) for each in positions(record, upto))
    return [finding for finding in found if finding]


def positions(
    record: ParsedRecord, upto: int | None = None
) -> Iterator[tuple[Attempt, State | Waiting]]:
    """Each attempt that play reaches, with the position in which it was made."""
    if not record.attempts:
        return
    assert record.book is not None
    after: dict[int, list[Attempt]] = {}
    for attempt in record.attempts:
        after.setdefault(bisect_left(record.lines, attempt.line), []).append(attempt)
    now: State | Waiting = record.book.first
    for step in replay(record, record.book, upto):
        if step.number == upto or not (step.result or step.forced):
            return
        if step.result:
            now = step.result.state if isinstance(step.result, Played) else step.result
        for attempt in after.get(step.number, ()):
            yield attempt, now


def fault_in_attempt(book: Rulebook, attempt: Attempt, now: State | Waiting) -> Finding | None:
    if isinstance(now, Waiting):
        fault = Fault("missing", what=now.request.what, why=now.request.why)
        return Finding(attempt.line, "illegal", core_violation("core/chance", fault))
    broken = [UNREADABLE]
    if attempt.action is not None:
        try:
            ruling = book.judge(book.view(now, attempt.seat), attempt.action)
        except PluginError as error:
            return Finding.of(attempt.line, error)
        broken = [each.rule for each in ruling.violations]
    if not broken:
        fault = Fault("not-refused", expected=attempt.rule, got=broken)
    elif attempt.rule is not None and attempt.rule not in broken:
        fault = Fault("other-rule", expected=attempt.rule, got=broken)
    else:
        return None
    return Finding(attempt.line, "misreported", core_violation(RULE, fault))
