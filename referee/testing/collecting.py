"""Records as pytest tests: one test a game."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import referee
from referee import Report
from referee.records.check.report import EXIT_CODES
from referee.text import fold, printable, unknown


class WrongVerdict(Exception):
    pass


def mismatch(report: Report) -> str | None:
    """How a report differs from its record's `tag: expect = STATUS [RULE...]`, if it does."""
    expected = [tag.value for tag in report.tags if fold(tag.name) == "expect"]
    if not expected:
        return None if report.ok else f"the game is {report.status}"
    if len(expected) > 1:
        return "the tag 'expect' is given twice"
    status, *rules = re.split(r"[\s,;]+", expected[0].partition("#")[0].strip().lower())
    if status not in EXIT_CODES:
        return f"in the tag 'expect': {unknown('status', status, EXIT_CODES)}"
    if status != report.status:
        return f"expected {status}, but the game is {report.status}"
    first = [problem.rule for problem in report.problems if problem.line == report.problems[0].line]
    for rule in rules:
        if not any(rule in (found.lower(), found.lower().partition("/")[2]) for found in first):
            return f"expected the first faulty line to break {rule}"
    return None


class RecordFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        plugins = [*self.config.getini("referee_plugins"), *self.config.option.referee_plugin]
        try:
            reports = referee.check(
                self.path,
                plugins=plugins,
                require_finished=self._is_on("referee_require_finished"),
                keep_going=self._is_on("referee_keep_going"),
            )
        except referee.RefereeError as error:
            raise self.CollectError(str(error)) from None
        for number, report in enumerate(reports, 1):
            yield Game.from_parent(self, name=f"game-{number}", report=report)

    def _is_on(self, switch: str) -> bool:
        return bool(self.config.getoption(switch) or self.config.getini(switch))


class Game(pytest.Item):
    def __init__(self, *, report: Report, **details: Any) -> None:
        super().__init__(**details)
        self.report = report

    def runtest(self) -> None:
        if problem := mismatch(self.report):
            raise WrongVerdict(problem)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if not isinstance(excinfo.value, WrongVerdict):
            return super().repr_failure(excinfo, style)
        file, lines = self.location[0], []
        for problem in self.report.problems:
            lines += [f"{file}:{problem}", f"    {problem.text}"]
        return "\n".join(map(printable, [*lines, f"{file}:{self.report.line}: {excinfo.value}"]))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.report.line - 1, f"{self.path.name}, {self.name}"
