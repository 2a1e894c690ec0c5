"""From chunks to reports: by an audit if a set-up is unknown, and otherwise by a replay."""

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from referee.audit.judging import judged
from referee.record import Record
from referee.records.check.coverage import counting
from referee.records.check.later_faults import add_later_faults
from referee.records.check.parallel import in_parallel
from referee.records.check.report import Report
from referee.records.check.reporting import report_on, report_on_unread, require_an_end
from referee.records.check.shrinking import shrunk
from referee.records.read.json_form import bound
from referee.records.read.parsed import ParsedRecord
from referee.records.read.sources import parse
from referee.records.read.splitting import Chunk
from referee.rulebook.given import GivenTerms

if TYPE_CHECKING:
    from concurrent.futures import Executor


@frozen(eq=False, repr=False)
class Checker:
    """How to judge, which is all that a worker in another process needs besides the chunks."""

    given: GivenTerms
    coverage: bool = False
    budget: int | None = None
    require_finished: bool = False
    keep_going: bool = False
    shrink: bool = False

    def reports(
        self, chunks: Iterable[Chunk], executor: "Executor | None" = None
    ) -> Generator[Report, None, None]:
        if executor is None:
            yield from map(self.report, parse(chunks, self.given))
        else:
            yield from in_parallel(chunks, self.all_reports, executor)

    def all_reports(self, chunks: list[Chunk]) -> list[Report]:
        return list(self.reports(chunks))

    def report(self, record: ParsedRecord) -> Report:
        if record.book is None:
            return report_on_unread(record)
        book, counts = counting(record.book) if self.coverage else (record.book, None)
        verdict, _ = judged(record, book, self.budget)
        if self.require_finished:
            require_an_end(record, verdict)
        if self.keep_going:
            add_later_faults(record, verdict, audited=record.has_stand_in)
        report = report_on(record, verdict, counts)
        if self.shrink and not report.ok:
            return evolve(report, shrunk=shrunk(record, report, self._retried))
        return report

    def _retried(self, record: Record) -> Report:
        plain = Checker(self.given, budget=self.budget, require_finished=self.require_finished)
        return plain.report(bound(record, self.given))
