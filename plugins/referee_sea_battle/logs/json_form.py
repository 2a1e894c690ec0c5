"""Reads shots and ships from JSON or JSON Lines, however they are nested."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from referee import Unreadable
from referee.rules import Fault
from referee.tables import JsonObject, json_values
from referee.text import fold, tidy
from referee_sea_battle.logs.fields import NAMES, Field, Fields, NamedGames, as_text, has_a_place
from referee_sea_battle.logs.grids import read_drawing
from referee_sea_battle.logs.layouts import listed
from referee_sea_battle.logs.log import LogFile, LogLine, Unread
from referee_sea_battle.logs.patterns import LONGEST_LINE

_PLAIN_KEYS = "ships", "fleet", "fleets", "board", "boards", "grid", "layout", "placements"
_OF_SHOTS = re.compile("shot|guess|hit|miss|attack|track|target|fire|moves")
_NO_CELL = "has no key 'cell', nor both 'x' and 'y'"


class _Within(NamedTuple):
    """What the objects round a value say of it. The `owner` of ships may be any key."""

    line: LogLine
    key: str = ""
    seat: str | None = None
    owner: str | None = None
    in_turns: bool = False


class JsonReader:
    def __init__(self, log: LogFile) -> None:
        self.log, self.games = log, NamedGames(log)

    def read(self, text: str) -> None:
        for number, value in self._values(text):
            self._walk(value, _Within(LogLine(self.log.file, number)))
        self.games.refuse_strays()

    def _values(self, text: str) -> Iterator[tuple[int, object]]:
        try:
            yield from json_values(text)
        except Unreadable as error:
            raise LogLine(self.log.file, error.line or 1).refusal(error.fault) from None

    def _walk(self, value: object, within: _Within) -> None:
        if isinstance(value, JsonObject):
            if value:
                self._read_object(value, within._replace(line=LogLine(self.log.file, value.line)))
        elif not isinstance(value, list):
            self._leave_bare_value(value, within)
        elif not _holds_objects(value) or (
            self.log.words.fleet.named(within.key) and _are_cells(value)
        ):
            self._read_plain_list(value, within)
        elif fold(within.key) in ("games", "matches"):
            for game in filter(None, value):
                self.log.begin_game(
                    LogLine(self.log.file, getattr(game, "line", within.line.number))
                )
                self._walk(game, within._replace(key=""))
        else:
            self._begin_if_shots(value, within)
            in_turns = within.in_turns or fold(within.key) in ("turns", "rounds", "salvos")
            for item in value:
                self._walk(item, within._replace(in_turns=in_turns))

    def _leave_bare_value(self, value: object, within: _Within) -> None:
        """Among shots, a number may be a cell's, and null a shot that is lost."""
        log, number = self.log, within.line.number
        if isinstance(value, str) or (within.key and not _OF_SHOTS.search(fold(within.key))):
            log.leave_or_skip(number, _text(value))
        elif not log.skips(number, text := _text(value) or "null"):
            log.leave(number, Unread(text, why="stands among shots, which must be objects"))

    def _begin_if_shots(self, value: object, within: _Within) -> None:
        """A second list of shots is the next of the `turns`, or a new game if the last is won."""
        if not (self.log.game.shots and isinstance(value, list) and value) or within.in_turns:
            return
        if not isinstance(first := value[0], JsonObject):
            return
        names = {name for name, _, _ in _fields(first)}
        if "game" in names or not has_a_place(names) or _is_a_fleet(within.key, names):
            return
        line = LogLine(self.log.file, first.line)
        if not self.log.game.is_won(self.log.words.fleet):
            problem = (
                "these shots may be a new game, but the one above is not won; "
                "give each game a key 'game', or list them under 'games', or turns under 'turns'"
            )
            raise line.refusal(Fault("which-game", problem))
        self.log.begin_game(line)

    def _read_object(self, found: JsonObject, within: _Within) -> None:
        log, line, pairs = self.log, within.line, list(_fields(found))
        if log.words.fleet.named(within.key):
            pairs.append(("ship", "ship", within.key))
        names = {name for name, _, _ in pairs}
        is_a_move = has_a_place(names)
        inner = () if is_a_move else (k for k in found if _name_of(k) != "winner")
        if nested := {key: found[key] for key in inner if isinstance(found[key], list | dict)}:
            pairs = list(_fields({key: each for key, each in found.items() if key not in nested}))
        elif log.flags.skip and log.skips(line.number, as_text(pairs)):
            return
        elif not is_a_move and "winner" not in names:
            self.games.turn_to(Fields(log, line, [each for each in pairs if each[0] == "game"]))
            why = "" if names.isdisjoint(("x", "y", "hit")) else _NO_CELL
            if names != {"game"}:
                log.leave(line.number, Unread(as_text(pairs), why=why))
            return
        fields = Fields(log, line, pairs)
        self.games.turn_to(fields)
        if is_a_move:
            fields.read_move(within.seat, within.owner)
        seat = fields.take("player") or within.seat
        if len(nested) == 2 and not seat and all(map(_is_a_nameless_shot, nested.values())):
            problem = "the keys {keys:quoted} may be players; give each shot a key 'player'"
            raise line.refusal(Fault("no-seat", problem, keys=list(nested)))
        # Fleets may stand before the shots of their game.
        for key, value in nested.items():
            self._begin_if_shots(value, within._replace(key=key))
        for key, value in nested.items():
            is_plain = fold(key) in _PLAIN_KEYS or log.words.fleet.named(key)
            owner = fields.values.get("name") or within.owner if is_plain else tidy(key)
            self._walk(value, _Within(line, key, seat, owner, within.in_turns))
        fields.finish()

    def _read_plain_list(self, items: list[object], within: _Within) -> None:
        """A grid, a ship under its name, or words that must not matter."""
        log, line, key, owner = self.log, within.line, within.key, within.seat or within.owner
        grid, text = log.words.grid, f"{key}: {_text(items)}"
        if not items or log.skips(line.number, text, key):
            return
        rows = [row for row in items if isinstance(row, list | str) and len(row) == grid.width]
        is_a_ship = log.words.fleet.named(key) and len(text) < LONGEST_LINE
        if is_a_ship and (ship := listed(line, text, owner, log.words)):
            log.game.add(ship)
        elif _OF_SHOTS.search(fold(key)):
            log.leave(line.number, Unread(text, key, "may be shots, which must be objects"))
        elif len(rows) == len(items) == grid.height:
            marks = [(line, [_text(mark) for mark in row]) for row in rows]
            for ship in read_drawing(marks, owner, log):
                log.game.add(ship)
        else:
            is_drawn = len(rows) > grid.height / 2 or (items[2:] and isinstance(items[0], list))
            why = f"is no grid of {grid.height} rows of {grid.width} marks" if is_drawn else ""
            log.leave(line.number, Unread(text, key, why))


