"""The moving parts of a match: keeping a step, pausing it for real dice, and going back.

The writer of records is imported on use, so that a program starts sooner.
"""

from collections.abc import Callable, Iterable
from copy import copy
from typing import TYPE_CHECKING, Any, Protocol

from attrs import define, evolve, frozen

from referee.errors import Illegal, Unreadable
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.match.history import entries_since, reveals
from referee.rulebook.assembly import assemble
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.ruling import refusal
from referee.rulebook.running import Entry, Played, Refused, StepResult, Waiting, run_step
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, ChanceSource
from referee.turns import TABLE

if TYPE_CHECKING:
    from referee.record import Record, Tag

PastStep = tuple[str, Action | None, tuple[str, ...]]
"""All that it takes to repeat a step: the seat, the action and the outcomes."""


class RecordWriter(Protocol):
    """Keeps a match's record as it goes. A call that fails has kept nothing."""

    @property
    def extent(self) -> object:
        """A new object after each write that counts."""

    def settled(self) -> object:
        """The `extent`, once a write that was interrupted has been completed or undone."""

    def append(self, lines: str) -> None: ...

    def rewrite(self, text: str) -> None: ...

    def close(self) -> None: ...


@define
class Position:
    """Where a match stands after its `last` step. It is never changed, so forks can share it."""

    state: State
    last: Entry | None
    feed: ChanceFeed
    paused: Waiting | None = None


@frozen
class Origin:
    """Where a sampled match begins: its `state`, and the `past` and `token` of the `seat`."""

    state: State
    past: Entry
    seat: str | None
    token: str | None
    hidden_chance: bool
    meddling: FrozenMap[str, str]


