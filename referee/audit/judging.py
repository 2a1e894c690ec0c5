"""The verdict on a record and its attempts, whether or not its set-ups are known."""

from referee.audit.attempts import faults_under
from referee.audit.auditor import audit
from referee.audit.completing import Chosen
from referee.records.check.attempts import faults_in_attempts
from referee.records.check.replay import verdict_on
from referee.records.check.verdict import Verdict
from referee.records.read.parsed import ParsedRecord
from referee.rulebook.rulebook import Rulebook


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
        verdict.findings += faults_under(record, book, chosen, end)
    return verdict, chosen
