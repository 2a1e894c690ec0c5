"""Prints reports as they come, and what they add up to."""

import json
import sys
from collections import Counter

import click

from referee.data import to_data
from referee.records.check.report import EXIT_CODES, Report, Status
from referee.reports.lines import Span, say, table
from referee.text import count, printable

_STYLES = {0: "green", 1: "red", 2: "magenta"}


class Tally:
    """What the reports so far add up to."""

    def __init__(self) -> None:
        self.statuses: Counter[Status] = Counter()
        self.unfinished = 0
        self.ran: Counter[str] = Counter()
        self.applied: Counter[str] = Counter()
        self.notes: dict[str, None] = {}

    def add(self, report: Report) -> None:
        self.statuses[report.status] += 1
        self.unfinished += report.ok and not report.finished
        for rule, (runs, applications) in (report._coverage or {}).items():
            self.ran[rule] += runs
            self.applied[rule] += applications
        if report.note:
            self.notes[report.note] = None

    @property
    def exit_code(self) -> int:
        return max(map(EXIT_CODES.__getitem__, self.statuses), default=2)


def print_json(report: Report) -> None:
    sys.stdout.write(printable(json.dumps(to_data(report), allow_nan=False)) + "\n")


def print_text(report: Report) -> None:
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


def print_summary(tally: Tally) -> None:
    statuses, unfinished = tally.statuses, tally.unfinished
    for note in tally.notes:
        say((f"note: {note}", "dim"))
    spans: list[Span] = [f"{count(statuses.total(), 'game')}: "]
    for status, code in EXIT_CODES.items():
        if statuses[status]:
            spans += [(f"{statuses[status]} {status}", _STYLES[code]), ", "]
    say(*spans[:-1], f" ({unfinished} unfinished)" if unfinished else "")


def print_coverage(tally: Tally, as_json: bool) -> None:
    ran, applied = tally.ran, tally.applied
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
