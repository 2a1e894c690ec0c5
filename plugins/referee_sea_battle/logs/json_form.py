"""Reads shots and ships from JSON or JSON Lines, however they are nested."""

import json
import re
from collections.abc import Iterator
from typing import Any

from referee.rules import Fault
from referee.text import fold, tidy
from referee_sea_battle.logs import words
from referee_sea_battle.logs.fields import SYNONYMS, Fields, has_a_place
from referee_sea_battle.logs.grids import read_drawing
from referee_sea_battle.logs.log import Line, Log, Shot
from referee_sea_battle.state import Settings

STARTS_AS_JSON = re.compile(r'\s*+(?:\[\s*+)*+\{\s*+["}]')

_NAMES = {fold(word): name for name, also in SYNONYMS.items() for word in (name, *also)}
_PLAIN_KEYS = ("ships", "fleet", "fleets", "board", "boards", "grid", "layout", "placements")
_BRACE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}\n]')
_SPACE = re.compile(r"[\s,]*+")
_DEEPEST = 32


class _Object(dict[str, Any]):
    line: Line


class JsonReader:
    def __init__(self, file: str, settings: Settings) -> None:
        self.file, self.settings, self.log = file, settings, Log()
        self.game, self.name = 0, ""

    def read(self, text: str) -> Log:
        self._walk(list(self._values(text)), None, Line(self.file, 1), 0)
        return self.log

    def _values(self, text: str) -> Iterator[object]:
        lines = _lines_of_objects(text)

        def located(pairs: list[tuple[str, Any]]) -> _Object:
            found = _Object(pairs)
            found.line = Line(self.file, next(lines))
            if len(found) < len(pairs):
                raise found.line.refusal(Fault("key-twice", "this object has one key twice"))
            return found

        decoder = json.JSONDecoder(object_pairs_hook=located, parse_int=str, parse_float=str)
        place = 0
        while (gap := _SPACE.match(text, place)) and gap.end() < len(text):
            try:
                value, place = decoder.raw_decode(text, gap.end())
            except json.JSONDecodeError as error:
                fault = Fault("bad-json", "this is not JSON: {cause}", cause=error.msg)
                raise Line(self.file, error.lineno).refusal(fault) from None
            except RecursionError:
                raise _too_deep(Line(self.file, 1)) from None
            yield value

    def _walk(self, value: object, seat: str | None, line: Line, depth: int) -> None:
        if depth > _DEEPEST:
            raise _too_deep(line)
        if isinstance(value, _Object):
            self._read_object(value, seat, depth)
        elif isinstance(value, list) and not self._read_grid(value, seat, line):
            if self._has_shots() and _holds_shots(value):
                self._next_game()
            for item in value:
                self._walk(item, seat, line, depth + 1)

    def _read_object(self, found: _Object, seat: str | None, depth: int) -> None:
        values = _fields(found)
        self.name = values.get("game", self.name)
        if has_a_place(values):
            fields = Fields(values, found.line, lambda key, fault: _refusal(found, key, fault))
            self.log.add(fields.entry(self.settings.fleet, seat), self._key, self.name)
            return
        nested = {key: each for key, each in found.items() if isinstance(each, list | dict)}
        if not nested:
            self.log.passed_over += 1
            if "x" in values or "y" in values or words.results_in(values.get("answer", "")):
                self.log.warnings.append((found.line, "this names no cell, and is left out"))
        elif self._has_shots() and any(map(_holds_shots, nested.values())):
            self._next_game()
        for key, each in nested.items():
            if fold(key) in _PLAIN_KEYS:
                owner = values.get("player") or values.get("name") or seat
            elif self.settings.fleet.named(key):
                owner, each = seat, _as_a_ship(key, each, found.line)
            else:
                owner = tidy(key)
            self._walk(each, owner, found.line, depth + 1)

    def _read_grid(self, rows: list[object], seat: str | None, line: Line) -> bool:
        grid = self.settings.grid
        drawn = [row for row in rows if isinstance(row, list | str) and len(row) == grid.width]
        if not len(rows) == len(drawn) == grid.height:
            return False
        if any(isinstance(mark, list | dict) for row in drawn for mark in row):
            return False
        marks = [(line, [_text(mark) for mark in row]) for row in drawn]
        for placement in read_drawing(marks, seat, self.settings, self.log):
            self.log.add(placement, self._key, self.name)
        self.log.lettered = "neither"
        return True

    @property
    def _key(self) -> object:
        return self.game, self.name

    def _has_shots(self) -> bool:
        game = self.log.games.get(self._key)
        return game is not None and isinstance(game.entries[-1], Shot)

    def _next_game(self) -> None:
        self.game += 1


def _as_a_ship(name: str, value: object, line: Line) -> _Object:
    """What stands under a ship's name: its fields, or else its cells."""
    ship = _Object(value if isinstance(value, _Object) else {"cells": value}, ship=name)
    ship.line = value.line if isinstance(value, _Object) else line
    return ship


def _holds_shots(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, _Object) and not _fields(first).keys().isdisjoint(("answer", "hit"))


def _fields(found: _Object, depth: int = 0) -> dict[str, str]:
    """An object's known keys, with those of a cell or an answer that is an object of its own."""
    values: dict[str, str] = {}
    for key, value in found.items():
        name = _NAMES.get(fold(key))
        if name == "cell" and isinstance(value, list) and _are_cells(value):
            name = "cells"
        if name is None or (name != "cells" and _holds_objects(value)):
            continue
        if name == "end" or not isinstance(value, _Object):
            if value is not None or name in ("answer", "sunk"):
                values[name] = _text(value)
        elif depth < 2:
            inner = _fields(value, depth + 1)
            if name in ("player", "ship", "sunk"):
                values |= {name: inner["name"]} if "name" in inner else {}
            elif name != "game":
                values = inner | values
    return values


def _holds_objects(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _are_cells(items: list[object]) -> bool:
    """Whether this is a list of cells, and not the two halves of one, or a list of shots."""
    spots = [words.spot(_text(item, 1), wide=True) for item in items]
    return bool(spots) and all(spot and spot.form != "number" for spot in spots)


def _text(value: object, depth: int = 0) -> str:
    if isinstance(value, _Object) and len(value) == 2:
        axes = {_NAMES.get(fold(key)): each for key, each in value.items() if isinstance(each, str)}
        return f"(x={axes['x']}, y={axes['y']})" if axes.keys() == {"x", "y"} else ""
    if isinstance(value, list) and depth < 2:
        return "[" + ", ".join(_text(item, depth + 1) for item in value) + "]"
    return tidy(str(value)) if isinstance(value, str | bool) else ""


def _lines_of_objects(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close."""
    line, opened = 1, []
    for found in _BRACE.finditer(text):
        if found[0] == "\n":
            line += 1
        elif found[0] == "{":
            opened.append(line)
        elif found[0] == "}":
            yield opened.pop()


def _refusal(found: _Object, name: str, fault: Fault) -> Exception:
    key = next((key for key in found if _NAMES.get(fold(key)) == name), name)
    return found.line.refusal(fault.within("key {key:quoted}: {}", key=key))


def _too_deep(line: Line) -> Exception:
    problem = "this JSON is past the limit of {most} levels of nesting"
    return line.refusal(Fault("too-deep", problem, most=_DEEPEST))
