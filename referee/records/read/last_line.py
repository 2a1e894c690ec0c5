"""Tells whether a last line without a newline may be the start of another move."""

import re
from contextlib import suppress

from referee.errors import PluginError, Unreadable
from referee.faults import Fault
from referee.records.read import notation
from referee.records.read.parsed import ParsedRecord
from referee.records.read.places import Lines
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.words import Words

_REST_OF_A_HEADING = {"n": "e", "s": "e", "north": "east", "south": "east"}
_MAY_GO_ON = (
    "the file has no final newline, so this move may be the start of {longer:quoted}; "
    "if it is whole, add a newline after it"
)


def cut_short(record: ParsedRecord) -> Fault | None:
    """The question to ask, if the last word could go on, as `fire A1` does in `fire A10`."""
    line, book, lines = record.open_line, record.book, record.places
    # A program that hands over a text has all of it, and seldom ends it with a newline.
    if record.file == "<text>" or not isinstance(lines, Lines):
        return None
    if not (book and line and line in record.lines[-1:]):
        return None
    (seat, action, claim), text = record.moves[-1], lines[line]
    more = "0" if text[-1].isdigit() else _REST_OF_A_HEADING.get(text.split()[-1].lower())
    if more and claim is None and (parts := notation.parts_of(text + more)):
        with suppress(Unreadable, PluginError):
            longer = book.language.action(seat, parts[1])
            if longer != action and _stays_on_the_grid(book, longer):
                return Fault("cut-off", _MAY_GO_ON, longer=parts[1].strip())
    return None


def _stays_on_the_grid(book: Rulebook, action: Action) -> bool:
    words, _ = book.language.written(action, None)
    cells = (Words(word, book.setup).accept_cell() for word in re.split(r"\W", words))
    return not (book.setup.grid and book.setup.grid.outside(filter(None, cells)))
