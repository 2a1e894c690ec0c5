"""Tells a title, which is passed over, from a slip in typing a record, which never may be."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial

from referee.errors import Unreadable
from referee.faults import Fault
from referee.records.read import notation
from referee.records.read.parsed import typed_move
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.terms import HEADERS
from referee.rules.words import Words
from referee.text import ARROW, control_in, fold
from referee.turns import TABLE

_LONGEST = 200
# Bullets and move numbers, and whatever was typed in place of the colon.
_LEAD = r"[\W\d_]*"
_SLIP = r"[^\w\s-]+"
_CELL = r"\b(?:[^\W\d_]{1,2}|(?<!['’])[^\W\d_][ -])\d{1,3}\b|\(-?\d+, ?-?\d+\)"
_SETTING = r"\w\s*=\s*\w"
_NUMBERED = r"\d\W*$"
_AN_END = (
    r"(?i)\b(?:g[ia]ves? up|resign|conced|surrender|forfeit|quit(?:s|\b)|w[io]ns?\b|los(?:es|t)\b)"
)
_TERMS = ("houserules", "option", "seats", "revisions")


def is_title(book: Rulebook, text: str, above: tuple[str | None, str] | None) -> bool:
    """Whether a line with no colon can be neither play, nor a header, nor the rest of `above`."""
    if len(text) > _LONGEST or control_in(text):
        return False
    return not (_like_a_header(book, text) or _like_play(book, text) or _goes_on(book, text, above))


def may_end_a_game(text: str, set_apart: bool) -> bool:
    """Whether a line below a game with no result could be the last of that game."""
    return re.search(_AN_END, text) is not None or not (set_apart or re.search(_NUMBERED, text))


def no_colon(book: Rulebook, text: str) -> Fault:
    leader, rest = _leader(book, text)
    guess = leader and f"{leader}: {rest}"
    advice = (
        "did you mean {guess:quoted}?" if guess else "expected 'SEAT: ACTION', or a comment after #"
    )
    return Fault("no-colon", "{got:quoted} has no colon; " + advice, got=text, guess=guess)


def _like_a_header(book: Rulebook, text: str) -> bool:
    leader, rest = _leader(book, text)
    if leader == "game":
        return fold(rest) == fold(book.game.name)  # "Game 2" is a title.
    words = re.sub(_LEAD, "", text, count=1).split()
    starts = (fold("".join(words[:length])) for length in (1, 2))
    misspelt = any(get_close_matches(start, _TERMS, cutoff=0.8) for start in starts)
    return leader in HEADERS or misspelt or re.search(_SETTING, text) is not None


def _like_play(book: Rulebook, text: str) -> bool:
    if _leader(book, text)[0] in book.setup.seats or ARROW.search(text):
        return True
    if book.setup.grid and re.search(_CELL, text):
        return True
    return any(
        _reads(notation.outcomes, words) or _reads(notation.result, words) or _is_move(book, words)
        for words in _endings(text)
    )


def _endings(text: str) -> Iterator[str]:
    """The line from each of its words on, since anyone's name may stand before a move."""
    words = text.strip(" .!").split()
    for place, word in enumerate(words):
        if place and words[place - 1].lower() == "the":
            continue  # "The end" is a title, even where `end` is a move.
        for stem in {word, *(word.lower().removesuffix(end) for end in ("s", "es", "d", "ed"))}:
            yield " ".join([re.sub(_LEAD, "", stem, count=1), *words[place + 1 :]])


def _goes_on(book: Rulebook, text: str, above: tuple[str | None, str] | None) -> bool:
    if above is None or above[0] is None:
        return False
    if word := notation.header_word(above[0]):
        return word != "tag" and above[1].rstrip().endswith((",", "="))
    return _is_move(book, f"{above[1]} {text}") or _is_move(book, f"{above[1]} -> {text}")


def _leader(book: Rulebook, text: str) -> tuple[str | None, str]:
    """The seat or header word that a line begins with, and what follows it."""
    for start in text, re.sub(_LEAD, "", text, count=1):
        plain = re.sub('["“”]', " ", start)
        for attempt in plain, re.sub(_SLIP, " ", plain, count=1):
            words = Words(attempt, book.setup)
            if leader := words.accept(*book.setup.seats, TABLE, *HEADERS):
                return leader, words.ahead.lstrip(",; ")
    return None, text


def _is_move(book: Rulebook, text: str) -> bool:
    def read(actor: str, words: str) -> object:
        return typed_move(book, actor, *notation.action_and_answer(words))

    return any(_reads(partial(read, actor), text) for actor in (book.setup.seats[0], TABLE))


def _reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except Unreadable:
        return False
    return True
