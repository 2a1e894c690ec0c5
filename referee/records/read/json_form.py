"""Reads games in the JSON form, by way of the notation, so that both are judged alike."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from referee.data import from_data
from referee.errors import Unreadable
from referee.records import limits
from referee.records.read import notation
from referee.records.read.files import decode
from referee.records.read.header import refuse_later_format
from referee.records.read.lines import Lines
from referee.records.read.parsed import ParsedRecord
from referee.records.read.splitting import Chunk
from referee.records.read.text_form import NO_RECORD, read_lines
from referee.records.record import Record
from referee.rulebook.given import GivenTerms
from referee.text import CONTROL, masked, quote, shown

_BRACKETS = bytes.maketrans(b"[{]}", b"(())")
_OTHER_BYTES = bytes(set(range(256)) - set(b'[{]}"'))
_SPACE = re.compile(r"[\s\ufeff]*")


def read_chunk(chunk: Chunk, given: GivenTerms) -> Iterator[ParsedRecord]:
    """A reading for each game: a chunk holds one, several in a row, or a list of them."""
    text, cut_off = decode(chunk.data)
    line, counted = chunk.line, 0
    try:
        if chunk.fault or cut_off:
            raise Unreadable(chunk.fault[1] if chunk.fault else str(cut_off))
        _refuse_past_limits(chunk.data)
        for start, data in _values(text):
            line, counted = line + text.count("\n", counted, start), start
            try:
                reading = read_record(record_of(data), given, chunk.file, line)
            except Unreadable as error:
                reading = _unread(chunk.file, line, error, data)
            yield reading
    except json.JSONDecodeError as error:
        problem = f"this is not JSON: {error.msg.lower()} at column {error.colno}"
        yield _unread(chunk.file, chunk.line + error.lineno - 1, Unreadable(problem))
    except ValueError:
        yield _unread(chunk.file, line, Unreadable("a number in this JSON is too long"))
    except Unreadable as error:
        yield _unread(chunk.file, line, error)


def _unread(file: str, line: int, error: Unreadable, data: object = None) -> ParsedRecord:
    game = data.get("game") if isinstance(data, dict) else None
    reading = ParsedRecord(file, line, Lines(""), fault=(line, error), json_line=line)
    reading.game = game if isinstance(game, str) and not CONTROL.search(game) else None
    return reading


def _refuse_past_limits(data: bytes) -> None:
    """Parsing would need many times the memory of the text, so this looks at the text alone."""
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_BRACKETS, _OTHER_BYTES)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"', limits.GAME_LINES)[::2])
    opened = brackets.count(b"(")
    brackets += b")" * (opened - brackets.count(b")"))
    for _ in range(limits.JSON_DEPTH):
        if b"(" * (limits.JSON_DEPTH + 1) in brackets:
            raise Unreadable(limits.TOO_DEEP)
        brackets = brackets.replace(b"()", b"")
    if b"()" in brackets:
        raise Unreadable(limits.TOO_DEEP)
    # A move is a line of notation, and in JSON an object of up to four keys, with a list.
    sizes = data.count(b'"action"'), opened // 2, data.count(b",") // 6
    if max(sizes) >= limits.GAME_LINES:
        raise Unreadable(limits.TOO_MANY_LINES)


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
        raise Unreadable(f"the key {shown(repeated)} is given twice in one object")
    return data


def _values(text: str) -> Iterator[tuple[int, object]]:
    decoder = json.JSONDecoder(object_pairs_hook=_an_object)

    def after_space(place: int) -> int:
        return _SPACE.match(text, place).end()  # type: ignore[union-attr]

    place = after_space(0)
    listed = text.startswith("[", place)
    place = after_space(place + listed)
    if place == len(text) or (listed and text[place:].strip() == "]"):
        raise Unreadable(NO_RECORD.replace("a line such as 'game: NAME'", '{"game": '))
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


def record_of(data: Any) -> Record:
    if isinstance(data, dict):
        if type(data.get("format")) is int:
            refuse_later_format(data["format"])
        if type(data.get("moves")) is list and len(data["moves"]) > limits.GAME_LINES:
            raise Unreadable(limits.TOO_MANY_LINES)
    return from_data(data, Record)


def read_record(record: Record, given: GivenTerms, file: str = "", line: int = 1) -> ParsedRecord:
    """Raises `Unreadable` for text that the notation could not hold."""
    _refuse_what_would_be_misread(record)
    reading = read_lines(file, Lines(str(record)), given)
    reading.json_line = line
    return reading


def _refuse_what_would_be_misread(record: Record) -> None:
    def check(place: str, text: str | None, is_notation: bool = False) -> None:
        if text is None:
            return
        hidden = masked(text) if is_notation else ""
        if CONTROL.search(text):
            problem = "it cannot hold a line break or a control character"
        elif len(text) * 4 > limits.LINE_BYTES and len(text.encode()) > limits.LINE_BYTES:
            problem = limits.LINE_TOO_LONG
        elif "#" in hidden or '"' in hidden or notation.ARROW.search(hidden):
            problem = f"{shown(text)} has #, an arrow or a lone quotation mark outside quotes"
        else:
            return
        raise Unreadable(f"at $.{place}: {problem}")

    names = {
        "game": [record.game],
        "revisions": record.revisions,
        "seats": record.seats,
        "house_rules": record.house_rules,
        "options": [*record.options, *record.options.values()],
        "tags": [text for tag in record.tags for text in (tag.name, tag.value)],
        "chance": record.chance,
    }
    for place, texts in names.items():
        for text in texts:
            check(place, text)
    check("result", record.result, True)
    if record.result == "":
        raise Unreadable("at $.result: it is empty; use null for none")
    for number, move in enumerate(record.moves):
        place = f"moves[{number}]"
        check(f"{place}.seat", move.seat)
        if notation.header_word(quote(move.seat)):
            raise Unreadable(f"at $.{place}.seat: {shown(move.seat)} is not a seat")
        check(f"{place}.action", move.action, True)
        check(f"{place}.answer", move.answer, True)
        for outcome in move.chance:
            check(f"{place}.chance", outcome)
