"""Checking whole files and folders, as a stream, in this process or through an executor."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from referee.audit.checker import Checker
from referee.records.check.report import Report
from referee.records.read.sources import Path, chunks_in, chunks_of_text
from referee.rulebook.given import given_terms
from referee.rules.house import HouseRule
from referee.rules.solvers import Budget

if TYPE_CHECKING:
    from concurrent.futures import Executor


def check(
    path: Path | Iterable[Path],
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    executor: "Executor | None" = None,
    budget: int | None = None,
    encoding: str | None = None,
) -> Iterator[Report]:
    """A report for each game in some files or folders, in order, as they are read.

    `-` is standard input. Nothing that a file holds raises an error. `plugins` are as for `start`.
    `house_rules` and `options` are laid over every record's own. With any `concurrent.futures`
    executor, its workers do the judging. `budget` is the steps that the search for an unknown
    set-up may take in each game. `encoding` is that of files that are not Unicode; without it,
    a guess that is in doubt gives a warning in the report.
    """
    checker = Checker(given_terms(plugins, house_rules, options), budget=Budget(budget).left)
    return checker.reports(chunks_in(path, encoding), executor)


def check_text(
    text: str | bytes,
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    budget: int | None = None,
    encoding: str | None = None,
) -> Iterator[Report]:
    """As `check`, for what a file would hold, in either form."""
    checker = Checker(given_terms(plugins, house_rules, options), budget=Budget(budget).left)
    return checker.reports(chunks_of_text(text, encoding))
