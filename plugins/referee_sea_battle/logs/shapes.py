"""From a line to a pattern that fits it and others like it."""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile

from referee.text import printable
from referee_sea_battle.logs.words import A_CELL, A_TIME, A_WIN, EDGE, WAYS, Vocabulary, any_of

_LONGEST = 200
_MOST_GAPS = 10
_PLAYER = r"(?:player|bot|team|side|игрок)[ _#]{0,2}\d\b|p\d\b"
_TOKEN = re.compile(rf"\{{\w*\}}|{_PLAYER}|\w+|.", re.I)
_ROW_FIRST = re.compile(r"\b(?:row|y)\W*$", re.I)


def flag(name: str, pattern: str) -> str:
    """As it is typed in a shell."""
    text = printable(pattern)
    reads_better = "'" in text and set(text).isdisjoint('"$`\\!')
    return f'--{name} "{text}"' if reads_better else f"--{name} {shlex.quote(text)}"


def without_digits(text: str) -> str:
    return re.sub(r"\d+", "0", text.casefold())


def literal(text: str, numbers: bool = True) -> str:
    """A pattern for this very line, or for it with any `numbers`."""
    return _within_limits(re.sub("[{}]" if numbers else r"[{}]|\d+", "{}", _start_of(text)))


def _start_of(text: str) -> str:
    return text if len(text) <= _LONGEST else re.sub(r"\w*$", "", text[:_LONGEST]) + "{"


def _within_limits(pattern: str) -> str:
    pattern = re.sub(r"\{\}(?:[-:.,/T ]{0,2}\{\})+", "{}", pattern)
    parts = pattern.split("{}")
    return "{}".join([*parts[:_MOST_GAPS], ""]) if parts[_MOST_GAPS:] else pattern


class Shaper:
    """Puts fields in place of a line's cells, answer, ship, `seats` and other `numbers`."""

    def __init__(self, words: Vocabulary, seats: Collection[str], numbers: bool = True) -> None:
        name = r"[^\W\d_]\d\d?\b"
        parts = {
            "time": A_TIME.pattern,
            "seat": any_of(seat for seat in seats if not seat.isdigit()) + EDGE,
            "player": _PLAYER,
            "cells": rf"{name}(?:[ ,;]{{1,2}}{name}){{2,}}",
            "cell": A_CELL.pattern,
            "numbered": any_of(seat for seat in seats if seat.isdigit()) + EDGE,
            "answer": words.sentence + EDGE,
            "sign": rf"(?:[xo]|true|false)(?: {words.a_ship.pattern})?\b(?!=)",
            "ship": words.a_ship.pattern,
            "direction": rf"(?<!['’]){any_of(WAYS)}\b",
            "gap": r"\d+" if numbers else "(?!)",
        }
        either = "|".join(f"(?P<{part}>{form})" for part, form in parts.items())
        self._parts = re.compile(f"{EDGE}(?:{either})|(?P<brace>[{{}}])", re.I)

    def shape(self, text: str) -> str:
        text, seen = _start_of(text), Counter[str]()
        seat = "winner" if A_WIN.search(text) else "seat"
        fields = {"seat": seat, "numbered": seat, "sign": "answer", "time": "gap", "brace": "gap"}

        def field(found: re.Match[str]) -> str:
            part = found.lastgroup or ""
            if not {"player": 0, "sign": seen["cell"], "direction": seen["ship"]}.get(part, 1):
                return found[0]
            seen[part := fields.get(part, part)] += 1
            has_ends = part == "cell" and seen["ship"] and len(A_CELL.findall(text)) == 2
            if part == "gap" or (seen[part] > 1 and not has_ends):
                return "{}"
            if found["x"] and not has_ends:
                first, second = "yx" if _ROW_FIRST.search(text, 0, found.start()) else "xy"
                return f"{{{first}}}{found['between']}{{{second}}}"
            return f"{{{part}}}"

        return _within_limits(self._parts.sub(field, text))


def names_in(lines: Sequence[str], words: Vocabulary) -> list[tuple[str, ...]]:
    """The pairs of names by which alone neighbouring lines differ, the likeliest first."""
    pairs: list[tuple[str, ...]] = []
    for numbers in (True, False):
        shaper = Shaper(words, (), numbers)
        shapes = [_TOKEN.findall(shaper.shape(line)) for line in lines[:200]]
        found = Counter(
            tuple(sorted(pair))
            for place, shape in enumerate(shapes)
            for other in shapes[place + 1 : place + 5]
            if (pair := _difference(shape, other))
        )
        pairs += [pair for pair, _ in found.most_common(2)]
    return list(dict.fromkeys(pairs))


def _difference(first: list[str], second: list[str]) -> list[str] | None:
    start = _shared(first, second)
    end = _shared(first[start:][::-1], second[start:][::-1])
    names = ["".join(each[start : len(each) - end]).strip() for each in (first, second)]
    are_names = all(re.fullmatch(r"\w+(?:[ #-]+\w+){0,2}", name) for name in names)
    # After a ship, an odd word is more likely its direction.
    return names if are_names and start + end and "{ship}" not in first[:start] else None


def _shared(first: list[str], second: list[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, first, second))))
