"""One game as it was read: typed actions with their lines, up to the first that is unreadable."""

from collections.abc import Callable
from typing import Any, TypeAlias

from attrs import Factory, define, frozen

from referee.errors import PluginError, Unreadable
from referee.frozen import FrozenMap
from referee.match.record import FORMAT, Move, Record, Tag, result_text
from referee.rules.actions import Action
from referee.rules.rulebook import Rulebook

Typed: TypeAlias = tuple[str, Action, Any]
"""A seat, its action, and the claim made about it or None."""


@frozen
class Result:
    """What a `result:` line says. The winners are sides."""

    line: int
    kind: str
    winners: tuple[str, ...]


@define
class Reading:
    """`chance` holds each step's outcomes with their lines; step 0 is the set-up.

    `fault` is the line at which reading stopped, and why. `locate` turns a line's number into
    its number in the file, the words that place it further, and its text.
    """

    file: str
    line: int
    locate: Callable[[int], tuple[int, str, str]]
    game: str | None = None
    book: Rulebook | None = None
    tags: list[Tag] = Factory(list)
    moves: list[Typed] = Factory(list)
    lines: list[int] = Factory(list)
    chance: dict[int, list[tuple[int, str]]] = Factory(dict)
    result: Result | None = None
    fault: tuple[int, Unreadable | PluginError] | None = None
    # The last line, if no newline ends it.
    open_line: int | None = None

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
