"""The flags of `referee check`, for it and for any command that judges as it does."""

import sys
from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any, NoReturn

import attrs
import click

from referee.budget import BUDGET
from referee.flags.common import read_terms, terms
from referee.records.check.report import Report
from referee.records.read.places import Original
from referee.records.read.sources import chunks_made_from
from referee.reports.running import Request, run

_TERMS = "house_rules", "options", "plugins"
_FLAGS = (
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object a game."),
    click.option("--coverage", is_flag=True, help="Say which rules the records exercise."),
    click.option(
        "--jobs", type=click.IntRange(1, 256), default=1, help="Judge in so many processes."
    ),
    click.option(
        "--witness",
        is_flag=True,
        help="Print each consistent record, completed with set-ups that fit.",
    ),
    click.option(
        "--budget",
        type=click.IntRange(1),
        default=BUDGET,
        show_default=True,
        metavar="STEPS",
        help="The most steps to search for unknown set-ups, in each game.",
    ),
    click.option("--require-finished", is_flag=True, help="Fail a game that has not ended."),
    click.option(
        "--keep-going", is_flag=True, help="Report later faults too, as far as they can be told."
    ),
    click.option(
        "--shrink", is_flag=True, help="Print each failing record, cut to the moves that matter."
    ),
    click.option("--github", is_flag=True, help="Print faults as GitHub Actions annotations."),
    click.option(
        "--junit",
        type=click.Path(dir_okay=False, allow_dash=True, readable=False),
        help="Also write JUnit XML, with a test for each game; - is standard output.",
    ),
)


class Judge:
    """Judges and prints as `referee check` does, by the flags that `checking` has read."""

    def __init__(self, request: Request) -> None:
        self.request = request

    def __call__(
        self,
        text: str,
        file: str,
        lines: Mapping[int, tuple[int, str]],
        amend: Callable[[int, Report], Report] | None = None,
    ) -> NoReturn:
        """Judge the records in `text`, which were made from `file`, and exit as `check` does.

        For each line of `text` that stands for one of the file's, `lines` has that line's number
        and text. All count from 1. Any other line counts as the nearest such line of its game.
        `amend` is given each game's index and report, and gives the report to use in its place.
        """
        chunks = chunks_made_from(text, file, Original(lines))
        sys.exit(run(self.request, chunks, (), amend))


def checking(command: Callable[..., None]) -> Callable[..., None]:
    """Adds every flag of `referee check`, as the argument `judge`, which is a `Judge`.

    They include `encoding`, `house_rule`, `option` and `plugin`, whose arguments are passed too.
    """

    @wraps(command)
    def with_judge(*args: Any, **given: Any) -> None:
        own = [field.name for field in attrs.fields(Request) if field.name != "terms"]
        asked = partial(read_terms, None, **{name: given[name] for name in _TERMS})
        request = Request(asked, *map(given.pop, own))
        command(*args, judge=Judge(request), **given)

    flagged = terms(with_judge)
    for flag in reversed(_FLAGS):
        flagged = flag(flagged)
    return flagged
