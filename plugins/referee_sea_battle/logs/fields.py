"""Shots and ships from named fields, as a table's row or a JSON object has them."""

import unicodedata
from collections.abc import Collection, Iterable

from referee.grid import Heading
from referee.rules import Fault
from referee.tables import Row
from referee.text import fold
from referee_sea_battle.logs.log import LogFile, LogGame, LogLine, Placement, Shot, Unread
from referee_sea_battle.logs.words import NO_SHIP, TWO_ENDS, WAYS, Heard, Spot

SYNONYMS = {
    "game": ("match", "game id", "match id", "game number", "game no"),
    "player": ("seat", "shooter", "attacker", "by", "who", "side", "owner", "bot", "player id"),
    "cell": ("shot", "square", "coordinate", "coordinates", "coord", "coords", "position", "pos"),
    "target": ("guess", "location", "start", "from", "bow", "at"),
    "move": (),
    "x": ("column", "col", "start x", "start col", "start column"),
    "y": ("row", "start row", "start y"),
    "answer": ("result", "outcome", "response", "reply", "status", "feedback"),
    "hit": ("is hit", "was hit"),
    "sunk": ("is sunk", "sank", "sunk ship", "ship sunk"),
    "winner": (),
    "ship": ("ship name", "ship type", "vessel"),
    "name": ("type", "kind"),
    "direction": ("orientation", "dir", "heading", "facing", "way"),
    "horizontal": ("is horizontal",),
    "vertical": ("is vertical",),
    "length": ("size", "len"),
    "end": ("to", "stern"),
    "cells": ("squares", "positions"),
}
NAMES = {fold(word): name for name, also in SYNONYMS.items() for word in (name, *also)}
_OF_A_SHOT = "answer", "hit", "sunk"
_OF_A_SHIP = "direction", "horizontal", "vertical", "end", "cells", "length"
_YES_NO = dict.fromkeys(("true", "yes", "y", "1", "x"), True)
_YES_NO |= dict.fromkeys(("false", "no", "n", "0", *NO_SHIP), False)

Field = tuple[str | None, str, str]
"""A name of `SYNONYMS` if there is one, the key or heading as it was written, and the text."""


def has_a_place(names: Collection[str | None]) -> bool:
    return ("x" in names and "y" in names) or any(
        name in names for name in ("cell", "target", "move", "cells")
    )


def as_text(fields: Iterable[Field]) -> str:
    """In brackets, so that a `--skip` for one key never takes all."""
    return "(" + ", ".join(f"{key}: {text}" for _, key, text in fields if text) + ")"