def _name_of(key: str) -> str | None:
    return NAMES.get(fold(key))


def _is_a_fleet(key: str, names: set[str | None]) -> bool:
    is_named = fold(key) in _PLAIN_KEYS or not names.isdisjoint(("ship", "name"))
    return is_named and names.isdisjoint(("answer", "hit"))


def _has_a_name(value: object) -> bool:
    return isinstance(value, JsonObject) and "name" in map(_name_of, value)


def _is_a_nameless_shot(value: object) -> bool:
    names = {name for name, _, _ in _fields(value)} if isinstance(value, JsonObject) else set()
    return has_a_place(names) and "player" not in names and not names.isdisjoint(("answer", "hit"))


def _fields(found: dict[str, Any]) -> Iterator[Field]:
    """An object's keys, with those of a cell, an answer or a name that is an object of its own."""
    for key, value in found.items():
        name = _name_of(key)
        if isinstance(value, JsonObject) and name in ("cell", "target", "move", "answer"):
            yield from _fields(value)
        elif name in ("player", "ship", "sunk", "winner") and _has_a_name(value):
            for inner, inner_key, text in _fields(value):
                yield name if inner == "name" else None, inner_key, text
        elif isinstance(value, JsonObject) and name != "end":
            yield None, key, _text(value)
        elif isinstance(value, list) and name == "cell" and _are_cells(value):
            yield "cells", key, _text(value)
        elif isinstance(value, list) and name != "cells" and _holds_objects(value):
            yield None, key, _text(value)
        elif value is not None or name in ("answer", "hit", "sunk"):
            yield name, key, _text(value)


def _holds_objects(items: list[object]) -> bool:
    """Whether there is any object in the list, however deep."""
    return any(
        _holds_objects(item) if isinstance(item, list) else isinstance(item, dict) for item in items
    )


def _are_cells(items: list[object]) -> bool:
    """Whether this is a list of cells, and not the two halves of one, or a list of shots."""
    return bool(items) and all(re.match(r"\[|\(x=|\D\d", _text(item)) for item in items)


def _text(value: object) -> str:
    if isinstance(value, dict):
        axes = {_name_of(key): each for key, each in value.items()}
        if axes.keys() == {"x", "y"}:
            return f"(x={_text(axes['x'])}, y={_text(axes['y'])})"
        return "(" + ", ".join(f"{key}: {_text(each)}" for key, each in value.items()) + ")"
    if isinstance(value, list):
        return "[" + ", ".join(map(_text, value)) + "]"
    return "" if value is None else tidy(str(value))
