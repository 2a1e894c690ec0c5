"""Reading a match's history: as the moves of its record, and as each viewer's events."""

from itertools import islice

from referee.frozen import Log
from referee.records.record import Move
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Entry
from referee.rules.events import Ended, Event
from referee.turns import TABLE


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


class EventLists:
    """Each viewer's events in one list, which is brought up to date only when it is asked for."""

    def __init__(self) -> None:
        self._lists: dict[str | None, tuple[Log[Entry], list[Event]]] = {}

    def of(self, seat: str | None, history: Log[Entry]) -> list[Event]:
        # Taken out meanwhile, so that an interruption leaves no list half extended.
        known, events = self._lists.pop(seat, (Log(), []))
        entries = reversed(history)
        newer = list(islice(entries, max(0, len(history) - len(known))))
        if next(entries, None) is not known.last:
            # Steps have been taken back.
            events, newer = [], list(reversed(history))
        for entry in reversed(newer):
            events += entry.seen_by(seat)
        self._lists[seat] = history, events
        return events
