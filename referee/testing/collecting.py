"""Records as pytest tests: one test a game."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from referee import RefereeError, Report
from referee.audit.checker import Checker
from referee.records.check.report import EXIT_CODES
from referee.records.read.sources import chunks_in, parse
from referee.records.read.splitting import Chunk
from referee.rulebook.given import given_terms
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


def _games_in(path: Path, checker: Checker) -> Iterator[tuple[int, Callable[[], Report]]]:
    """The first line of each game, and a function that judges it."""
    for chunk in chunks_in(path):
        if chunk.is_json:
            # Only reading tells how many games one JSON value holds.
            for record in parse([chunk], checker.given):
                yield record.first_line, partial(checker.report, record)
        else:
            yield chunk.line, partial(_only_report, checker, chunk)


def _only_report(checker: Checker, chunk: Chunk) -> Report:
    return next(checker.reports([chunk]))


class RecordFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        plugins = [*self.config.getini("referee_plugins"), *self.config.option.referee_plugin]
        try:
            checker = Checker(
                given_terms(plugins),
                require_finished=self._is_on("referee_require_finished"),
                keep_going=self._is_on("referee_keep_going"),
            )
            games = list(_games_in(self.path, checker))
        except RefereeError as error:
            raise self.CollectError(str(error)) from None
        for number, (line, judge) in enumerate(games, 1):
            yield RecordedGame.from_parent(self, name=f"game-{number}", line=line, judge=judge)

    def _is_on(self, switch: str) -> bool:
        return bool(self.config.getoption(switch) or self.config.getini(switch))


class RecordedGame(pytest.Item):
    def __init__(self, *, line: int, judge: Callable[[], Report], **details: Any) -> None:
        super().__init__(**details)
        self.line, self.judge = line, judge

    def runtest(self) -> None:
        self.report = self.judge()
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
        return self.path, self.line - 1, f"{self.path.name}, {self.name}"
