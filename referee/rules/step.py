"""The scratch pad on which an effect works out what an action does."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from attrs import astuple, define, field

from referee.frozen import FrozenMap
from referee.hidden import EVERYONE, NOTHING, Audience, State
from referee.rules.actions import Action
from referee.rules.chance import Chance, ChanceFeed
from referee.rules.events import Disclosed, Event, Said
from referee.rules.view import Private, Public, Settings, Setup, View, notes_of, sharers
from referee.turns import TABLE, Order, Outcome, Turn

T = TypeVar("T")


class StepRules(Protocol):
    setup: Setup[Any]
    order: Order | None
    interrupt: "Callable[[AnyStep, Event], None] | None"

    def ending(self, step: "AnyStep") -> Outcome | None: ...

    def allows(self, state: State, seat: str, action: Action) -> bool: ...

    def finish(self, step: "AnyStep", seat: str) -> None: ...


@define(eq=False, repr=False)
class Entry:
    """A step as history keeps it. The set-up has no action.

    `audiences` covers the events that not all may see, by their places. `forced` are the moves that
    the step made for seats that had no choice, and `turn` is the turn after it. A match that keeps
    the step links it to the `earlier` one.
    """

    seat: str
    action: Action | None
    outcomes: tuple[str, ...]
    events: tuple[Event, ...]
    audiences: Mapping[int, tuple[str, ...]]
    forced: tuple[tuple[str, Action], ...]
    turn: Turn
    earlier: "Entry | None" = field(default=None, eq=False, repr=False)

    def seen_by(self, seat: str | None) -> tuple[Event, ...]:
        audiences = self.audiences
        if not audiences or seat == TABLE:
            return self.events
        numbered = enumerate(self.events)
        return tuple([e for n, e in numbered if n not in audiences or seat in audiences[n]])


class Step(View[Settings, Public, Private]):
    """A view that sees everything and takes changes. `seat` is whoever acts.

    Assign new immutable values to `turn`, `public`, `private` and `secret`. They count only once
    the whole step has run, so a crash or a pause for real dice leaves the match as it was. A step
    may be run again, and must then do the same.

    `overruled` says that a house rule has given the turn while this function ran. That turn stands.
    """

    __slots__ = (
        "_audiences",
        "_events",
        "_feed",
        "_forced",
        "_outcomes",
        "_own",
        "_rules",
        "_turns_given",
        "overruled",
    )

    _privates: FrozenMap[str, Private]

    def __init__(self, rules: StepRules, state: State, seat: str, feed: ChanceFeed) -> None:
        self.setup = setup = rules.setup
        self.settings = setup.settings
        self.seat = seat
        self.turn = state.turn
        self.public = state.public
        self._privates = privates = state.private  # type: ignore[assignment]
        self.private = self._own = privates.get(seat)  # type: ignore[assignment]
        self.secret = state.secret
        self._notes = state.notes
        self.outcome = None
        self._rules = rules
        self._feed = feed
        self._turns_given, self.overruled = 0, False
        self._events: list[Event] = []
        self._forced: tuple[tuple[str, Action], ...] = ()
        # Most steps roll nothing and hide nothing, so these two are made on use.
        self._outcomes: list[str] | None = None
        # Who may see each event that is not for everyone, by its place in the list.
        self._audiences: dict[int, tuple[str, ...]] = NOTHING

    def __copy__(self) -> View[Settings, Public, Private]:
        # There is only one scratch pad, so a copy is a view of it.
        return View(*astuple(self, recurse=False))

    @property
    def chance(self) -> Chance:
        """The dice and the cards."""
        if self._outcomes is None:
            self._outcomes = []
        return Chance(self._feed, self._outcomes, self.emit)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that this step has emitted so far, whoever may see it."""
        return tuple(self._events)

    def private_of(self, seat: str) -> Private:
        """The private part of any seat."""
        if self.private is not self._own and seat in sharers(self.setup, self.seat):
            return self.private
        return self._privates.get(seat)  # type: ignore[return-value]

    def set_private(self, seat: str, part: Private) -> None:
        """Replace the private part of any seat, and so of its partners if they share it."""
        for each in sharers(self.setup, self._seated(seat)):
            if each == self.seat:
                self.private = part
            else:
                self._privates = self._privates.set(each, part)

    def end_turn(self) -> None:
        """End the turn under way, unless it is `overruled`, and give the next."""
        self.setup._answers["operation end-turn"](self)

    def give_turn(self, seat: str) -> None:
        """Begin a seat's turn, or the next one's if it is out, must miss it or cannot play."""
        self.setup._answers["operation give-turn"](self, seat)

    def go_again(self, seat: str) -> None:
        """Let a seat have the next turn, whether or not this one has been ended yet."""
        self.ask("operation go-again", self._seated(seat))

    def miss_turn(self, seat: str) -> None:
        """Make a seat miss the next turn that it would be given."""
        self.ask("operation miss-turn", seat)

    def put_out(self, seat: str, reason: str) -> None:
        """Put a seat's side out. Play goes on without it, and the last side that is in wins."""
        self.ask("operation put-out", self._seated(seat), reason)

    def finish(self, seat: str) -> None:
        """End any seat's part in a phase in which the seats act at once."""
        self._rules.finish(self, seat)

    def emit(self, event: Event, to: Audience = EVERYONE) -> None:
        """Tell everyone, or only some seats, that something happened."""
        if not isinstance(event, Event):
            raise TypeError(f"emit() takes an Event, not {event!r}; for a sentence, use say()")
        if to is not EVERYONE:
            seats = (to,) if isinstance(to, str) else to
            self._audiences = self._audiences or {}
            self._audiences[len(self._events)] = tuple(map(self._seated, seats))
        self._events.append(event)
        if self._rules.interrupt is not None:
            self._rules.interrupt(self, event)

    def say(self, sentence: str, to: Audience = EVERYONE, *, reveals: bool = False) -> None:
        """Emit a plain sentence. Pass `reveals` if it tells of something that was secret."""
        self.emit(Disclosed(sentence) if reveals else Said(sentence), to)

    def forced(self, seat: str, action: Action) -> None:
        """Say that this step makes a seat's only possible move for it, before any roll for it.

        A record may then write that move out, or leave it out.
        """
        self._forced += ((self._seated(seat), action),)

    def ends(self) -> bool:
        """Whether the game would be over if the step stopped here."""
        return self._rules.ending(self) is not None

    def allows(self, seat: str, action: Action) -> bool:
        """Whether the seat could play the action if the step stopped here, by every check.

        With this a game passes a turn that has no legal move, whichever house rules are on.
        """
        return self._rules.allows(self._state(), self._seated(seat), action)

    def _state(self) -> State:
        private = self._privates
        if self.private is not self._own:
            for seat in sharers(self.setup, self._seated(self.seat)):
                private = private.set(seat, self.private)
        notes: Any = self._notes
        return State(self.turn, self.public, private, self.secret, notes, self.outcome)

    def _entry(self, action: Action | None, turn: Turn) -> Entry:
        outcomes, events = tuple(self._outcomes) if self._outcomes else (), tuple(self._events)
        return Entry(self.seat, action, outcomes, events, self._audiences, self._forced, turn)

    def _seated(self, seat: str) -> str:
        if seat not in self.setup.seats:
            raise ValueError(f"{seat!r} is not a seat of this match")
        return seat


AnyStep = Step[Any, Any, Any]

state_of = Step._state
"""The state as it would be if a step stopped here."""

entry_of = Step._entry
"""What a step has rolled and told so far, even if it was interrupted."""

events_of: Callable[[AnyStep], list[Event]] = attrgetter("_events")
"""The step's own list, which grows as it emits."""


def set_note(step: AnyStep, owner: Audience, key: str, value: object) -> None:
    notes = notes_of(step)
    step._notes = FrozenMap({**notes, owner: notes.get(owner, NOTHING).set(key, value)})


order_of: Callable[[AnyStep], Order] = attrgetter("_rules.order")
"""The game's order of play, which is None in a game without `Turns`."""

turns_given: Callable[[AnyStep], int] = attrgetter("_turns_given")


def set_turn(step: AnyStep, turn: Turn) -> None:
    step.turn = turn
    step._turns_given += 1


def interject(step: AnyStep, act: Callable[..., T], /, *given: Any, **named: Any) -> T:
    """Run a house rule's function. A turn that it gives overrules the function that was running."""
    before, overruled, step.overruled = turns_given(step), step.overruled, False
    result = act(*given, **named)
    step.overruled = overruled or turns_given(step) != before
    return result
