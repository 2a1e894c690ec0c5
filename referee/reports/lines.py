"""Lines and tables: in colour on a terminal, and plain when piped."""

import sys
from collections.abc import Sequence
from functools import cache
from typing import IO, TYPE_CHECKING

from referee.text import printable

if TYPE_CHECKING:
    from rich.console import Console

Span = str | tuple[str, str]
"""Text, or text and its style."""


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def say(*spans: Span) -> None:
    """Print one line. Whatever users wrote in it stays text."""
    parts = [(printable(s), "") if isinstance(s, str) else (printable(s[0]), s[1]) for s in spans]
    if not sys.stdout.isatty():
        sys.stdout.write("".join(text for text, _ in parts) + "\n")
        return
    from rich.text import Text

    console().print(Text.assemble(*parts), soft_wrap=True)


def print_record(text: str, file: IO[str]) -> None:
    """A record in the notation. A terminal gets it as text; a file or a pipe gets it unchanged."""
    file.write("\n".join(map(printable, text.split("\n"))) if file.isatty() else text)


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
