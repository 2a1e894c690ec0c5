"""Reports as JUnit XML: one suite, with a test case for each game."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from junitparser import Error, Failure, JUnitXml, TestCase, TestSuite

from referee.records.check.report import EXIT_CODES, Problem, Report
from referee.reports.outputs import refuse_to_replace
from referee.text import printable

_START = re.compile(r"(?:<\?xml[^>]*>)?\s*<testsuites?[\s/>]")
# XML forbids these two, besides those that `printable` spells out.
_NO_CHARACTERS = str.maketrans({"\ufffe": r"\ufffe", "\uffff": r"\uffff"})


class Suite:
    def __init__(self) -> None:
        self.cases: list[TestCase] = []
        self._file, self._number = "", 0

    def add(self, report: Report) -> None:
        self._number = self._number + 1 if report.file == self._file else 1
        self._file = report.file
        case = TestCase(f"game-{self._number}", _text(report.file), 0)
        if code := EXIT_CODES[report.status]:
            first = report.problems[0]
            said = (Failure if code == 1 else Error)(_text(first.message), _text(first.rule))
            said.text = _listed(report.file, report.problems)
            case.result = [said]
        if remarks := report.warnings + report.passed_over:
            case.system_out = _listed(report.file, remarks)
        self.cases.append(case)


@contextmanager
def suite_in(path: str) -> Iterator[Suite]:
    """A suite that is written when the block ends well. `-` is standard output."""
    with ExitStack() as stack:
        file = sys.stdout.buffer
        if path != "-":
            refuse_to_replace(path, "--junit", "a JUnit report", _START)
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(Path(path).open("wb"))
        yield (suite := Suite())
        games, whole = TestSuite("referee"), JUnitXml("referee")
        games.add_testcases(suite.cases)
        whole.add_testsuite(games)
        whole.update_statistics()  # type: ignore[no-untyped-call]
        whole.write(file)


def _listed(file: str, problems: Iterable[Problem]) -> str:
    lines = []
    for problem in problems:
        lines += [f"{file}:{problem}", *([f"    {problem.text}"] if problem.text else [])]
    return "\n".join(map(_text, lines))


def _text(text: str) -> str:
    return printable(text).translate(_NO_CHARACTERS)
