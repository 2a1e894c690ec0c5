"""One game as it was read: typed actions with their lines, up to the first that is unreadable."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, MutableSequence
from heapq import merge
from operator import itemgetter
from typing import Any, TypeAlias

from attrs import Factory, define, evolve, frozen

from referee.continuity import Continuity
from referee.errors import PluginError, Unreadable
from referee.faults import Fault
from referee.record import Move, Record, Tag, blank_record, result_text
from referee.records.read import notation
from referee.records.read.attempts import Attempt, has_no
from referee.records.read.places import JsonPlaces, Lines
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.text import fold

TypedMove: TypeAlias = tuple[str, Action, Any]
"""A seat, its action, and the claim made about it or None."""


@frozen(eq=False, repr=False)
class ResultLine:
    """What a `result:` line says. The winners are sides."""

    line: int
    kind: str
    winners: tuple[str, ...]


@define(eq=False, repr=False)
class ParsedRecord:
    """`chance` holds each step's outcomes with their lines; step 0 is the set-up.

    `fault` is the line at which reading stopped, and why. In JSON a "line" is the number of a
    part of the game, and `places` finds it in the file.
    """

    file: str
    line: int
    places: Lines | JsonPlaces
    game: str | None = None
    book: Rulebook | None = None
    tags: list[Tag] = Factory(list)
    continuity: Continuity = Factory(Continuity)
    moves: list[TypedMove] = Factory(list)
    lines: MutableSequence[int] = Factory(lambda: array("L"))
    chance: dict[int, list[tuple[int, str]]] = Factory(dict)
    result: ResultLine | None = None
    fault: tuple[int, Unreadable | PluginError] | None = None
    # The last line, if no newline ends it.
    open_line: int | None = None
    # Reads on from `fault`, and gives what else cannot be read.
    later_faults: Callable[[], Iterable[tuple[int, Unreadable | PluginError]]] = tuple
    # These are no part of play, and only their lines say where they stand among the moves.
    attempts: list[Attempt] = Factory(list)

    @property
    def first_line(self) -> int:
        """The line of the file on which the game starts."""
        return self.places.line_of(self.line)

    @property
    def has_stand_in(self) -> bool:
        """Whether it leaves a set-up unknown."""
        solver = self.book.game.solver if self.book else None
        return solver is not None and solver.stand_in in map(type, map(itemgetter(1), self.moves))

    def add_outcome(self, book: Rulebook, line: int, what: str, value: str) -> None:
        """Give the latest step one more outcome."""
        if self.attempts and self.attempts[-1].line > (self.lines[-1] if self.lines else 0):
            raise has_no("chance")
        if what == "card" and book.deck:
            value = book.deck.read(value)
        self.chance.setdefault(len(self.moves), []).append((line, f"{what} {value}"))

    def set_result(self, book: Rulebook, line: int, text: str) -> None:
        kind, names = notation.result(text)
        winners = {_side(book, name) for name in names}
        self.result = ResultLine(line, kind, tuple(s for s in book.setup.sides if s in winners))

    def outcomes(self, step: int) -> tuple[str, ...]:
        return tuple(outcome for _, outcome in self.chance.get(step, ()))

    def index_of(self, line: int) -> int | None:
        """The place, among moves and attempts, of the one that a line is or gives chance to."""
        moves = bisect_right(self.lines, line)
        tried = bisect_right(self.attempts, line, key=lambda attempt: attempt.line)
        if self.fault and line >= self.fault[0]:
            return self.places.move_at(line)
        own = [self.lines[moves - 1], *(n for n, _ in self.chance.get(moves, ()))] if moves else []
        if line in own or (tried and self.attempts[tried - 1].line == line):
            return moves + tried - 1
        return None

    def raise_fault(self) -> None:
        if self.fault is not None:
            number, error = self.fault
            line, place, _ = self.places.locate(number)
            raise _placed(error, place, line) if type(error) is Unreadable else error

    def record(self) -> Record:
        """The same game, spelt as the library spells it. It has not been judged."""
        self.raise_fault()
        book, result = self.book, self.result
        assert book is not None
        moves: Iterable[Move] = (
            Move(seat, *book.language.written(action, claim), self.outcomes(step))
            for step, (seat, action, claim) in enumerate(self.moves, 1)
        )
        if self.attempts:
            tried = ((attempt.line, attempt.move(book)) for attempt in self.attempts)
            in_order = merge(zip(self.lines, moves, strict=True), tried, key=itemgetter(0))
            moves = (move for _, move in in_order)
        return evolve(
            blank_record(book),
            tags=tuple(self.tags),
            to_resume=tuple(self.continuity.lines()),
            chance=self.outcomes(0),
            moves=tuple(moves),
            result=result_text(result.kind, result.winners) if result else None,
        )


def _placed(error: Unreadable, path: str, line: int) -> Unreadable:
    return Unreadable(error.fault.within("{path}{}", path=path) if path else error.fault, line)


def typed_move(book: Rulebook, seat: str, words: str, answer: str | None) -> TypedMove:
    language, key = book.language, f"{seat}\n{words}\n{answer!r}"
    if (known := language.moves.get(key)) is not None:
        return known
    action = language.action(seat, words)
    claim = None if answer is None else language.answer(action, answer)
    return language.moves.keep(key, (seat, action, claim))


def _side(book: Rulebook, name: str) -> str:
    setup = book.setup
    sides = {seat: setup.side_of(seat) for seat in setup.seats} | {s: s for s in setup.sides}
    for known, side in reversed(sides.items()):
        if fold(known) == fold(name):
            return side
    raise Unreadable(Fault.unknown("side", name, sides))
