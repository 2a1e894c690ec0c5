"""Reads shots and ships from JSON or JSON Lines, however they are nested."""

import re

from referee import Unreadable
from referee.rules import Fault
from referee.tables import JsonObject, json_values
from referee.text import fold, tidy
from referee_sea_battle.logs import words
from referee_sea_battle.logs.fields import SYNONYMS, Fields, has_a_place
from referee_sea_battle.logs.grids import read_drawing
from referee_sea_battle.logs.log import Line, Log, Shot
from referee_sea_battle.state import Settings

STARTS_AS_JSON = re.compile(r'\s*+(?:\[\s*+)*+\{\s*+["}]')

_NAMES = {fold(word): name for name, also in SYNONYMS.items() for word in (name, *also)}
_PLAIN_KEYS = ("ships", "fleet", "fleets", "board", "boards", "grid", "layout", "placements")


class JsonReader:
    def __init__(self, file: str, settings: Settings) -> None:
        self.file, self.settings, self.log = file, settings, Log()
        self.game, self.name = 0, ""

    def read(self, text: str) -> Log:
        try:
            values = [value for _, value in json_values(text)]
        except Unreadable as error:
            raise Line(self.file, error.line or 1).refusal(error.fault) from None
        self._walk(values, None, Line(self.file, 1))
        return self.log

    def _walk(self, value: object, seat: str | None, line: Line) -> None:
        if isinstance(value, JsonObject):
            self._read_object(value, seat)
        elif isinstance(value, list) and not self._read_grid(value, seat, line):
            if self._has_shots() and _holds_shots(value):
                self._next_game()
            for item in value:
                self._walk(item, seat, line)

    def _read_object(self, found: JsonObject, seat: str | None) -> None:
        values, line = _fields(found), Line(self.file, found.line)
        self.name = values.get("game", self.name)
        if has_a_place(values):
            fields = Fields(values, line, lambda key, fault: _refusal(found, line, key, fault))
            self.log.add(fields.entry(self.settings.fleet, seat), self._key, self.name)
            return
        nested = {key: each for key, each in found.items() if isinstance(each, list | dict)}
        if not nested:
            self.log.passed_over += 1
            if "x" in values or "y" in values or words.results_in(values.get("answer", "")):
                self.log.warnings.append((line, "this names no cell, and is left out"))
        elif self._has_shots() and any(map(_holds_shots, nested.values())):
            self._next_game()
        for key, each in nested.items():
            if fold(key) in _PLAIN_KEYS:
                owner = values.get("player") or values.get("name") or seat
            elif self.settings.fleet.named(key):
                owner, each = seat, _as_a_ship(key, each, found.line)
            else:
                owner = tidy(key)
            self._walk(each, owner, line)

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


def _as_a_ship(name: str, value: object, line: int) -> JsonObject:
    """What stands under a ship's name: its fields, or else its cells."""
    ship = JsonObject(value if isinstance(value, JsonObject) else {"cells": value}, ship=name)
    ship.line = value.line if isinstance(value, JsonObject) else line
    return ship


def _holds_shots(value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, JsonObject) and not _fields(first).keys().isdisjoint(("answer", "hit"))


def _fields(found: JsonObject, depth: int = 0) -> dict[str, str]:
    """An object's known keys, with those of a cell or an answer that is an object of its own."""
    values: dict[str, str] = {}
    for key, value in found.items():
        name = _NAMES.get(fold(key))
        if name == "cell" and isinstance(value, list) and _are_cells(value):
            name = "cells"
        if name is None or (name != "cells" and _holds_objects(value)):
            continue
        if name == "end" or not isinstance(value, JsonObject):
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
    if isinstance(value, JsonObject) and len(value) == 2:
        axes = {_NAMES.get(fold(key)): each for key, each in value.items() if _is_plain(each)}
        return f"(x={axes['x']}, y={axes['y']})" if axes.keys() == {"x", "y"} else ""
    if isinstance(value, list) and depth < 2:
        return "[" + ", ".join(_text(item, depth + 1) for item in value) + "]"
    return tidy(str(value)) if _is_plain(value) else ""


def _is_plain(value: object) -> bool:
    return isinstance(value, str | int | float)


def _refusal(found: JsonObject, line: Line, name: str, fault: Fault) -> Exception:
    key = next((key for key in found if _NAMES.get(fold(key)) == name), name)
    return line.refusal(fault.within("key {key:quoted}: {}", key=key))
