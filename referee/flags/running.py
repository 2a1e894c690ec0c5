"""One run of `referee check`, from chunks to an exit code."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext, redirect_stdout

from attrs import evolve

from referee.audit.checker import Checker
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
    tally = Tally()
    records = sys.stdout if (wishes.witness or wishes.shrink) and not wishes.as_json else None
    # Records have standard output to themselves, so that it can be saved and checked.
    with redirect_stdout(sys.stderr) if records else nullcontext():
        with ExitStack() as stack:
            progress = stack.enter_context(closing(Progress(paths)))
            for report in _reports(wishes, progress.watch(chunks), stack):
                tally.add(report)
                if wishes.as_json:
                    progress.make_room()
                    print_json(report if wishes.witness else evolve(report, witness=None))
                elif report.problems or report.warnings:
                    progress.make_room()
                    print_text(report)
                record = report.shrunk or (report.witness if wishes.witness else None)
                if records and record:
                    progress.make_room()
                    records.write(f"# {printable(report.file)}:{report.line}\n{record}\n")
                progress.advance()
        if wishes.coverage:
            print_coverage(tally, wishes.as_json)
        if not wishes.as_json:
            print_summary(tally)
    return tally.exit_code


def _reports(wishes: Wishes, chunks: Iterable[Chunk], stack: ExitStack) -> Iterator[Report]:
    given = given_terms(**read_terms(None, **wishes.terms))
    checker = Checker(
        given,
        wishes.coverage,
        wishes.budget,
        wishes.require_finished,
        wishes.keep_going,
        wishes.shrink,
    )
    executor = None
    if wishes.jobs > 1:
        from referee.flags.workers import Workers

        executor = stack.enter_context(Workers(wishes.jobs))
    return stack.enter_context(closing(checker.reports(chunks, executor)))
