"""Checking whole files and folders, as a stream, in this process or through an executor."""

import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeAlias

from referee.records.check.parallel import in_parallel
from referee.records.check.report import Report
from referee.records.check.reporting import CheckOptions, judge_chunks
from referee.records.read.files import ENDINGS, blocks_of_file, blocks_of_text, files_in
from referee.records.read.splitting import Chunk, chunks
from referee.rulebook.given import given_terms
from referee.rules.house import HouseRule
from referee.rules.solvers import Budget
from referee.text import listing

if TYPE_CHECKING:
    from concurrent.futures import Executor

Path: TypeAlias = str | os.PathLike[str]


def check(
    path: Path | Iterable[Path],
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    executor: "Executor | None" = None,
    budget: int | None = None,
) -> Iterator[Report]:
    """A report for each game in some files or folders, in order, as they are read.

    `-` is standard input. Nothing that a file holds raises an error. `plugins` are as for `start`.
    `house_rules` and `options` are laid over every record's own. With any `concurrent.futures`
    executor, its workers do the judging. `budget` is the steps that the search for an unknown
    set-up may take in each game.
    """
    brief = CheckOptions(given_terms(plugins, house_rules, options), budget=Budget(budget).left)
    return reports(chunks_in(path), brief, executor)


def check_text(
    text: str | bytes,
    *,
    plugins: Iterable[object] = (),
    house_rules: Iterable[str | HouseRule] = (),
    options: Mapping[str, object] | None = None,
    budget: int | None = None,
) -> Iterator[Report]:
    """As `check`, for what a file would hold, in either form."""
    brief = CheckOptions(given_terms(plugins, house_rules, options), budget=Budget(budget).left)
    return reports(chunks("<text>", blocks_of_text(text)), brief, None)


def chunks_in(paths: Path | Iterable[Path]) -> Iterator[Chunk]:
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = os.fspath(given)
        files = files_in(path)
        if not files:
            problem = f"no record found: the folder has no file ending in {listing(ENDINGS, 'or')}"
            yield Chunk(path, 1, b"", fault=(1, problem))
        for file in files:
            yield from chunks(file, blocks_of_file(file))


def reports(
    found: Iterable[Chunk], brief: CheckOptions, executor: "Executor | None"
) -> Generator[Report, None, None]:
    if executor is None:
        for chunk in found:
            yield from judge_chunks([chunk], brief)
    else:
        yield from in_parallel(found, brief, executor)
