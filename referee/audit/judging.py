"""The verdict on a record and its attempts, whether or not its set-ups are known."""

from collections.abc import Iterator

from referee.audit.auditor import audit
from referee.audit.completing import Chosen, completed
from referee.audit.peeking import reads_private
from referee.errors import PluginError, violation
from referee.faults import Fault
from referee.hidden import State
from referee.records.check.attempts import fault_in_attempt, faults_in_attempts, positions
from referee.records.check.replay import verdict_on
from referee.records.check.verdict import Finding, Verdict
from referee.records.read.attempts import Attempt
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.rulebook import Rulebook

_DEPENDS = "whether this attempt is refused so depends on {seat:'s} {what}, which is unknown"


def judged(record: ParsedRecord, book: Rulebook, steps: int | None) -> tuple[Verdict, Chosen]:
    """The verdict, and any set-ups that were found for it within so many steps."""
    if not record.has_stand_in:
        verdict = verdict_on(record, book)
        verdict.findings += faults_in_attempts(record, book)
        return verdict, {}
    verdict, chosen = audit(record, book, steps)
    if record.attempts:
        # Past the audit's own fault no set-up is known to fit.
        end = min((f.line for f in verdict.problems if f.rule != "core/result"), default=None)
        verdict.findings += _faults_under(record, book, chosen, end)
    return verdict, chosen


def _faults_under(
    record: ParsedRecord, book: Rulebook, chosen: Chosen, end: int | None
) -> Iterator[Finding]:
    assert book.game.solver is not None
    whole, side_of = completed(record, chosen), book.setup.side_of
    upto = None if end is None else sum(line < end for line in whole.lines) + 1
    invented = [(record.lines[place], side_of(record.moves[place][0])) for place in chosen]
    for attempt, now in positions(whole, upto):
        if end is not None and attempt.line > end:
            return
        unknown = any(
            line < attempt.line and attempt.seat in book.setup.sides[side]
            for line, side in invented
        )
        if unknown and isinstance(now, State) and _depends_on_set_up(book, attempt, now):
            fault = Fault(
                "undecided-attempt", _DEPENDS, seat=attempt.seat, what=book.game.solver.what
            )
            yield Finding(attempt.line, "undecided", violation("undecided", fault))
        elif found := fault_in_attempt(book, attempt, now):
            yield found


def _depends_on_set_up(book: Rulebook, attempt: Attempt, state: State) -> bool:
    seat, action = attempt.seat, attempt.action
    if action is None:
        return False
    plan, view = book.plans[type(action)], book.view(state, seat)
    try:
        if book.untimely(view, plan.verb):
            return False
        rules = [check.id for check, _ in plan.checks if not check.warns]
        rules = [rule for rule in rules if attempt.rule in (None, rule)]
        broken = [each.rule for each in book.judge(view, action).violations if each.rule in rules]
        # One rule that refuses it without a look at the set-up settles it.
        if broken:
            return all(reads_private(book, state, seat, rule, action) for rule in broken)
        return any(reads_private(book, state, seat, rule, action) for rule in rules)
    except PluginError:
        return False  # Judging it will report the crash.
