"""What commands print: lines, tables, complaints and warnings."""

import os
import re
import shlex
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from referee.discovery.catalog import Catalog
from referee.encoding import EncodingGuessed
from referee.reports.lines import say as say
from referee.reports.lines import table as table
from referee.text import printable


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def command_line(words: Sequence[str]) -> str:
    """A command to be typed into this system's shell."""
    if sys.platform != "win32":
        return shlex.join(words)
    # Both cmd and PowerShell take double quotes, which no file's name there can hold.
    return " ".join(word if re.fullmatch(r"[\w./:\\-]+", word) else f'"{word}"' for word in words)


def complain(problem: object) -> None:
    """Print one line on standard error."""
    click.echo(f"referee: {printable(str(problem))}", err=True)


@contextmanager
def warnings_told() -> Iterator[None]:
    """Tell of each guess at an encoding once, in a plain line."""
    told, show_others = set(), warnings.showwarning

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if not isinstance(message, EncodingGuessed):
            show_others(message, *details, **more)
        elif message.args not in told:
            told.add(message.args)
            complain(f"warning: {message}")

    with warnings.catch_warnings():
        warnings.simplefilter("always", EncodingGuessed)
        warnings.showwarning = show
        yield


def complain_of_plugins(known: Catalog) -> None:
    for problem in dict.fromkeys(str(error) for _, error in known.broken):
        complain(problem)
