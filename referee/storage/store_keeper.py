"""Keeps a match's steps in a store, and fetches those that other workers have kept."""

from typing import TYPE_CHECKING, Any

from attrs import evolve

from referee import limits
from referee.data import to_data
from referee.discovery.loading import ExtraPlugins
from referee.match.engine import Engine, Overtaken, Position
from referee.match.recording import as_move
from referee.record import blank_record, result_of
from referee.rulebook.given import GivenTerms
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.storage.resuming import read_to_resume, rebuilt
from referee.storage.rows import (
    NthEnd,
    StepRow,
    StoreError,
    feed_data,
    feed_from,
    record_data,
    resuming_in,
    unknown_match,
)

if TYPE_CHECKING:
    from referee.storage.database import Database


class StoreKeeper:
    """`extent` is the number of rows that the match has taken in.

    It is counted only after the match has moved, so an interruption can at worst repeat a row.
    """

    def __init__(self, database: "Database", id: str, previous: NthEnd | None = None) -> None:
        self._database, self._id, self._previous = database, id, previous
        self._key: int | None = None
        self.extent = 0
        # Why the latest write was refused, until the row that forestalled it has been seen.
        self._refusal: Overtaken | None = None

    def begin(self, engine: Engine) -> None:
        book, now = engine.book, engine.position
        *earlier, _ = engine.whole_past()
        rows = [_row(book, step, step, entry) for step, entry in enumerate(earlier)]
        rows.append(_last_row(book, len(rows), now))
        follows = {"ending": self._previous.nth} if self._previous else {}
        rows[0] = evolve(rows[0], resuming=_resuming(engine, now) | follows)
        header = to_data(evolve(blank_record(book), tags=engine.tags))
        options = dict(book.terms.left_out)
        self._key = self._database.add(self._id, header, options, self._previous, rows)
        self.extent = len(rows)

    def load(self, plugins: ExtraPlugins, into: Engine | None = None) -> Engine:
        """The match from all its rows, judged as any record is that is resumed."""
        stored = self._database.find(self._id)
        rows = self._database.rows(stored.key) if stored and self._key in (None, stored.key) else []
        if stored is None or not rows:
            raise unknown_match(self._id)
        given = GivenTerms(plugins, options=tuple(stored.options.items()))
        loaded = rebuilt(read_to_resume(record_data(stored, rows), given))
        feed = feed_from(resuming_in(rows)["chance"], loaded.position.feed.count)
        engine = into or loaded
        engine.position, engine.keeper = evolve(loaded.position, feed=feed), self
        self._key, self.extent = stored.key, len(rows)
        return engine

    def catch_up(self, engine: Engine) -> bool:
        assert self._key is not None
        # The last row that is known shows that the match is still there.
        rows, refusal = self._database.rows(self._key, self.extent - 1), self._refusal
        self._refusal = None
        if not rows:
            raise unknown_match(self._id)
        if refusal and len(rows) == 1:
            raise StoreError(f"the store refuses a step: {refusal}")
        for row in rows[1:]:
            if row.resuming or row.step != engine.position.steps:
                self.load(engine.book.terms.plugins, into=engine)
                break
            action = row.action and engine.book.language.action(row.seat, row.action)
            engine.repeat([(row.seat, action or None, tuple(row.chance))])
            self.extent = row.number + 1
        return len(rows) > 1

    def append(self, engine: Engine, after: Position) -> None:
        if after.steps > limits.GAME_LINES:
            raise StoreError(limits.TOO_MANY_LINES)
        self._write(_last_row(engine.book, self.extent, after))

    def rewind(self, engine: Engine, after: Position) -> None:
        row = _last_row(engine.book, self.extent, after)
        self._write(evolve(row, resuming=_resuming(engine, after)))

    def _write(self, row: StepRow) -> None:
        assert self._key is not None
        try:
            self._database.append(self._key, row)
        except Overtaken as refusal:
            self._refusal = refusal
            raise
        self.extent = row.number + 1

    def recover(self) -> None:
        """The database has kept the row or it has not, and catching up will tell."""

    def close(self) -> None:
        """The match holds nothing of the database, and may be in use by other threads."""


def _row(book: Rulebook, number: int, step: int, entry: Entry, finished: bool = True) -> StepRow:
    move = entry.action and as_move(book, entry, finished)
    action, answer = (move.action, move.answer) if move else (None, None)
    return StepRow(number, step, entry.seat, action, answer, list(entry.outcomes))


def _last_row(book: Rulebook, number: int, now: Position) -> StepRow:
    step = now.steps if now.paused else now.steps - 1
    row = _row(book, number, step, now.latest, finished=not now.paused)
    return evolve(row, result=result_of(now.state.outcome))


def _resuming(engine: Engine, now: Position) -> dict[str, Any]:
    return {"to_resume": list(engine.continuity(now).lines()), "chance": feed_data(now.feed)}
