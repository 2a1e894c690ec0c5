"""Reads a log of one line a shot, by its user's patterns."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from referee import Unreadable
from referee.text import fold, shown
from referee_sea_battle.logs import words
from referee_sea_battle.logs.log import Line, Log, Placement, Said, Shot, Spot
from referee_sea_battle.logs.patterns import PLACEMENT_FIELDS, Pattern, Tokens
from referee_sea_battle.state import Settings

LIKE_A_CELL = re.compile(
    r"(?<![\w'’])(?:[A-KА-Л][ -]?|[a-kа-л])\d{1,2}\b(?![.:]\d)"
    r"|(?<![\w.])(?<!\d:)(?P<x>-?\d{1,2})(?: ?, ?| |,? (?i:col|column|row|y) ?[=:]? ?)"
    r"(?P<y>-?\d{1,2})\b(?![.:]\d)"
)
_A_NUMBER = re.compile(r"\d")
_SINKS = "hit", "sunk"
_NUMBERED_GAME = re.compile(r"\b(?:game|match|игра|партия) ?(?:no\.? ?|[#=:] ?)?(\d{1,9})\b", re.I)
_NEW_GAME = re.compile(
    r"\b(?:new (?:game|match)|starting (?:the |a )?(?:game|match)|(?:game|match) (?:start|begin)"
    r"(?:s|ed)?|welcome to battleships?|новая игра)\b(?![^?]{0,40}\?)",
    re.I,
)
_SPLIT = (
    "this line is taken to start a new game, though the one above is not won; "
    "--new-game says which lines do"
)


@frozen
class Patterns:
    """For the lines that tell of shots, of placements, and of the start of a game."""

    shots: Sequence[Pattern]
    placements: Sequence[Pattern] = ()
    new_game: Pattern | None = None

    @classmethod
    def read(
        cls,
        shots: Sequence[str],
        placements: Sequence[str],
        new_game: str | None,
        settings: Settings,
    ) -> "Patterns":
        firing = [Pattern(text, settings) for text in shots]
        placing = [Pattern(text, settings, PLACEMENT_FIELDS) for text in placements]
        fires = any(each.has_place for each in firing)
        for each in firing + placing:
            if not each.has_place and not (fires and "answer" in each.fields):
                problem = "the pattern {pattern:quoted} needs {{cell}}, or {{x}} and {{y}}"
                raise Unreadable(problem, code="pattern-place", pattern=each.text)
        firing.sort(key=lambda each: not each.has_place)
        return cls(firing, placing, Pattern(new_game, settings, ()) if new_game else None)


class LineReader:
    def __init__(self, patterns: Patterns, hits_to_win: int) -> None:
        self.patterns, self.hits_to_win, self.log = patterns, hits_to_win, Log()
        self.game, self.name = 0, ""
        self.seats: set[str] = set()
        self.doubtful_start: Line | None = None

    def read(self, file: str, lines: Sequence[str]) -> Log:
        for number, text in enumerate(lines, 1):
            if text:
                self._read_line(Line(file, number), text)
        return self.log

    def _read_line(self, line: Line, text: str) -> None:
        tokens = Tokens(text)
        self._look_for_a_new_game(line, tokens)
        for pattern in self.patterns.placements:
            if (found := pattern.match(tokens)) is not None:
                seat, ship, way = map(found.get, ("seat", "ship", "direction"))
                self._add(Placement(line, seat, ship or None, (_spot(found),), way))
                return
        for pattern in self.patterns.shots:
            if (found := pattern.match(tokens)) is None:
                continue
            if pattern.has_place:
                self._add(Shot(line, found.get("seat"), _spot(found), _said(found)))
                return
            if not self._is_like_a_shot(tokens) and self._answer_the_last_shot(_said(found)):
                return
        self.log.passed_over += 1
        if doubt := self._doubt(tokens):
            self.log.warnings.append((line, f"{doubt}: {shown(text)}"))

    def _add(self, entry: Shot | Placement) -> None:
        if self.doubtful_start:
            self.log.warnings.append((self.doubtful_start, _SPLIT))
            self.doubtful_start = None
        self.log.add(entry, self.game, self.name)
        self.seats.update(Tokens(entry.seat or "").words[:1])

    def _look_for_a_new_game(self, line: Line, tokens: Tokens) -> None:
        if self.patterns.new_game:
            self.game += self.patterns.new_game.match(tokens) is not None
        elif (found := _NUMBERED_GAME.search(tokens.line)) and found[1] != self.name:
            self._begin_a_game(line, found[1])
        elif _NEW_GAME.search(tokens.line) and self._last_shot():
            self._begin_a_game(line, found[1] if found else "")

    def _begin_a_game(self, line: Line, name: str) -> None:
        """On a guess. A game that is cut in two would hide what its halves contradict."""
        is_next = name and self.name and int(name) == int(self.name) + 1
        if not is_next and (game := self.log.games.get(self.game)):
            hit = (shot for shot in game.shots if shot.said and shot.said.result != "miss")
            hits = Counter(fold(shot.seat or "") for shot in hit)
            if max(hits.values(), default=0) < self.hits_to_win:
                self.doubtful_start = line
        self.game, self.name = self.game + 1, name

    def _last_shot(self) -> Shot | None:
        game = self.log.games.get(self.game)
        return game.entries[-1] if game and isinstance(game.entries[-1], Shot) else None

    def _answer_the_last_shot(self, said: Said | None) -> bool:
        shot = self._last_shot()
        if shot is None or said is None:
            return False
        if shot.said:
            # A later line may add a sinking or a ship's name, but takes nothing back.
            adds = said.result == shot.said.result or (shot.said.result, said.result) == _SINKS
            if not adds or (said.ship and shot.said.ship and said.ship != shot.said.ship):
                return False
            said = evolve(said, ship=said.ship or shot.said.ship)
        self.log.games[self.game].entries[-1] = evolve(shot, said=said)
        return True

    def _is_like_a_shot(self, tokens: Tokens) -> bool:
        patterns = [*self.patterns.shots, *self.patterns.placements]
        likeness = max(each.likeness(tokens) for each in patterns if each.has_place)
        has_a_cell, has_an_answer = LIKE_A_CELL.search(tokens.line), words.results_in(tokens.line)
        # A pattern that is all fields has no text to go by.
        if not any(each.literals for each in patterns) and self.seats.intersection(tokens.words):
            return bool(has_a_cell or (has_an_answer and _A_NUMBER.search(tokens.line)))
        signs = bool(has_a_cell) + bool(has_an_answer)
        return likeness >= (0.7, 0.5, 0)[signs]

    def _doubt(self, tokens: Tokens) -> str | None:
        """Why a line that is passed over may matter to the verdict."""
        if self._is_like_a_shot(tokens):
            return "this line nearly matches the pattern, and is left out"
        shot, results = self._last_shot(), words.results_in(tokens.line)
        if shot is None or not results:
            return None
        if shot.said is None or (shot.said.result == "hit" and "sunk" in results):
            return (
                "this line may answer the shot above, and is left out; "
                "a second --pattern with {answer} and no cell would read it"
            )
        return None


def _spot(found: dict[str, Any]) -> Spot:
    return found.get("cell") or Spot("xy", (found["x"], found["y"]))


def _said(found: dict[str, Any]) -> Said | None:
    said: Said | None = found.get("answer")
    ship = words.ship_named(found.get("ship", ""))
    return evolve(said, ship=ship) if said and ship else said
