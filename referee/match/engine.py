"""The moving parts of a match: taking a step, pausing it for real dice, and going back."""

from collections.abc import Iterable
from threading import RLock
from typing import Protocol

from referee.errors import Illegal, Violation
from referee.hidden import State
from referee.match.history import Link, Played, steps_after
from referee.match.sources import Source, TableDice
from referee.records.record import FORMAT, Record, Tag, chance_lines, result_of
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, ChanceRequest, Impossible, Paused
from referee.turns import TABLE, Outcome

Entry = tuple[str, Action | None, tuple[str, ...]]
"""All that it takes to repeat a step: the seat, the action and the outcomes."""

SET_UP: Entry = (TABLE, None, ())


class Keeper(Protocol):
    """Keeps a match's record as it goes. A call that raises has kept nothing."""

    def append(self, lines: str) -> None: ...

    def rewrite(self, text: str) -> None: ...

    def close(self) -> None: ...


class Play:
    """The state of a match and its history. Nothing changes until a step has fully succeeded."""

    __slots__ = (
        "__weakref__",
        "_book",
        "_first_outcome",
        "_heard",
        "_keeper",
        "_lock",
        "_luck",
        "_past",
        "_paused",
        "_state",
        "_tags",
    )

    def __init__(
        self, book: Rulebook, source: Source, tags: tuple[Tag, ...] = (), first_outcome: int = 0
    ) -> None:
        self._book, self._tags = book, tags
        self._lock = RLock()
        self._state: State = book.first
        self._past: Link | None = None
        self._paused: tuple[Played, ChanceRequest] | None = None
        # A series counts its outcomes on from game to game, so that a seed repeats nothing.
        self._first_outcome = first_outcome
        self._luck = ChanceFeed(source, first_outcome, first_outcome)
        self._keeper: Keeper | None = None
        self._heard: dict[str | None, tuple[Link | None, list[object]]] = {}

    def _take(self, seat: str, action: Action | None, given: tuple[str, ...] = ()) -> Link:
        """Run a step as far as chance allows, and make it count."""
        luck = self._luck
        if given:
            luck = ChanceFeed(luck.source, luck.count, luck.first, given)
        try:
            state, step = self._book.run(self._state, seat, action, luck)
        except Impossible as impossible:
            raise Illegal([Violation("core/chance", impossible.message)]) from None
        except Paused as paused:
            played = Played(seat, action, paused.outcomes, paused.events, paused.audiences)
            if self._keeper is not None:
                self._keep(self._keeper, played, False, None)
            self._paused = played, paused.request
            return None, *played
        outcomes = tuple(step._chance._outcomes) if step._chance else ()
        link = self._past, seat, action, outcomes, tuple(step._events), step._audiences
        if self._keeper is not None:
            self._keep(self._keeper, Played(*link[1:]), True, state.outcome)
        self._state, self._past, self._paused = state, link, None
        if outcomes:
            self._luck = ChanceFeed(luck.source, luck.count + len(outcomes), luck.first)
        return link

    def _keep(self, keeper: Keeper, played: Played, done: bool, outcome: Outcome | None) -> None:
        if self._paused:
            lines = chance_lines(played.outcomes[len(self._paused[0].outcomes) :])
        elif played.action is None:
            lines = chance_lines(played.outcomes)
        else:
            lines = str(played.as_move(self._book, done))
        keeper.append(lines + (f"result: {result_of(outcome)}\n" if outcome else ""))

    def _repeat(self, entries: Iterable[Entry]) -> None:
        """Take steps that were judged before. The last may be left paused."""
        source, self._luck = self._luck.source, ChanceFeed(TableDice(), self._luck.count)
        for entry in entries:
            self._take(*entry)
        self._hand_over(source)  # type: ignore[arg-type]

    def _hand_over(self, source: Source) -> None:
        """Let another source decide from the next outcome on."""
        used = len(self._paused[0].outcomes) if self._paused else 0
        self._luck = ChanceFeed(source, self._luck.count, self._luck.count + used)

    def _go_on(self) -> None:
        """Finish a paused step, if the source can."""
        if self._paused and not isinstance(self._luck.source, TableDice):
            self._take(*self._paused[0][:3])

    def _steps(self) -> list[Played]:
        """The set-up and every action since, a paused one included."""
        return steps_after(self._past) + ([self._paused[0]] if self._paused else [])

    def _record(self) -> Record:
        book, (set_up, *steps) = self._book, self._steps()
        paused = self._paused[0] if self._paused else None
        return Record(
            book.game.name,
            FORMAT,
            book.terms.revisions,
            book.setup.seats,
            book.terms.house_rules,
            book.terms.options,
            self._tags,
            set_up.outcomes,
            tuple(step.as_move(book, step is not paused) for step in steps),
            result_of(self._state.outcome),
        )
