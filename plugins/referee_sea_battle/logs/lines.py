"""Reads a log of one line a move, by its user's patterns."""

import re
from typing import Any, NamedTuple

from referee import Unreadable
from referee.rules import Fault
from referee.text import fold
from referee_sea_battle.logs.doubts import doubts_in
from referee_sea_battle.logs.layouts import LayoutReader
from referee_sea_battle.logs.log import LogFile, LogLine, Patterns, Placement, Shot, Unread
from referee_sea_battle.logs.patterns import LONGEST_LINE, PLACEMENT_FIELDS, SHOT_FIELDS, Pattern
from referee_sea_battle.logs.shapes import flag, literal, without_digits
from referee_sea_battle.logs.words import A_CELL, A_TIME, Heard

_HEADING = re.compile(
    r"\b(?:(?:new |starting )?(?:game|match|игра|партия) ?(?:no\.? ?|[#=:] ?)?(\d{1,9})\b"
    r"|(?:new (?:game|match)|starting (?:the |a )?(?:new )?(?:game|match)|welcome to battleships?"
    r"|(?:game|match) (?:start|begin)(?:s|ed)?|новая игра)\b(?![^?]{0,40}\?))",
    re.I,
)
_IN_A_HEADING = re.compile("game|match|welcome|игра|партия")
_MOST_HEADS = 50


class _Heading(NamedTuple):
    """A line that may start a game. Its `form` is its text up to the `number`, without digits."""

    line: LogLine
    text: str
    form: str
    number: int | None

    def follows(self, other: "_Heading | None") -> bool:
        """Two headings of one form bear each other out, unless they could be a repeated prompt."""
        if other is None or other.form != self.form:
            return False
        if self.number is None or other.number is None:
            return _HEADING.match(self.form.lstrip("0 :-=*#[]/.,>")) is not None
        return self.number == other.number + 1


def by_lines(log: LogFile, patterns: Patterns) -> LogFile:
    """The same file, read afresh by these patterns."""
    fresh = LogFile(log.file, log.lines, log.words, log.flags, patterns)
    reader = _LineReader(fresh, patterns)
    reader.read()
    fresh.doubts = doubts_in(fresh, reader.heads.values())
    return fresh


