"""Finds the JSON values in a text, within the limits, and with no key given twice."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from referee import limits
from referee.errors import Unreadable
from referee.records.read.places import stopped

_BRACKETS = bytes.maketrans(b"[{]}", b"(())")
_OTHER_BYTES = bytes(set(range(256)) - set(b'[{]}"'))
_SPACE = re.compile(r"[\s\ufeff]*")


def refuse_past_limits(data: bytes) -> None:
    """Parsing would need many times the memory of the text, so this looks at the text alone."""
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_BRACKETS, _OTHER_BYTES)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"', limits.GAME_LINES)[::2])
    opened = brackets.count(b"(")
    brackets += b")" * (opened - brackets.count(b")"))
    for _ in range(limits.JSON_DEPTH):
        if b"(" * (limits.JSON_DEPTH + 1) in brackets:
            raise stopped(limits.TOO_DEEP)
        brackets = brackets.replace(b"()", b"")
    if b"()" in brackets:
        raise stopped(limits.TOO_DEEP)
    # A move is a line of notation, and in JSON an object of up to six keys, with a list.
    sizes = data.count(b'"action"'), opened // 2, data.count(b",") // 6
    if max(sizes) >= limits.GAME_LINES:
        raise stopped(limits.TOO_MANY_LINES)


def _an_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A long game makes the same few moves again and again, and need hold each only once."""
    key = []
    for name, value in pairs:
        short = type(value) is str and len(name) + len(value) < 80
        if len(pairs) > 4 or not (short or (len(name) < 80 and value in (None, []))):
            return without_repeats(pairs)
        key.append((name, () if value == [] else value))
    return _shared(tuple(key))


@lru_cache(maxsize=4096)
def _shared(key: tuple[tuple[str, Any], ...]) -> dict[str, Any]:
    return without_repeats([(name, [] if value == () else value) for name, value in key])


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object. A repeated key is `Unreadable`, where `json` would keep the last."""
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        repeated = next(key for key, _ in pairs if key in seen or seen.add(key))  # type: ignore[func-returns-value]
        raise Unreadable(
            "the key {key:quoted} is given twice in one object", code="key-twice", key=repeated
        )
    return data


def values_in(text: str) -> Iterator[tuple[int, object]]:
    """Each value with its start: one, several in a row, or the items of a list."""
    decoder = json.JSONDecoder(object_pairs_hook=_an_object)

    def after_space(place: int) -> int:
        return _SPACE.match(text, place).end()  # type: ignore[union-attr]

    place = after_space(0)
    listed = text.startswith("[", place)
    place = after_space(place + listed)
    if place == len(text) or (listed and text[place:].strip() == "]"):
        raise Unreadable('no record found: one starts with {{"game": ', code="no-record")
    while place < len(text):
        data, end = decoder.raw_decode(text, place)
        yield place, data
        place = after_space(end)
        if listed:
            if text[place : place + 1] not in (",", "]"):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, place)
            listed, place = text[place] == ",", after_space(place + 1)
    if listed:
        raise json.JSONDecodeError("Expecting value", text, place)
