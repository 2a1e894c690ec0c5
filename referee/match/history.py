"""The steps of a match so far, as links that forks share."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from referee.errors import CRASH
from referee.records.record import Move
from referee.rulebook.rulebook import Rulebook
from referee.rules.actions import Action
from referee.rules.events import Event
from referee.turns import TABLE

Link: TypeAlias = tuple[Any, ...]
"""The link before, or None, and then the fields of a `Played`. A bare tuple is made fastest."""


class Played(NamedTuple):
    """One step. The set-up has no action. `audiences` covers the events that not all may see."""

    seat: str
    action: Action | None
    outcomes: tuple[str, ...]
    events: tuple[Event, ...]
    audiences: Mapping[int, tuple[str, ...]] | None

    def seen_by(self, seat: str | None) -> tuple[Event, ...]:
        if self.audiences is None or seat == TABLE:
            return self.events
        audiences = self.audiences
        return tuple(
            [e for n, e in enumerate(self.events) if n not in audiences or seat in audiences[n]]
        )

    def as_move(self, book: Rulebook, finished: bool = True) -> Move:
        assert self.action is not None
        verb, claim = book.plans[type(self.action)].verb, None
        if verb.answer and finished:
            try:
                claim = verb.answer.tell(self.events)
            except CRASH as error:
                raise book.blame(error, verb.name) from error
        return Move(self.seat, *book.language.written(self.action, claim), self.outcomes)


def steps_after(link: Link | None, known: Link | None = None) -> list[Played]:
    """The steps after `known` up to `link`, oldest first."""
    return list(backwards(link, known))[::-1]


def backwards(link: Link | None, known: Link | None = None) -> Iterator[Played]:
    while link is not None and link is not known:
        yield Played._make(link[1:])
        link = link[0]
