"""Reading a match's history: as the moves of its record, and as each viewer's events."""

from collections.abc import Callable
from itertools import islice
from typing import Any, Generic, TypeVar

from referee.frozen import Log
from referee.records.record import Move
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.rules.events import Drew, Ended, Event, Rolled
from referee.turns import TABLE

T = TypeVar("T")


def as_move(book: Rulebook, entry: Entry, finished: bool = True) -> Move:
    assert entry.action is not None
    verb, claim = book.plans[type(entry.action)].verb, None
    if verb.answer and finished:
        with book.blaming(verb.name):
            claim = verb.answer.tell(entry.events)
    return Move(entry.seat, *book.language.written(entry.action, claim), entry.outcomes)


def told_to_actor(entry: Entry) -> tuple[Event, ...]:
    # Whatever the table does is done in front of everyone.
    return entry.seen_by(None if entry.seat == TABLE else entry.seat)


def reveals(entry: Entry) -> bool:
    # Most endings follow from what all knew already; what led to one is a reveal by itself.
    return bool(entry.outcomes) or any(
        event.reveals and not isinstance(event, Ended) for event in entry.events
    )


def hidden_chance(entry: Entry, seat: str | None = None) -> bool:
    """Whether a step had a roll or a card that a viewer did not see."""
    return any(
        seat not in audience and isinstance(entry.events[place], Rolled | Drew)
        for place, audience in entry.audiences.items()
    )


class PerViewer(Generic[T]):
    """Something worked out entry by entry for each viewer, and only when it is asked for."""

    def __init__(self, begin: Callable[[Any], T], add: Callable[[T, Entry], T]) -> None:
        self._begin, self._add = begin, add
        self._known: dict[str | None, tuple[Log[Entry], T]] = {}

    def of(self, seat: str | None, history: Log[Entry]) -> T:
        # Taken out meanwhile, so that an interruption leaves nothing half done.
        known, value = self._known.pop(seat) if seat in self._known else (Log(), self._begin(seat))
        entries = reversed(history)
        newer = list(islice(entries, max(0, len(history) - len(known))))
        if next(entries, None) is not known.last:
            # Steps have been taken back.
            value, newer = self._begin(seat), list(reversed(history))
        for entry in reversed(newer):
            value = self._add(value, entry)
        self._known[seat] = history, value
        return value
