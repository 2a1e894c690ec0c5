"""What one seat knows of a match. Samplers, hints and computer opponents get this and no more."""

from random import Random
from typing import Any

from attrs import evolve, frozen

from referee.audit.meddling import Meddling
from referee.audit.trials import SetUpTrials
from referee.budget import Budget, Undecided
from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, Audience, State, seats_in
from referee.match.history import hidden_chance
from referee.rulebook.rulebook import Rulebook
from referee.rulebook.running import Crashed, Entry, Played, run_step
from referee.rules.chance import ChanceFeed, ChanceRequest, outcome_at
from referee.rules.events import Drew, Event, Rolled
from referee.rules.solvers import Trials
from referee.rules.view import sharers
from referee.rules.world import World
from referee.turns import TABLE

AnyWorld = World[object, object, object]


class EventsSeen:
    """The events that one viewer has seen. Who else heard a whisper is not the viewer's to know."""

    def __init__(self, seat: str | None) -> None:
        self.seat = seat
        self.events: list[Event] = []
        self.audiences: dict[int, tuple[str, ...]] = {}
        self.hidden_chance = False
        # The cursor before the first event and after each, as far as they have been asked for.
        self.cursors: list[str] = []

    def add(self, entry: Entry) -> "EventsSeen":
        if not entry.audiences or self.seat == TABLE:
            self.events += entry.events
            return self
        self.hidden_chance |= hidden_chance(entry)
        for place, event in enumerate(entry.events):
            if place not in entry.audiences:
                self.events.append(event)
            elif self.seat is not None and self.seat in entry.audiences[place]:
                self.audiences[len(self.events)] = (self.seat,)
                self.events.append(event)
        return self


@frozen(eq=False, repr=False)
class Knowledge:
    """`state` is blank wherever `seat` cannot see. `past` is all that it saw, as a single step.

    `hidden_chance` says whether a die or a card has been hidden, which all at a table would notice.
    """

    book: Rulebook
    seat: str | None
    state: State
    past: Entry
    hidden_chance: bool
    # In another seat's world, this one has no memory of its own hidden rolls and cards.
    has_forgotten: bool = False
    # What house rules have done in play that the game cannot allow for.
    meddling: tuple[Meddling, ...] = ()

    @classmethod
    def of(cls, book: Rulebook, state: State, seen: EventsSeen) -> "Knowledge":
        seat, blank = seen.seat, book.new_state()
        own = sharers(book.setup, seat)
        private = {each: (state if each in own else blank).private[each] for each in blank.private}
        notes: dict[Audience, Any] = {
            who: kept for who, kept in state.notes.items() if who in (EVERYONE, seat)
        }
        known = evolve(
            state, private=FrozenMap(private), secret=blank.secret, notes=FrozenMap(notes)
        )
        past = Entry(TABLE, None, (), tuple(seen.events), dict(seen.audiences), (), state.turn)
        return cls(book, seat, known, past, seen.hidden_chance)

    def world(self, rng: Random, budget: Budget, state: State | None = None) -> AnyWorld:
        state, events = state or self.state, self.past.events
        return World(self.book, state, self.seat, events, rng, budget, self.trials)  # type: ignore[arg-type]

    def trials(self, seat: str) -> Trials:
        """For trying a seat's set-ups, after an opening with the rolls and cards that were seen."""
        book, feed = self.book, ChanceFeed(_AsSeen(self.seat, self.past.events))
        opening = run_step(book, book.new_state(), TABLE, None, feed)
        if isinstance(opening, Crashed):
            raise opening.error
        if not isinstance(opening, Played):
            raise Undecided("the opening takes secret chance, which cannot be searched")
        return SetUpTrials(book, opening.state, seat)


class _AsSeen:
    """Gives the outcomes that a viewer saw, in order, and any one for those that it did not."""

    def __init__(self, seat: str | None, events: tuple[Event, ...]) -> None:
        self._seat = seat
        self._seen = (
            event.value if isinstance(event, Rolled) else f"card {event.card}"
            for event in events
            if isinstance(event, Rolled | Drew)
        )

    def _decide(self, request: ChanceRequest, nth: int, own: int) -> object:
        audience = seats_in(request.seen_by)
        if audience is None or self._seat in audience:
            return next(self._seen, None)
        return outcome_at(request, 0)
