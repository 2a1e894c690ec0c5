"""The moving parts of a match: keeping a step, pausing it for real dice, and going back."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, Protocol

from attrs import define, evolve, frozen

from referee.audit.meddling import Meddling
from referee.continuity import FIRST_GAME, Continuity, Series, TakeBacks, gone_back
from referee.errors import Illegal, Unreadable
from referee.hidden import NOTHING, State
from referee.match.history import entries_since, reveals
from referee.match.recording import as_record
from referee.match.sources import TableDice
from referee.match.tokens import news_in
from referee.record import Record, Tag
from referee.rulebook.assembly import assemble
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.ruling import refusal
from referee.rulebook.running import (
    Crashed,
    Entry,
    Played,
    StepResult,
    Waiting,
    run_step,
)
from referee.rules.actions import Action
from referee.rules.chance import ChanceFeed, ChanceSource
from referee.turns import TABLE

PastStep = tuple[str, Action | None, tuple[str, ...]]
"""All that it takes to repeat a step: the seat, the action and the outcomes."""


class Overtaken(Exception):
    """Another writer has kept a step first. The match must catch up, and judge again."""


class Keeper(Protocol):
    """Keeps a match's steps as it goes: a journal or a store. A failed call keeps nothing."""

    @property
    def extent(self) -> object:
        """It changes with each write that counts."""

    def recover(self) -> None:
        """Complete or undo a write that was interrupted."""

    def begin(self, engine: "Engine") -> None:
        """Keep the match as far as it has come."""

    def catch_up(self, engine: "Engine") -> bool:
        """Bring the engine up to whatever other writers have kept, and say if there was any."""

    def append(self, engine: "Engine", after: "Position") -> None:
        """Keep a new step, or more of the one that was paused."""

    def rewind(self, engine: "Engine", after: "Position") -> None:
        """Keep a take-back."""

    def close(self) -> None: ...


@define(eq=False, repr=False)
class Position:
    """Where a match stands after its `last` step. It is never changed, so forks can share it.

    `steps` counts those that are complete, with the set-up.
    """

    state: State
    last: Entry | None
    feed: ChanceFeed
    steps: int = 0
    take_backs: TakeBacks = NOTHING
    paused: Waiting | None = None

    @property
    def begun(self) -> Entry | None:
        """The step that is paused, as far as it has come."""
        return self.paused.entry if self.paused else None

    @property
    def latest(self) -> Entry:
        """The last step, which may be paused."""
        entry = self.begun or self.last
        assert entry is not None
        return entry


@frozen(eq=False, repr=False)
class Origin:
    """Where a sampled match begins: its `state`, and the `past` and `token` of the `seat`."""

    state: State
    past: Entry
    seat: str | None
    token: str | None
    hidden_chance: bool
    meddling: tuple[Meddling, ...]


