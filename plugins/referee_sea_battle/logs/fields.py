"""A shot or a placement from named fields, as a table's row or a JSON object has them."""

import unicodedata
from collections.abc import Callable, Mapping

from attrs import evolve

from referee.fleet import Fleet
from referee.grid import Heading
from referee.rules import Fault
from referee.text import fold
from referee_sea_battle.logs import words
from referee_sea_battle.logs.log import Line, Placement, Said, Shot, Spot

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
    "ship": ("ship name", "ship type"),
    "name": ("type", "kind"),
    "direction": ("orientation", "dir", "heading", "facing"),
    "horizontal": ("is horizontal",),
    "vertical": ("is vertical",),
    "length": ("size", "len"),
    "end": ("to", "stern"),
    "cells": ("squares", "positions"),
}
_OF_A_SHOT = ("answer", "hit")
_OF_A_SHIP = ("direction", "horizontal", "vertical", "end", "cells", "length")
_YES_NO = {"true": True, "yes": True, "y": True, "1": True, "x": True}
_YES_NO |= dict.fromkeys(("false", "no", "n", "0", ""), False)


class Fields:
    """Text by the names of `SYNONYMS`. `refusal` makes the error for one field."""

    def __init__(
        self, values: Mapping[str, str], line: Line, refusal: Callable[[str, Fault], Exception]
    ) -> None:
        self.values, self.line, self.refusal = values, line, refusal

    def get(self, name: str) -> str:
        return plain(self.values.get(name, ""))

    def entry(self, fleet: Fleet, seat: str | None = None) -> Shot | Placement:
        if "player" in self.values and not self.get("player"):
            raise self.refusal("player", Fault("empty-cell", "it is empty"))
        if any(map(self.get, _OF_A_SHIP)) and not any(map(self.get, _OF_A_SHOT)):
            return self._placement(self.get("player") or seat)
        return Shot(self.line, self.get("player") or None, self._start(), self._said(fleet))

    def _expected(self, name: str, wanted: str) -> Exception:
        problem = "expected {wanted}, not {got:quoted}"
        return self.refusal(name, Fault("expected", problem, wanted=wanted, got=self.get(name)))

    def _spot(self, name: str, text: str) -> Spot:
        if spot := words.spot(text, wide=True):
            return spot
        raise self._expected(name, "a cell such as B7")

    def _start(self) -> Spot:
        if "x" in self.values and "y" in self.values:
            return Spot("xy", (self._coordinate("x"), self._coordinate("y")))
        name = next((name for name in ("cell", "target", "move") if name in self.values), "cell")
        return self._spot(name, self.get(name))

    def _coordinate(self, name: str) -> int | str:
        if (found := words.coordinate(self.get(name), wide=True)) is None:
            raise self._expected(name, "a number or a letter")
        return found

    def _said(self, fleet: Fleet) -> Said | None:
        name = next((name for name in _OF_A_SHOT if name in self.values), None)
        if name is None:
            return None
        if (said := words.said(self.get(name), fleet)) is None:
            raise self._expected(name, "miss, hit or sunk")
        ship = words.ship_named(self.get("ship")) or said.ship
        if (sunk := words.ship_named(self.get("sunk"))) and _YES_NO.get(fold(sunk), True):
            if said.result == "miss":
                raise self.refusal("sunk", Fault("sunk-by-a-miss", "a miss cannot sink a ship"))
            return Said("sunk", ship if fold(sunk) in _YES_NO else sunk)
        # Beside a field for sinkings, a plain "true" does say that nothing sank.
        return evolve(said, ship=ship, sign=None if "sunk" in self.values else said.sign)

    def _placement(self, seat: str | None) -> Placement:
        if cells := self.get("cells"):
            spots = tuple(self._spot("cells", cell) for cell in words.cells_in(cells) or [cells])
        else:
            spots = (self._start(),)
            spots += (self._spot("end", self.get("end")),) if self.get("end") else ()
        size = self.get("length")
        if size and not (size.isdecimal() and len(size) < 4 and int(size)):
            raise self._expected("length", "a ship's length")
        ship = self.get("ship") or self.get("name") or None
        return Placement(self.line, seat, ship, spots, self._way(), int(size) if size else None)

    def _way(self) -> Heading | None:
        if text := self.get("direction"):
            if fold(text) not in words.WAYS:
                raise self._expected("direction", "a direction such as horizontal or down")
            return words.WAYS[fold(text)]
        for name in ("horizontal", "vertical"):
            if name in self.values:
                if (yes := _YES_NO.get(fold(self.get(name)))) is None:
                    raise self._expected(name, "true or false")
                return Heading.E if yes == (name == "horizontal") else Heading.S
        return None


def plain(text: str) -> str:
    """A value without full-width letters, or a stop at its end."""
    return unicodedata.normalize("NFKC", text).rstrip(".") if len(text) < 200 else text


def has_a_place(names: Mapping[str, object]) -> bool:
    return ("x" in names and "y" in names) or any(
        name in names for name in ("cell", "target", "move", "cells")
    )
