"""Cells, answers and directions in the words that programs print."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from referee.grid import Heading
from referee.text import fold
from referee_sea_battle.hearing import RESULTS
from referee_sea_battle.state import Settings


class Spot(NamedTuple):
    """A cell as it was written, with letters or numbers.

    An `xy` is a column and a row, and so is a `drawn` one, which counts from 1. A `pair` is two
    numbers in an unknown order, a `name` is like B7, and a `number` counts cells row by row.
    """

    form: Literal["xy", "drawn", "pair", "name", "number"]
    parts: tuple[int | str, ...]


class Heard(NamedTuple):
    """An answer, which may be `unknown`. A `sign`, such as X or true, cannot tell of a sinking."""

    result: str
    ship: str | None = None
    sign: str | None = None

    @property
    def is_a_hit(self) -> bool:
        return self.result in ("hit", "sunk")


def _meaning(words: str, meaning: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), meaning)


def any_of(words: Iterable[str]) -> str:
    """A regular expression for any of the words, however their parts are joined."""
    spelt = ("[ _-]?".join(map(re.escape, re.split("[ _-]", word))) for word in set(words))
    return "(?:" + ("|".join(sorted(spelt, key=lambda word: (-len(word), word))) or "(?!)") + ")"


_RESULTS = {
    **{word: result for word, result in RESULTS.items() if " " not in word},
    **_meaning("misses water splash", "miss"),
    **_meaning("hits", "hit"),
    **_meaning("sank sink sinks sunken destroyed destroys kill killed", "sunk"),
}
_SIGNS = _meaning("x h true yes 1", "hit") | _meaning("o m false no 0", "miss")
_SIGNS |= {"s": "sunk", "unknown": "unknown"}
_WAYS = {
    Heading.E: "h horizontal horizontally horiz across right r east e вправо горизонтально",
    Heading.S: "v vertical vertically vert down d south s вниз вертикально",
    Heading.W: "left l west w влево",
    Heading.N: "up u north n вверх",
}
WAYS = {word: way for way, words in _WAYS.items() for word in words.split()}
NO_SHIP = "", "none", "null", "nil", "n/a", "nothing"

LETTER = r"[^\W\d_]"
# A place inside neither a word nor a number. A capital after a small letter starts a word.
EDGE = rf"(?>(?<!{LETTER})|(?!{LETTER})|(?-i:(?<=[a-z])(?=[A-Z])))(?!(?<=\d)\d)"
_NUMBER = r"(-?[0-9]{1,9})(?:\.0+)?"
_RESULT = any_of(_RESULTS)
_NOT_SUNK = r"not[ _](?:yet )?(?:sunk|destroyed)"
_ARTICLE = r"(?:an?|the|my|your|their|his|her|(?:player ?)?\w{1,30}['’]s)"
_FILLER = rf"(?:{_ARTICLE}|and|but|you|i|that|is|was|has|have|ve|been|on|direct|enemy|opponent)"
_OTHER_SHIP = rf"{_ARTICLE} ((?-i:[A-Z]){LETTER}+(?: (?-i:[A-Z]){LETTER}+)?)"

A_RESULT = re.compile(EDGE + _RESULT + EDGE, re.I)
A_CELL = re.compile(
    rf"(?<![^\W_])(?<!\w['’])(?:(?:{LETTER}|(?-i:[A-KА-Л])[ ,-])\d{{1,2}}(?![.:]?\d|{LETTER})"
    r"|(?-i:[A-K])\d{1,2}(?=[^\W\d])|\d{1,2}(?:(?-i:[A-K])|, ?[A-K])\b(?!['’]))"
    r"|(?<![\w.])(?P<x>-?\d{1,2})(?P<between> ?, ?| |,? (?:col|column|row|y) ?[=:]? ?)"
    r"(?P<y>-?\d{1,2})\b(?![.:]\d|[ ,]+\d)",
    re.I,
)
"""What looks like a cell, in any text that has no time in it."""
DASHED = re.compile(rf"\b{LETTER}-(\d+)")
A_TIME = re.compile(r"(?<!\d)(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?)")
A_WIN = re.compile(
    rf"{EDGE}(?:wins?|won(?!['’]t)|winn(?:er|ing)|victor\w*|champion|побед\w+|выигр\w+){EDGE}", re.I
)
LISTED_CELL = re.compile(
    r"\(x=-?\w{1,9}, y=-?\w{1,9}\)|[(\[] ?-?\d{1,9} ?, ?-?\d{1,9} ?[)\]]"
    rf"|(?<![^\W_]){LETTER}-?\d{{1,9}}(?![^\W_])",
    re.I,
)
_ONE_OF_CELLS = rf"(?:{LISTED_CELL.pattern}|-?\d{{1,9}}, ?-?\d{{1,9}}(?!\d))"
TWO_ENDS = re.compile(f"{_ONE_OF_CELLS} ?- ?{_ONE_OF_CELLS}")


class Vocabulary:
    """Those words for one field and fleet. `forms` has a regular expression for each field."""

    def __init__(self, settings: Settings) -> None:
        self.grid, self.fleet = settings.grid, settings.fleet
        # Only a wide field has columns of two letters, which "at" would pass for.
        letters = f"({LETTER}{{1,{1 + (max(self.grid.width, self.grid.height) > 26)}}})"
        self._coordinate = f"{_NUMBER}|{letters}"
        self._spots = {
            "xy": r"x ?= ?(-?\w{1,9}),? y ?= ?(-?\w{1,9})",
            "pair": f"{_NUMBER}(?: ?[,;/] ?| ){_NUMBER}",
            "name": rf"{letters}['\"]? ?(?:, ?(?=-)|[,:_-])? ?(-?[0-9]{{1,9}})",
            "backwards": rf"([0-9]{{1,9}}) ?[,-]? ?({LETTER})",
            "number": _NUMBER,
        }
        bare = "|".join(self._spots.values())
        ship = rf"(?:aircraft[ _]?)?{any_of(self.fleet.kinds)}(?:[_-]\d\d?)?"
        self.a_ship = re.compile(EDGE + ship + EDGE, re.I)
        sign = any_of(_SIGNS)
        last = f"(?:{_NOT_SUNK}|{_RESULT}|{ship}|ship|it)"
        self.sentence = (
            rf"(?:(?:{_FILLER}|{ship}|ship|it)[\W_]{{1,3}}){{0,8}}{_RESULT}"
            rf"(?:[\W_]{{1,4}}(?:{_FILLER}[\W_]{{1,3}}){{0,6}}{last}{EDGE}){{0,6}}"
        )
        self.forms = {
            "cell": rf"[(\[] ?['\"]?(?:{bare})['\"]? ?[)\]]|{bare}",
            "cells": rf"\[?{_ONE_OF_CELLS}(?:(?:[ ,;'\"-]|and){{1,6}}{_ONE_OF_CELLS}){{0,200}}\]?",
            "x": self._coordinate,
            "y": self._coordinate,
            # A star that only follows an answer is left out, since it often marks a sinking.
            "answer": rf"\W{{0,6}}{self.sentence}(?: {_OTHER_SHIP})?[^\w*]{{0,6}}"
            rf"|\*[* ]{{0,6}}{self.sentence}[ .!]{{0,4}}\*{{1,6}}"
            rf"|['\"(\[]?{sign}(?: {ship})?['\")\]]?",
            "ship": rf"{ship}(?: ?\d\d?)??|n/a|-|{LETTER}{{2,20}}(?:[ _-]{LETTER}+){{0,2}}?|",
            "direction": any_of(WAYS),
            "length": "[1-9][0-9]?",
        }
        self.spot, self.said = cache(self._spot), cache(self._said)

    def coordinate(self, text: str) -> int | str | None:
        """A column or a row."""
        found = re.fullmatch(self._coordinate, text)
        return found and (int(found[1]) if found[1] else found[2].upper())

    def _spot(self, text: str) -> Spot | None:
        """`B7`, `b 7`, `7B`, `(3, 4)`, `(x=3, y=4)` or `47`."""
        if text[:1] + text[-1:] in ("()", "[]"):
            text = text[1:-1].strip(" '\"")
        for form, expression in self._spots.items():
            if found := re.fullmatch(expression, text, re.I):
                parts = tuple(p for p in map(self.coordinate, found.groups()) if p is not None)
                if len(parts) == len(found.groups()):
                    return Spot("name", parts[::-1]) if form == "backwards" else Spot(form, parts)  # type: ignore[arg-type]
        return None

    def spots(self, text: str) -> tuple[Spot, ...]:
        """Every cell of a list of them, or none if anything else is in it."""
        if not re.fullmatch(self.forms["cells"], text, re.I):
            return ()
        spots = [self.spot(cell) for cell in re.findall(_ONE_OF_CELLS, text, re.I)]
        return () if None in spots else tuple(filter(None, spots))

    def _said(self, text: str) -> Heard | None:
        """`HIT!`, `X`, `false` or `You sunk the Destroyer`. Its ship may be none of the fleet's."""
        if not re.fullmatch(self.forms["answer"], text := text.strip(" .!"), re.I):
            return None
        ships = {fold(name): name for name in self.a_ship.findall(text)}
        ship = next(iter(ships.values()), None)
        rest = re.sub(_NOT_SUNK, "", self.a_ship.sub("ship", text), flags=re.I)
        results = {_RESULTS[word.casefold()] for word in A_RESULT.findall(rest)}
        if not results:
            sign = re.findall(r"\w+", rest)[0].casefold()
            return Heard(_SIGNS[sign], ship, None if ship else sign) if sign in _SIGNS else None
        if len(ships) > 1 or ("miss" in results and len(results) > 1):
            return None
        other = re.search(rf"\b{_OTHER_SHIP}\W*$", rest, re.I)
        if other and not re.fullmatch(rf"(?:(?:{_RESULT}|{_FILLER}|ship) ?)+", other[1], re.I):
            ship = other[1]
        return Heard("sunk" if "sunk" in results else results.pop(), ship)
