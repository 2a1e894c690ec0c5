"""Reading a match's history: its entries, and what each viewer has seen of them."""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from attrs import has

from referee.data import to_data
from referee.rulebook.running import Entry
from referee.rules.events import Drew, Ended, Event, Rolled
from referee.turns import TABLE

T = TypeVar("T")


def entries_since(known: Entry | None, last: Entry | None) -> list[Entry]:
    """In order, those after `known` up to `last`; or all, if `known` is not among them."""
    newer = []
    while last is not None and last is not known:
        newer.append(last)
        last = last.earlier
    return newer[::-1]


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


def meaning(thing: object) -> object:
    """An event's or an action's data without its sentence, which a later release may reword."""
    return to_data(thing) | {"text": None} if has(type(thing)) else str(thing)


def digest(*known: object) -> str:
    """Short text that stands for some data, and is the same in every process."""
    from hashlib import blake2b  # It loads OpenSSL, which a plain match has no need of.

    text = json.dumps(known, sort_keys=True, default=str)
    return blake2b(text.encode(), digest_size=12).hexdigest()


class PerViewer(Generic[T]):
    """Something worked out entry by entry for each viewer, and only when it is asked for."""

    def __init__(self, begin: Callable[[Any], T], add: Callable[[T, Entry], T]) -> None:
        self._begin, self._add = begin, add
        self._known: dict[str | None, tuple[Entry | None, T]] = {}

    def of(self, seat: str | None, last: Entry | None) -> T:
        # Taken out meanwhile, so that an interruption leaves nothing half done.
        known, value = self._known.pop(seat) if seat in self._known else (None, self._begin(seat))
        newer = entries_since(known, last)
        if (newer[0].earlier if newer else last) is not known:
            # Steps have been taken back.
            value = self._begin(seat)
        for entry in newer:
            value = self._add(value, entry)
        self._known[seat] = last, value
        return value