class Fields:
    """One `row` of a table, or else one object of JSON."""

    def __init__(
        self, log: LogFile, line: LogLine, fields: Iterable[Field], row: Row | None = None
    ) -> None:
        self.log, self.line, self._row = log, line, row
        self.values: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        self._unread: dict[object, tuple[str, str]] = {}
        for name, key, text in fields:
            if log.skips(line.number, f"{key}: {text}", key):
                continue
            if name and name not in self.values:
                plain = unicodedata.normalize("NFKC", text) if len(text) < 200 else text
                self.values[name], self._keys[name] = plain.rstrip("."), key
                self._unread[name] = key, text
            else:
                self._unread[len(self._unread), key] = key, text

    def take(self, name: str) -> str:
        self._unread.pop(name, None)
        return self.values.get(name, "")

    def read_move(self, seat: str | None, owner: str | None = None) -> None:
        """Where no field names a player, a shot is by `seat` and a ship is of `owner`."""
        values = self.values
        if "player" in values and not values["player"]:
            raise self._refused("player", Fault("empty-cell", "it is empty"))
        seat = self.take("player") or seat
        named = values.get("ship") or self.log.words.fleet.named(values.get("name", ""))
        is_a_ship = any(map(values.get, _OF_A_SHIP)) or (
            named and values.keys().isdisjoint(_OF_A_SHOT)
        )
        if is_a_ship and not (values.get("answer") or values.get("hit")):
            self.log.game.add(self._placement(seat or owner))
        else:
            self.log.game.add(Shot(self.line, seat, self._start(), self._said()))

    def finish(self) -> None:
        """Takes the winner, and leaves what has not been read."""
        if fold(winner := self.take("winner")) not in NO_SHIP:
            self.log.game.claim(self.line, winner)
        for key, text in self._unread.values():
            if text:
                self.log.leave(self.line.number, Unread(f"{key}: {text}", key))

    def _refused(self, name: str, fault: Fault) -> Exception:
        if self._row is not None:
            self._row.refuse(name, fault)
        return self.line.refusal(
            fault.within("key {key:quoted}: {}", key=self._keys.get(name, name))
        )

    def _expected(self, name: str, wanted: str) -> Exception:
        problem = "expected {wanted}, not {got:quoted}"
        return self._refused(name, Fault("expected", problem, wanted=wanted, got=self.take(name)))

    def _clash(self, name: str, other: str) -> Exception:
        problem = "{got:quoted} contradicts {other:quoted}; correct one of them"
        return self._refused(name, Fault("clash", problem, got=self.take(name), other=other))

    def _spot(self, name: str) -> Spot:
        if spot := self.log.words.spot(self.take(name)):
            return spot
        raise self._expected(name, "a cell such as B7")

    def _start(self) -> Spot:
        if "x" in self.values and "y" in self.values:
            return Spot("xy", (self._coordinate("x"), self._coordinate("y")))
        return self._spot(next((n for n in ("cell", "target", "move") if n in self.values), "cell"))

    def _coordinate(self, name: str) -> int | str:
        if (found := self.log.words.coordinate(self.take(name))) is None:
            raise self._expected(name, "a number or a letter")
        return found

    def _answer(self, name: str) -> Heard:
        if said := self.log.words.said(self.take(name)):
            return said
        raise self._expected(name, "miss, hit, sunk or unknown")

    def _said(self) -> Heard | None:
        answers = [self._answer(name) for name in ("answer", "hit") if name in self.values]
        if not answers:
            return None
        said = max(answers, key=lambda each: each.result == "sunk")
        if len({each.is_a_hit for each in answers}) > 1:
            raise self._clash("hit", self.take("answer"))
        sunk = self.take("sunk")
        sinks = _YES_NO.get(fold(sunk), True)
        if (sinks and not said.is_a_hit) or (sunk and not sinks and said.result == "sunk"):
            raise self._clash("sunk", said.result)
        names = [self.take("ship"), said.ship or "", "" if fold(sunk) in _YES_NO else sunk]
        ships = list({fold(name): name for name in names if fold(name) not in NO_SHIP}.values())
        if len(ships) > 1:
            raise self._clash("ship" if names[0] else "sunk", ships[1])
        # Beside a field for sinkings, a plain "true" does say that nothing sank.
        sign = None if "sunk" in self.values else said.sign
        return Heard("sunk" if sinks else said.result, ships[0] if ships else None, sign)

    def _placement(self, seat: str | None) -> Placement:
        cells, end = self.take("cells"), self.values.get("end")
        spots: tuple[Spot, ...]
        if not cells:
            spots = (self._start(), self._spot("end")) if end else (self._start(),)
        elif not (spots := self.log.words.spots(cells)):
            raise self._expected("cells", "cells such as B7, B8")
        size = self.take("length").removesuffix(".0")
        if size and not (size.isdecimal() and len(size) < 4 and int(size)):
            raise self._expected("length", "a ship's length")
        ship, ends = self.take("ship") or self.take("name") or None, bool(end and not cells)
        ends = ends or bool(TWO_ENDS.fullmatch(cells))
        return Placement(self.line, seat, ship, spots, self._way(), int(size or 0) or None, ends)

    def _way(self) -> Heading | None:
        text = self.take("direction")
        if (way := WAYS.get(fold(text))) is None and text:
            raise self._expected("direction", "a direction such as horizontal or down")
        for name in filter(self.values.__contains__, ("horizontal", "vertical")):
            if (yes := _YES_NO.get(fold(self.take(name)))) is None:
                raise self._expected(name, "true or false")
            across = yes == (name == "horizontal")
            if way and across != (way in (Heading.E, Heading.W)):
                raise self._clash(name, text or "horizontal")
            way = way or (Heading.E if across else Heading.S)
        return way


class NamedGames:
    """Sorts moves by the game that they name. One stray name must not take a move away."""

    def __init__(self, log: LogFile) -> None:
        self.log = log
        self.games: dict[str, LogGame] = {}
        self.returns: list[LogLine] = []

    def turn_to(self, fields: Fields) -> None:
        # People write a game's number beside its first shot only.
        log, name = self.log, fields.take("game").removesuffix(".0")
        if name in ("", log.game.name):
            return
        if name in self.games and log.game.name:
            log.game = self.games[name]
            self.returns.append(fields.line)
            return
        if not self.games and log.game.shots:
            problem = "it names no game, though later moves do"
            raise log.game.shots[0].line.refusal(Fault("no-game", problem))
        log.begin_game(fields.line, name)
        self.games[name] = log.game

    def refuse_strays(self) -> None:
        # Games that were played side by side change places often; a slip does so twice at most.
        if 0 < len(self.returns) <= 2:
            problem = "a game goes on here after a move of another; correct that move, or sort them"
            raise self.returns[0].refusal(Fault("game-resumed", problem))
        for game in self.games.values() if len(self.games) > 1 else ():
            if len(game.entries) == 1 and game.start:
                problem = "this is the only move of game {name:quoted}; correct it, or delete it"
                raise game.start.refusal(Fault("game-of-one-move", problem, name=game.name))
