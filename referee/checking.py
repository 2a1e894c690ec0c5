"""Checking whole files and folders, as a stream, in this process or through an executor."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor

from referee.audit.checker import Checker
from referee.budget import Budget
from referee.record import Record
from referee.records.check.report import Report
from referee.records.read.sources import FilePath, chunks_in, chunks_of_text
from referee.rulebook.given import given_terms
from referee.rules.house import HouseRule


def check(
    path: FilePath | Record | Iterable[FilePath | Record],
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    executor: Executor | None = None,
    budget: int | None = None,
    encoding: str | None = None,
    require_finished: bool = False,
    keep_going: bool = False,
    shrink: bool = False,
) -> Iterator[Report]:
    """A report for each game in some files, folders or `Record`s, in order, as they are read.

    `-` is standard input. Nothing that a file holds raises an error. `plugins` are as for `start`.
    `house_rules` and `options` are laid over every record's own. With any `concurrent.futures`
    executor, its workers do the judging. `budget` is the steps that the search for an unknown
    set-up may take in each game. `encoding` is that of files that are not Unicode; without it,
    they are unreadable.

    With `require_finished`, a game that has not ended is at fault. With `keep_going`, faults after
    an illegal move are reported too, as far as they can be told. With `shrink`, a failing game's
    report has a short record with the same first fault.
    """
    given, steps = given_terms(plugins, house_rules, options), Budget(budget).left
    checker = Checker(given, False, steps, require_finished, keep_going, shrink)
    return checker.reports(chunks_in(path, encoding), executor)


def check_text(
    text: str | bytes,
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    budget: int | None = None,
    encoding: str | None = None,
    require_finished: bool = False,
    keep_going: bool = False,
    shrink: bool = False,
) -> Iterator[Report]:
    """As `check`, for what a file would hold, in either form."""
    given, steps = given_terms(plugins, house_rules, options), Budget(budget).left
    checker = Checker(given, False, steps, require_finished, keep_going, shrink)
    return checker.reports(chunks_of_text(text, encoding))
