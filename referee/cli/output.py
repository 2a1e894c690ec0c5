"""What commands print: lines, tables and complaints."""

import os
import re
import shlex
import sys
from collections.abc import Sequence

import click

from referee.discovery.catalog import Catalog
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


def complain_of_plugins(known: Catalog) -> None:
    for problem in dict.fromkeys(str(error) for _, error in known.broken):
        complain(problem)
