"""One game as it was read: typed actions with their lines, up to the first that is unreadable."""

from array import array
from bisect import bisect_right
from collections.abc import MutableSequence
from typing import Any, TypeAlias

from attrs import Factory, define, frozen

from referee.errors import PluginError, Unreadable
from referee.frozen import FrozenMap
from referee.records.read import notation
from referee.records.read.lines import Lines
from referee.records.record import FORMAT, Move, Record, Tag, result_text
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action

Typed: TypeAlias = tuple[str, Action, Any]
"""A seat, its action, and the claim made about it or None."""

_JSON_KEYS = {"house rules": "house_rules", "option": "options", "tag": "tags"}


@frozen
class Result:
    """What a `result:` line says. The winners are sides."""

    line: int
    kind: str
    winners: tuple[str, ...]


@define
class ParsedRecord:
    """`chance` holds each step's outcomes with their lines; step 0 is the set-up.

    `fault` is the line at which reading stopped, and why. A game that came as JSON starts on
    `json_line` of its file, and the other numbers count the lines of its notation.
    """

    file: str
    line: int
    text: Lines
    game: str | None = None
    book: Rulebook | None = None
    tags: list[Tag] = Factory(list)
    moves: list[Typed] = Factory(list)
    lines: MutableSequence[int] = Factory(lambda: array("L"))
    chance: dict[int, list[tuple[int, str]]] = Factory(dict)
    result: Result | None = None
    fault: tuple[int, Unreadable | PluginError] | None = None
    # The last line, if no newline ends it.
    open_line: int | None = None
    json_line: int | None = None

    def file_line(self, number: int) -> int:
        return number if self.json_line is None else self.json_line

    def locate(self, number: int) -> tuple[int, str, str]:
        """A line's number in the file, the words that place it further, and its text."""
        text = self.text[number]
        if self.json_line is None or not text:
            return self.file_line(number), "", text
        word, moves = notation.header_word(text.partition(":")[0]), bisect_right(self.lines, number)
        if word is None:
            # A move that could not be read is not among the moves.
            place = f"moves[{moves - (moves > 0 and self.lines[moves - 1] == number)}]"
        elif word == "chance" and moves:
            place = f"moves[{moves - 1}].chance"
        else:
            place = _JSON_KEYS.get(word, word)
        return self.json_line, f"at $.{place}: ", text

    def outcomes(self, step: int) -> tuple[str, ...]:
        return tuple(outcome for _, outcome in self.chance.get(step, ()))

    def raise_fault(self) -> None:
        if self.fault is not None:
            number, error = self.fault
            line, place, _ = self.locate(number)
            raise Unreadable(place + error.message, line) if type(error) is Unreadable else error

    def record(self) -> Record:
        """The same game, spelt as the library spells it. It has not been judged."""
        self.raise_fault()
        book, result = self.book, self.result
        assert book is not None
        moves = (
            Move(seat, *book.language.written(action, claim), self.outcomes(step))
            for step, (seat, action, claim) in enumerate(self.moves, 1)
        )
        return Record(
            book.game.name,
            FORMAT,
            FrozenMap(book.terms.revisions),
            book.setup.seats,
            book.terms.house_rules,
            book.terms.options,
            tuple(self.tags),
            self.outcomes(0),
            tuple(moves),
            result_text(result.kind, result.winners) if result else None,
        )
