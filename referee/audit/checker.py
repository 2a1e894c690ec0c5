"""From chunks to reports: by an audit if a set-up is unknown, and otherwise by a replay."""

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from referee.audit.auditor import audit, has_stand_in
from referee.records.check.coverage import counting
from referee.records.check.parallel import in_parallel
from referee.records.check.replay import verdict_on
from referee.records.check.report import Report
from referee.records.check.reporting import report_on, report_on_unread
from referee.records.read.parsed import ParsedRecord
from referee.records.read.sources import parse
from referee.records.read.splitting import Chunk
from referee.rulebook.given import GivenTerms

if TYPE_CHECKING:
    from concurrent.futures import Executor


@frozen
class Checker:
    """How to judge, which is all that a worker in another process needs besides the chunks."""

    given: GivenTerms
    coverage: bool = False
    budget: int | None = None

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
        if has_stand_in(record):
            verdict, _ = audit(record, book, self.budget)
        else:
            verdict = verdict_on(record, book)
        return report_on(record, verdict, counts)