class Engine:
    """A match without its lock. Nothing changes until a step has fully succeeded."""

    def __init__(
        self,
        book: Rulebook,
        tags: "tuple[Tag, ...]" = (),
        first_outcome: int = 0,
        origin: Origin | None = None,
    ) -> None:
        self.book, self.tags, self.origin = book, tags, origin
        # A series counts its outcomes on from game to game, so that a seed repeats nothing.
        self.first_outcome = first_outcome
        feed = ChanceFeed(None, first_outcome, first_outcome)
        if origin is None:
            self.position = Position(book.new_state(), None, feed)
        else:
            self.position = Position(origin.state, origin.past, feed)
        self.journal: RecordWriter | None = None
        # The latest random action, which has passed every check for that seat in that position.
        self.drawn: tuple[Position, str, Action | None] | None = None

    @classmethod
    def started(cls, book: Rulebook, feed: ChanceFeed, tags: "tuple[Tag, ...]" = ()) -> "Engine":
        """A new game, set up as far as chance allows."""
        engine = cls(book, tags, feed.count)
        engine.position = Position(engine.position.state, None, feed)
        engine.keep(engine.run(TABLE, None))
        return engine

    def run(self, seat: str, action: Action | None, given: tuple[object, ...] = ()) -> StepResult:
        """Judge and apply an action, which does not count until it is kept."""
        now = self.position
        feed = evolve(now.feed, given=given) if given else now.feed
        drawn = self.drawn
        judged = drawn is not None and drawn[0] is now and drawn[1] == seat and drawn[2] is action
        return run_step(self.book, now.state, seat, action, feed, judged)

    def keep(self, result: StepResult) -> Entry:
        """Make a step count, as far as chance let it run. Raises `Illegal` or `PluginError`."""
        now = self.position
        if isinstance(result, Played):
            entry, feed = result.entry, now.feed
            if entry.outcomes:
                feed = evolve(feed, count=feed.count + len(entry.outcomes))
            entry.earlier = now.last
            after = Position(result.state, entry, feed)
        elif isinstance(result, Waiting):
            after = evolve(now, paused=result)
        elif isinstance(result, Refused):
            raise Illegal(result.violations)
        else:
            raise result.error
        if self.journal is None:
            self.position = after
        else:
            self._write_and_move(
                self.journal, self.journal.append, self._lines(result.entry, after), after
            )
        return result.entry

    def _write_and_move(
        self, journal: RecordWriter, write: Callable[[str], None], text: str, after: Position
    ) -> None:
        """However this is interrupted, the match ends up where the journal does."""
        before = journal.extent
        try:
            write(text)
            self.position = after
        except BaseException:
            if journal.settled() is not before:
                self.position = after
            raise

    def _lines(self, entry: Entry, after: Position) -> str:
        from referee.match.recording import lines_added

        before = self.position.paused
        begun = before.entry if before else None
        return lines_added(self.book, begun, entry, bool(after.paused), after.state.outcome)

    def hand_over(self, source: ChanceSource) -> None:
        """Let a source decide from the next outcome on, and finish a paused step if it can."""
        now = self.position
        used = len(now.paused.entry.outcomes) if now.paused else 0
        self.position = evolve(now, feed=ChanceFeed(source, now.feed.count, now.feed.count + used))
        if now.paused:
            result = self.run(*_again(now.paused.entry))
            if not isinstance(result, Waiting) or len(result.entry.outcomes) > used:
                self.keep(result)

    def fork(self, source: ChanceSource) -> "Engine":
        twin = copy(self)
        twin.journal = None
        twin.hand_over(source)
        return twin

    def bare_fork(self, source: ChanceSource) -> "Engine":
        """A fork without what only the host knows: the tags, and the series' count of outcomes."""
        twin, now = Engine(self.book, origin=self.origin), self.position
        count = now.feed.count - self.first_outcome
        twin.position = Position(now.state, now.last, ChanceFeed(source, count, count))
        return twin

    @property
    def latest(self) -> Entry:
        """The last step, which may be paused."""
        now = self.position
        entry = now.paused.entry if now.paused else now.last
        assert entry is not None
        return entry

    def entries(self) -> list[Entry]:
        """The set-up and every action since, a paused one included."""
        now = self.position
        return [*entries_since(None, now.last), *([now.paused.entry] if now.paused else [])]

    def whole_past(self) -> list[Entry]:
        """The `entries`, if they lead here from the start."""
        if self.origin is not None:
            problem = "a sampled match has no consistent past, and so no record"
            raise Unreadable(problem, code="no-past")
        return self.entries()

    def _repeatable(self) -> list[Entry]:
        return self.entries()[1:] if self.origin else self.entries()

    def repeat(self, steps: Iterable[PastStep]) -> None:
        for step in steps:
            self.keep(self.run(*step))

    def undo(self, steps: int, force: bool) -> None:
        entries = self.entries()
        if self.origin and type(steps) is int and steps >= len(entries):
            refused = refusal("core/undo", "no-past")
        elif type(steps) is not int or not 0 < steps < len(entries):
            refused = refusal("core/undo", "too-far", steps=steps, actions=len(entries) - 1)
        elif not force and any(map(reveals, entries[-steps:])):
            refused = refusal("core/undo", "needs-force")
        else:
            return self.take_back(steps)
        raise Illegal(refused.violations)

    def take_back(self, steps: int) -> None:
        earlier = Engine(self.book, self.tags, self.first_outcome, self.origin)
        feed = self.position.feed
        earlier.repeat(map(_again, self._repeatable()[:-steps]))
        count = earlier.position.feed.count
        after = evolve(
            earlier.position, feed=ChanceFeed(feed.source, count, min(count, feed.first))
        )
        if self.journal is None:
            self.position = after
        else:
            self._write_and_move(self.journal, self.journal.rewrite, str(earlier.record()), after)

    def record(self) -> "Record":
        from referee.match.recording import as_record

        now, entries = self.position, self.whole_past()
        return as_record(self.book, self.tags, entries, bool(now.paused), now.state.outcome)

    def pickled(self) -> tuple[Any, ...]:
        """The arguments of `unpickled`. The rules' code stays behind."""
        book, terms = self.book, self.book.terms
        asked: tuple[Any, ...] = (
            book.game.name,
            book.setup.seats,
            terms.house_rules,
            terms.given,
            terms.plugins,
        )
        asked += (tuple(terms.revisions.items()),)
        steps = [
            (e.seat, e.action and book.language.written(e.action)[0], e.outcomes)
            for e in self._repeatable()
        ]
        return asked, steps, self.tags, self.first_outcome, self.origin, self.position.feed

    @classmethod
    def unpickled(
        cls,
        asked: Any,
        steps: Any,
        tags: "tuple[Tag, ...]",
        first_outcome: int,
        origin: Origin | None,
        feed: ChanceFeed,
    ) -> "Engine":
        engine = cls(assemble(*asked), tags, first_outcome, origin)
        read = engine.book.language.action
        engine.repeat((seat, text and read(seat, text), outcomes) for seat, text, outcomes in steps)
        engine.position = evolve(engine.position, feed=feed)
        return engine


def _again(entry: Entry) -> PastStep:
    return entry.seat, entry.action, entry.outcomes
