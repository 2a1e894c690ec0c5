"""Reports as JUnit XML: one suite, with a test case for each game."""

import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO
from xml.etree.ElementTree import Element, SubElement, tostring

import click

from referee.records.check.report import EXIT_CODES, Problem, Report
from referee.text import printable

_KINDS = {1: "failure", 2: "error"}
# XML forbids these two, besides those that `printable` spells out.
_NO_CHARACTERS = str.maketrans({"\ufffe": r"\ufffe", "\uffff": r"\uffff"})


class Suite:
    """The counts stand before the cases, so those wait in `cases` until all are in."""

    def __init__(self, cases: IO[str]) -> None:
        self._cases = cases
        self._codes: Counter[int] = Counter()
        self._file, self._number = "", 0

    def add(self, report: Report) -> None:
        self._number = self._number + 1 if report.file == self._file else 1
        self._file, code = report.file, EXIT_CODES[report.status]
        self._codes[code] += 1
        name = f"game-{self._number}"
        case = Element("testcase", classname=_text(report.file), name=name, time="0")
        if code:
            first = report.problems[0]
            said = SubElement(case, _KINDS[code], type=_text(first.rule))
            said.set("message", _text(first.message))
            said.text = _listed(report.file, report.problems)
        if remarks := report.warnings + report.passed_over:
            SubElement(case, "system-out").text = _listed(report.file, remarks)
        # In ASCII it is right whatever encoding standard output has.
        self._cases.write(f"    {tostring(case, 'us-ascii').decode()}\n")

    def write(self, file: IO[str]) -> None:
        codes = self._codes
        counts = f'name="referee" tests="{codes.total()}" failures="{codes[1]}" errors="{codes[2]}"'
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {counts}>\n')
        file.write(f'  <testsuite {counts} skipped="0">\n')
        self._cases.seek(0)
        shutil.copyfileobj(self._cases, file)
        file.write("  </testsuite>\n</testsuites>\n")


@contextmanager
def suite_in(path: str) -> Iterator[Suite]:
    """A suite that is written when the block ends well. `-` is standard output."""
    with ExitStack() as stack:
        file = sys.stdout if path == "-" else stack.enter_context(_opened(Path(path)))
        suite = Suite(stack.enter_context(SpooledTemporaryFile(1 << 20, "w+", encoding="ascii")))
        yield suite
        suite.write(file)


def _opened(path: Path) -> IO[str]:
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(200).lstrip(b"\xef\xbb\xbf \t\r\n")
        # `--junit *.game` takes the first record for the report's name.
        if start and not start.startswith((b"<?xml", b"<testsuite")):
            problem = f"{path} holds something other than a report; name another file"
            raise click.BadParameter(printable(problem), param_hint="--junit")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("w", encoding="ascii", newline="\n")


def _listed(file: str, problems: Iterable[Problem]) -> str:
    lines = []
    for problem in problems:
        lines += [f"{file}:{problem}", *([f"    {problem.text}"] if problem.text else [])]
    return "\n".join(map(_text, lines))


def _text(text: str) -> str:
    return printable(text).translate(_NO_CHARACTERS)
