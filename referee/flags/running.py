"""One run of `referee check`, from chunks to an exit code."""

import sys
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, redirect_stdout

from attrs import evolve

from referee.audit.checker import Checker
from referee.flags.annotations import print_annotations
from referee.flags.common import read_terms
from referee.flags.printing import Tally, print_coverage, print_json, print_summary, print_text
from referee.flags.progress import Progress
from referee.flags.wishes import Wishes
from referee.records.check.report import Report
from referee.records.read.splitting import Chunk
from referee.rulebook.given import given_terms
from referee.text import printable


def run(wishes: Wishes, chunks: Iterable[Chunk], paths: tuple[str, ...]) -> int:
    """`paths` are where the chunks come from, if that is known, for the progress bar."""
    checker, tally, suite = _checker(wishes), Tally(), None
    records = sys.stdout if wishes.prints_records else None
    with ExitStack() as stack:
        if wishes.junit is not None:
            from referee.flags.junit import suite_in

            suite = stack.enter_context(suite_in(wishes.junit))
        if records or wishes.junit == "-":
            # They have standard output to themselves, so that it can be saved and read again.
            stack.enter_context(redirect_stdout(sys.stderr))
        with (
            closing(Progress(paths)) as progress,
            closing(_reports(checker, progress.watch(chunks), wishes.jobs)) as reports,
        ):
            for report in reports:
                if report.witness and not wishes.witness:
                    report = evolve(report, witness=None)
                tally.add(report)
                if suite:
                    suite.add(report)
                if wishes.as_json or report.problems or report.warnings:
                    progress.make_room()
                    _print(report, wishes)
                if records and (record := report.shrunk or report.witness):
                    progress.make_room()
                    records.write(f"# {printable(report.file)}:{report.line}\n{record}\n")
                progress.advance()
        if wishes.coverage:
            print_coverage(tally, wishes.as_json)
        if not wishes.as_json:
            print_summary(tally)
    return tally.exit_code


def _checker(wishes: Wishes) -> Checker:
    return Checker(
        given_terms(**read_terms(None, **wishes.terms)),
        coverage=wishes.coverage,
        budget=wishes.budget,
        require_finished=wishes.require_finished,
        keep_going=wishes.keep_going,
        shrink=wishes.shrink,
    )


def _reports(checker: Checker, chunks: Iterable[Chunk], jobs: int) -> Generator[Report, None, None]:
    if jobs == 1:
        yield from checker.reports(chunks)
        return
    from referee.flags.workers import Workers

    with Workers(jobs) as workers:
        yield from checker.reports(chunks, workers)


def _print(report: Report, wishes: Wishes) -> None:
    if wishes.as_json:
        print_json(report)
    elif wishes.github:
        print_annotations(report)
    else:
        print_text(report)
