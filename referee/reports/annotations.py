"""Reports as GitHub Actions annotations, escaped as `@actions/core` does it."""

import re
import sys

from referee.records.check.report import Problem, Report
from referee.text import printable

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def print_annotations(report: Report) -> None:
    found = [(problem, "error") for problem in report.problems]
    found += [(warning, "warning") for warning in report.warnings]
    found += [(passed, "notice") for passed in report.passed_over]
    for problem, level in sorted(found, key=lambda each: each[0].line):
        sys.stdout.write(_annotation(level, report.file, problem) + "\n")


def _annotation(level: str, file: str, problem: Problem) -> str:
    properties = {"title": problem.rule}
    if file != "-":
        properties |= {"file": file, "line": str(problem.line)}
    listed = ",".join(f"{key}={_escaped(text, _IN_PROPERTY)}" for key, text in properties.items())
    # The job's log shows only the message, so that names the place too.
    message = f"{file}:{problem}" + (f"\n{problem.text}" if problem.text else "")
    return f"::{level} {listed}::{_escaped(message, _IN_MESSAGE)}"


def _escaped(text: str, escapes: dict[int, str]) -> str:
    return re.sub("[^\r\n]+", lambda part: printable(part[0]), text).translate(escapes)
