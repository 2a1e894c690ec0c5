"""Checking whole files and folders, as a stream, in this process or through an executor."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from attrs import frozen

from referee.audit.auditor import audit, has_stand_in
from referee.records.check.coverage import counting
from referee.records.check.parallel import in_parallel
from referee.records.check.replay import verdict_on
from referee.records.check.report import Report
from referee.records.check.reporting import report_on, report_on_unread
from referee.records.read.parsed import ParsedRecord
from referee.records.read.sources import Path, chunks_in, chunks_of_text, parse
from referee.records.read.splitting import Chunk
from referee.rulebook.given import GivenTerms, given_terms
from referee.rules.house import HouseRule
from referee.rules.solvers import Budget

if TYPE_CHECKING:
    from concurrent.futures import Executor


def check(
    path: Path | Iterable[Path],
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    executor: "Executor | None" = None,
    budget: int | None = None,
    encoding: str | None = None,
) -> Iterator[Report]:
    """A report for each game in some files or folders, in order, as they are read.

    `-` is standard input. Nothing that a file holds raises an error. `plugins` are as for `start`.
    `house_rules` and `options` are laid over every record's own. With any `concurrent.futures`
    executor, its workers do the judging. `budget` is the steps that the search for an unknown
    set-up may take in each game. `encoding` is that of files that are not Unicode; without it,
    a guess that is in doubt gives a warning in the report.
    """
    checker = Checker(given_terms(plugins, house_rules, options), budget=Budget(budget).left)
    return checker.reports(chunks_in(path, encoding), executor)


def check_text(
    text: str | bytes,
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    budget: int | None = None,
    encoding: str | None = None,
) -> Iterator[Report]:
    """As `check`, for what a file would hold, in either form."""
    checker = Checker(given_terms(plugins, house_rules, options), budget=Budget(budget).left)
    return checker.reports(chunks_of_text(text, encoding))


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
