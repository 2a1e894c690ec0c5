"""Fills the manual's generated parts from the code: `make docs`, or name the pages to fill."""

import re
import sys
from pathlib import Path

from referee.cli.reference import tables
from referee.rulebook.assembly import assemble
from tests.docs.api import reference
from tests.docs.interfaces import commands, methods, table

ROOT = Path(__file__).parents[2]
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
CODE = ("fields", "given", "answer")
PARTS = {"reference": reference, "commands": commands, "methods": methods}
BLOCK = re.compile(r"(<!-- generated: (\S+) ?(.*?) -->\n).*?(<!-- end -->)", re.DOTALL)


def markdown(game, only):
    """A game's tables, or those whose titles begin with one of the words in `only`."""
    text = ""
    for title, heads, rows in tables(assemble(game)):
        word = title.split()[0].lower()
        # The codes would double a page's length, so it has them only if it asks.
        if rows and (word in only if only else word != "codes"):
            code = [place == 0 or head in CODE for place, head in enumerate(heads)]
            body = ([f"`{c}`" if c and code[n] else c for n, c in enumerate(row)] for row in rows)
            text += f"### {title}\n\n{table(heads, body)}"
    return text


def listing_of(page, file):
    """The block of a page whose fence names a file."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(rf"^```\w+ {re.escape(file)}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)[1]


def generated(name, only):
    """What a mark stands for: one of the `PARTS`, or else a game's tables."""
    return PARTS[name]() if name in PARTS else markdown(name, only)


def filled(text):
    return BLOCK.sub(lambda m: m[1] + generated(m[2], m[3].split()) + m[4], text)


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:]) if sys.argv[1:] else PAGES:
        page.write_text(filled(page.read_text("utf-8")), "utf-8")
