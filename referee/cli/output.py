"""Text and tables: in colour on a terminal, and plain when piped."""

import os
import re
import shlex
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import click

from referee.discovery.catalog import Catalog
from referee.encoding import EncodingGuessed
from referee.text import printable

if TYPE_CHECKING:
    from rich.console import Console

Span = str | tuple[str, str]
"""Text, or text and its style."""


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def say(*spans: Span) -> None:
    """Print one line. Whatever users wrote in it stays text."""
    parts = [(printable(s), "") if isinstance(s, str) else (printable(s[0]), s[1]) for s in spans]
    if not sys.stdout.isatty():
        sys.stdout.write("".join(text for text, _ in parts) + "\n")
        return
    from rich.text import Text

    console().print(Text.assemble(*parts), soft_wrap=True)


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


def table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if not rows:
        return
    cells = [[printable(cell) for cell in row] for row in rows]
    say((title, "bold"))
    if sys.stdout.isatty():
        from rich import box
        from rich.table import Column, Table

        columns = [Column(head, overflow="fold") for head in heads]
        columns[0].style = "cyan"
        drawn = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
        for row in cells:
            drawn.add_row(*row)
        console().print(drawn)
    else:
        # A row stays on one line, for grep.
        widths = [min(44, max(map(len, column))) for column in zip(heads, *cells, strict=True)]
        for line in (heads, *cells):
            say("  " + "  ".join(map(str.ljust, line, widths)).rstrip())
    say()
