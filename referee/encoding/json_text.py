"""Text becomes JSON values here, for every reader: within limits, and with one meaning."""

import json
import math
import re
from array import array
from collections.abc import Callable, Iterator
from typing import Any

from referee import limits
from referee.errors import Unreadable

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_PLAIN = rf'(?:[^"{{}}\[\]]++|{_STRING})*+'
# A list of plain values is passed in one step, with its closing bracket.
_TO_A_BRACKET = re.compile(rf"{_PLAIN}(.?)((?<=\[){_PLAIN}\])?", re.DOTALL)
_NUMBER = re.compile(rf"{_STRING}|(NaN|-?Infinity|-?[0-9]++(\.[0-9]++)?([eE][-+]?[0-9]++)?)")
_GAP = re.compile(r"[\s\ufeff]*+")
_COMMA = re.compile(r"[\s\ufeff]*+,?[\s\ufeff]*+")
_MOST_SHARED = 4096

Pairs = list[tuple[str, Any]]


class JsonObject(dict[str, Any]):
    """An object of JSON, with the `line` on which it opens."""

    __slots__ = ("line",)
    line: int


def parse_json(text: str, *, depth: int = limits.JSON_DEPTH) -> Any:
    """The one value that a text holds, with plain dicts. It is refused as by `json_values`."""
    for _, end, value in _values(text, depth, lambda pairs, line, level: dict(pairs)):
        if (rest := _after(_GAP, text, end)) < len(text):
            raise _not_json(json.JSONDecodeError("Extra data", text, rest))
        return value
    raise _not_json(json.JSONDecodeError("Expecting value", text, len(text)))


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each of the values that stand in a row, as in JSON Lines, with the line on which it starts.

    Objects are `JsonObject`s. Raises `Unreadable`, with the line, for bad syntax, a key given
    twice, NaN, infinity, or more than 32 levels or 2,000,000 objects and lists.
    """
    return _with_lines(text, _values(text, limits.JSON_DEPTH, _located))


def json_games(text: str) -> Iterator[tuple[int, Any]]:
    """As `json_values`, for a reader that changes nothing, and wants the lines only of games.

    A long game repeats its moves, so equal objects in a game are one and the same.
    """
    known: dict[object, dict[str, Any]] = {}

    def an_object(pairs: Pairs, line: int, level: int) -> dict[str, Any]:
        if level <= 2:  # A game, alone or in a list.
            return _located(pairs, line, level)
        if len(known) > _MOST_SHARED:
            known.clear()
        # The type tells 1 from true, and an empty list from null.
        key = tuple([(name, type(value), value or None) for name, value in pairs])
        try:
            return known.setdefault(key, data := dict(pairs))
        except TypeError:  # It holds a list or an object that is not empty.
            return data

    return _with_lines(text, _values(text, limits.JSON_DEPTH, an_object))


def _located(pairs: Pairs, line: int, level: int) -> JsonObject:
    data = JsonObject(pairs)
    data.line = line
    return data


def _with_lines(text: str, values: Iterator[tuple[int, int, Any]]) -> Iterator[tuple[int, Any]]:
    line, counted = 1, 0
    for start, _, value in values:
        line, counted = line + text.count("\n", counted, start), start
        yield line, value


def _values(
    text: str, depth: int, make: Callable[[Pairs, int, int], dict[str, Any]]
) -> Iterator[tuple[int, int, Any]]:
    """Each value, after its start and its end. `make` gets an object's pairs, line and level."""
    _refuse_if_too_many(text)
    places = zip(*_places_of_objects(text, depth), strict=True)

    def an_object(pairs: Pairs) -> dict[str, Any]:
        line, level = next(places)
        if len(data := make(pairs, line, level)) < len(pairs):
            raise _key_twice(pairs, line)
        return data

    decoder = json.JSONDecoder(
        object_pairs_hook=an_object, parse_float=_finite, parse_constant=_finite
    )
    start = _after(_GAP, text, 0)
    while start < len(text):
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise _not_json(error) from None
        except ValueError:
            raise _bad_number(text, start) from None
        yield start, end, value
        start = _after(_COMMA, text, end)


def _after(gap: re.Pattern[str], text: str, place: int) -> int:
    found = gap.match(text, place)
    return found.end() if found else place


def _refuse_if_too_many(text: str) -> None:
    """An empty object takes twenty times its text's memory, so they are counted before parsing."""
    for what, number, most in (
        ("objects and lists", text.count("{") + text.count("["), limits.JSON_CONTAINERS),
        ("values", text.count(","), limits.JSON_VALUES),
    ):
        if number > most:
            problem = "this JSON is past the limit of {most:,} {what}"
            raise Unreadable(problem, 1, code="too-many-values", most=most, what=what)


def _places_of_objects(text: str, depth: int) -> "tuple[array[int], array[int]]":
    """The line on which each object opens, and its level, in the order in which they close."""
    lines, levels, line, counted = array("I"), array("I"), 1, 0
    opened: list[int] = []
    for found in _TO_A_BRACKET.finditer(text):
        if (bracket := found[1]) == "{":
            line, counted = line + text.count("\n", counted, found.end()), found.end()
        if bracket in ("{", "["):
            opened.append(line)
            if len(opened) > depth:
                line += text.count("\n", counted, found.end(1))
                raise Unreadable(limits.TOO_DEEP, line, code="too-deep", most=limits.JSON_DEPTH)
            if found[2]:
                opened.pop()
        elif not opened:
            break  # The text ends here, or the parser will refuse it here.
        elif bracket == "}":
            levels.append(len(opened))
            lines.append(opened.pop())
        else:
            opened.pop()
    return lines, levels


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _bad_number(text: str, start: int) -> Unreadable:
    """The parser says neither where a number is nor which, so this looks for it."""
    for found in _NUMBER.finditer(text, start):
        if found[1] and not math.isfinite(float(found[1])):
            break
    line = text.count("\n", 0, found.start()) + 1
    if found[0].lstrip("-").isdigit():
        return Unreadable("a number in this JSON is too long", line, code="long-number")
    problem = "{got:quoted} is not a number that JSON can hold"
    return Unreadable(problem, line, code="not-finite", got=found[0][:80])


def _key_twice(pairs: Pairs, line: int) -> Unreadable:
    last = {key: place for place, (key, _) in enumerate(pairs)}
    key = next(key for place, (key, _) in enumerate(pairs) if last[key] != place)
    problem = "the key {key:quoted} is given twice in one object"
    return Unreadable(problem, line, code="key-twice", key=key)


def _not_json(error: json.JSONDecodeError) -> Unreadable:
    problem = "this is not JSON: {reason} at column {column}"
    reason = error.msg.lower().removesuffix(" at")
    return Unreadable(problem, error.lineno, code="not-json", reason=reason, column=error.colno)
