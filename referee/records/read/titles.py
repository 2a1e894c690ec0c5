"""Tells a title, which may be skipped, from a slip in typing play, which never may."""

import re
from collections.abc import Callable
from functools import partial

from referee.errors import Unreadable
from referee.faults import Fault
from referee.records.read import notation
from referee.records.read.parsed import TypedMove, typed_move
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.terms import HEADERS
from referee.rules.words import Words
from referee.text import ARROW, nearest
from referee.turns import TABLE

# Bullets and move numbers, and whatever was typed in place of the colon.
_LEAD = re.compile(r"[\W\d_]*")
_SLIP = re.compile(r"[^\w\s-]+")


def could_be_play(book: Rulebook, text: str, above: tuple[str | None, str] | None) -> bool:
    """Whether a line with no colon could be play, or the rest of the line `above` it."""
    leader, rest = _leader(book, text)
    if leader in book.setup.seats or ARROW.search(text):
        return True
    if leader == "chance" or _reads(notation.outcomes, text):
        return _reads(notation.outcomes, rest if leader == "chance" else text)
    if leader == "result":
        return _reads(notation.result, rest)
    bare = _LEAD.sub("", text, count=1)
    first, _, after = bare.partition(" ")
    # "The end" is a title, but "rde end" and "xyz fire A1" are not.
    meant_as_seat = " " in after or nearest(first, (*book.setup.seats, TABLE)) is not None
    moves = [bare, after if meant_as_seat else ""]
    if above is not None and above[0] is not None and not notation.header_word(above[0]):
        moves += [f"{above[1]} {text}", f"{above[1]} -> {text}"]
    readers = [partial(_read_move, book, actor) for actor in (book.setup.seats[0], TABLE)]
    return any(_reads(read, move) for move in moves for read in readers)


def no_colon(book: Rulebook, text: str) -> Fault:
    leader, rest = _leader(book, text)
    guess = leader and f"{leader}: {rest}"
    advice = (
        "did you mean {guess:quoted}?" if guess else "expected 'SEAT: ACTION', or a comment after #"
    )
    return Fault("no-colon", "{got:quoted} has no colon; " + advice, got=text, guess=guess)


def _leader(book: Rulebook, text: str) -> tuple[str | None, str]:
    """The seat or header word that a line begins with, and what follows it."""
    for start in text, _LEAD.sub("", text, count=1):
        plain = re.sub('["“”]', " ", start)
        for attempt in plain, _SLIP.sub(" ", plain, count=1):
            words = Words(attempt, book.setup)
            if leader := words.accept(*book.setup.seats, TABLE, *HEADERS):
                return leader, words.ahead.lstrip(",; ")
    return None, text


def _read_move(book: Rulebook, actor: str, text: str) -> TypedMove:
    return typed_move(book, actor, *notation.action_and_answer(text))


def _reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except Unreadable:
        return False
    return True
