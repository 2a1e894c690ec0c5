"""What the flags of `referee check` ask for."""

from collections.abc import Callable
from typing import Any

import click
from attrs import frozen


@frozen
class Request:
    """Each field but `terms` has the name of its flag's argument."""

    terms: Callable[[], dict[str, Any]]
    as_json: bool
    coverage: bool
    jobs: int
    witness: bool
    budget: int
    require_finished: bool
    keep_going: bool
    shrink: bool
    github: bool
    junit: str | None

    def __attrs_post_init__(self) -> None:
        if self.as_json and self.github:
            raise click.UsageError("give --json or --github, not both")
        if self.junit == "-" and (self.as_json or self.prints_records):
            raise click.UsageError("--junit needs a file when JSON or records are printed")

    @property
    def prints_records(self) -> bool:
        return (self.witness or self.shrink) and not self.as_json