class _LineReader:
    """`heads` shows how each seat's moves begin, so that one which is cut off can be told."""

    def __init__(self, log: LogFile, patterns: Patterns) -> None:
        self.log, words = log, log.words
        self.placing = [Pattern(text, words, PLACEMENT_FIELDS) for text in patterns.placements]
        firing = [Pattern(text, words, SHOT_FIELDS) for text in patterns.shots]
        fires = any(each.has_place for each in firing)
        for each in firing + self.placing:
            tells = each.fields == {"seat"} or "winner" in each.fields
            tells = tells or (fires and "answer" in each.fields)
            if not each.has_place and not (tells and each in firing):
                problem = "the pattern {pattern:quoted} needs {{cell}}, or {{x}} and {{y}}"
                raise Unreadable(problem, code="pattern-place", pattern=each.text)
        # A name fits almost any line, so it is tried last.
        firing.sort(key=lambda each: (not each.has_place, each.fields == {"seat"}))
        self.patterns = self.placing + firing
        self.new_game = Pattern(patterns.new_game, words) if patterns.new_game else None
        # Among shots, ships are read only as their user says.
        self.layouts = None if fires else LayoutReader(log)
        self.heads: dict[tuple[Pattern, str | None], str] = {}
        self.owner: str | None = None
        self.owner_line: LogLine | None = None
        self.answered: LogLine | None = None
        # For each pattern and game: whom the answers to each seat's shots name, and where first.
        self.answerers: dict[tuple[Pattern, LogLine], dict[str, tuple[str, int]]] = {}
        # The heading of the game at hand, and one that no move has followed yet.
        self.opening: _Heading | None = None
        self.pending: _Heading | None = None

    def read(self) -> None:
        log = self.log
        for number, text in enumerate(log.lines, 1):
            if text and log.skips(number, text):
                continue
            if len(text) > LONGEST_LINE:
                log.leave(number, Unread(text))
            elif text:
                self._read_line(LogLine(log.file, number), text)
            elif self.layouts:
                self.layouts.end_fleet()
        if self.layouts:
            self.layouts.end_grid()
        self._end_owner()
        self._begin_if_sure()
        self._refuse_a_cell_cut_short()

    def _refuse_a_cell_cut_short(self) -> None:
        log, game = self.log, self.log.game
        for shot in game.shots[-1:] if log.lines[-1].endswith("1") else ():
            is_last = shot.line.number == len(log.lines) and shot.spot.parts[-1] == 1
            if is_last and not game.is_won(log.words.fleet):
                problem = "the file may be cut off in a 10; if this line is whole, add a newline"
                raise shot.line.refusal(Fault("cut-off", problem))

    def _read_line(self, line: LogLine, text: str) -> None:
        for pattern in self.patterns:
            if (found := pattern.read(text)) is None:
                continue
            if pattern.has_place:
                self._note_heading(line, text)
                self._add(line, pattern, found)
            elif not self._read_words(line, text, found):
                continue
            elif found.get("seat") and _said(found):
                self._hold_to_its_seat(line, pattern, found["seat"])
            if "winner" in found:
                self._begin_if_sure()
                self.log.game.claim(line, found["winner"])
            if len(self.heads) < _MOST_HEADS and (pattern.has_place or found.keys() == {"seat"}):
                self.heads.setdefault((pattern, found.get("seat")), found.get("head", text))
            return
        if self._note_heading(line, text) and self.new_game:
            self.log.meanings[line.number] = "the start of a game"
            return
        if not (self.layouts and self.layouts.read(line, text, self.owner)):
            self.log.leave(line.number, Unread(text))

    def _add(self, line: LogLine, pattern: Pattern, found: dict[str, Any]) -> None:
        self._begin_game()
        game, seat = self.log.game, found.get("seat") or self.owner
        if pattern in self.placing:
            spots, ends = found.get("cells") or (found["cell"],), found.get("ends", False)
            ship, way, size = map(found.get, ("ship", "direction", "length"))
            game.add(Placement(line, seat, ship or None, spots, way, size, ends))
            return
        if game.winner and game.shots and game.winner[0] >= game.shots[-1].line:
            problem = "a shot follows the claim to have won; if a game starts, give --new-game"
            raise line.refusal(Fault("shot-after-winner", problem))
        game.add(Shot(line, seat, found["cell"], _said(found)))

    def _read_words(self, line: LogLine, text: str, found: dict[str, Any]) -> bool:
        """Takes an answer, a winner or an owner, unless the line may be a damaged shot."""
        shots, said = self.log.game.shots, _said(found)
        # A name such as P1 looks like a cell, and a first answer may repeat its shot's cell.
        name = (found.get("seat") or found.get("winner") or "").partition(" ")[0]
        is_first_answer = said and shots and not shots[-1].said
        if not is_first_answer and A_CELL.search(A_TIME.sub("", text).replace(name, "")):
            return False
        if said:
            return bool(shots) and self._answer(line, shots, said)
        if "winner" not in found:
            self._end_owner()
            self.owner, self.owner_line = found["seat"], line
            self.log.meanings[line.number] = f"the moves below are by {self.owner}"
        return True

    def _end_owner(self) -> None:
        """A name that has owned no move was no name, as in `Bo wins`, so its line is unread."""
        line, log = self.owner_line, self.log
        if line and self.owner and fold(self.owner) not in log.game.seats:
            self.heads = {key: head for key, head in self.heads.items() if key[1] != self.owner}
            del log.meanings[line.number]
            log.leave(line.number, Unread(log.lines[line.number - 1]))
        self.owner = self.owner_line = None

    def _answer(self, line: LogLine, shots: list[Shot], said: Heard) -> bool:
        """A later line may add a sinking or a ship's name, but takes nothing back."""
        shot = shots[-1]
        if (before := shot.said) and before.result != "unknown":
            sinks = (before.result, said.result) == ("hit", "sunk")
            # The same answer twice shows that the shot between them is lost.
            adds = self.answered != shot.line or (said.ship and not before.ship)
            ships = {ship.casefold() for ship in (said.ship, before.ship) if ship}
            if len(ships) > 1 or not (sinks or (said.result == before.result and adds)):
                return False
            said = said._replace(ship=said.ship or before.ship)
        shots[-1], self.answered = shot._replace(said=said), shot.line
        self.log.meanings[line.number] = f"the answer to line {shot.line.number}"
        return True

    def _hold_to_its_seat(self, line: LogLine, pattern: Pattern, seat: str) -> None:
        """A game's answers of one form all name the seat that fired, or all name one other."""
        game = self.log.game
        firer, named = fold(game.shots[-1].seat or ""), fold(seat)
        known = self.answerers.setdefault((pattern, game.shots[0].line), {})
        for other, (its_named, where) in known.items():
            if (other == its_named) != (firer == named) or (other == firer and its_named != named):
                problem = (
                    "the answer names {seat:quoted}, which does not fit its shot as line {other} "
                    "does; correct one, or write {{}} for {{seat}} in the pattern"
                )
                raise line.refusal(Fault("answer-seat", problem, seat=seat, other=where))
        known.setdefault(firer, (named, line.number))

    def _note_heading(self, line: LogLine, text: str) -> bool:
        """Whether it is one. It starts a game only when a move follows, unless that is sure."""
        if self.new_game and self.new_game.fits(text):
            heading = _Heading(line, text, "", None)
        elif (
            not self.new_game
            and _IN_A_HEADING.search(text.lower())
            and (found := _HEADING.search(text))
        ):
            number = int(found[1]) if found[1] else None
            heading = _Heading(line, text, without_digits(text[: found.end()]), number)
        else:
            return False
        if (last := self.pending or self.opening) and last.number is not None:
            if heading.number == last.number or (self.pending and heading.number is None):
                return False
            if self.pending and heading.follows(last):
                self._begin_game()
        self._end_owner()
        self._begin_if_sure()
        self.pending = heading
        return True

    def _begin_if_sure(self) -> None:
        """Begins a game with no move yet, unless its heading may be a prompt or a ruled line."""
        if heading := self.pending:
            is_named = self.new_game and any(map(str.isalnum, heading.text))
            if is_named or (heading.number is not None and heading.follows(self.opening)):
                self._begin_game()

    def _begin_game(self) -> None:
        heading, log, self.pending = self.pending, self.log, None
        if heading is None:
            return
        is_sure = self.new_game or heading.follows(self.opening)
        if log.game.shots and not (is_sure or log.game.is_won(log.words.fleet)):
            problem = (
                "{text:quoted} may start a new game, but the one above is not won; "
                "if it does, add {begin}; if not, add {skip}"
            )
            pattern = literal(heading.text, numbers=False)
            flags = {"begin": flag("new-game", pattern), "skip": flag("skip", pattern)}
            raise heading.line.refusal(Fault("which-game", problem, text=heading.text, **flags))
        if is_sure or log.game.shots or not log.game.placements:
            log.begin_game(heading.line, "" if heading.number is None else str(heading.number))
            log.meanings[heading.line.number] = "the start of a game"
            self.opening = heading


def _said(found: dict[str, Any]) -> Heard | None:
    said: Heard | None = found.get("answer")
    return said._replace(ship=found["ship"], sign=None) if said and found.get("ship") else said
