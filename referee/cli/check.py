"""`referee check`."""

import json
import sys
from collections import Counter
from contextlib import ExitStack, closing, nullcontext, redirect_stdout

import attrs
import click

from referee import flags
from referee.checking import Checker
from referee.cli.output import Span, say, table
from referee.cli.progress import Progress
from referee.data import to_data
from referee.records.check.report import EXIT_CODES, Report, Status
from referee.records.read.sources import chunks_in
from referee.rulebook.given import given_terms
from referee.rules.solvers import BUDGET
from referee.text import count, printable

_STYLES = {0: "green", 1: "red", 2: "magenta"}


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a game.")
@click.option("--coverage", is_flag=True, help="Say which rules the records exercise.")
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="Judge in so many processes.")
@click.option(
    "--witness", is_flag=True, help="Print each consistent record, completed with set-ups that fit."
)
@click.option(
    "--budget",
    type=click.IntRange(1),
    default=BUDGET,
    show_default=True,
    metavar="STEPS",
    help="The most steps to search for unknown set-ups, in each game.",
)
@flags.terms
def command(
    paths: tuple[str, ...],
    as_json: bool,
    coverage: bool,
    jobs: int,
    witness: bool,
    budget: int,
    **terms: tuple[str, ...],
) -> None:
    """Judge the records in files, folders or standard input (-).

    Exits with 0 if all are valid or consistent, 1 if one is illegal or misreported, and 2 if one
    could not be judged.
    """
    added = given_terms(**flags.read_terms(None, **terms))
    checker = Checker(added, coverage, budget)
    statuses: Counter[Status] = Counter()
    unfinished = 0
    ran: Counter[str] = Counter()
    applied: Counter[str] = Counter()
    notes: dict[str, None] = {}
    records = sys.stdout if witness and not as_json else None
    # Witnesses have standard output to themselves, so that it can be saved and checked.
    aside = redirect_stdout(sys.stderr) if records else nullcontext()
    with aside, ExitStack() as stack:
        executor = None
        if jobs > 1:
            from referee.cli.workers import Workers

            executor = stack.enter_context(Workers(jobs))
        progress = stack.enter_context(closing(Progress(paths)))
        found = checker.reports(progress.watch(chunks_in(paths)), executor)
        for report in stack.enter_context(closing(found)):
            statuses[report.status] += 1
            unfinished += report.ok and not report.finished
            for rule, (runs, applications) in (report._coverage or {}).items():
                ran[rule] += runs
                applied[rule] += applications
            if as_json or report.problems or report.warnings:
                progress.make_room()
                _print(report if witness else attrs.evolve(report, witness=None), as_json)
            if records and report.witness:
                progress.make_room()
                records.write(f"# {printable(report.file)}:{report.line}\n{report.witness}\n")
            if report.note:
                notes[report.note] = None
            progress.advance()
    with aside:
        if coverage:
            _print_coverage(ran, applied, as_json)
        if not as_json:
            for note in notes:
                say((f"note: {note}", "dim"))
            _print_summary(statuses, unfinished)
    sys.exit(max(map(EXIT_CODES.__getitem__, statuses), default=2))


def _print(report: Report, as_json: bool) -> None:
    if as_json:
        sys.stdout.write(json.dumps(to_data(report)) + "\n")
        return
    found = [(problem, "", _STYLES[EXIT_CODES[report.status]]) for problem in report.problems]
    found += [(warning, "warning: ", "yellow") for warning in report.warnings]
    found.sort(key=lambda each: each[0].line)
    following = [problem for problem, _, _ in found[1:]]
    for (problem, kind, style), after in zip(found, [*following, None], strict=False):
        place = f"{report.file}:{problem.line}: ", "bold"
        say(place, (f"{kind}{problem.rule}", style), f": {problem.message}")
        if problem.text and (
            after is None or (after.line, after.text) != (problem.line, problem.text)
        ):
            say((f"    {problem.text}", "dim"))


def _print_summary(statuses: Counter[Status], unfinished: int) -> None:
    spans: list[Span] = [f"{count(statuses.total(), 'game')}: "]
    for status, code in EXIT_CODES.items():
        if statuses[status]:
            spans += [(f"{statuses[status]} {status}", _STYLES[code]), ", "]
    say(*spans[:-1], f" ({unfinished} unfinished)" if unfinished else "")


def _print_coverage(ran: Counter[str], applied: Counter[str], as_json: bool) -> None:
    if as_json:
        # Standard output stays at one object a game.
        data = {id: {"ran": ran[id], "applied": applied[id]} for id in ran}
        click.echo(json.dumps({"coverage": data}), err=True)
        return
    rows = [
        (id, str(n), str(applied[id]), "" if applied[id] else "never applied" if n else "never ran")
        for id, n in ran.items()
    ]
    title = "Coverage (a rule applies when it refuses, warns, or ends the game)"
    table(title, ("rule", "ran", "applied", ""), rows)
