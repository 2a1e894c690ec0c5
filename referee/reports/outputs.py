"""Keeps an output flag from destroying a file of the user's."""

import re
from pathlib import Path

import click

from referee.text import printable


def refuse_to_replace(path: str, flag: str, kind: str, start: re.Pattern[str]) -> None:
    """Refuse a file that holds anything but that `kind` of output, which has this `start`."""
    if path == "-" or not Path(path).is_file():
        return
    with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
        held = file.read(4096)
    # `--junit *.game` takes the first record for the output's name.
    if held and not start.match(held):
        problem = f"{path} holds something other than {kind}; name another file, or delete it"
        raise click.BadParameter(printable(problem), param_hint=flag)