class Engine:
    """A match without its lock. Nothing changes until a step has fully succeeded."""

    def __init__(
        self,
        book: Rulebook,
        tags: tuple[Tag, ...] = (),
        series: Series = FIRST_GAME,
        origin: Origin | None = None,
    ) -> None:
        self.book, self.tags, self.series, self.origin = book, tags, series, origin
        feed = ChanceFeed(None, series.outcomes, series.outcomes)
        if origin is None:
            self.position = Position(book.new_state(), None, feed)
        else:
            self.position = Position(origin.state, origin.past, feed, 1)
        self.keeper: Keeper | None = None
        # The latest random action, which has passed every check for that seat in that position.
        self.vetted: tuple[Position, str, Action | None] | None = None

    @classmethod
    def started(
        cls, book: Rulebook, feed: ChanceFeed, tags: tuple[Tag, ...] = (), game: int = 1
    ) -> "Engine":
        """A new game, set up as far as chance allows."""
        engine = cls(book, tags, Series(game, feed.count))
        engine.position = Position(engine.position.state, None, feed)
        engine.keep(engine.run(TABLE, None))
        return engine

    def run(self, seat: str, action: Action | None, given: tuple[object, ...] = ()) -> StepResult:
        """Judge and apply an action, which does not count until it is kept."""
        now = self.position
        feed = evolve(now.feed, given=given) if given else now.feed
        known = self.vetted
        judged = known is not None and known[0] is now and known[1] == seat and known[2] is action
        return run_step(self.book, now.state, seat, action, feed, judged)

    def keep(self, result: StepResult) -> Entry:
        """Make a step count, as far as chance let it run. Raises `Illegal` or `PluginError`."""
        after = self.after(result)
        if self.keeper is None:
            self.position = after
        else:
            self._write_and_move(self.keeper, self.keeper.append, after)
        return after.paused.entry if after.paused else after.last  # type: ignore[return-value]

    def catch_up(self) -> bool:
        """Take in whatever other writers have kept, and say if there was any."""
        return self.keeper is not None and self.keeper.catch_up(self)

    def after(self, result: StepResult) -> Position:
        """The position that a step leads to."""
        now = self.position
        if isinstance(result, Played):
            entry, feed = result.entry, now.feed
            entry.earlier = now.last
            if entry.outcomes:
                feed = ChanceFeed(feed.source, feed.count + len(entry.outcomes), feed.first)
            return Position(result.state, entry, feed, now.steps + 1, now.take_backs)
        if isinstance(result, Waiting):
            result.entry.earlier = now.last
            return evolve(now, paused=result)
        raise result.error if isinstance(result, Crashed) else Illegal(result.violations)

    def _write_and_move(
        self, keeper: Keeper, write: "Callable[[Engine, Position], None]", after: Position
    ) -> None:
        """However this is interrupted, the match ends up where its keeper does."""
        before = keeper.extent
        try:
            write(self, after)
            self.position = after
        except BaseException:
            keeper.recover()
            if keeper.extent is not before:
                self.position = after
            raise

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
        twin.keeper = None
        twin.hand_over(source)
        return twin

    def bare_fork(self, source: ChanceSource) -> "Engine":
        """A fork without what only the host knows: the tags, and the series' count of outcomes."""
        twin = Engine(self.book, series=Series(self.series.game), origin=self.origin)
        count = self.position.feed.count - self.series.outcomes
        twin.position = evolve(self.position, feed=ChanceFeed(source, count, count))
        return twin

    @property
    def latest(self) -> Entry:
        """The last step, which may be paused."""
        return self.position.latest

    def entries(self) -> list[Entry]:
        """The set-up and every action since, a paused one included."""
        return entries_since(None, self.latest)

    def whole_past(self) -> list[Entry]:
        """The `entries`, if they lead here from the start."""
        if self.origin is not None:
            problem = "a sampled match has no consistent past, and so no record"
            raise Unreadable(problem, code="no-past")
        return self.entries()

    def _repeatable(self) -> list[Entry]:
        return self.entries()[1:] if self.origin else self.entries()

    def repeat(self, steps: Iterable[PastStep]) -> None:
        """Run steps that have been kept already."""
        for step in steps:
            self.position = self.after(self.run(*step))

    def undo(self, steps: int, seat: str | None, force: bool) -> None:
        """Take back so many actions or, given a seat, so many of its own and all since."""
        entries = self.entries()
        own = [n for n, entry in enumerate(entries) if n and seat in (None, entry.seat)]
        if self.origin and type(steps) is int and steps > len(own):
            refused = refusal("core/undo", "no-past")
        elif type(steps) is not int or not 0 < steps <= len(own):
            refused = refusal("core/undo", "too-far", steps=steps, actions=len(own))
        elif not force and any(map(reveals, entries[own[-steps] :])):
            refused = refusal("core/undo", "needs-force")
        else:
            return self._take_back(entries[own[-steps] :])
        raise Illegal(refused.violations)

    def _take_back(self, entries: list[Entry]) -> None:
        book, now = self.book, self.position
        earlier = Engine(book, self.tags, self.series, self.origin)
        earlier.repeat(map(_again, self._repeatable()[: -len(entries)]))
        then, actors = earlier.position, (*book.setup.seats, TABLE)
        noticed_by = [a for a in actors if any(news_in(book, e, a) is not None for e in entries)]
        after = evolve(
            then,
            feed=ChanceFeed(now.feed.source, then.feed.count, min(then.feed.count, now.feed.first)),
            take_backs=gone_back(now.take_backs, then.steps - 1, noticed_by),
        )
        if self.keeper is None:
            self.position = after
        else:
            self._write_and_move(self.keeper, self.keeper.rewind, after)

    def continuity(self, position: Position) -> Continuity:
        real_dice, left_out = isinstance(position.feed.source, TableDice), self.book.terms.left_out
        return Continuity(real_dice, self.series, tuple(left_out), position.take_backs)

    def record(self) -> Record:
        now, entries = self.position, self.whole_past()
        record = as_record(self.book, self.tags, entries, bool(now.paused), now.state.outcome)
        return evolve(record, to_resume=tuple(self.continuity(now).lines()))

    def pickled(self) -> tuple[Any, ...]:
        """The arguments of `unpickled`. The rules' code stays behind."""
        book, terms, now = self.book, self.book.terms, self.position
        asked = book.game.name, book.setup.seats, terms.house_rules, terms.given, terms.plugins
        steps = [
            (e.seat, e.action and book.language.written(e.action)[0], e.outcomes)
            for e in self._repeatable()
        ]
        made_with, rest = (self.tags, self.series, self.origin), (now.feed, now.take_backs)
        return (*asked, tuple(terms.revisions.items())), made_with, steps, rest

    @classmethod
    def unpickled(cls, asked: Any, made_with: Any, steps: Any, rest: Any) -> "Engine":
        engine, (feed, take_backs) = cls(assemble(*asked), *made_with), rest
        read = engine.book.language.action
        engine.repeat((seat, text and read(seat, text), outcomes) for seat, text, outcomes in steps)
        engine.position = evolve(engine.position, feed=feed, take_backs=take_backs)
        return engine


def _again(entry: Entry) -> PastStep:
    return entry.seat, entry.action, entry.outcomes
