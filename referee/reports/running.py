"""One run of `referee check`, from chunks to an exit code."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing, redirect_stdout
from typing import Any

import click
from attrs import evolve, frozen

from referee.audit.checker import Checker
from referee.records.check.report import Report
from referee.records.read.splitting import Chunk
from referee.reports.annotations import print_annotations
from referee.reports.lines import print_record
from referee.reports.printing import Tally, print_coverage, print_json, print_summary, print_text
from referee.reports.progress import ProgressBar
from referee.rulebook.given import given_terms
from referee.text import printable

_JUDGING = "coverage", "budget", "require_finished", "keep_going", "shrink"


@frozen(eq=False, repr=False)
class Request:
    """Each field but `terms` has the name of its flag's argument."""

    terms: Callable[[], dict[str, Any]]
    as_json: bool
    coverage: bool
    jobs: int
    witness: bool
    budget: int
    require_finished: bool
    keep_going: bool
    shrink: bool
    github: bool
    junit: str | None

    def __attrs_post_init__(self) -> None:
        if self.as_json and self.github:
            raise click.UsageError("give --json or --github, not both")
        if self.junit == "-" and (self.as_json or self.prints_records):
            raise click.UsageError("--junit needs a file when JSON or records are printed")

    @property
    def prints_records(self) -> bool:
        return (self.witness or self.shrink) and not self.as_json


def run(
    request: Request,
    chunks: Iterable[Chunk],
    paths: tuple[str, ...],
    amend: Callable[[int, Report], Report] | None = None,
) -> int:
    """`paths` are where the chunks come from, if that is known, for the progress bar."""
    checker = Checker(given_terms(**request.terms()), **{n: getattr(request, n) for n in _JUDGING})
    printer = print_json if request.as_json else print_annotations if request.github else print_text
    tally, suite = Tally(), None
    records = sys.stdout if request.prints_records else None
    with ExitStack() as stack:
        if request.junit is not None:
            # Imported here, to keep junitparser and XML out of a plain check.
            from referee.reports.junit import suite_in

            suite = stack.enter_context(suite_in(request.junit))
        if records or request.junit == "-":
            # They have standard output to themselves, so that it can be saved and read again.
            stack.enter_context(redirect_stdout(sys.stderr))
        with (
            closing(ProgressBar(paths)) as progress,
            closing(_reports(checker, progress.watch(chunks), request.jobs)) as reports,
        ):
            for index, judged in enumerate(reports):
                report = amend(index, judged) if amend else judged
                if report.witness and not request.witness:
                    report = evolve(report, witness=None)
                tally.add(report)
                if suite:
                    suite.add(report)
                if request.as_json or report.problems or report.warnings or report.passed_over:
                    progress.make_room()
                    printer(report)
                if records and (record := report.shrunk or report.witness):
                    progress.make_room()
                    print_record(f"# {printable(report.file)}:{report.line}\n{record}\n", records)
                progress.advance()
        if request.coverage:
            print_coverage(tally, request.as_json)
        if not request.as_json:
            print_summary(tally)
    return tally.exit_code


def _reports(checker: Checker, chunks: Iterable[Chunk], jobs: int) -> Generator[Report, None, None]:
    if jobs == 1:
        yield from checker.reports(chunks)
        return
    # Imported here, since multiprocessing is slow to load.
    from referee.reports.workers import Workers

    with Workers(jobs) as workers:
        yield from checker.reports(chunks, workers)
